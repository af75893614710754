"""Concepts from the down-sets of irreducibles. From the paper: [SHW] section 2.

For a down-set χ of the join-irreducible extents, f1(χ) = (⋃χ)', and these images are exactly the intents (theorem 3).
The meet route is the join route of the dual context (theorem 4).
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, members, to_flags, union
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.core.order import Order
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.support.limits import Budget, LimitReached, Limits

LARGEST_POSET = 1_500


@dataclass(frozen=True)
class Step:
    """One down-set with the union of its extents and the image of that."""

    downset: Bits
    united: Bits
    image: Bits
    closure: Bits
    """The objects that have the image. With it they form a concept, which `united` need not do."""
    repeats: int | None
    """The earlier step with the same image."""

    @property
    def elements(self) -> list[int]:
        return members(self.downset)


@dataclass(frozen=True, eq=False)
class Route:
    irreducibles: int
    sets: list[Bits]
    """The irreducible extents, the small ones first."""
    poset: Order | None
    """`None` for more than `LARGEST_POSET` irreducibles."""
    count: int | None
    """The number of down-sets, if counting stayed within the budget."""
    steps: list[Step]
    """The first down-sets, up to the trace limit."""


def downset_route(context: Context, arrows: Arrows, limits: Limits, target: Context | None = None) -> Route:
    """Return the down-sets of the join-irreducibles with their images in `target`, by default the context itself."""
    target = target or context
    irreducibles = join_irreducibles(context, arrows)
    if len(irreducibles) > LARGEST_POSET:
        return Route(len(irreducibles), [], None, None, [])
    sets = sorted((context.extent(context.rows[item.objects[0]]) for item in irreducibles), key=int.bit_count)
    poset = Order.by_inclusion(sets)
    count = None
    with suppress(LimitReached):
        count = poset.count_downsets(Budget(limits))
    steps: list[Step] = []
    first_with: dict[Bits, int] = {}
    for number, downset in enumerate(islice(poset.downsets(), limits.trace)):
        united = union(sets[i] for i in members(downset))
        image = target.intent(united)
        steps.append(Step(downset, united, image, target.extent(image), first_with.get(image)))
        first_with.setdefault(image, number)
    return Route(len(irreducibles), sets, poset, count, steps)


def image_lattice(context: Context, arrows: Arrows, limits: Limits, target: Context | None = None) -> Lattice:
    """Return a lattice whose intents are all the images, without listing the down-sets. Raises `LimitReached`.

    f1(χ) is the intersection of the sets X' for X in χ, so the images are the intents of the context with those rows.
    """
    generators = context.select(item.objects[0] for item in join_irreducibles(context, arrows))
    if target is not None:
        rows = [target.intent(context.extent(row)) for row in generators.rows]
        generators = Context.of(generators.objects, context.attributes, to_flags(rows, len(context.attributes)))
    return concept_lattice(generators, limits)
