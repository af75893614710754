"""Concepts from paths in the attribute topology. From the paper: [ZRHL].

Corrected: a path whose extent lies inside an earlier centre is dropped, since the paper would report a pair that is
no concept. Our own: the tie rule for centres, leaving out all companions of earlier centres, and the order of paths.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from fcareport.core.bits import Bits, bits_of, equal_classes, is_subset, members
from fcareport.core.context import Context
from fcareport.support.limits import Budget, LimitReached, Limits

MOST_ATTRIBUTES = 1_500


@dataclass(frozen=True)
class Purified:
    """What purification does to the attributes: it drops full and empty columns, and merges equal ones.

    For the objects, purify the dual context.
    """

    full: list[int]
    empty: list[int]
    classes: list[list[int]]

    @cached_property
    def merged(self) -> list[list[int]]:
        return [equal for equal in self.classes if len(equal) > 1]

    def restored(self, kept: Bits) -> Bits:
        """Return the original attributes for a set of purified ones, the full columns included."""
        return bits_of([*self.full, *(m for i in members(kept) for m in self.classes[i])])


def purify_attributes(context: Context) -> Purified:
    columns, everyone = context.columns, context.all_objects
    full = [m for m, column in enumerate(columns) if column == everyone]
    empty = [m for m, column in enumerate(columns) if everyone and not column]
    return Purified(full, empty, equal_classes(columns, (m for m, c in enumerate(columns) if c not in (0, everyone))))


@dataclass(frozen=True, eq=False)
class Topology:
    original: Context
    objects: Purified
    attributes: Purified
    context: Context
    """The purified context. All other indices point into it."""

    @cached_property
    def neighbours(self) -> list[Bits]:
        """For each m, the other attributes that share an object with it."""
        columns = self.context.columns
        return [
            sum(1 << n for n, other in enumerate(columns) if own & other) & ~(1 << m) for m, own in enumerate(columns)
        ]

    @cached_property
    def hosts(self) -> list[Bits]:
        """For each m, the attributes n with m' ⊊ n': those of which m is a companion."""
        return [self.context.intent(column) & ~(1 << m) for m, column in enumerate(self.context.columns)]

    def adjacency(self, m: int, n: int) -> Bits:
        """Return the weight of the edge from m to n: the objects that have both, unless m is a companion of n."""
        return 0 if self.hosts[m] >> n & 1 else self.context.columns[m] & self.context.columns[n]

    def incidence(self, m: int, n: int) -> int:
        """Return the entry of the incidence matrix: -1 for m itself and its hosts, 1 for other neighbours, else 0."""
        if m == n or self.hosts[m] >> n & 1:
            return -1
        return self.neighbours[m] >> n & 1

    def out_degree(self, m: int) -> int:
        return (self.neighbours[m] & ~self.hosts[m]).bit_count()

    def role(self, m: int) -> str:
        if not self.hosts[m]:
            return "top"
        return "transitional" if self.out_degree(m) else "bottom"

    def is_multiple(self, m: int) -> bool:
        """Return whether m' ⊊ n' ⊊ k' for some n and k (definition 9)."""
        return any(self.hosts[n] for n in members(self.hosts[m]))

    def is_minimal(self, m: int) -> bool:
        """Return whether m is a multiple companion from which no edge leads on (definition 10)."""
        return self.is_multiple(m) and self.role(m) == "bottom"

    @cached_property
    def top(self) -> list[int]:
        return [m for m, hosts in enumerate(self.hosts) if not hosts]

    @cached_property
    def centres(self) -> list[int]:
        return sorted(self.top, key=self.out_degree)

    @property
    def paper_keeps_whole(self) -> bool:
        """Whether the paper would not decompose this topology, since every two top attributes share an object."""
        return all(is_subset(bits_of(self.top), self.neighbours[m] | 1 << m) for m in self.top)


def attribute_topology(context: Context) -> Topology:
    objects, attributes = purify_attributes(context.dual), purify_attributes(context)
    purified = context.select([equal[0] for equal in objects.classes], [equal[0] for equal in attributes.classes])
    return Topology(context, objects, attributes, purified)


