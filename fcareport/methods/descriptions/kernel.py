"""Branch and bound over conjunctions of two or three conditions, on bit sets.

Each condition is a row of words: first the objects inside the class, then, from word `split`, those outside. A
conjunction scores `gain` for each object inside and loses `loss` for each outside. Adding a condition can at best
remove all those outside, which bounds every longer conjunction.
"""

from typing import Any

import numba
from numba.extending import intrinsic

from fcareport.core.compiled import Array, kernel

OVERHEAD = 8
"""What trying a conjunction costs besides its words, in operations on words."""


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_: Any, word: Any) -> Any:
    """The processor's own instruction, which numba does not offer."""
    return numba.int64(word), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@kernel
def _common(left: Array, right: Array) -> int:
    count = 0
    for word in range(len(left)):
        count += _count_ones(left[word] & right[word])
    return count


@kernel
def _intersect(left: Array, right: Array, result: Array) -> None:
    for word in range(len(result)):
        result[word] = left[word] & right[word]


@kernel
def _keep_if_better(best: Array, score: int, first: int, second: int, third: int) -> None:
    if score > best[0]:
        best[0], best[1], best[2], best[3] = score, first, second, third


@kernel
def extend_first(
    first: int,
    sets: Array,
    outside: Array,
    split: int,
    gain: int,
    loss: int,
    size: int,
    allowance: int,
    best: Array,
    pair: Array,
    partners: Array,
) -> int:
    """Try the conjunctions of `first` with later conditions, and return the operations spent.

    `outside` counts each condition's objects outside the class. `best` holds the best score so far and then its
    conditions, padded with -1. `pair` and `partners` are scratch.
    """
    words, found, spent = sets.shape[1], 0, 0
    for second in range(first + 1, len(sets)):
        spent += words + OVERHEAD
        right = _common(sets[first, :split], sets[second, :split])
        if right * gain <= best[0]:
            continue
        wrong = _common(sets[first, split:], sets[second, split:])
        _keep_if_better(best, right * gain - wrong * loss, first, second, -1)
        if wrong < min(outside[first], outside[second]):  # Else one of the two does as well alone.
            partners[found, 0], partners[found, 1], partners[found, 2] = second, right, wrong
            found += 1

    for a in range(found if size == 3 else 0):
        second = partners[a, 0]
        if spent > allowance:
            break
        _intersect(sets[first], sets[second], pair)
        for b in range(a + 1, found):
            third = partners[b, 0]
            spent += 1
            least_wrong = max(0, partners[a, 2] + partners[b, 2] - outside[first])
            if min(partners[a, 1], partners[b, 1]) * gain - least_wrong * loss <= best[0]:
                continue
            spent += split + OVERHEAD
            right = _common(pair[:split], sets[third, :split])
            if right * gain - least_wrong * loss <= best[0]:
                continue
            spent += words - split
            score = right * gain - _common(pair[split:], sets[third, split:]) * loss
            _keep_if_better(best, score, first, second, third)
    return spent
