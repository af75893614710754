"""Scales as background knowledge. Standard.

A scale says which rows are possible at all: `age ≥ 65` brings `age ≥ 18`, and a colour is exactly one colour. The
columns vary independently, so every question is answered one scale at a time, at a cost that ignores the objects.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from fcareport.core.bits import (
    Bits,
    Flags,
    bits_of,
    distinct_rows,
    is_subset,
    lowest,
    members,
    pack,
    to_bits,
    to_flags,
    union,
    unpack,
)
from fcareport.core.context import Context
from fcareport.core.scales import Block


class Background:
    """What the scales say about the attributes of a context. Without scales they say nothing, and nothing changes."""

    def __init__(self, context: Context, blocks: Sequence[Block] = ()) -> None:
        self.context, self.blocks = context, blocks
        self._scales = list(map(_Scale, blocks))
        self._scale_of = {m: scale for scale in self._scales for m in scale.patterns_with}
        self._scaled = bits_of(self._scale_of)
        self._weaker: dict[int, Bits] = {}

    def select(self, context: Context, attributes: Iterable[int]) -> "Background":
        """The background of a context whose attributes are these of ours, in this order."""
        return Background(context, select_blocks(self.blocks, attributes))

    @cached_property
    def always(self) -> Bits:
        """The attributes that every value of their scale has."""
        return union(scale.closure(0) or 0 for scale in self._scales)

    def is_possible(self, attributes: Bits) -> bool:
        """Whether some combination of values has all these attributes."""
        return all(scale.closure(part) is not None for scale, part in self._parts(attributes))

    def closure(self, attributes: Bits) -> Bits:
        """What every combination of values with these attributes has; everything if there is no such combination."""
        closed = attributes | self.always
        for scale, part in self._parts(attributes):
            if (implied := scale.closure(part)) is None:
                return self.context.all_attributes
            closed |= implied
        return closed

    def closures(self, sets: Flags) -> tuple[Flags, Flags]:
        """`closure` and `is_possible` of many sets at once, one in each row."""
        closed, is_possible = sets.copy(), np.ones(len(sets), np.bool_)
        for scale in self._scales:
            own = scale.block.attributes
            distinct, place, _ = distinct_rows(pack(sets[:, own]))
            found = [scale.closure(bits_of(np.compress(part, own))) for part in unpack(distinct, len(own))]
            closed[:, own] = to_flags([bits or 0 for bits in found], sets.shape[1])[:, own][place]
            is_possible &= np.array([bits is not None for bits in found], np.bool_)[place]
        closed[~is_possible] = True
        return closed, is_possible

    def holds(self, premise: Bits, conclusion: Bits) -> bool:
        """Whether an implication holds by construction: for every combination of values."""
        return is_subset(conclusion, self.closure(premise))

    def shorten(self, attributes: Bits) -> Bits:
        """Without the attributes that another of them brings along. The rest has the same objects."""
        return attributes & ~self._brought_by(attributes)

    def shorten_rule(self, premise: Bits, conclusion: Bits) -> tuple[Bits, Bits]:
        """Both sides shortened. The conclusion also loses what the premise brings along, unless that is all of it."""
        news = conclusion & ~self._brought_by(premise)
        return self.shorten(premise), self.shorten(news or conclusion)

    def column_of(self, attribute: int) -> Bits:
        """The attributes that come from the same column as this one, itself included."""
        return self._scale_of[attribute].attributes if attribute in self._scale_of else 1 << attribute

    def _parts(self, attributes: Bits) -> Iterator[tuple["_Scale", Bits]]:
        """Each scale that has some of these attributes, with those."""
        rest = attributes & self._scaled
        while rest:
            scale = self._scale_of[lowest(rest)]
            yield scale, rest & scale.attributes
            rest &= ~scale.attributes

    def _brought_by(self, attributes: Bits) -> Bits:
        return union(map(self._weaker_than, members(attributes & self._scaled)))

    def _weaker_than(self, m: int) -> Bits:
        """What m brings along by its scale, and in the context too: a completion need not respect the scales.

        Of attributes that bring each other along, the first counts as the stronger.
        """
        if m not in self._weaker:
            scale, columns = self._scale_of[m], self.context.columns
            self._weaker[m] = bits_of(
                n
                for n in members(scale.closure(1 << m) or 0)
                if is_subset(columns[m], columns[n]) and (n > m or scale.patterns_with[n] != scale.patterns_with[m])
            )
        return self._weaker[m]


class _Scale:
    """A block as bit sets."""

    def __init__(self, block: Block) -> None:
        self.block, self.attributes = block, bits_of(block.attributes)
        self.patterns_with = dict(zip(block.attributes, to_bits(block.patterns.T), strict=True))
        self._closures: dict[Bits, Bits | None] = {}

    def closure(self, part: Bits) -> Bits | None:
        """The attributes of all patterns that have `part`, or `None` if no pattern has."""
        if part not in self._closures:
            patterns = (1 << len(self.block.patterns)) - 1
            for m in members(part):
                patterns &= self.patterns_with[m]
            shared = (m for m, having in self.patterns_with.items() if is_subset(patterns, having))
            self._closures[part] = bits_of(shared) if patterns else None
        return self._closures[part]


def select_blocks(blocks: Sequence[Block], attributes: Iterable[int]) -> list[Block]:
    """The blocks of a subcontext that has these attributes. One that is given twice counts where it is first."""
    place: dict[int, int] = {}
    for new, old in enumerate(attributes):
        place.setdefault(old, new)
    selected = []
    for block in blocks:
        if kept := [i for i, m in enumerate(block.attributes) if m in place]:
            numbers = [place[block.attributes[i]] for i in kept]
            selected.append(block._replace(attributes=numbers, patterns=block.patterns[:, kept]))
    return selected