class Outcome(StrEnum):
    CONCEPT = "concept"
    FALSE_INTENT = "false intent"
    SEEN = "seen"
    DROPPED = "dropped"


@dataclass
class PathEnd:
    """A node of the search tree. `cause` is the other node with this extent, or the earlier centre that holds it."""

    parent: int | None
    attribute: int
    path: Bits
    extent: Bits
    outcome: Outcome = Outcome.CONCEPT
    cause: int | None = None


class CentreSearch(NamedTuple):
    centre: int
    order: list[int]
    """The rest of the sub-topology, larger extents first."""
    left_out: Bits
    """Neighbours that are earlier centres or their companions."""
    tree: list[PathEnd]
    """The first nodes of the search tree, up to the trace limit."""
    nodes: int
    concepts: dict[Bits, Bits]
    """Intents by extent."""


@dataclass(frozen=True)
class PathSearch:
    centres: list[CentreSearch]
    concepts: dict[Bits, Bits] | None
    """Intents by extent, restored to the original context; `None` if the search was stopped."""
    added: list[tuple[Bits, Bits]]
    """The top and bottom concepts, where the paths did not give them."""
    stopped: LimitReached | None


def search_paths(topology: Topology, limits: Limits) -> PathSearch:
    """Return the paths from each centre, and the concepts that they give."""
    searches: list[CentreSearch] = []
    budget = Budget(limits)
    try:
        for place in range(len(topology.centres)):
            searches.append(_search_from(topology, place, budget))
    except LimitReached as limit:
        return PathSearch(searches, None, [], limit)

    original, columns = topology.original, topology.original.columns
    concepts = {}
    for search in searches:
        for path in search.concepts.values():
            # The same objects as restoring the extent class by class, at a fraction of the cost.
            extent = original.all_objects
            for i in members(path):
                extent &= columns[topology.attributes.classes[i][0]]
            concepts[extent] = topology.attributes.restored(path)
    top_and_bottom = {
        original.all_objects: original.intent(original.all_objects),
        original.extent(original.all_attributes): original.all_attributes,
    }
    added = [(extent, intent) for extent, intent in top_and_bottom.items() if extent not in concepts]
    return PathSearch(searches, concepts | dict(added), added, None)


def _search_from(topology: Topology, place: int, budget: Budget) -> CentreSearch:
    """Return the paths from the centre at this place in the order of centres, searched depth first."""
    centre, earlier, columns = topology.centres[place], topology.centres[:place], topology.context.columns
    used, neighbours = bits_of(earlier), topology.neighbours[centre]
    left_out = neighbours & (used | bits_of(m for m in members(neighbours) if topology.hosts[m] & used))
    order = sorted(members(neighbours & ~left_out), key=lambda m: -columns[m].bit_count())
    outside = [(m, ~columns[m]) for m in earlier if neighbours >> m & 1]
    cost = 1 + len(topology.context.objects) // 1024

    root = PathEnd(None, centre, 1 << centre, columns[centre])
    tree, nodes, first_at = [root], 1, {root.extent: 0}
    concepts = {root.extent: root.path} if root.extent else {}
    stack = [(root, 0, 0)]  # A node, its number, and the place in `order` from which to extend its path.
    while stack:
        end, number, position = stack.pop()
        for i in range(position, len(order)):
            if extent := end.extent & columns[order[i]]:
                break
        else:
            continue
        budget.spend(cost * (4 + i - position))
        longer = PathEnd(number, order[i], end.path | 1 << order[i], extent)
        if extent == end.extent:
            end.outcome, end.cause = Outcome.FALSE_INTENT, nodes
        else:
            stack.append((end, number, i + 1))
            if extent in first_at:
                longer.outcome, longer.cause = Outcome.SEEN, first_at[extent]
            elif (host := next((m for m, rest in outside if not extent & rest), None)) is not None:
                longer.outcome, longer.cause = Outcome.DROPPED, host
        if longer.outcome is Outcome.CONCEPT:
            concepts[extent] = longer.path
            first_at.setdefault(extent, nodes)
            stack.append((longer, nodes, i + 1))
        if nodes < budget.limits.trace:
            tree.append(longer)
        nodes += 1
    return CentreSearch(centre, order, left_out, tree, nodes, concepts)
