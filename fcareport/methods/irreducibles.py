"""The irreducible concepts, each with the arrow that witnesses it. From the paper: [SHW] theorem 2."""

from collections.abc import Iterator
from dataclasses import dataclass

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, distinct_rows, equal_classes, pack, to_bits
from fcareport.core.context import Context


@dataclass(frozen=True)
class Irreducible:
    objects: list[int]
    """The objects g, all with the same row, for which (g'', g') is this concept."""
    witness: int
    """An attribute m with g ↕ m."""

    def concept(self, context: Context) -> tuple[Bits, Bits]:
        """Return its extent and intent, in the context that it was found in."""
        intent = context.rows[self.objects[0]]
        return context.extent(intent), intent


def join_irreducibles(context: Context, arrows: Arrows) -> list[Irreducible]:
    """Return the join-irreducible concepts. For the meet-irreducible ones, pass the duals."""
    classes = equal_classes(context.rows, arrows.irreducible_objects)
    witnesses = arrows.both.argmax(axis=1).tolist() if classes else []
    return [Irreducible(objects, witnesses[objects[0]]) for objects in classes]


@dataclass(frozen=True)
class RowComparison:
    """An object's row against the rows that properly contain it: the derivation of its arrows ↙."""

    object: int
    row: Bits
    larger: Bits
    arrows: Bits


def row_comparisons(context: Context, arrows: Arrows) -> Iterator[RowComparison]:
    """Yield the comparison of each row with the larger ones. For the columns, pass the duals."""
    _, group_of, _ = distinct_rows(pack(context.crosses))
    for g, row in enumerate(context.rows):
        [equal] = to_bits((group_of == group_of[g])[None])
        [down] = to_bits(arrows.down[g, None])
        yield RowComparison(g, row, context.extent(row) & ~equal, down)
