"""The canonical (Duquenne-Guigues) basis: one implication P → P'' \\ P for each pseudo-intent P."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import NamedTuple

import numpy as np

from fcareport.core.arrows import down_arrows
from fcareport.core.basis_kernel import enumerate_pseudo_intents
from fcareport.core.bits import Bits, Flags, Indices, Words, pack, sizes, to_bits, unpack
from fcareport.core.context import Context
from fcareport.support.limits import DEFAULT_LIMITS, Limits

CHUNK_CELLS = 4_000_000


class Implication(NamedTuple):
    premise: Bits
    conclusion: Bits
    support: int


@dataclass(frozen=True, eq=False, repr=False)
class Basis:
    """Implications by falling support, then by the size of the premise."""

    context: Context
    premises: Words
    conclusions: Words
    support: Indices
    places: Indices
    """The bit that stands for each attribute in `premises` and `conclusions`."""

    def __len__(self) -> int:
        return len(self.support)

    def __repr__(self) -> str:
        return f"<Basis of {len(self)} implications>"

    def __iter__(self) -> Iterator[Implication]:
        step = CHUNK_CELLS // (len(self.places) + 1)
        for start in range(0, len(self), step):
            part = slice(start, start + step)
            premises, conclusions = self._flags(self.premises[part]), self._flags(self.conclusions[part])
            rows = zip(to_bits(premises), to_bits(conclusions), self.support[part].tolist(), strict=True)
            yield from starmap(Implication, rows)

    def _flags(self, words: Words) -> Flags:
        return unpack(words, len(self.places))[:, self.places]


def canonical_basis(context: Context, limits: Limits = DEFAULT_LIMITS) -> Basis:
    """The whole basis, implications of support 0 included. Raises `LimitReached`.

    The search visits every intent and every pseudo-intent once. It wastes the fewest steps with the irreducible
    attributes first, and the rare before the frequent.
    """
    is_reducible = ~down_arrows(context.crosses.T).any(axis=1)
    attributes = np.lexsort((context.crosses.sum(axis=0), is_reducible))
    rows = pack(context.crosses.take(attributes, axis=1))
    premises, closures, support = enumerate_pseudo_intents(rows, len(attributes), limits)
    order = np.lexsort((sizes(premises), -support))
    return Basis(context, premises[order], (closures ^ premises)[order], support[order], np.argsort(attributes))
