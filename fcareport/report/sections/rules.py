"""Association rules."""

from collections.abc import Iterator, Sequence

from fcareport.core.bits import members
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.association import AssociationRule, association_rule, confident_covers, least_objects
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.encoding import encoded
from fcareport.report.section import Download, Report, Section, listing
from fcareport.report.tables import rule_row

MOST_IN_JSON = 5_000


def rules(report: Report) -> list[Section]:
    analysis = report.analysis
    context, settings = analysis.context, analysis.settings
    least = least_objects(settings.min_support, len(context.objects))
    frequent: Lattice | None
    if analysis.lattice is not None:
        frequent = analysis.lattice.frequent(least)
    else:
        frequent = analysis.attempt("The association rules", lambda: concept_lattice(context, analysis.limits, least))
    data: dict[str, object] = {"least": least, "table": None}
    if frequent is None:
        return [Section("rules", "Rules", data, {"association": None})]
    covers = confident_covers(frequent, least, settings.min_confidence)
    if len(covers) > analysis.limits.implications:
        analysis.cut(
            "The association rules",
            f"only the first `limits: {{implications: {analysis.limits.implications}}}` are written",
        )
    found = [association_rule(frequent, *cover) for cover in covers[: analysis.limits.implications].tolist()]
    attributes = report.naming.attributes
    rows = (
        rule_row("r", number, attributes(rule.premise), attributes(rule.conclusion), rule.support)
        + f'<td class="n">{rule.confidence:.3f}'
        for number, rule in enumerate(found, 1)
    )
    table = listing("rules", report.macro("implications_head")(with_confidence=True), rows, len(covers), most_pages=2)
    listed = None
    if len(found) <= MOST_IN_JSON:
        listed = [
            encoded(
                {
                    "premise": members(r.premise),
                    "conclusion": members(r.conclusion),
                    "support": r.support,
                    "confidence": r.confidence,
                }
            )
            for r in found
        ]
    else:
        analysis.cut("Association rules in report.json", f"listed only up to {MOST_IN_JSON:,}; see the download")
    json = {
        "min_support": least,
        "min_confidence": float(settings.min_confidence),
        "count": len(covers),
        "rules": listed,
    }
    name = report.add("rules.csv", to_csv(_csv_rows(found, context.attributes)), compress=True)
    downloads = [Download("The association rules", {"CSV": name})]
    return [Section("rules", "Rules", data | {"table": table}, {"association": json}, downloads, [table])]


def _csv_rows(found: list[AssociationRule], names: Sequence[str]) -> Iterator[Sequence[object]]:
    yield ["premise", "conclusion", "support", "confidence"]
    for rule in found:
        sides = (joined(names, bits) for bits in (rule.premise, rule.conclusion))
        yield [*sides, rule.support, round(rule.confidence, 6)]
