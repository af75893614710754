"""Comparing two contexts."""

from functools import cached_property
from typing import NamedTuple

from fcareport.analysis.comparisons import ComparedPair
from fcareport.analysis.shared_scales import shared_tables
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.drawing import Drawable
from fcareport.api.frames import named
from fcareport.core.bits import Bits
from fcareport.draw.diagrams.comparisons import comparison_diagram
from fcareport.draw.figure import Figure
from fcareport.draw.look import PLAIN
from fcareport.methods.comparison import Breach, changed_cells, common_objects, have_rows_moved
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import braced

Intent = tuple[str, ...]


class RefutedImplication(NamedTuple):
    """An implication of one context's basis, with the objects of the other that are known to break it."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int
    counterexamples: tuple[str, ...]

    def __repr__(self) -> str:
        return f"{braced(self.premise)} → {braced(self.conclusion)}, but not for {braced(self.counterexamples)}"


class Change(Drawable):
    """What differs between two contexts. Each result is computed when it is first used, and can reach a limit."""

    def __init__(self, pair: ComparedPair) -> None:
        self._tables, self._whole = pair.tables, pair.whole
        self.attributes = pair.whole.first.attributes
        """Those that are compared."""
        self.only_first, self.only_second = tuple(pair.tables.only_first), tuple(pair.tables.only_second)

    @cached_property
    def kept(self) -> list[Intent]:
        return self._intents(self._whole.kept)

    @cached_property
    def lost(self) -> list[Intent]:
        """The intents that only the first context has."""
        return self._intents(self._whole.lost)

    @cached_property
    def gained(self) -> list[Intent]:
        return self._intents(self._whole.gained)

    @property
    def similarity(self) -> float:
        """The number of kept intents over the number in either context."""
        return self._whole.similarity

    @cached_property
    def broken(self) -> list[RefutedImplication]:
        """The implications of the first's basis to which the second has a counterexample."""
        return self._implications(self._whole.broken, self._whole.second.objects)

    @cached_property
    def new(self) -> list[RefutedImplication]:
        """The implications of the second's basis to which the first has a counterexample."""
        return self._implications(self._whole.new, self._whole.first.objects)

    @cached_property
    def cells(self) -> list[tuple[str, str, str, str]] | None:
        """Object, attribute, and the marks before and after. `None` if objects are only numbered and rows moved."""
        first, second = self._tables.first, self._tables.second
        if have_rows_moved(first, second):
            return None
        before, after = first.row_strings(), second.row_strings()
        cells = changed_cells(first, second, common_objects(first, second))
        return [(first.objects[g], first.attributes[m], before[g][m], after[h][m]) for g, h, m in cells]

    def __repr__(self) -> str:
        sizes = f"{len(self._whole.first.objects):,} and {len(self._whole.second.objects):,} objects"
        return f"<Change between {sizes}, on {len(self.attributes):,} attributes>"

    def _intents(self, intents: list[Bits]) -> list[Intent]:
        return [named(self.attributes, intent) for intent in intents]

    def _implications(self, breaches: list[Breach], objects: tuple[str, ...]) -> list[RefutedImplication]:
        return [
            RefutedImplication(
                named(self.attributes, own.premise),
                named(self.attributes, own.conclusion),
                own.support,
                named(objects, own.counterexamples),
            )
            for own in breaches
        ]

    def _draw(self) -> Figure:
        return comparison_diagram(self._whole, "the first", "the second", PLAIN)


def compare(first: Context, second: Context, limits: Limits = DEFAULT_LIMITS) -> Change:
    """Compare two contexts on the attributes that both have. Columns of numbers are cut as in the second."""
    tables = shared_tables(analysis_of(first).dataset, analysis_of(second).dataset)
    if not tables.conditions and (tables.only_first or tables.only_second):
        raise ValueError("the two contexts have no attribute in common")
    return Change(ComparedPair(tables, limits))
