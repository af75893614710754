"""Consistency, reducts and rules of a decision context."""

from itertools import islice
from typing import Any

from fcareport.analysis.decision import decision_analysis
from fcareport.analysis.omissions import setting_of
from fcareport.core.bits import Bits, members
from fcareport.methods.decision import Reducts
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.figures import legible_picture
from fcareport.report.listing import Labels, Listing, Numbers, Sets
from fcareport.report.section import File, Section
from fcareport.support.phrases import Phrase

RULES = Phrase("The decision rules")
SUBJECTS = {"closure": Phrase("The decision reducts"), "granular": Phrase("The granular reducts")}
MAYBE_MORE = Phrase("there may be more than the %(count)s listed, because the limit `%(limit)s` was reached")


def decision(section: Section) -> dict[str, Any] | None:
    analysis = section.analysis
    if analysis.decisions is None:
        return None
    conditions, decisions, result = analysis.context, analysis.decisions, decision_analysis(analysis)
    granular = section.attempt("granular", SUBJECTS["granular"], lambda: result.granular)
    for code, reducts in (("closure", result.closure), ("granular", granular)):
        if reducts and reducts.stopped:
            section.omit(code, SUBJECTS[code], MAYBE_MORE(count=len(reducts.found), limit=setting_of(reducts.stopped)))
    reduct = result.leading.greedy if granular or result.is_consistent else conditions.all_attributes
    rules = result.rules(reduct)

    outcomes = section.report.naming_of(decisions).attributes
    columns = [
        Sets("if", Phrase("If"), section.naming.attributes, [rule.premise for rule in rules]),
        Labels(
            "then", Phrase("Then"), [f"→ {outcomes.one(e)}" for e in range(len(outcomes))], [r.decision for r in rules]
        ),
        Numbers("support", Phrase("Support"), [rule.support for rule in rules]),
    ]
    csv_rows = [[joined(conditions.attributes, r.premise), decisions.attributes[r.decision], r.support] for r in rules]
    csv = to_csv([["conditions", "decision", "support"], *csv_rows])
    section.offer(RULES, {"CSV": File("decision-rules.csv", csv, may_compress=True)})
    section.json["decision"] = {
        "attributes": decisions.attributes,
        "rows": decisions.row_strings(),
        "consistent": result.is_consistent,
        **_json(result.closure),
        "granular": granular and _json(granular),
        "rules": [{"premise": members(r.premise), "decision": r.decision, "support": r.support} for r in rules],
    }
    conflicts, reduced = result.conflicts(), analysis.view_of(conditions.select(attributes=members(reduct)))
    return {
        "result": result,
        "granular": granular,
        "outcomes": outcomes,
        "conflicts": list(islice(conflicts, analysis.limits.trace)),
        "more_conflicts": sum(1 for _ in conflicts),
        "reduct": reduct,
        "table": section.listing(Listing("decision-rules", RULES, "r", columns, len(rules), shares_page=True)),
        "pictures": [
            legible_picture(section, "conditions", Phrase("The condition lattice"), analysis.whole),
            legible_picture(section, "decision-lattice", Phrase("The decision lattice"), analysis.view_of(decisions)),
            legible_picture(section, "reduct-lattice", Phrase("The lattice of the reduct"), reduced),
        ],
    }


def _json(reducts: Reducts) -> dict[str, Any]:
    def indices(bits: Bits | None) -> list[int] | None:
        return None if bits is None else members(bits)

    classes = {name: indices(getattr(reducts, name)) for name in ("core", "relative", "unnecessary", "greedy")}
    found = [members(bits) for bits in reducts.found]
    return classes | {"reducts": found, "listed": len(found), "count": None if reducts.stopped else len(found)}
