"""Views of every kind, the pairs of nested ones, and the approximate concepts."""

from collections.abc import Iterable, Sequence
from typing import Any

from fcareport.support.text import clean
from fcareport.verify.association import least_objects
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, Unchecked, as_set, elements, present, require, require_equal, require_same
from fcareport.verify.incidence import Incidence
from fcareport.verify.kinds import DEGREE_DIGITS, FUZZY, READ_UNKNOWN, Derivation, crisp, fuzzy
from fcareport.verify.lattice import require_covers
from fcareport.verify.minimal import Property
from fcareport.verify.reducts import needed_classes
from fcareport.verify.settings import as_list, column_names
from fcareport.verify.treatments import attribute_origins, method_in_use, object_origins

IDENTIFYING = ("intent", "negative", "possible")


def _require_concepts(
    listed: list[dict[str, Any]], derived: Derivation, least: int, meter: Meter, what: str
) -> list[int]:
    """Returns the extent of each in the derived table."""
    table, true = derived.table, {}
    for extent in table.extents(meter, least):
        meter.spend(30 + 2 * table.width * table.step + table.height)
        concept = derived.read(extent, table.intent(extent))
        true[_identity(concept)] = extent, concept
    require_same([_identity(concept) for concept in listed], true, f"the concepts of {what}, by their intents")
    for c, stated in enumerate(listed):
        for key, value in true[_identity(stated)][1].items():
            if stated.get(key) is not None:
                own = stated[key] if key == "count" else _rounded(stated[key])
                require_equal(own, value, f"the {key} of concept {c} of {what}")
    return [true[_identity(concept)][0] for concept in listed]


def _identity(concept: dict[str, Any]) -> tuple[tuple[float, ...], ...]:
    return tuple(tuple(_rounded(concept[key])) for key in IDENTIFYING if key in concept)


def _rounded(numbers: list[float]) -> list[float]:
    return [round(number, DEGREE_DIGITS) for number in numbers]


def _require_lattice(part: dict[str, Any], derived: Derivation, least: int, meter: Meter, what: str) -> list[int]:
    extents = _require_concepts(present(part["concepts"], f"the concepts of {what}"), derived, least, meter, what)
    require_covers(present(part["covers"], f"the covers of {what}"), extents, derived.table, f"the covers of {what}")
    return extents


def _is_as_read(case: Case, view: dict[str, Any]) -> bool:
    return view["lattice"] in READ_UNKNOWN and not method_in_use(case).startswith("drop-")


def _table_of(case: Case, view: dict[str, Any]) -> Incidence:
    return case.original if _is_as_read(case, view) else case.table


def _derivation(
    case: Case, view: dict[str, Any], objects: list[int], attributes: list[int], meter: Meter
) -> Derivation:
    kind, table = view["lattice"], _table_of(case, view)
    meter.spend(len(objects) * (10 + table.width / 20))
    if kind not in FUZZY:
        return crisp(kind, table.part(objects, attributes), objects, attributes)
    degrees: list[list[float | None]] = [[float(table.text[g][m] == "X") for m in attributes] for g in objects]
    if "graded" in case.report:
        given = present(case.report["graded"]["degrees"], "the fuzzy views")
        rows, columns = object_origins(case), attribute_origins(case)
        degrees = [[given[rows[g]][columns[m]] for m in attributes] for g in objects]
    return fuzzy(kind, degrees, len(attributes), view["steps"], meter)


def _check_view(case: Case, view: dict[str, Any], meter: Meter) -> None:
    what, table = f"the view {view['name']!r}", _table_of(case, view)
    objects = list(range(table.height)) if view["objects"] is None else view["objects"]
    as_set(objects, table.height, f"`objects` of {what}")
    for side in filter(None, (view, view.get("inner"))):
        as_set(sorted(side["attributes"]), table.width, f"`attributes` of {what}")
    present(view["concepts"], f"the concepts of {what}")
    outer = _derivation(case, view, objects, view["attributes"], meter)
    extents = _require_lattice(view, outer, view.get("min_support") or 0, meter, what)
    if view.get("reducts") is not None:
        _require_reducts(view, outer, what)
    if view.get("inner") is None:
        require(not view.get("pairs"), f"{what} has pairs but is not nested")
        return
    inner = _derivation(case, view, objects, view["inner"]["attributes"], meter)
    inner_extents = _require_lattice(view["inner"], inner, 0, meter, f"the inside of {what}")
    meter.spend(2 * len(extents) * len(inner_extents) * (table.width * table.step + 10))
    pairs = _pairs(outer.table, extents, inner.table, inner_extents)
    require_same(
        [tuple(pair) for pair in present(view["pairs"], f"the pairs of {what}")], pairs, f"the pairs of {what}"
    )


