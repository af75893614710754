"""The search for an object that breaks an implication, for many implications at once."""

import numpy as np

from fcareport.core.bits import Flags, pack
from fcareport.core.compiled import Array, kernel
from fcareport.core.context import Context


def some_object(having: Context, premises: Flags, lacking: Context, conclusions: Flags, can_be_had: Flags) -> Flags:
    """For each row: whether an object has the premise in one context, and lacks some of the conclusion in the other."""
    found, everyone = np.zeros(len(premises), np.bool_), pack(np.ones((1, len(having.objects)), np.bool_))[0]
    sides = np.ascontiguousarray(premises), np.ascontiguousarray(conclusions)
    columns = pack(having.crosses.T), pack(lacking.crosses.T)
    _find_breakers(*sides, can_be_had, *columns, everyone, np.empty_like(everyone), found)
    return found


@kernel
def _find_breakers(
    premises: Array,
    conclusions: Array,
    can_be_had: Array,
    having: Array,
    lacking: Array,
    everyone: Array,
    holders: Array,
    found: Array,
) -> None:
    for row in range(len(premises)):
        for word in range(len(holders)):
            holders[word] = everyone[word]
        for m in range(len(having)):
            if premises[row, m]:
                for word in range(len(holders)):
                    holders[word] &= having[m, word]
        for word in range(len(holders)):
            if holders[word] and not found[row]:
                keepers = holders[word]
                for m in range(len(lacking)):
                    if conclusions[row, m]:
                        keepers &= lacking[m, word]
                found[row] = keepers != holders[word] or not can_be_had[row]
