"""Association rules."""

from msgspec import UNSET

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.rules import least_support, rule_statuses
from fcareport.report.chapter import RULES, Chapter, Variables
from fcareport.report.listings.rules import ASSOCIATION_RULES, association_listing
from fcareport.report.section import File, Section
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.schema import AssociationData, AssociationRuleData
from fcareport.support.phrases import Phrase

MOST_IN_JSON = 5_000
ONLY_THE_FIRST = Phrase("only the first `limits: {implications: %(most)s}` are written")
SEE_THE_DOWNLOAD = Phrase("listed only up to %(count)s; see the download")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("rules", Phrase("Association rules"), RULES, 30, _fill)]


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    listing = section.attempt("rules", ASSOCIATION_RULES, lambda: association_listing(analysis))
    if listing is None:
        section.json.association = None
        return {}
    count = section.counts["rules"] = listing.total or 0
    if count > listing.length:
        section.omit("rules", ASSOCIATION_RULES, ONLY_THE_FIRST(most=str(analysis.limits.implications)))
    section.json.association = AssociationData(
        min_support=least_support(analysis),
        min_confidence=float(analysis.settings.min_confidence),
        count=count,
        unknown_cells=int(analysis.known.unknown.sum()) or UNSET,
        rules=_records(section, listing),
    )
    csv = listing_to_csv(listing, AssociationRuleData.__struct_fields__)
    section.offer(ASSOCIATION_RULES, {"CSV": File("rules.csv", csv, may_compress=True)})
    section.show(listing)
    return {"least": least_support(analysis), "statuses": rule_statuses(analysis)}


def _records(section: Section, listing: Listing) -> list[AssociationRuleData] | None:
    if listing.length <= MOST_IN_JSON:
        return listing_to_records(listing, AssociationRuleData)
    section.omit("json", Phrase("Association rules in report.json"), SEE_THE_DOWNLOAD(count=MOST_IN_JSON))
    return None
