"""Association rules."""

from collections.abc import Iterator, Sequence
from typing import Any

from fcareport.analysis.rules import association_rules, least_support
from fcareport.core.bits import members
from fcareport.methods.association import AssociationRule
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.encoding import encoded
from fcareport.report.listing import Listing, Numbers, Sets
from fcareport.report.section import File, Section
from fcareport.support.phrases import Phrase

MOST_IN_JSON = 5_000
RULES = Phrase("The association rules")


def rules(section: Section) -> dict[str, Any]:
    analysis, attributes = section.analysis, section.naming.attributes
    least = least_support(analysis)
    if (result := section.attempt("rules", RULES, lambda: association_rules(analysis))) is None:
        section.json["association"] = None
        return {"least": least, "table": None}
    found = result.first
    if result.count > len(found):
        reason = Phrase("only the first `limits: {implications: %(most)s}` are written")
        section.omit("rules", RULES, reason(most=str(analysis.limits.implications)))
    if len(found) > MOST_IN_JSON:
        reason = Phrase("listed only up to %(count)s; see the download")
        section.omit("json", Phrase("Association rules in report.json"), reason(count=MOST_IN_JSON))
    section.json["association"] = {
        "min_support": least,
        "min_confidence": float(analysis.settings.min_confidence),
        "count": result.count,
        "rules": list(map(_json, found)) if len(found) <= MOST_IN_JSON else None,
    }
    section.counts["rules"] = result.count
    csv = File("rules.csv", to_csv(_csv_rows(found, analysis.context.attributes)), may_compress=True)
    section.offer(RULES, {"CSV": csv})
    columns = [
        Sets("if", Phrase("If"), attributes, [rule.premise for rule in found]),
        Sets("then", Phrase("Then"), attributes, [rule.conclusion for rule in found], before="→ "),
        Numbers("support", Phrase("Support"), [rule.support for rule in found]),
        Numbers("confidence", Phrase("Confidence"), [rule.confidence for rule in found], ".3f"),
    ]
    listing = Listing("rules", RULES, "r", columns, len(found), total=result.count)
    return {"least": least, "table": section.listing(listing)}


def _json(rule: AssociationRule) -> object:
    sides = {"premise": members(rule.premise), "conclusion": members(rule.conclusion)}
    return encoded(sides | {"support": rule.support, "confidence": rule.confidence})


def _csv_rows(found: list[AssociationRule], names: Sequence[str]) -> Iterator[Sequence[object]]:
    yield ["premise", "conclusion", "support", "confidence"]
    for rule in found:
        sides = (joined(names, bits) for bits in (rule.premise, rule.conclusion))
        yield [*sides, rule.support, round(rule.confidence, 6)]
