"""Consistency, reducts and rules of a decision context."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from fcareport.analysis.decision import (
    DecisionRules,
    conflicts,
    decision_analysis,
    decision_doubt,
    decision_rules,
    reducts_over_columns,
)
from fcareport.analysis.omissions import setting_of
from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.methods.certainty import STATUSES
from fcareport.methods.column_reducts import ColumnReducts
from fcareport.methods.decision import Reducts
from fcareport.methods.discernibility import Discernibility
from fcareport.methods.reduct_search import PairMatrix
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.figures import legible_picture
from fcareport.report.formulas import Formulas, matrix_listing
from fcareport.report.listing import Field, Free, Labels, Listing, Numbers, Sets
from fcareport.report.names import Names
from fcareport.report.products import Picture
from fcareport.report.rule_fields import SUPPORT, THEN, gaps_field, premise_field, status_field
from fcareport.report.section import File, Section
from fcareport.report.tables import Table
from fcareport.support.phrases import Phrase

LARGEST_DRAWN, WIDEST_MATRIX = 80, 30
RULES = Phrase("The decision rules")
MATRICES = {
    "closure": Phrase("The discernibility matrix of the decision reducts"),
    "granular": Phrase("The discernibility matrix of the granular reducts"),
    "columns": Phrase("The discernibility matrix of the reducts over columns"),
}
SUBJECTS = {
    "decision-reducts": Phrase("The decision reducts"),
    "granular-reducts": Phrase("The granular reducts"),
    "column-reducts": Phrase("The reducts over columns"),
}
MAYBE_MORE = Phrase("there may be more than the %(count)s listed, because the limit `%(limit)s` was reached")


class Explained(NamedTuple):
    matrix: Table
    function: Discernibility
    formulas: Formulas


def decision(section: Section) -> dict[str, Any] | None:
    analysis = section.analysis
    decisions, classes, given = analysis.decisions, analysis.classes, analysis.dataset.decisions
    if decisions is None or classes is None or given is None:
        return None
    result, columns = decision_analysis(analysis), reducts_over_columns(analysis)
    granular = section.attempt("granular-reducts", SUBJECTS["granular-reducts"], lambda: result.granular)
    rules = section.attempt("rules", RULES, partial(decision_rules, analysis))

    column_origins = [analysis.origins[own[0]] for own in columns.columns]
    column_names = Names([origin.label for origin in column_origins], section.report.wording)
    outcomes, attributes = section.report.naming_of(decisions).attributes, section.naming.attributes
    objects = section.naming.objects
    tables = {
        "decision-reducts": _reduct_table(section, "decision-reducts", result.closure, attributes),
        "granular-reducts": granular and _reduct_table(section, "granular-reducts", granular, attributes),
        "column-reducts": _reduct_table(section, "column-reducts", columns, column_names),
        "rules": rules and _rule_table(section, rules, outcomes),
    }
    section.json["decision"] = {
        "attributes": decisions.attributes,
        "rows": decisions.row_strings(),
        **({} if given == decisions else {"given": given.row_strings()}),
        **({} if classes.is_complete else {"unknown_cells": int(classes.unknown.sum())}),
        "consistent": result.is_consistent,
        **_reducts_json(result.closure),
        "granular": granular and _reducts_json(granular),
        "columns": _columns_json(columns, [origin.name for origin in column_origins]),
        "rules": rules and _rules_json(section, rules),
        "coverage": rules and [covered.bit_count() for covered in rules.coverage],
    }
    reduced = rules and section.report.part(None, members(rules.reduct))
    return {
        "result": result,
        "granular": granular,
        "conflicts": section.attempt("conflicts", Phrase("The conflicts"), partial(conflicts, analysis)),
        "columns": columns,
        "column_names": column_names,
        "has_scales": len(column_names) < len(attributes),
        "rules": rules,
        "tables": tables,
        "outcomes": outcomes,
        "explained": {
            "closure": None
            if result.closures_tell_nothing
            else _explained(section, "closure", result.closure.matrix, outcomes, attributes),
            "granular": granular and _explained(section, "granular", granular.matrix, objects, attributes),
            "columns": _explained(section, "columns", columns.matrix, objects, column_names),
        },
        "shorten": analysis.background.shorten,
        "pictures": {
            "conditions": _picture(section, "conditions", Phrase("The condition lattice"), analysis.context),
            "decisions": _picture(section, "decision-lattice", Phrase("The decision lattice"), decisions),
            "reduct": reduced and _picture(section, "reduct-lattice", Phrase("The lattice of the reduct"), reduced),
        },
    }


def _picture(section: Section, stem: str, label: Phrase, context: Context) -> Picture | None:
    """Only a whole lattice shows what a reduct keeps, so a large one is not drawn."""
    view = section.analysis.view_of(context)
    return legible_picture(section, stem, label, view) if view.has_at_most(LARGEST_DRAWN) else None


def _explained(section: Section, kind: str, matrix: PairMatrix | None, rows: Names, names: Names) -> Explained | None:
    if not matrix or len(matrix.columns) > WIDEST_MATRIX or not matrix.function or not matrix.function.clauses:
        return None
    formulas, width = Formulas(names), max(map(len, matrix.cells))
    heads = [section.naming.objects.captions[g] for g in matrix.columns[:width]]
    owners = Free(
        "owner", Phrase("Object") if rows.are_objects else Phrase("Decision"), lambda row: rows.one(matrix.rows[row])
    )
    listing = matrix_listing(f"{kind}-discernibility", MATRICES[kind], formulas, matrix.cells, heads, owners)
    return Explained(section.listing(listing), matrix.function, formulas)


def _reduct_table(section: Section, name: str, reducts: Reducts | ColumnReducts, names: Names) -> Table:
    found = reducts.found
    if reducts.stopped:
        section.omit(name, SUBJECTS[name], MAYBE_MORE(count=len(found), limit=setting_of(reducts.stopped)))
    fields = [Sets("reduct", Phrase("Reduct"), names, found)]
    most = section.analysis.limits.trace
    prefix = {"decision-reducts": "closure", "granular-reducts": "granular", "column-reducts": "columns"}[name]
    listing = Listing(name, SUBJECTS[name], f"{prefix}-reduct", fields, len(found), most_rows=most, has_download=False)
    return section.listing(listing)


def _rule_table(section: Section, rules: DecisionRules, outcomes: Names) -> Table:
    found, analysis = rules.found, section.analysis
    csv = to_csv(_csv_rows(rules, analysis.context.attributes, outcomes.texts))
    section.offer(RULES, {"CSV": File("decision-rules.csv", csv, may_compress=True)})
    fields: list[Field] = [
        premise_field(section, [rule.premise for rule in found]),
        Labels("then", THEN, [f"→ {outcomes.one(e)}" for e in range(len(outcomes))], [rule.decision for rule in found]),
        Numbers("support", SUPPORT, [rule.support for rule in found]),
    ]
    if rules.statuses is not None:
        codes, deciding = list(map(STATUSES.index, rules.statuses)), decision_doubt(analysis).deciding
        fields.append(status_field(section, codes))
        fields.append(gaps_field(section, codes, lambda i, most: deciding(found[i].premise, found[i].decision, most)))
    return section.listing(Listing("decision-rules", RULES, "r", fields, len(found), shares_page=True))


def _csv_rows(rules: DecisionRules, conditions: Sequence[str], decisions: Sequence[str]) -> Iterator[Sequence[object]]:
    yield ["conditions", "decision", "support"] + ["status"] * (rules.statuses is not None)
    for rule, status in zip_longest(rules.found, rules.statuses or []):
        yield [joined(conditions, rule.premise), decisions[rule.decision], rule.support, *([status] if status else [])]


def _rules_json(section: Section, rules: DecisionRules) -> list[dict[str, object]] | None:
    def listed() -> list[dict[str, object]]:
        return [
            {"premise": members(rule.premise), "decision": rule.decision, "support": rule.support}
            | ({"status": status} if status else {})
            for rule, status in zip_longest(rules.found, rules.statuses or [])
        ]

    entries = sum(rule.premise.bit_count() + 6 for rule in rules.found)
    return section.if_short(Phrase("The decision rules in report.json"), entries, listed)


def _reducts_json(reducts: Reducts) -> dict[str, Any]:
    def indices(bits: Bits | None) -> list[int] | None:
        return None if bits is None else members(bits)

    found, minimal = list(map(members, reducts.found)), _minimal_sets(reducts.matrix)
    return {
        **{name: indices(getattr(reducts, name)) for name in ("core", "relative", "unnecessary", "greedy")},
        "reducts": found,
        "listed": len(found),
        "count": None if reducts.stopped else len(found),
        "discernibility": minimal and list(map(members, minimal)),
    }


def _columns_json(columns: ColumnReducts, names: Sequence[str]) -> dict[str, Any]:
    def named(bits: Bits) -> list[str]:
        return [names[column] for column in members(bits)]

    minimal = _minimal_sets(columns.matrix)
    return {
        "reducts": list(map(named, columns.found)),
        "positive": columns.positive.bit_count(),
        "count": None if columns.stopped else len(columns.found),
        "core": named(columns.core),
        "discernibility": minimal and list(map(named, minimal)),
    }


def _minimal_sets(matrix: PairMatrix | None) -> list[Bits] | None:
    return matrix.function.minimal if matrix and matrix.function else None
