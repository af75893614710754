"""Association rules."""

from msgspec import UNSET

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.rules import least_support, rule_statuses, with_fewer_rules
from fcareport.report.chapter import RULES, Chapter, Variables
from fcareport.report.listings.rules import ASSOCIATION_RULES, association_listing
from fcareport.report.section import SHORT_LIST_ROWS, File, Section
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.schema import AssociationData, AssociationRuleData
from fcareport.support.phrases import Phrase

MOST_IN_JSON = 5_000
SHORT_FREQUENT_CONCEPTS = 5_000
HIGHER_SUPPORT = Phrase("only those with a support of at least %(count)s are sought; set `min_support` for more")
ONLY_THE_FIRST = Phrase("only the first `limits: {implications: %(most)s}` are written")
SEE_THE_DOWNLOAD = Phrase("listed only up to %(count)s; see the download")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("rules", Phrase("Association rules"), RULES, 30, _fill)]


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    if section.report.is_short:
        analysis = with_fewer_rules(analysis, SHORT_FREQUENT_CONCEPTS, SHORT_LIST_ROWS)
    if least_support(analysis) > least_support(section.analysis):
        section.omit("rules", ASSOCIATION_RULES, HIGHER_SUPPORT(count=least_support(analysis)))
    listing = section.attempt("rules", ASSOCIATION_RULES, lambda: association_listing(analysis))
    if listing is None:
        section.json.association = None
        return {"statuses": None}
    count = section.counts["rules"] = listing.total or 0
    if section.rows_to_write(ASSOCIATION_RULES, count) > listing.length:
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
    if section.report.is_short and listing.length < (listing.total or 0):
        return None
    if listing.length <= MOST_IN_JSON:
        return listing_to_records(listing, AssociationRuleData)
    section.omit("json", Phrase("Association rules in report.json"), SEE_THE_DOWNLOAD(count=MOST_IN_JSON))
    return None
