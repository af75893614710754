"""The views of a report: those that its settings define, and the automatic ones of a large context."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from fcareport.analysis.analysis import Analysis, as_read
from fcareport.analysis.certainty import certainty
from fcareport.analysis.datasets import part_of_degrees
from fcareport.analysis.findings import finding_topics
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.analysis.view_names import ViewNames
from fcareport.core.bits import Bits, bits_of, equal_classes, members
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.methods.association import least_objects
from fcareport.methods.automatic_views import automatic_views
from fcareport.methods.background import Background
from fcareport.methods.certainty import Certainty, Doubt
from fcareport.methods.judged_basis import JudgedBasis, judge_basis
from fcareport.methods.kinds import KINDS, Fuzzy, Kind, derive
from fcareport.methods.nesting import Nesting, nest
from fcareport.settings.views import ViewSettings
from fcareport.support.limits import LimitReached
from fcareport.support.messages import InputError, counted, quoted

AUTOMATIC = "auto-{}"
FEW_OBJECTS = 30


@dataclass(frozen=True, eq=False)
class ChosenView:
    """Some objects and attributes of a working context, and a kind of lattice. Its results raise `LimitReached`."""

    analysis: Analysis
    """The report's or, for a view that `is_as_read`, that of the table as it was read."""
    settings: ViewSettings
    objects: list[int]
    attributes: list[int]
    inner_attributes: list[int] | None = None
    highlighted: list[int] | None = None
    conditions: Sequence[int] = ()
    """What its objects must have: attributes of the working context, with the decisions numbered after them."""
    is_automatic: bool = False

    @property
    def stem(self) -> str:
        return f"view-{self.settings.name}"

    @property
    def shown(self) -> list[int]:
        """The outer attributes and then the inner ones."""
        return self.attributes + (self.inner_attributes or [])

    @property
    def has_all_objects(self) -> bool:
        return len(self.objects) == len(self.analysis.context.objects)

    @property
    def kind_type(self) -> type[Kind]:
        """Known without deriving anything."""
        return KINDS[self.settings.lattice]

    @property
    def is_as_read(self) -> bool:
        return _is_as_read(self.analysis, self.settings)

    @property
    @once
    def kind(self) -> Kind:
        dataset, table, degrees = self.analysis.dataset, self.analysis.context, None
        if self.is_as_read:
            table = dataset.context
        if self.kind_type.reads_unknown and dataset.degrees:
            kept = self.analysis.treated
            rows, columns = [kept.objects[g] for g in self.objects], [kept.attributes[m] for m in self.attributes]
            degrees = part_of_degrees(dataset.degrees, rows, columns)
        if self.kind_type.is_plain:
            table = self._part(table, self.attributes)
        else:  # Derived names such as ¬a₂ are made from these names.
            table = table.select(self.objects, self.attributes, keep_subscripts=True)
        return derive(self.settings.lattice, table, degrees, self.settings.steps, self.analysis.limits)

    @property
    @once
    def outer(self) -> View:
        """Of the context that its kind derives. For a view that is not nested, this is all of it."""
        return View(self.kind.context, self.analysis.limits)

    @cached_property
    def inner(self) -> View | None:
        if self.inner_attributes is None:
            return None
        return View(self._part(self.analysis.context, self.inner_attributes), self.analysis.limits)

    @property
    @once
    def joint(self) -> View:
        """The outer attributes and then the inner ones: the context whose concepts the figure shows."""
        return View(self.outer.context.beside(self.inner.context), self.outer.limits) if self.inner else self.outer

    @property
    def least_objects(self) -> int:
        """0 for a whole lattice."""
        return least_objects(self.settings.min_support, len(self.objects)) if self.settings.min_support else 0

    @property
    @once
    def lattice(self) -> Lattice:
        """The outer lattice, or its iceberg."""
        return self.outer.iceberg(self.least_objects) if self.least_objects else self.outer.lattice

    @property
    @once
    def nesting(self) -> Nesting | None:
        if self.inner is None:
            return None
        if len(self.lattice) * len(self.inner.lattice) > self.analysis.limits.drawn:
            raise LimitReached("drawn", self.analysis.limits)
        return nest(self.lattice, self.inner.lattice)

    @property
    def joint_lattice(self) -> Lattice:
        """All the concepts that the figure shows."""
        return self.joint.lattice if self.inner else self.lattice

    @cached_property
    def background(self) -> Background:
        return self.analysis.background.select(self.joint.context, self.shown)

    @property
    @once
    def implications(self) -> JudgedBasis:
        """Judged by the unknown cells of its own objects."""
        analysis, treated, known = self.analysis, self.analysis.treated, certainty(self.analysis)
        if not self.has_all_objects:
            rows = [treated.objects[g] for g in self.objects]
            known = Certainty(known.context.select(rows), known.blocks, known.knowledge)
        is_doubtful = analysis.is_treated if self.has_all_objects else not known.context.is_complete
        doubt = Doubt(known, [treated.attributes[m] for m in self.shown]) if is_doubtful else None
        return judge_basis(self.joint.basis, self.background, doubt)

    @cached_property
    def classes(self) -> Context | None:
        classes = self.analysis.classes
        if classes is None or not self.kind_type.counts_objects:
            return None
        return classes if self.has_all_objects else classes.select(self.objects)

    @property
    def highlight(self) -> Bits | None:
        """The highlighted attributes, as attributes of `joint`."""
        if self.highlighted is None:
            return None
        return bits_of(i for i, m in enumerate(self.shown) if m in self.highlighted)

    @property
    def columns(self) -> list[str]:
        """The display names of the columns that it shows."""
        origins = self.analysis.origins
        return list(dict.fromkeys(origins[m].label for m in self.shown))

    @property
    def has_left_out_values(self) -> bool:
        """Whether it is automatic, and shows only some attributes of one of its columns."""
        origins = self.analysis.origins
        columns = {origins[m] for m in self.shown}
        return self.is_automatic and sum(origin in columns for origin in origins) > len(self.shown)

    def labels(self, concepts: int) -> str:
        if not self.kind_type.counts_objects:
            return "names"
        chosen = self.settings.labels or self.analysis.settings.labels
        if self.least_objects or self.inner_attributes is not None:  # Most objects have their own concept elsewhere.
            return "shares" if chosen == "shares" else "counts"
        return chosen or usual_labels(self.outer.context, concepts)

    def _part(self, context: Context, attributes: list[int]) -> Context:
        return context.select(None if self.has_all_objects else self.objects, attributes)


