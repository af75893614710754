"""Descents: from all objects whose value is known, step by step to those that resemble the object asked about.

The objects asked about descend together for as long as they meet the same conditions. Each step's random numbers
depend only on the steps before it, so an object's result does not depend on which others are asked about.
"""

import numpy as np

from fcareport.core.compiled import Array, kernel, part

MOST_STEPS = 24
MOST_JUDGES = 200
"""A condition is judged on at most so many of the objects that are left."""


@part
def _next(random: np.uint64) -> np.uint64:
    """Return the next random word, by SplitMix64."""
    random += np.uint64(0x9E3779B97F4A7C15)
    random = (random ^ (random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    random = (random ^ (random >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return random ^ (random >> np.uint64(31))


@part
def _below(random: np.uint64, count: int) -> int:
    return int(np.int64(((random >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32)))


@part
def _range_around(cells: Array, is_nominal: bool, objects: Array, random: np.uint64) -> tuple[float, float]:
    """Return a random condition low <= cell <= high that separates two of the objects, or else low > high."""
    start = _below(random, len(objects))
    first = cells[objects[start]]
    random = _next(random)
    place = _below(random, len(objects))
    for _ in range(min(len(objects), MOST_JUDGES)):
        second = cells[objects[place]]
        if second != first:
            if is_nominal:
                return second, second
            return first + (second - first) * (_below(_next(random), 1000) + 0.5) / 1000, np.inf
        place = place + 1 if place + 1 < len(objects) else 0
    return 1.0, 0.0


@part
def _gain_in_numbers(cells: Array, low: float, high: float, objects: Array, numbers: Array) -> float:
    """Return by how much the condition lowers the sum of the squared deviations of the numbers."""
    inside, inside_sum, whole_sum = 0, 0.0, 0.0
    for g in objects:
        meets = (low <= cells[g]) & (cells[g] <= high)
        inside += meets
        inside_sum += meets * numbers[g]
        whole_sum += numbers[g]
    outside = len(objects) - inside
    excess = inside_sum - whole_sum * inside / len(objects)
    return excess * excess * len(objects) / max(1, inside * outside)


@part
def _gain_in_values(cells: Array, low: float, high: float, objects: Array, values: Array, tallies: Array) -> float:
    """Return by how much the condition lowers Gini's impurity. `tallies` has the counts of the values, and scratch."""
    inside = 0
    for value in range(tallies.shape[1]):
        tallies[1, value] = 0
    for g in objects:
        meets = (low <= cells[g]) & (cells[g] <= high)
        inside += meets
        tallies[1, values[g]] += meets
    squares = 0  # In whole numbers, which the processor adds several at a time.
    for value in range(tallies.shape[1]):
        excess = tallies[1, value] * len(objects) - inside * tallies[0, value]
        squares += excess * excess
    return squares / max(1, len(objects) * inside * (len(objects) - inside))


@part
def _count(objects: Array, values: Array, counts: Array) -> int:
    """Count the objects that have each value, and return the largest count."""
    for value in range(len(counts)):
        counts[value] = 0
    largest = 0
    for g in objects:
        counts[values[g]] += 1
    for value in range(len(counts)):
        largest = max(largest, counts[value])
    return largest


@part
def _partition(objects: Array, cells: Array, low: float, high: float) -> int:
    """Move the objects that meet the condition to the front, and return their number."""
    front = 0
    for place in range(len(objects)):
        g = objects[place]
        objects[place], objects[front] = objects[front], g
        front += (low <= cells[g]) & (cells[g] <= high)
    return front


@part
def _best_condition(
    table: Array,
    is_nominal: Array,
    choices: Array,
    tries: int,
    judges: Array,
    values: Array,
    numbers: Array,
    tallies: Array,
    random: np.uint64,
) -> tuple[int, float, float]:
    """Return the best of some random conditions as its row of `table` and its range. The row is -1 if none helps."""
    best, best_gain = (-1, 0.0, 0.0), 1e-9
    _count(judges, values, tallies[0])
    tried = 0
    for _ in range(3 * tries):
        random = _next(random)
        row = choices[_below(random, len(choices))]
        random = _next(random)
        low, high = _range_around(table[row], is_nominal[row], judges, random)
        if low > high:
            continue
        if len(numbers):
            gain = _gain_in_numbers(table[row], low, high, judges, numbers)
        else:
            gain = _gain_in_values(table[row], low, high, judges, values, tallies)
        if gain > best_gain:
            best, best_gain = (row, low, high), gain
        tried += 1
        if tried == tries:
            break
    return best


@kernel
def descend(
    table: Array,
    is_nominal: Array,
    choices: Array,
    tries: int,
    smoothing: float,
    values: Array,
    numbers: Array,
    known: Array,
    asked: Array,
    seed: int,
    totals: Array,
    stack: Array,
    shares: Array,
    tallies: Array,
) -> None:
    """Add to the row of `totals` of each object in `asked` the shares of the values where one descent ends.

    Conditions are made from the rows of `table` that are in `choices`. The best of `tries` is the one that best
    separates the `numbers`, or the `values` if there are no numbers. `known` must be in random order, and it and
    `asked` are reordered. The last three arrays are scratch.
    """
    stack[0, 0], stack[0, 1], stack[0, 2], stack[0, 3], stack[0, 4], stack[0, 5] = 0, len(known), 0, len(asked), 1, seed
    height = 1
    while height:
        height -= 1
        start, end, first, last = stack[height, 0], stack[height, 1], stack[height, 2], stack[height, 3]
        step, random = stack[height, 4], _next(np.uint64(stack[height, 5]))
        if first == last:
            continue
        objects, row, low, high = known[start:end], -1, 0.0, 0.0
        largest = _count(objects, values, tallies[0])
        for value in range(shares.shape[1]):
            shares[step, value] = (tallies[0, value] + smoothing * shares[step - 1, value]) / (len(objects) + smoothing)
        if largest < len(objects) and step < MOST_STEPS:
            judges = objects[:: 1 + len(objects) // MOST_JUDGES]
            row, low, high = _best_condition(
                table, is_nominal, choices, tries, judges, values, numbers, tallies, random
            )
        if row < 0:
            for g in asked[first:last]:
                for value in range(shares.shape[1]):
                    totals[g, value] += shares[step, value]
            continue
        middle = start + _partition(objects, table[row], low, high)
        between = first + _partition(asked[first:last], table[row], low, high)
        stack[height, 1], stack[height, 3], stack[height, 4] = middle, between, step + 1
        stack[height, 5] = np.int64(random ^ np.uint64(1))
        height += 1
        stack[height, 0], stack[height, 1], stack[height, 2], stack[height, 3] = middle, end, between, last
        stack[height, 4], stack[height, 5] = step + 1, np.int64(random ^ np.uint64(2))
        height += 1
