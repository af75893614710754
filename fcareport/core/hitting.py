"""Minimal hitting sets, by MMCS (Murakami and Uno, 2014)."""

from collections.abc import Callable, Iterator, Sequence

from fcareport.core.bits import Bits, everything, lowest, members, union
from fcareport.support.limits import Budget, LimitReached, Limits

MISSES_PER_ROUND = 8


def by_size(bits: Bits) -> tuple[int, list[int]]:
    """The order in which sets are listed: the small ones first, and otherwise as in a dictionary."""
    return bits.bit_count(), members(bits)


def list_hitting_sets(sets: Sequence[Bits], limits: Limits) -> tuple[list[Bits], LimitReached | None]:
    """The minimal hitting sets by size, and the limit that ended the search if it may have missed some."""
    forced = union(elements for elements in sets if elements.bit_count() == 1)
    found: list[Bits] = []
    stopped = None
    try:
        for chosen in minimal_hitting_sets([elements for elements in sets if not elements & forced], Budget(limits)):
            if len(found) == limits.reducts:
                raise LimitReached("reducts", limits)
            found.append(forced | chosen)
    except LimitReached as limit:
        stopped = limit
    return sorted(found, key=by_size), stopped


def minimal_hitting_sets(sets: Sequence[Bits], budget: Budget) -> Iterator[Bits]:
    """Each minimal set that meets all the given sets, once. Small sets should come first."""
    hit_by: dict[int, Bits] = {}
    for i, elements in enumerate(sets):
        budget.spend(elements.bit_count())
        for element in members(elements):
            hit_by[element] = hit_by.get(element, 0) | 1 << i
    # A state: the chosen elements, those that may still be chosen, the sets not hit, and for each chosen element the
    # sets that it alone hits. A choice that leaves one of the last kind empty can never become minimal.
    stack: list[tuple[Bits, Bits, Bits, list[Bits]]] = [(0, -1, everything(len(sets)), [])]
    while stack:
        chosen, allowed, missed, critical = stack.pop()
        if not missed:
            yield chosen
            continue
        branches = sets[lowest(missed)] & allowed
        for element in reversed(members(branches)):
            budget.spend(1 + len(critical) * (1 + len(sets) // 4096) // 4)
            allowed &= ~(1 << element)
            others = ~hit_by[element]
            still = [own & others for own in critical]
            if all(still):
                stack.append((chosen | 1 << element, allowed, missed & others, [*still, missed & ~others]))


def discover_hitting_sets(missed_by: Callable[[Bits], set[Bits]], budget: Budget) -> Iterator[Bits]:
    """Yield the minimal hitting sets of a family too large to list. `missed_by` names sets that a candidate misses.

    A minimal hitting set of the part known so far either misses nothing, and is then one of the whole family, or it
    brings new sets to light. When a whole round misses nothing, every one has been found.
    """
    known: set[Bits] = set()
    found: set[Bits] = set()
    misses = 1
    while misses:
        misses = 0
        for candidate in minimal_hitting_sets(sorted(known, key=lambda bits: (bits.bit_count(), bits)), budget):
            if candidate in found:
                continue
            if missed := missed_by(candidate):
                known |= missed
                misses += 1
                if misses == MISSES_PER_ROUND:
                    break
            else:
                found.add(candidate)
                yield candidate