def usual_labels(context: Context, concepts: int) -> str:
    """Counts where the objects are many and either numbered or too many for the nodes."""
    if len(context.objects) <= FEW_OBJECTS:
        return "names"
    return "counts" if len(context.objects) > concepts or all(map(str.isdecimal, context.objects)) else "names"


@once
def automatic(analysis: Analysis) -> list[ChosenView]:
    if not analysis.is_large:
        return []
    context, places = analysis.context, [origin.place for origin in analysis.origins]
    columns, everyone = equal_classes(places, range(len(places))), list(range(len(context.objects)))
    topics = finding_topics(analysis)
    return [
        ChosenView(analysis, ViewSettings(AUTOMATIC.format(number)), everyone, attributes, is_automatic=True)
        for number, attributes in enumerate(automatic_views(context, columns, analysis.decisions, topics), 1)
    ]


def finding_views(analysis: Analysis) -> list[ChosenView | None]:
    """Return for each finding the first automatic view that shows it, if any does."""
    return [
        next((view for view in automatic(analysis) if topic.pinned and set(topic.pinned) <= set(view.attributes)), None)
        for topic in finding_topics(analysis)
    ]


def defined(analysis: Analysis) -> list[ChosenView]:
    """Raises `InputError` for a wrong name, or for keys that do not go together."""
    views = []
    for settings in analysis.settings.views:
        try:
            views.append(chosen_view(analysis, settings))
        except ValueError as error:
            raise InputError(f"`views`: in {quoted(settings.name)}, {error}") from None
    return views


def chosen_view(of_report: Analysis, settings: ViewSettings) -> ChosenView:
    """Raises `ValueError`."""
    _check_keys(settings)
    analysis = as_read(of_report) if _is_as_read(of_report, settings) else of_report
    context, names = analysis.context, ViewNames(of_report, analysis)
    inner = None if settings.inner is None else names.attributes_or_columns(settings.inner)
    if settings.attributes is None:
        attributes = [m for m in range(len(context.attributes)) if m not in (inner or ())]
    else:
        attributes = names.attributes_or_columns(settings.attributes)
    if both := set(attributes).intersection(inner or ()):
        raise ValueError(
            f"{quoted(context.attributes[min(both)])} is in both `attributes` and `inner`. Keep it in one."
        )
    highlighted = None if settings.highlight is None else names.attributes(settings.highlight)
    if outside := set(highlighted or ()) - {*attributes, *(inner or ())}:
        raise ValueError(f"`highlight` names {quoted(context.attributes[min(outside)])}, which the view does not show.")
    table = context.beside(analysis.decisions) if analysis.decisions else context
    conditions = names.conditions(settings.where)
    objects = table.extent(bits_of(conditions))
    if settings.objects is not None:
        objects &= bits_of(names.objects(settings.objects))
    view = ChosenView(analysis, settings, members(objects), attributes, inner, highlighted, conditions)
    if view.least_objects > len(view.objects):
        raise ValueError(f"`min_support` is more than its {len(view.objects):,} objects.")
    if highlighted and (count := (objects & context.extent(bits_of(highlighted))).bit_count()) < view.least_objects:
        raise ValueError(f"`highlight` names a concept of {counted(count, 'object')}, which `min_support` leaves out.")
    return view


def _is_as_read(analysis: Analysis, settings: ViewSettings) -> bool:
    """A kind that reads unknown cells takes none that a completion fills in or adds. What is dropped stays dropped."""
    return KINDS[settings.lattice].reads_unknown and not analysis.settings.completion.startswith("drop-")


def _check_keys(settings: ViewSettings) -> None:
    kind = KINDS[settings.lattice]
    if re.fullmatch(AUTOMATIC.format(r"\d+"), settings.name, re.IGNORECASE):
        raise ValueError("the name is kept for an automatic view. Choose another.")
    for key, is_given, is_possible in (
        ("inner", settings.inner is not None, kind.is_plain),
        ("highlight", settings.highlight is not None, kind.can_highlight),
        ("min_support", bool(settings.min_support), kind.counts_objects),
        ("labels", settings.labels not in ("", "names"), kind.counts_objects),
        ("steps", settings.steps is not None, issubclass(kind, Fuzzy)),
    ):
        if is_given and not is_possible:
            raise ValueError(f"`{key}` does not go with `lattice: {kind.name}`.")
    if settings.inner is not None and settings.min_support:
        raise ValueError("`min_support` does not go with `inner`.")