def _require_reducts(view: dict[str, Any], derived: Derivation, what: str) -> None:
    """Attributes keep the extents when they give one of each class of equal irreducible columns."""
    classes = {sum({1 << derived.source(column) for column in equal}) for equal in needed_classes(derived.upright)}
    attributes = view["attributes"]
    keeps = Property(f"reduct (of {what})", len(attributes), lambda d: all(d & c for c in classes), len(classes) + 10)
    reducts = keeps.as_sets([sorted(map(attributes.index, reduct)) for reduct in view["reducts"]])
    keeps.require_minimal(reducts)
    keeps.require_all(reducts)


def _pairs(
    outer: Incidence, extents: list[int], inner: Incidence, inner_extents: list[int]
) -> Iterable[tuple[int, int, int, bool]]:
    """A pair is a concept when its objects share nothing more, on either side, than its two intents."""
    inner_intents = list(map(inner.intent, inner_extents))
    for i, extent in enumerate(extents):
        intent = outer.intent(extent)
        for j, (inner_extent, inner_intent) in enumerate(zip(inner_extents, inner_intents, strict=True)):
            both = extent & inner_extent
            yield i, j, both.bit_count(), (outer.intent(both), inner.intent(both)) == (intent, inner_intent)


def check_views(case: Case) -> None:
    """One that cannot be checked does not keep the others from it."""
    meter, reasons = Meter("the views"), []
    for view in present(case.report["views"], "the views"):
        try:
            _check_view(case, view, meter)
        except Unchecked as reason:
            reasons.append(reason)
    if reasons:
        raise Unchecked("; ".join(dict.fromkeys(map(str, reasons))))


def _named(wanted: Any, names: list[str], columns: Sequence[tuple[str, str]] = ()) -> set[int]:
    """A name stands for the first that bears it, or else for a column's attributes, or else for its plain spelling."""
    found: set[int] = set()
    for name in as_list(wanted):
        places = [names.index(name)] if name in names else [i for i, own in enumerate(columns) if name in own]
        places = places or [i for i, own in enumerate(names) if _in_ascii(own) == _in_ascii(name)]
        if not places:
            raise Unchecked(f"the settings of the views: the name {name!r} is spelt otherwise in the report")
        found.update(places)
    return found


def _in_ascii(name: str) -> str:
    return name.replace(" ", "").replace("≥", ">=").replace("≤", "<=")


def check_view_settings(case: Case) -> None:
    """A view of the settings shows what they say."""
    defined = {clean(name): keys or {} for name, keys in case.settings.get("views", {}).items()}
    views = present(case.report["views"], "the views")
    require(len({view["name"] for view in views}) == len(views), "two views have one name")
    require_same([view["name"] for view in views if not view["automatic"]], defined, "the views of the settings")
    called = column_names(case)
    for view in views:
        if _is_as_read(case, view):
            named, decisions, columns = case.given, case.given_decision_table, called[: case.original.width]
        else:
            named, decisions, columns = case.working, case.decision_table, [called[m] for m in attribute_origins(case)]
        table, attributes = _table_of(case, view), named.attributes
        keys = {key.strip().lower(): value for key, value in defined.get(view["name"], {}).items()}
        what = f"of the view {view['name']!r}, by the settings,"
        require_equal(view["lattice"], keys.get("lattice", "concept").strip().lower(), f"`lattice` {what}")
        where = _named(keys.get("where", []), attributes + case.decisions.attributes)
        objects = set(elements(table.beside(decisions).extent(sum(1 << m for m in where))))
        if "objects" in keys:
            objects &= _named(keys["objects"], named.objects)
        require_same(range(table.height) if view["objects"] is None else view["objects"], objects, f"`objects` {what}")
        support = keys.get("min_support", "0")
        least = least_objects(support, len(objects)) if support.strip("0.,% ") else 0
        require_equal(view.get("min_support") or 0, least, f"`min_support` {what}")
        if "steps" in keys and "steps" in view:
            require_equal(view["steps"], int(keys["steps"]), f"`steps` {what}")
        if not view["automatic"]:
            inner = _named(keys.get("inner", []), attributes, columns)
            if view.get("inner") is not None or not case.report["limits"]:
                require_same((view.get("inner") or {"attributes": []})["attributes"], inner, f"`inner` {what}")
            outer = set(range(table.width)) - inner
            if "attributes" in keys:
                outer = _named(keys["attributes"], attributes, columns)
            require_same(view["attributes"], outer, f"`attributes` {what}")


def check_approximate(case: Case) -> None:
    table, what = case.original, "the approximate lattice"
    derived = crisp("approximate", table, list(range(table.height)), list(range(table.width)))
    _require_concepts(present(case.report["approximate_concepts"], what), derived, 0, Meter(what), what)
