"""What the reducts of a decision context, over attributes or over columns, have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from fcareport.core.bits import Bits
from fcareport.core.hitting import by_size, discover_hitting_sets
from fcareport.methods.discernibility import Discernibility, discernibility
from fcareport.support.limits import Budget, LimitReached, Limits

SETS_PER_CHECK = 12
"""How many missed sets a failed candidate should bring to light."""
STEPS_PER_CELL = 200


@dataclass(frozen=True, eq=False)
class PairMatrix:
    """A discernibility matrix: for each pair that must be told apart the set that does so, and else `None`."""

    rows: Sequence[int]
    columns: Sequence[int]
    cells: list[list[Bits | None]]
    """Rows are shorter than `columns` where the matrix is symmetric."""
    limits: Limits

    @cached_property
    def function(self) -> Discernibility | None:
        """The discernibility function of the cells, or `None` if it reaches a limit."""
        try:
            return discernibility((cell for row in self.cells for cell in row if cell), self.limits)
        except LimitReached:
            return None


def is_affordable(cells: int, limits: Limits) -> bool:
    """Return whether to write a matrix down. It only explains the reducts, which are found without it."""
    return cells * STEPS_PER_CELL <= limits.steps


def all_reducts(
    known: Bits, missed_by: Callable[[Bits], set[Bits]], budget: Budget
) -> tuple[list[Bits], LimitReached | None]:
    """Return the reducts, the small ones first, and the limit that ended the search if any did.

    `known` is one reduct. `missed_by` returns sets that a candidate fails to meet, and none if it suffices.
    """
    found, stopped = {known}, None
    try:
        for reduct in discover_hitting_sets(missed_by, budget):
            if reduct not in found and len(found) == budget.limits.reducts:
                raise LimitReached("reducts", budget.limits)
            found.add(reduct)
    except LimitReached as limit:
        stopped = limit
    return sorted(found, key=by_size), stopped
