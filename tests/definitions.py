"""Slow, literal versions of the definitions, on sets, and seeded contexts to try them on."""

import random
from itertools import chain, combinations, product
from pathlib import Path

import numpy as np

from fcareport.core.context import Context

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "contexts"


def subsets(items):
    items = list(items)
    return map(frozenset, chain.from_iterable(combinations(items, size) for size in range(len(items) + 1)))


def as_set(bits):
    return frozenset(i for i in range(bits.bit_length()) if bits >> i & 1)


def minimal(sets):
    sets = set(sets)
    return {small for small in sets if not any(other < small for other in sets)}


def spelled(names, bits):
    """A set of one-letter names as the papers write it, such as "abe"."""
    return "".join(names[i] for i in sorted(as_set(bits) if isinstance(bits, int) else bits))


class Literal:
    def __init__(self, context):
        self.G, self.M = (frozenset(range(size)) for size in context.crosses.shape)
        self.I = {(g, m) for g in self.G for m in self.M if context.crosses[g, m]}

    def intent(self, objects):
        return frozenset(m for m in self.M if all((g, m) in self.I for g in objects))

    def extent(self, attributes):
        return frozenset(g for g in self.G if all((g, m) in self.I for m in attributes))

    def closure(self, attributes):
        return self.intent(self.extent(attributes))

    def extents(self, attributes=None):
        if attributes is None and len(self.G) < len(self.M):
            return {self.extent(self.intent(objects)) for objects in subsets(self.G)}
        return {self.extent(chosen) for chosen in subsets(self.M if attributes is None else attributes)}

    def concepts(self):
        return {(extent, self.intent(extent)) for extent in self.extents()}

    def covers(self):
        extents = self.extents()
        return {(low, up) for low in extents for up in minimal(other for other in extents if low < other)}

    def pseudo_intents(self):
        found = []
        for candidate in subsets(self.M):
            closes_smaller = all(self.closure(other) <= candidate for other in found if other < candidate)
            if candidate != self.closure(candidate) and closes_smaller:
                found.append(candidate)
        return found


def context_of(crosses, unknown=None):
    crosses = np.array(crosses, bool)
    unknown = np.zeros_like(crosses) if unknown is None else unknown
    objects, attributes = (
        tuple(f"{letter}{i}" for i in range(n)) for letter, n in zip("gm", crosses.shape, strict=True)
    )
    return Context(objects, attributes, crosses & ~unknown, unknown)


def random_context(seed, most=7, unknown=0, shape=None):
    """Often with empty, full and repeated rows and columns, and down to 0 x 0."""
    rng = random.Random(seed)
    height, width = shape or (rng.randint(0, most), rng.randint(0, most))
    crosses = np.random.default_rng(seed).random((height, width)) < rng.choice([0.2, 0.4, 0.6, 0.8])
    for side in (crosses, crosses.T):
        for line in range(len(side)):
            if rng.random() < 0.2:
                side[line] = rng.choice([False, True, side[rng.randrange(len(side))].copy()])
    holes = np.zeros_like(crosses)
    holes.flat[rng.sample(range(crosses.size), min(unknown, crosses.size))] = True
    return context_of(crosses, holes)


def completions(context):
    for values in product([False, True], repeat=int(context.unknown.sum())):
        crosses = context.crosses.copy()
        crosses[context.unknown] = values
        yield Literal(context_of(crosses))
