"""The comparisons of a report: of its groups, with another context, or with another completion."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.datasets import completed
from fcareport.analysis.findings import original_rows
from fcareport.analysis.groups import Grouping, whole_table
from fcareport.analysis.shared_scales import SharedTables, shared_tables
from fcareport.analysis.view import View
from fcareport.analysis.views import defined
from fcareport.core.bits import Bits, bits_of, equal_classes, members, union
from fcareport.methods.automatic_views import automatic_views
from fcareport.methods.background import select_blocks
from fcareport.methods.comparison import Breach, ContextComparison
from fcareport.methods.group_shares import Difference, differences
from fcareport.reading.dataset import Dataset
from fcareport.support.limits import Limits

MOST_DRAWN = 60
"""Two contexts that have more concepts together are compared view by view."""
MOST_COUNTED = 20_000
"""The whole lattices of large contexts are compared only up to this many concepts."""


@dataclass(frozen=True, eq=False)
class ComparedView:
    attributes: Sequence[int]
    comparison: ContextComparison


@dataclass(frozen=True, eq=False)
class ComparedPair:
    tables: SharedTables
    limits: Limits
    places: tuple[Sequence[int] | None, Sequence[int] | None] = (None, None)
    """For each side that is a part of the working context, where its objects stand there."""
    own_views: Sequence[Sequence[str]] = ()
    """The attributes of the author's views."""

    @cached_property
    def whole(self) -> ContextComparison:
        """On all shared conditions."""
        tables, conditions = self.tables, range(self.tables.conditions)
        first, second = tables.first.select(None, conditions), tables.second.select(None, conditions)
        return ContextComparison(first, second, select_blocks(tables.blocks, conditions), self.limits)

    @cached_property
    def is_large(self) -> bool:
        return not self._can_draw(self.whole)

    @cached_property
    def counted_whole(self) -> ContextComparison:
        """The whole, under a limit that keeps its counts quick."""
        return replace(self.whole, limits=replace(self.limits, concepts=min(self.limits.concepts, MOST_COUNTED)))

    def views(self, leading: Sequence[str] = (), breaches: Sequence[Breach] = ()) -> list[ComparedView]:
        """Return the whole if it is small. Else return the author's views, one for each breach, and automatic ones.

        Those are in the order of the first `leading` attribute that each shows, and then the least similar first.
        """
        names, scales = self.whole.first.attributes, self.whole.background
        if not self.is_large:
            return [ComparedView(range(len(names)), self.whole)]
        chosen = [[m for m, name in enumerate(names) if name in view] for view in self.own_views]
        chosen += [members(union(scales.shorten_rule(own.premise, own.lacking))) for own in breaches]
        own = [self._view(attributes) for attributes in chosen if attributes]
        columns = equal_classes([origin.place for origin in self.tables.origins], range(len(names)))
        automatic = [self._view(view) for view in automatic_views(self.whole.together, columns, None)]

        def rank(view: ComparedView) -> tuple[int, float]:
            shown = {names[m] for m in view.attributes}
            first_shown = next((place for place, name in enumerate(leading) if name in shown), len(leading))
            return first_shown, view.comparison.similarity

        usable = [view for view in own if self._can_draw(view.comparison)] + sorted(automatic, key=rank)
        return list({tuple(sorted(view.attributes)): view for view in usable}.values())

    def _view(self, attributes: Sequence[int]) -> ComparedView:
        return ComparedView(attributes, self.whole.select(attributes))

    def _can_draw(self, comparison: ContextComparison) -> bool:
        return View(comparison.together, self.limits).has_at_most(MOST_DRAWN)


def _known_dataset(analysis: Analysis) -> Dataset:
    """Return the table with its unknown cells, unless the author chose a completion."""
    is_chosen = analysis.settings.completion != "zero"
    return completed(analysis.dataset, analysis.treated) if is_chosen else analysis.dataset


def _own_views(analysis: Analysis) -> list[list[str]]:
    return [[view.analysis.context.attributes[m] for m in view.shown] for view in defined(analysis)]


def pair_of_versions(first: Analysis, second: Analysis) -> ComparedPair:
    """Return another context and the report's own, which is the second."""
    tables = shared_tables(_known_dataset(first), _known_dataset(second))
    return ComparedPair(tables, second.limits, (None, range(len(second.context.objects))), _own_views(second))


def pair_of_completions(analysis: Analysis, method: str) -> ComparedPair:
    """Return the working context and the table under another completion. Raises `LimitReached`."""
    other = Analysis(analysis.dataset, replace(analysis.settings, completion=method))
    tables = shared_tables(*(completed(own.dataset, own.treated) for own in (analysis, other)))
    return ComparedPair(tables, analysis.limits, (range(len(analysis.context.objects)), None), _own_views(analysis))


def pairs_of_groups(analysis: Analysis, grouping: Grouping) -> list[ComparedPair]:
    """Return the two groups or, if there are more, each group with the others as the second context."""
    dataset, (table, _) = _known_dataset(analysis), whole_table(analysis.dataset)
    tables = shared_tables(dataset, dataset)
    aside = {table.attributes[m] + ending for m in grouping.set_aside for ending in ("", "?")}
    kept = [m for m in range(tables.conditions) if tables.first.attributes[m] not in aside]
    origins, blocks = [tables.origins[m] for m in kept], select_blocks(tables.blocks, kept)
    everyone = union(group.objects for group in grouping.groups)

    def places(objects: Bits) -> list[int]:
        chosen = set(members(objects))
        return [place for place, g in enumerate(analysis.treated.objects) if g in chosen]

    def pair(group: Bits) -> ComparedPair:
        own, others = places(group), places(everyone & ~group)
        first, second = (tables.first.select(side, kept, keep_subscripts=True) for side in (own, others))
        sides = SharedTables(first, second, len(kept), origins, blocks)
        return ComparedPair(sides, analysis.limits, (own, others), _own_views(analysis))

    return [pair(group.objects) for group in (grouping.groups[:1] if len(grouping.groups) == 2 else grouping.groups)]


def group_differences(analysis: Analysis, grouping: Grouping) -> list[Difference]:
    """Return the differences in the table as it was read, with the decisions numbered after the conditions."""
    table, _ = whole_table(analysis.dataset)
    kept = [m for m in range(len(table.attributes)) if m not in grouping.set_aside]
    groups, evidence = [group.objects for group in grouping.groups], bits_of(original_rows(analysis))
    return [
        own._replace(attribute=kept[own.attribute]) for own in differences(table.select(None, kept), groups, evidence)
    ]
