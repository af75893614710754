"""Views of every kind, the pairs of nested ones, and the approximate concepts."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, UnsetType

from fcareport.schema import InnerViewData, ViewConceptData, ViewData
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, Unchecked, as_set, present, require, require_equal, require_same
from fcareport.verify.incidence import Incidence
from fcareport.verify.kinds import DEGREE_DIGITS, FUZZY, READ_UNKNOWN, DerivedTable, crisp, fuzzy
from fcareport.verify.lattice import require_covers
from fcareport.verify.minimal import Property
from fcareport.verify.reducts import needed_classes
from fcareport.verify.treatments import attribute_origins, method_in_use, object_origins

Numbers = tuple[float, ...] | None
Identity = tuple[Numbers, Numbers, Numbers]
"""What tells the concepts of a view apart: `intent`, `negative` and `possible`."""


def _rounded(numbers: Sequence[float] | UnsetType) -> Numbers:
    return None if numbers is UNSET else tuple(round(number, DEGREE_DIGITS) for number in numbers)


def _identity(concept: ViewConceptData) -> Identity:
    return _rounded(concept.intent), _rounded(concept.negative), _rounded(concept.possible)


def _true_concepts(derived: DerivedTable, least: int, meter: Meter) -> dict[Identity, tuple[int, ViewConceptData]]:
    """Return the concepts with at least this many objects, each with its extent in the derived table."""
    table, found = derived.table, {}
    for extent in table.extents(meter, least):
        meter.spend(30 + 2 * table.width * table.step + table.height)
        concept = derived.concept(extent, table.intent(extent))
        found[_identity(concept)] = extent, concept
    return found


def _require_lattice(
    stated: ViewData | InnerViewData, derived: DerivedTable, least: int, meter: Meter, what: str
) -> list[int]:
    """Check the concepts and the covers, and return the extent of each concept in the derived table."""
    listed = present(stated.concepts, f"the concepts of {what}")
    true = _true_concepts(derived, least, meter)
    require_same(map(_identity, listed), true, f"the concepts of {what}, by their intents")
    extents = []
    for c, item in enumerate(listed):
        extent, concept = true[_identity(item)]
        require_equal(item.count, concept.count, f"the count of concept {c} of {what}")
        if item.extent is not UNSET:
            require_equal(_rounded(item.extent), _rounded(concept.extent), f"the extent of concept {c} of {what}")
        extents.append(extent)
    require_covers(present(stated.covers, f"the covers of {what}"), extents, derived.table, f"the covers of {what}")
    return extents


def reads_given_table(case: Case, view: ViewData) -> bool:
    """Return whether a view is taken from the given table, and not from the working context."""
    return view.lattice in READ_UNKNOWN and not method_in_use(case).startswith("drop-")


def table_of(case: Case, view: ViewData) -> Incidence:
    return case.original if reads_given_table(case, view) else case.table


def objects_of(case: Case, view: ViewData) -> list[int]:
    return list(range(table_of(case, view).height)) if view.objects is None else view.objects


def _derived_table(case: Case, view: ViewData, attributes: list[int], meter: Meter) -> DerivedTable:
    table, objects = table_of(case, view), objects_of(case, view)
    as_set(objects, table.height, f"`objects` of the view {view.name!r}")
    as_set(sorted(attributes), table.width, f"`attributes` of the view {view.name!r}")
    meter.spend(len(objects) * (10 + table.width / 20))
    if view.lattice not in FUZZY:
        return crisp(view.lattice, table.part(objects, attributes), objects, attributes)
    if case.report.graded is UNSET:
        degrees: list[list[float | None]] = [[float(table.text[g][m] == "X") for m in attributes] for g in objects]
    else:
        given = present(case.report.graded.degrees, "the fuzzy views")
        rows, columns = object_origins(case), attribute_origins(case)
        degrees = [[given[rows[g]][columns[m]] for m in attributes] for g in objects]
    return fuzzy(view.lattice, degrees, len(attributes), present(view.steps, "the fuzzy views"), meter)


def _check_view(case: Case, view: ViewData, meter: Meter) -> None:
    what, table = f"the view {view.name!r}", table_of(case, view)
    present(view.concepts, f"the concepts of {what}")
    outer = _derived_table(case, view, view.attributes, meter)
    extents = _require_lattice(view, outer, view.min_support, meter, what)
    if isinstance(view.reducts, list):
        _require_reducts(view.reducts, view.attributes, outer, what)
    if view.inner is UNSET:
        require(not view.pairs, f"{what} has pairs but is not nested")
        return
    inner = _derived_table(case, view, view.inner.attributes, meter)
    inner_extents = _require_lattice(view.inner, inner, 0, meter, f"the inside of {what}")
    meter.spend(2 * len(extents) * len(inner_extents) * (table.width * table.step + 10))
    pairs = _pairs(outer.table, extents, inner.table, inner_extents)
    require_same(present(view.pairs, f"the pairs of {what}"), pairs, f"the pairs of {what}")


def _require_reducts(listed: list[list[int]], attributes: list[int], derived: DerivedTable, what: str) -> None:
    """Check the sets of attributes that keep the extents. They give a column of each class of irreducible ones."""
    classes = {
        sum({1 << derived.attribute_of(column) for column in equal}) for equal in needed_classes(derived.upright)
    }

    def meets_every_class(chosen: int) -> bool:
        return all(chosen & equal for equal in classes)

    keeps = Property(f"reduct (of {what})", len(attributes), meets_every_class, len(classes) + 10)
    reducts = keeps.as_sets([sorted(map(attributes.index, reduct)) for reduct in listed])
    keeps.require_minimal(reducts)
    keeps.require_all(reducts)


def _pairs(
    outer: Incidence, extents: list[int], inner: Incidence, inner_extents: list[int]
) -> Iterator[tuple[int, int, int, bool]]:
    """Yield the pairs of a nested view. One is a concept when its objects share no more than its two intents."""
    inner_intents = list(map(inner.intent, inner_extents))
    for i, extent in enumerate(extents):
        intent = outer.intent(extent)
        for j, (inner_extent, inner_intent) in enumerate(zip(inner_extents, inner_intents, strict=True)):
            both = extent & inner_extent
            is_concept = outer.intent(both) == intent and inner.intent(both) == inner_intent
            yield i, j, both.bit_count(), is_concept


def check_views(case: Case) -> None:
    """Check every view that can be checked, even after one that cannot."""
    meter, reasons = Meter("the views"), []
    for view in present(case.report.views, "the views"):
        try:
            _check_view(case, view, meter)
        except Unchecked as reason:
            reasons.append(str(reason))
    if reasons:
        raise Unchecked("; ".join(dict.fromkeys(reasons)))


def check_approximate(case: Case) -> None:
    table, what = case.original, "the approximate lattice"
    listed = present(case.report.approximate_concepts, what)
    derived = crisp("approximate", table, list(range(table.height)), list(range(table.width)))
    true = _true_concepts(derived, 0, Meter(what))
    identities = [(_rounded(item.intent), None, _rounded(item.possible)) for item in listed]
    require_same(identities, true, f"the concepts of {what}, by their intents")
    for c, (item, identity) in enumerate(zip(listed, identities, strict=True)):
        _, concept = true[identity]
        if item.extent is not UNSET:
            require_equal(item.extent, concept.extent, f"the extent of concept {c} of {what}")
