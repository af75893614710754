"""Direct factors, congruences and subdirect factors, from the reduced context and without the lattice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Bits, bits_of, equal_classes, lowest, members, to_bits, union
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.core.order import Order
from fcareport.methods.structure.arrow_laws import Reduced
from fcareport.support.limits import Budget

PRODUCTS_PER_STEP = 2_000
"""Multiplications within a product of matrices."""


class Subcontext(NamedTuple):
    """A subcontext of the reduced context, in the indices of the whole context."""

    objects: list[int]
    attributes: list[int]

    def of(self, context: Context) -> Context:
        return context.select(self.objects, self.attributes)


def direct_factors(reduced: Reduced) -> list[Subcontext]:
    """Return the connected components of the blank cells. Each object of one has every attribute of the others."""
    if len(reduced.objects) < len(reduced.attributes):
        turned = (Subcontext(part.attributes, part.objects) for part in direct_factors(reduced.dual))
        return sorted(turned, key=lambda part: part.attributes)
    lacking = to_bits(~reduced.context.crosses.T)
    components: list[tuple[Bits, Bits]] = []
    seen = 0
    for m, objects in enumerate(lacking):
        touched = [component for component in components if component[0] & objects] if objects & seen else []
        for component in touched:
            components.remove(component)
        components.append((objects | union(gs for gs, _ in touched), 1 << m | union(ms for _, ms in touched)))
        seen |= objects
    return sorted((_part(reduced, *component) for component in components), key=lambda part: part.attributes)


@dataclass(frozen=True, eq=False)
class Congruences:
    """The congruences of a lattice, given by the arrow-closed subcontexts, to which they correspond one to one.

    (H, N) is arrow-closed when g ∈ H and g ↗ m give m ∈ N, and m ∈ N and g ↙ m give g ∈ H. Each such subcontext is a
    union of `generated` ones.
    """

    generated: list[Subcontext]
    """The different arrow-closed subcontexts that a single object generates, the small ones first."""
    generators: list[int]
    """For each, the first such object."""
    order: Order
    """Of `generated`, by inclusion."""

    @cached_property
    def subdirect_factors(self) -> list[Subcontext]:
        """Those of `generated` inside no other. The lattice is a subdirect product of their lattices."""
        largest = (part for part, uppers in zip(self.generated, self.order.uppers, strict=True) if not uppers)
        return sorted(largest, key=lambda part: part.attributes)

    def count(self, budget: Budget) -> int:
        return self.order.count_downsets(budget)

    def closed_subcontexts(self) -> Iterator[Subcontext]:
        for downset in self.order.downsets():
            parts = [self.generated[i] for i in members(downset)]
            objects, attributes = {g for p in parts for g in p.objects}, {m for p in parts for m in p.attributes}
            yield Subcontext(sorted(objects), sorted(attributes))


def congruences(reduced: Reduced, budget: Budget) -> Congruences:
    """Return the congruences, at a cost that is cubic in the shorter side of the context. Raises `LimitReached`."""
    is_wide = len(reduced.objects) < len(reduced.attributes)
    closed = _generated_by_attributes(reduced.dual if is_wide else reduced, budget)
    if is_wide:
        closed = [(objects, attributes) for attributes, objects in closed]
    closed.sort(key=lambda pair: (pair[0].bit_count(), lowest(pair[0]), pair[0]))
    budget.spend(len(closed) ** 2)
    order = Order.by_inclusion([objects for objects, _ in closed])
    own = (objects & ~union(closed[i][0] for i in order.lowers[place]) for place, (objects, _) in enumerate(closed))
    generators = [reduced.objects[lowest(objects)] for objects in own]
    return Congruences([_part(reduced, *pair) for pair in closed], generators, order)


def congruence_classes(lattice: Lattice, part: Subcontext) -> list[list[int]]:
    """Return the classes of concepts whose extents agree on the objects of an arrow-closed subcontext."""
    objects = bits_of(part.objects)
    return equal_classes([extent & objects for extent in lattice.extents], range(len(lattice)))


def _generated_by_attributes(reduced: Reduced, budget: Budget) -> list[tuple[Bits, Bits]]:
    """Return the objects and attributes of each arrow-closed subcontext that one attribute generates.

    Objects generate the same subcontexts, since each object has a ↕ with some attribute, and the reverse.
    """
    down, up = reduced.arrows.down, reduced.arrows.up
    height, width = down.shape
    budget.spend(width**2 + width**2 * height // PRODUCTS_PER_STEP)
    brings = to_bits(down.T.astype(np.float32) @ up.astype(np.float32) > 0)
    for via in range(width):  # Warshall's algorithm: an attribute also brings what those that it brings do.
        brings = [own | brings[via] if own >> via & 1 else own for own in brings]
    objects_of = to_bits(down.T)
    return [(union(objects_of[m] for m in members(closed)), closed) for closed in dict.fromkeys(brings)]


def _part(reduced: Reduced, objects: Bits, attributes: Bits) -> Subcontext:
    return Subcontext(
        [reduced.objects[g] for g in members(objects)], [reduced.attributes[m] for m in members(attributes)]
    )
