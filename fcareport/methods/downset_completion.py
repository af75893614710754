"""Completing an incomplete context from down-sets. From the paper: [SHW] section 3, definitions 7 to 10.

Corrected: the paper says that its two routes always agree. They do not, so each is kept.
Our own: where both fillings have equally many concepts, start from I1.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcareport.core.arrows import Arrows, arrows
from fcareport.core.bits import Bits, Flags, to_flags, union
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.downsets import image_lattice
from fcareport.support.limits import LimitReached, Limits


@dataclass(frozen=True, eq=False)
class Comparison:
    """The images of one route, compared with the intents of the filling that it starts from.

    For the meet route, all of this belongs to the dual contexts.
    """

    start: Context
    other: Context
    arrows: Arrows
    images: set[Bits]
    intents: set[Bits]
    exempt: set[Bits]
    """The attribute intents m'' of the other filling."""

    @cached_property
    def difference(self) -> set[Bits]:
        return self.images ^ self.intents

    @cached_property
    def hitting(self) -> set[Bits]:
        """The paper's P, or Q in the dual."""
        return self.difference - self.exempt

    @cached_property
    def hit(self) -> Bits:
        """The attributes whose unknown cells get their value from the other filling."""
        return union(self.hitting)


@dataclass(frozen=True, eq=False)
class Fillings:
    """I1, with 0 in every unknown cell, and I2, with 1."""

    zero: Lattice
    one: Lattice
    limits: Limits

    @property
    def starts_from_one(self) -> bool:
        return len(self.one) > len(self.zero)

    @cached_property
    def join(self) -> Comparison:
        return self._compare(dual=False)

    @cached_property
    def meet(self) -> Comparison:
        return self._compare(dual=True)

    def values(self, route: str) -> Flags:
        """Return the value that the route "join" or "meet" gives each cell, if it is unknown."""
        height, width = self.zero.context.crosses.shape
        hit = to_flags([self.join.hit], width) if route == "join" else to_flags([self.meet.hit], height).T
        return np.broadcast_to(~hit if self.starts_from_one else hit, (height, width))

    def _compare(self, dual: bool) -> Comparison:
        lattice, other = (self.one, self.zero.context) if self.starts_from_one else (self.zero, self.one.context)
        start, other = (lattice.context.dual, other.dual) if dual else (lattice.context, other)
        start_arrows = arrows(start)
        images = image_lattice(start, start_arrows, self.limits, other)
        if (len(images) + len(lattice)) * (100 + len(start.attributes) // 8) > self.limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", self.limits)
        exempt = {other.intent(column) for column in other.columns}
        intents = lattice.extents if dual else lattice.intents
        return Comparison(start, other, start_arrows, set(images.intents), set(intents), exempt)


def fillings(context: Context, limits: Limits) -> Fillings:
    """Return the lattices of the two fillings. Raises `LimitReached`."""
    return Fillings(
        concept_lattice(context.filled(False), limits), concept_lattice(context.filled(True), limits), limits
    )
