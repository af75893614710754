"""Which nodes and covers are drawn bold: a highlighted concept with all above and below it, or a witness."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from fcareport.core.bits import Bits, is_subset
from fcareport.core.order import Order


@dataclass(frozen=True)
class Emphasis:
    """The nodes and covers that are drawn bold."""

    nodes: dict[int, str] = field(default_factory=dict)
    """The mark of each: "marked" or "related"."""
    covers: set[tuple[int, int]] = field(default_factory=set)

    def __or__(self, other: "Emphasis") -> "Emphasis":
        return Emphasis(self.nodes | other.nodes, self.covers | other.covers)

    def of_node(self, node: int) -> str:
        return self.nodes.get(node, "")

    def of_cover(self, lower: int, upper: int) -> str:
        return "related" if (lower, upper) in self.covers else ""


def highlighted(closed: Bits, intents: Sequence[Bits], covers: Sequence[tuple[int, int]]) -> Emphasis:
    """Mark the concept with the intent `closed`, and all that lies above or below it."""
    above = {node for node, intent in enumerate(intents) if is_subset(intent, closed)}
    below = {node for node, intent in enumerate(intents) if is_subset(closed, intent)}
    nodes = dict.fromkeys(above | below, "related") | dict.fromkeys(above & below, "marked")
    return Emphasis(
        nodes, {(lower, upper) for lower, upper in covers if {lower, upper} <= above or {lower, upper} <= below}
    )


def witnessed(nodes: Sequence[int], order: Order) -> Emphasis:
    """Mark these nodes, and a chain of covers from each to those of them that lie directly above it."""
    covers = set()
    for lower, upper in permutations(set(nodes), 2):
        between = [node for node in set(nodes) if order.is_below(lower, node) and order.is_below(node, upper)]
        if len(between) == 2:
            node = lower
            while node != upper:
                step = next(other for other in order.uppers[node] if order.is_below(other, upper))
                covers.add((node, step))
                node = step
    return Emphasis(dict.fromkeys(nodes, "marked"), covers)
