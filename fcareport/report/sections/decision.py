"""Consistency, reducts and rules of a decision context."""

from itertools import islice
from typing import Any

from fcareport.core.bits import Bits, members
from fcareport.methods.decision import DecisionAnalysis, Reducts
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.figures import side_picture
from fcareport.report.section import Download, Report, Section, listing
from fcareport.report.tables import rule_row


def decision(report: Report) -> list[Section]:
    analysis = report.analysis
    if analysis.decisions is None:
        return []
    conditions, decisions = analysis.context, analysis.decisions
    result = DecisionAnalysis(conditions, decisions, analysis.limits)
    granular = analysis.attempt("The granular reducts", lambda: result.granular)
    for what, reducts in (("The decision reducts", result.closure), ("The granular reducts", granular)):
        if reducts and reducts.stopped:
            analysis.cut(what, f"there may be more than the {len(reducts.found):,} listed, because {reducts.stopped}")
    reduct = result.leading.greedy if granular or result.is_consistent else conditions.all_attributes
    rules = result.rules(reduct)

    outcomes, attributes = report.naming_of(decisions).attributes, report.naming.attributes
    rows = (
        rule_row("r", number, attributes(rule.premise), outcomes.one(rule.decision), rule.support)
        for number, rule in enumerate(rules, 1)
    )
    table = listing("decision", report.macro("implications_head")(False), rows, len(rules), 5, shares_page=True)
    csv_rows = [[joined(conditions.attributes, r.premise), decisions.attributes[r.decision], r.support] for r in rules]
    name = report.add("decision-rules.csv", to_csv([["conditions", "decision", "support"], *csv_rows]), compress=True)
    conflicts = result.conflicts()
    data = {
        "result": result,
        "granular": granular,
        "outcomes": outcomes,
        "conflicts": list(islice(conflicts, analysis.limits.trace)),
        "more_conflicts": sum(1 for _ in conflicts),
        "reduct": reduct,
        "table": table,
        "pictures": [
            side_picture(report, "conditions", "The condition lattice", conditions, analysis.lattice),
            side_picture(report, "decision-lattice", "The decision lattice", decisions),
            side_picture(
                report, "reduct-lattice", "The lattice of the reduct", conditions.select(attributes=members(reduct))
            ),
        ],
    }
    json = {
        "attributes": decisions.attributes,
        "rows": decisions.row_strings(),
        "consistent": result.is_consistent,
        **_json(result.closure),
        "granular": granular and _json(granular),
        "rules": [{"premise": members(r.premise), "decision": r.decision, "support": r.support} for r in rules],
    }
    return [
        Section(
            "decision", "Decisions", data, {"decision": json}, [Download("The decision rules", {"CSV": name})], [table]
        )
    ]


def _json(reducts: Reducts) -> dict[str, Any]:
    def indices(bits: Bits | None) -> list[int] | None:
        return None if bits is None else members(bits)

    classes = {name: indices(getattr(reducts, name)) for name in ("core", "relative", "unnecessary", "greedy")}
    found = [members(bits) for bits in reducts.found]
    return classes | {"reducts": found, "listed": len(found), "count": None if reducts.stopped else len(found)}
