"""The irreducible concepts, each with the arrow that witnesses it. From the paper: [SHW] theorem 2."""

from dataclasses import dataclass

from fcareport.core.arrows import Arrows
from fcareport.core.bits import equal_classes
from fcareport.core.context import Context


@dataclass(frozen=True)
class Irreducible:
    objects: list[int]
    """The objects g, all with the same row, for which (g'', g') is this concept."""
    witness: int
    """An attribute m with g ↕ m."""


def join_irreducibles(context: Context, arrows: Arrows) -> list[Irreducible]:
    """For the meet-irreducibles, pass the duals."""
    classes = equal_classes(context.rows, arrows.irreducible_objects)
    witnesses = arrows.both.argmax(axis=1).tolist() if classes else []
    return [Irreducible(objects, witnesses[objects[0]]) for objects in classes]
