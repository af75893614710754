"""The laws that need the covers of the lattice, and the sublattices N5 and M3 (Dedekind; Birkhoff)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from fcareport.core.bits import bits_of, everything, lowest, union
from fcareport.core.order import Order


class Pentagon(NamedTuple):
    """A sublattice N5. `low` lies below `high`, and each has the meet `bottom` and the join `top` with `side`."""

    bottom: int
    low: int
    high: int
    side: int
    top: int

    def upside_down(self) -> "Pentagon":
        return Pentagon(self.top, self.high, self.low, self.side, self.bottom)


class Diamond(NamedTuple):
    """A sublattice M3. Any two of x, y and z have the meet `bottom` and the join `top`."""

    bottom: int
    x: int
    y: int
    z: int
    top: int


@dataclass(frozen=True)
class CoverLaws:
    """Each field but the last is `None` exactly when its law holds."""

    upper_break: Pentagon | None
    """Against upper semimodularity: `side` covers the meet with `low`, but their join does not cover `low`."""
    lower_break: Pentagon | None
    """Against lower semimodularity: `side` is covered by the join with `high`, but `high` does not cover their meet."""
    sublattice: Pentagon | Diamond | None
    """Against distributivity. It is a pentagon unless the lattice is modular."""
    unequal_chains: tuple[list[int], list[int]] | None
    """A longest and a shortest maximal chain, from the top."""
    uncomplemented: int | None
    complements: list[int | None]
    """One complement for each element that has any."""

    @property
    def witnesses(self) -> dict[str, object]:
        """The witnesses by the law that they break, or by the shape of the sublattice.

        The witness against a semimodular law is its pair x, y.
        """
        upper, lower = self.upper_break, self.lower_break
        candidates = {
            "upper_semimodular": (upper.side, upper.low) if upper else None,
            "lower_semimodular": (lower.side, lower.high) if lower else None,
            "pentagon" if isinstance(self.sublattice, Pentagon) else "diamond": self.sublattice,
            "graded": self.unequal_chains,
            "complemented": self.uncomplemented,
        }
        return {name: witness for name, witness in candidates.items() if witness is not None}

    @property
    def complementary_pairs(self) -> list[tuple[int, int]]:
        """Pairs of complements, among which every element occurs that has a complement."""
        return sorted({(min(x, y), max(x, y)) for x, y in enumerate(self.complements) if y is not None})


def cover_laws(order: Order) -> CoverLaws:
    """Return what breaks each law. The order must be a lattice."""
    upper_break, turned = _upper_break(order), _upper_break(order.dual)
    lower_break = turned.upside_down() if turned else None
    longest, shortest = _maximal_chain(order, max), _maximal_chain(order, min)
    complements = _complements(order)
    return CoverLaws(
        upper_break,
        lower_break,
        upper_break or lower_break or _diamond(order),
        (longest, shortest) if len(longest) > len(shortest) else None,
        complements.index(None) if None in complements else None,
        complements,
    )


def _join(order: Order, x: int, y: int) -> int:
    return order.above.index(order.above[x] & order.above[y])


def _upper_break(order: Order) -> Pentagon | None:
    """Return a pentagon against upper semimodularity, or `None` if the law holds.

    It holds in a finite lattice when any two covers of an element have a cover in common.
    """
    covered = [bits_of(lowers) for lowers in order.lowers]
    share_a_cover = [union(covered[upper] for upper in uppers) for uppers in order.uppers]
    for bottom in order.from_top:
        covers = bits_of(order.uppers[bottom])
        for x in order.uppers[bottom]:
            if apart := covers & ~share_a_cover[x] & ~(1 << x):
                y = lowest(apart)
                top = _join(order, x, y)
                low, side = (y, x) if top in order.uppers[x] else (x, y)
                high = next(upper for upper in order.uppers[low] if order.is_below(upper, top))
                return Pentagon(bottom, low, high, side, top)
    return None


def _diamond(order: Order) -> Diamond | None:
    """Return an M3 that is made of covers, or `None`. A modular lattice has one unless it is distributive."""
    for bottom in order.from_top:
        between: dict[int, list[int]] = {}
        for middle in order.uppers[bottom]:
            for top in order.uppers[middle]:
                between.setdefault(top, []).append(middle)
        for top, middles in between.items():
            if len(middles) > 2:
                return Diamond(bottom, middles[0], middles[1], middles[2], top)
    return None


def _maximal_chain(order: Order, best: Callable[..., list[int]]) -> list[int]:
    """Return a longest maximal chain if `best` is `max`, and a shortest if it is `min`."""
    chains: dict[int, list[int]] = {}
    for element in order.from_top:
        chains[element] = [*best((chains[upper] for upper in order.uppers[element]), key=len, default=[]), element]
    return chains[order.from_top[-1]]


def _complements(order: Order) -> list[int | None]:
    """Return one complement of each element, or `None` where there is none.

    Two elements are complements when no atom lies below both and no coatom above both.
    """
    atoms, coatoms = order.uppers[order.from_top[-1]], order.lowers[order.from_top[0]]
    ruled_out = [0] * len(order)
    for side, extremes in ((order, set(atoms)), (order.dual, set(coatoms))):
        shares = [0] * len(order)
        for element in reversed(side.from_top):
            inherited = union(shares[lower] for lower in side.lowers[element])
            shares[element] = side.above[element] if element in extremes else inherited
            ruled_out[element] |= shares[element]
    left = (everything(len(order)) & ~bits for bits in ruled_out)
    return [lowest(bits) if bits else None for bits in left]
