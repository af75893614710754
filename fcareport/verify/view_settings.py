"""That each view shows what its settings say."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET

from fcareport.schema import ViewData
from fcareport.support.text import clean
from fcareport.verify.association import least_objects
from fcareport.verify.case import Case
from fcareport.verify.claims import Unchecked, elements, present, require, require_equal, require_same
from fcareport.verify.settings import ColumnName, as_list, column_names
from fcareport.verify.treatments import attribute_origins
from fcareport.verify.views import objects_of, reads_given_table, table_of


def check_view_settings(case: Case) -> None:
    defined = {clean(name): keys or {} for name, keys in case.settings.get("views", {}).items()}
    views = present(case.report.views, "the views")
    require(len({view.name for view in views}) == len(views), "two views have one name")
    require_same([view.name for view in views if not view.automatic], defined, "the views of the settings")
    for view in views:
        keys = {key.strip().lower(): value for key, value in defined.get(view.name, {}).items()}
        what = f"of the view {view.name!r}, by the settings,"
        require_equal(view.lattice, keys.get("lattice", "concept").strip().lower(), f"`lattice` {what}")
        _require_objects(case, view, keys, what)
        if "steps" in keys and view.steps is not UNSET:
            require_equal(view.steps, int(keys["steps"]), f"`steps` {what}")
        if not view.automatic:
            _require_attributes(case, view, keys, what)


def _require_objects(case: Case, view: ViewData, keys: dict[str, Any], what: str) -> None:
    """Check the view against the keys `where`, `objects` and `min_support`."""
    is_given = reads_given_table(case, view)
    named = case.given if is_given else case.working
    decisions = case.given_decision_table if is_given else case.decision_table
    where = _places(as_list(keys.get("where", [])), named.attributes + case.decisions.attributes)
    objects = set(elements(table_of(case, view).beside(decisions).extent(sum(1 << m for m in where))))
    if "objects" in keys:
        objects &= _places(as_list(keys["objects"]), named.objects)
    require_same(objects_of(case, view), objects, f"`objects` {what}")
    support = keys.get("min_support", "0")
    is_zero = not support.strip("0.,% ")
    require_equal(view.min_support, 0 if is_zero else least_objects(support, len(objects)), f"`min_support` {what}")


def _require_attributes(case: Case, view: ViewData, keys: dict[str, Any], what: str) -> None:
    """Check the view against the keys `attributes` and `inner`."""
    all_columns = column_names(case)
    if reads_given_table(case, view):
        names, columns = case.given.attributes, all_columns[: case.original.width]
    else:
        names, columns = case.working.attributes, [all_columns[m] for m in attribute_origins(case)]
    inner = _places(as_list(keys.get("inner", [])), names, columns)
    if view.inner or not case.report.limits:
        require_same(view.inner.attributes if view.inner else [], inner, f"`inner` {what}")
    if "attributes" in keys:
        outer = _places(as_list(keys["attributes"]), names, columns)
    else:
        outer = set(range(len(names))) - inner
    require_same(view.attributes, outer, f"`attributes` {what}")


def _places(wanted: list[str], names: list[str], columns: Sequence[ColumnName] = ()) -> set[int]:
    """Return the places in `names` that a setting chooses.

    A wanted name is the first equal one. If there is none, it may be a column, which stands for all its attributes.
    Last, it may be typed without spaces, or with >= for ≥.
    """
    found: set[int] = set()
    for name in wanted:
        places = [names.index(name)] if name in names else [i for i, column in enumerate(columns) if name in column]
        places = places or [i for i, own in enumerate(names) if _as_typed(own) == _as_typed(name)]
        if not places:
            raise Unchecked(f"the settings of the views: the name {name!r} is spelt otherwise in the report")
        found.update(places)
    return found


def _as_typed(name: str) -> str:
    return name.replace(" ", "").replace("≥", ">=").replace("≤", "<=")
