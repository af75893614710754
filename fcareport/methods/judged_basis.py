"""The canonical basis, with what the scales and the unknown cells mean for each implication."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from fcareport.core.basis import CHUNK_CELLS, Basis
from fcareport.core.bits import Flags, Indices, unpack
from fcareport.methods.background import Background
from fcareport.methods.certainty import STATUSES, Doubt, Status


@dataclass(frozen=True, eq=False)
class JudgedBasis:
    basis: Basis
    """First the implications with support, then those without, and last those that hold by construction."""
    supported: int
    observed: int
    """How many do not hold by construction."""
    statuses: Indices | None
    """Places in `STATUSES`; `None` where no cell is unknown."""

    @property
    def certain(self) -> int | None:
        """How many of the observed ones are certain."""
        if self.statuses is None:
            return None
        return int(np.count_nonzero(self.statuses[: self.observed] == STATUSES.index(Status.CERTAIN)))


def judge_basis(basis: Basis, background: Background, doubt: Doubt | None) -> JudgedBasis:
    """Without `doubt`, there are no statuses."""
    by_construction = np.zeros(len(basis), np.bool_)
    statuses = np.zeros(len(basis), np.uint8) if doubt else None
    for part, premises, conclusions in in_chunks(basis) if background.blocks or statuses is not None else ():
        by_construction[part] = ~(conclusions & ~background.closures(premises)[0]).any(axis=1)
        if doubt and statuses is not None:
            statuses[part] = doubt.statuses(premises, conclusions)
    order = np.argsort(by_construction, kind="stable")
    ordered = replace(
        basis, premises=basis.premises[order], conclusions=basis.conclusions[order], support=basis.support[order]
    )
    supported, observed = int((basis.support[~by_construction] > 0).sum()), int((~by_construction).sum())
    return JudgedBasis(ordered, supported, observed, None if statuses is None else statuses[order])


def in_chunks(basis: Basis) -> Iterator[tuple[slice, Flags, Flags]]:
    """Some implications at a time: their places, and their premises and conclusions as rows of flags."""
    width = len(basis.places)
    step = CHUNK_CELLS // (width + 1)
    for start in range(0, len(basis), step):
        part = slice(start, start + step)
        premises, conclusions = (
            unpack(side[part], width).take(basis.places, axis=1) for side in (basis.premises, basis.conclusions)
        )
        yield part, premises, conclusions
