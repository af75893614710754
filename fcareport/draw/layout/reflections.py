"""The reflections of an ordered set that a diagram can show.

Such a reflection is an automorphism of order two. The nodes that it fixes stand on the axis, so none of them may have
two fixed upper covers or two fixed lower covers.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from fcareport.core.bits import Bits, bits_of
from fcareport.core.order import Order

STEPS_PER_NODE = 25
"""A search gives up after trying so many images for each node."""


class Reflections:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._neighbours = [uppers + lowers for uppers, lowers in zip(order.uppers, order.lowers, strict=True)]
        self._alike = _alike(order, self._neighbours)
        self._steps_left = 0
        self._keeps_rows = True
        """Whether only reflections count that fix at most one node of each depth. Others force a node off its row."""

    def nearest(self, x: Sequence[int]) -> list[int] | None:
        """Each node's image under a reflection, preferring images that stand opposite in a layout centred on 0."""
        images = self._search(x)
        if images is None and self._keeps_rows:
            self._keeps_rows = False
            images = self._search(x)
        return None if images is None else [images[node] for node in range(self._order.size)]

    def _search(self, x: Sequence[int]) -> dict[int, int] | None:
        fixed = {node: node for node, alike in enumerate(self._alike) if len(alike) == 1}
        if len(fixed) == self._order.size or not all(self._fits_axis(node, fixed) for node in fixed):
            return None
        self._steps_left = STEPS_PER_NODE * self._order.size
        return next(self._completions(fixed, x), None)

    def _completions(self, images: dict[int, int], x: Sequence[int]) -> Iterator[dict[int, int]]:
        """The reflections that extend a partial one, by backtracking."""
        node = next((node for node in self._sequence if node not in images), None)
        if node is None:
            if any(node != image for node, image in images.items()):
                yield images
            return
        settled = bits_of(images)
        wanted = bits_of(images[neighbour] for neighbour in self._neighbours[node] if neighbour in images)
        fitting = [
            image for image in self._alike[node] if image not in images and self._adjacent[image] & settled == wanted
        ]
        for image in sorted(fitting, key=lambda image: abs(x[node] + x[image])):
            self._steps_left -= 1
            if self._steps_left < 0:
                return
            extended = {**images, node: image, image: node}
            if node != image or all(self._fits_axis(n, extended) for n in (node, *self._neighbours[node])):
                yield from self._completions(extended, x)

    def _fits_axis(self, node: int, images: dict[int, int]) -> bool:
        """Whether the node, if it is fixed, can stand on the axis together with the other fixed nodes."""
        if images.get(node) != node:
            return True
        rivals = [self._order.uppers[node], self._order.lowers[node]]
        if self._keeps_rows:
            rivals.append([n for n in images if self._order.depths[n] == self._order.depths[node]])
        return all(sum(images.get(n) == n for n in nodes) <= 1 for nodes in rivals)

    @cached_property
    def _adjacent(self) -> list[Bits]:
        return [bits_of(neighbours) for neighbours in self._neighbours]

    @cached_property
    def _sequence(self) -> list[int]:
        """The nodes, each as soon as possible after its upper covers, so that a wrong choice shows early."""
        place = {node: i for i, node in enumerate(self._order.from_top)}
        last_choice: dict[int, int] = {}
        for node in self._order.from_top:
            uppers = self._order.uppers[node]
            last_choice[node] = place[node] if len(uppers) < 2 else max(last_choice[upper] for upper in uppers)
        return sorted(self._order.from_top, key=last_choice.__getitem__)


def _alike(order: Order, neighbours: Sequence[Sequence[int]]) -> list[list[int]]:
    """For each node, those that colour refinement cannot tell from it. An automorphism maps it to one of them."""
    colours, count = order.depths, 0
    while True:
        numbers: dict[tuple[int, ...], int] = {}
        marks = [(own, *sorted([colours[n] for n in near])) for own, near in zip(colours, neighbours, strict=True)]
        colours = [numbers.setdefault(mark, len(numbers)) for mark in marks]
        if len(numbers) in (count, order.size):
            break
        count = len(numbers)
    classes: list[list[int]] = [[] for _ in numbers]
    for node, colour in enumerate(colours):
        classes[colour].append(node)
    return [classes[colour] for colour in colours]
