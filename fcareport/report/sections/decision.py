"""Consistency, reducts and rules of a decision context."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.decision import conflicts, decision_analysis, decision_rules, reducts_over_columns
from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.methods.column_reducts import ColumnReducts
from fcareport.methods.decision import Reducts
from fcareport.methods.reduct_search import PairMatrix
from fcareport.report.chapter import REDUCTION, Chapter, Variables
from fcareport.report.figures import legible_picture
from fcareport.report.formulas import Derivation, discernibility_listing, show_derivation
from fcareport.report.listings.rules import DECISION_RULES, decision_rule_listing
from fcareport.report.omissions import setting_of
from fcareport.report.outputs import Picture
from fcareport.report.section import File, Section
from fcareport.report.sections.decision_traces import DecisionTraces
from fcareport.report.tables.columns import Sets, Texts
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.schema import ColumnReductsData, DecisionData, DecisionRuleData, ReductsData
from fcareport.support.phrases import Phrase

LARGEST_DRAWN, WIDEST_MATRIX = 80, 30
MAYBE_MORE = Phrase("there may be more than the %(count)s listed, because the limit `%(limit)s` was reached")
REDUCT_TABLES = {
    "closure": ("decision-reducts", Phrase("The decision reducts")),
    "granular": ("granular-reducts", Phrase("The granular reducts")),
    "columns": ("column-reducts", Phrase("The reducts over columns")),
}
"""The name and the title of the list of each kind of reduct."""
MATRICES = {
    "closure": Phrase("The discernibility matrix of the decision reducts"),
    "granular": Phrase("The discernibility matrix of the granular reducts"),
    "columns": Phrase("The discernibility matrix of the reducts over columns"),
}


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("decision", Phrase("Decisions"), REDUCTION, 30, _fill)] if analysis.decisions else []


def _fill(section: Section) -> Variables:
    analysis, naming, traces = section.analysis, section.naming, DecisionTraces(section.analysis, section.naming)
    result, columns = decision_analysis(analysis), reducts_over_columns(analysis)
    granular = section.attempt(*REDUCT_TABLES["granular"], lambda: result.granular)
    rules = section.attempt("rules", DECISION_RULES, partial(decision_rules, analysis))
    origins = [analysis.origins[attributes[0]] for attributes in columns.columns]
    column_names = Names([origin.label for origin in origins])

    _show_reducts(section, "closure", result.closure, naming.attributes)
    if granular:
        _show_reducts(section, "granular", granular, naming.attributes)
    _show_reducts(section, "columns", columns, column_names)
    section.json.decision = DecisionData(
        consistent=result.is_consistent,
        **asdict(_reducts_data(result.closure)),
        granular=_reducts_data(granular) if granular else None,
        columns=_columns_data(columns, [origin.name for origin in origins]),
        rules=_show_rules(section) if rules else None,
        coverage=[covered.bit_count() for covered in rules.coverage] if rules else None,
    )
    found_conflicts = section.attempt("conflicts", Phrase("The conflicts"), partial(conflicts, analysis))
    for trace in traces.all(granular, found_conflicts, rules):
        section.show(trace)

    derivations = {}
    if not result.closures_tell_nothing:
        derivations["closure"] = _derivation(
            section, "closure", result.closure.matrix, traces.outcomes, naming.attributes
        )
    if granular:
        derivations["granular"] = _derivation(section, "granular", granular.matrix, naming.objects, naming.attributes)
    derivations["columns"] = _derivation(section, "columns", columns.matrix, naming.objects, column_names)
    return {
        "result": result,
        "granular": granular,
        "conflicts": found_conflicts,
        "columns": columns,
        "column_names": column_names,
        "has_scales": len(column_names) < len(naming.attributes),
        "rules": rules,
        "derivations": derivations,
        "pictures": _pictures(section, rules.reduct if rules else None),
    }


def _show_reducts(section: Section, kind: str, reducts: Reducts | ColumnReducts, names: Names) -> None:
    (name, title), found = REDUCT_TABLES[kind], reducts.found
    if reducts.stopped:
        section.omit(name, title, MAYBE_MORE(count=len(found), limit=setting_of(reducts.stopped)))
    columns = [Sets("reduct", Phrase("Reduct"), names, found)]
    section.show(Listing(name, title, f"{kind}-reduct", columns, len(found), most_rows=section.analysis.limits.trace))


def _show_rules(section: Section) -> list[DecisionRuleData] | None:
    """Add the list of the rules and its download, and return them for report.json."""
    listing = decision_rule_listing(section.analysis)
    csv = listing_to_csv(listing, premise="conditions")
    section.offer(DECISION_RULES, {"CSV": File("decision-rules.csv", csv, may_compress=True)})
    section.show(listing)
    entries = sum(rule.premise.bit_count() + 6 for rule in decision_rules(section.analysis).found)
    subject = Phrase("The decision rules in report.json")
    return section.if_short(subject, entries, lambda: listing_to_records(listing, DecisionRuleData))


def _derivation(section: Section, kind: str, matrix: PairMatrix | None, rows: Names, names: Names) -> Derivation | None:
    """Add a discernibility matrix and the steps from it to the reducts, if it is small enough to read."""
    if not matrix or len(matrix.columns) > WIDEST_MATRIX or not matrix.function or not matrix.function.clauses:
        return None
    name, width = f"{kind}-discernibility", max(map(len, matrix.cells))
    heads = [section.naming.objects.whole[g] for g in matrix.columns[:width]]
    owner = Phrase("Object") if rows.are_objects else Phrase("Decision")
    owners = Texts("owner", owner, lambda row: rows.one(matrix.rows[row]))
    section.show(discernibility_listing(name, MATRICES[kind], names, matrix.cells, heads, owners))
    return show_derivation(section, name, kind, matrix.function, names)


def _pictures(section: Section, reduct: Bits | None) -> dict[str, Picture | None]:
    analysis = section.analysis
    reduced = None if reduct is None else section.report.part(None, members(reduct))
    return {
        "conditions": _picture(section, "conditions", Phrase("The condition lattice"), analysis.context),
        "decisions": _picture(section, "decision-lattice", Phrase("The decision lattice"), analysis.decisions),
        "reduct": _picture(section, "reduct-lattice", Phrase("The lattice of the reduct"), reduced),
    }


def _picture(section: Section, stem: str, label: Phrase, context: Context | None) -> Picture | None:
    """Only a whole lattice shows what a reduct keeps, so a large one is not drawn."""
    if context is None:
        return None
    view = section.analysis.view_of(context)
    return legible_picture(section, stem, label, view) if view.has_at_most(LARGEST_DRAWN) else None


def _reducts_data(reducts: Reducts) -> ReductsData:
    found, minimal = [members(reduct) for reduct in reducts.found], _minimal_sets(reducts.matrix)
    return ReductsData(
        core=members(reducts.core),
        relative=None if reducts.relative is None else members(reducts.relative),
        unnecessary=None if reducts.unnecessary is None else members(reducts.unnecessary),
        greedy=members(reducts.greedy),
        reducts=found,
        listed=len(found),
        count=None if reducts.stopped else len(found),
        discernibility=None if minimal is None else [members(clause) for clause in minimal],
    )


def _columns_data(columns: ColumnReducts, names: Sequence[str]) -> ColumnReductsData:
    def named(bits: Bits) -> list[str]:
        return [names[column] for column in members(bits)]

    minimal = _minimal_sets(columns.matrix)
    return ColumnReductsData(
        reducts=[named(reduct) for reduct in columns.found],
        positive=columns.positive.bit_count(),
        count=None if columns.stopped else len(columns.found),
        core=named(columns.core),
        discernibility=None if minimal is None else [named(clause) for clause in minimal],
    )


def _minimal_sets(matrix: PairMatrix | None) -> list[Bits] | None:
    return matrix.function.minimal if matrix and matrix.function else None
