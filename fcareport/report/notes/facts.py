"""A context as claims are checked against it, from the plain data of report.json."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from fcareport.core.thresholds import ValueRun
from fcareport.core.vocabulary import Vocabulary
from fcareport.schema import ContextData, ReportData, ScaleData
from fcareport.schema.exploration import SidesData
from fcareport.support.name_keys import name_keys

if TYPE_CHECKING:
    from fcareport.core.scales import Block
    from fcareport.methods.certainty import Certainty

Objects = int
"""A set of objects, as bits."""


class Crosses:
    """A cross table whose rows are strings of X, . and ?. The decision attributes come last."""

    def __init__(
        self,
        context: ContextData,
        decisions: Sequence[str],
        decision_rows: Sequence[str],
        scaling: Sequence[ScaleData] = (),
        knowledge: Sequence[SidesData] = (),
        thresholds: Sequence[ValueRun] = (),
    ) -> None:
        """`decisions` are the names of the decision attributes, and `decision_rows` their cells."""
        self._context, self._scaling = context, scaling
        self.conditions = len(context.attributes)
        """The number of attributes that are no decisions."""
        self.attributes = Vocabulary([*context.attributes, *decisions], "attribute", thresholds)
        self._rows, self._knowledge = context.rows or [], knowledge
        if decisions:
            self._rows = [row + own for row, own in zip(self._rows, decision_rows, strict=True)]
        self.everything: Objects = (1 << len(self._rows)) - 1

    @cached_property
    def objects(self) -> Vocabulary:
        return Vocabulary(self._context.objects, "object")

    @cached_property
    def certainty(self) -> "Certainty":
        """The judge of all that unknown cells leave open. It needs numpy, which is loaded only for a claim."""
        from fcareport.core.context import Context
        from fcareport.methods.certainty import Certainty

        context = Context.from_rows(self._context.objects, self.attributes.keys, self._rows)
        knowledge = [(as_bits(item.premise), as_bits(item.conclusion)) for item in self._knowledge]
        return Certainty(context, self._blocks(), knowledge)

    def _blocks(self) -> "list[Block]":
        """Return the attributes of each scaled column, with the rows of crosses that its scale allows."""
        from fcareport.core.context import Context
        from fcareport.core.scales import Block

        keys = iter(name_keys([name for column in self._scaling for name in column.attributes]))
        blocks = []
        for column in self._scaling:
            names, patterns = column.attributes, column.patterns
            places = [self.attributes.find(next(keys)) for _ in names]
            own = {m: place for m, place in enumerate(places) if place is not None}
            if patterns and len(own) > 1:
                scale = Context.from_rows(patterns, names, patterns).select(attributes=own)
                blocks.append(Block(list(own.values()), scale.crosses))
        return blocks

    def extent(self, attributes: Iterable[int]) -> Objects:
        """Return the objects that are known to have these attributes."""
        return self.certainty.context.extent(as_bits(attributes))

    def intent(self, objects: Objects) -> list[int]:
        """Return the conditions that all these objects are known to have."""
        return [m for m in range(self.conditions) if not objects & ~self.extent([m])]

    def names_of(self, objects: Objects) -> list[str]:
        lowest_bit_first = reversed(f"{objects:b}")
        return self.objects.named(g for g, bit in enumerate(lowest_bit_first) if bit == "1")


def as_bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


@dataclass(frozen=True)
class Facts:
    """The two tables that the claims about one report are checked against."""

    data: ReportData
    """The part of report.json that holds the context, its decisions and its scales."""
    thresholds: Sequence[ValueRun] = ()

    @cached_property
    def given(self) -> Crosses:
        """The context with its unknown cells, and with the objects that a completion dropped."""
        knowledge = self.data.knowledge.implications if self.data.knowledge else ()
        return self._crosses(self._as_read, self.data.scaling or (), knowledge)

    @cached_property
    def completed(self) -> Crosses:
        """The working context. No completion fills in a decision, so one that was unknown stays so."""
        return self._crosses(self.data.working or self._as_read)

    @property
    def _as_read(self) -> ContextData:
        return ContextData(self.data.objects or [], self.data.attributes or [], self.data.rows or [])

    def _crosses(
        self, context: ContextData, scaling: Sequence[ScaleData] = (), knowledge: Sequence[SidesData] = ()
    ) -> Crosses:
        if not (decision := self.data.decision):
            return Crosses(context, [], [], scaling, knowledge, self.thresholds)
        has_all_objects = len(context.objects) == len(self._as_read.objects)
        rows = decision.given if decision.given and has_all_objects else decision.rows
        return Crosses(context, decision.attributes or [], rows or [], scaling, knowledge, self.thresholds)
