"""Concepts and covers in one depth-first pass.

At each concept the rows of its objects are read once. For every attribute m outside the intent this gives the AND of
the rows that have m, which is the intent of the child at m. Lindig's test (Fast Concept Analysis, 2000) picks the
children that are lower covers, and a hash table tells which of them are new. The objects are kept in one array and
partitioned in place, so the current extent is always a prefix of it.
"""

from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices, Words, distinct_rows, pack
from fcareport.core.compiled import (
    BIT_MASK,
    ONE,
    OPERATIONS_PER_STEP,
    SLICE,
    WORD_SHIFT,
    ZERO,
    Array,
    kernel,
    trailing_zeros,
    unrolled,
    with_room,
)
from fcareport.core.lanes import ALL_LANES, LANES, meet_in_lanes
from fcareport.support.limits import LimitReached, Limits, Progress

CONCEPTS, COVERS, DEPTH, HASHED, FREQUENT, WORK = range(6)
NEXT, END, SIZE = range(3)
MIX, HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
NEAR = np.uint64(16)
"""Intents that differ only in this many first attributes get slots near each other, which spares the cache."""


class Enumeration(NamedTuple):
    """Concepts in the order found, and covers as (lower, upper)."""

    intents: Words
    support: Indices
    covers: Indices


def enumerate_concepts(rows: Words, width: int, min_support: int, limits: Limits) -> Enumeration:
    """All concepts with at least `min_support` objects, and the lower covers of those."""
    rows, _, weights = distinct_rows(rows)
    words = rows.shape[1]
    full = pack(np.ones((1, width), np.bool_))[0]
    objects = np.arange(len(rows), dtype=np.uint32)
    children = np.empty((64 * words, words), np.uint64)
    minimal = np.zeros(words, np.uint64)
    stack = np.zeros((width + 3, 3), np.int64)
    stack[0] = 0, 1, len(rows)
    state = np.array([1, 0, 0, 0, 0, 0])

    room = (1 << min(16, len(rows), width)) + width + 1
    intents = np.empty((room, words), np.uint64)
    intents[0] = np.bitwise_and.reduce(rows, axis=0) & full
    via, support = np.zeros(room, np.uint32), np.empty(room, np.int64)
    covers, table = np.empty((8 * room, 2), np.int32), np.empty(0, np.uint32)
    progress = Progress("concepts")
    while state[DEPTH] >= 0:
        needed = state[CONCEPTS] + width + 1
        intents, via, support = with_room(intents, needed), with_room(via, needed), with_room(support, needed)
        covers = with_room(covers, state[COVERS] + width + 1)
        if len(table) < 3 * needed:
            table, state[HASHED] = np.zeros(1 << int(max(8 * needed, room)).bit_length(), np.uint32), 0
        _explore(
            unrolled(words), rows, weights, full, min_support,
            objects, children, minimal, stack, state, intents, via, support, covers, table,
        )  # fmt: skip
        if state[FREQUENT if min_support else CONCEPTS] > limits.concepts:
            raise LimitReached("concepts", limits)
        if state[CONCEPTS] * (8 * words + 28) + state[COVERS] * 8 > limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", limits)
        if state[WORK] > limits.steps * OPERATIONS_PER_STEP:
            raise LimitReached("steps", limits)
        progress.reached(state[CONCEPTS])
    return Enumeration(intents[: state[CONCEPTS]], support[: state[CONCEPTS]], covers[: state[COVERS]])


@kernel
def _slot(fixed: tuple[int, ...], table: Array, intents: Array, sets: Array, index: np.uint64) -> np.uint64:
    """The place in the hash table that holds `sets[index]`, or the free place where it belongs."""
    words = len(fixed) or intents.shape[1]
    slot, mask = (np.uint64(sets[index, 0]) >> NEAR) * MIX, np.uint64(len(table) - 1)
    for w in range(1, words):
        slot = (slot ^ slot >> HALF ^ sets[index, w]) * MIX
    slot = (slot >> HALF ^ np.uint64(sets[index, 0])) & mask
    while table[slot]:
        known, difference = np.uint64(table[slot]) - ONE, ZERO
        for w in range(words):
            difference |= intents[known, w] ^ sets[index, w]
        if not difference:
            break
        slot = (slot + MIX) & mask
    return slot


@kernel
def _explore(
    fixed: tuple[int, ...], rows: Array, weights: Array, full: Array, min_support: int,
    objects: Array, children: Array, minimal: Array, stack: Array, state: Array,
    intents: Array, via: Array, support: Array, covers: Array, table: Array,
) -> None:  # fmt: skip
    words = len(fixed) or rows.shape[1]
    count, cover_count, depth = state[CONCEPTS], state[COVERS], state[DEPTH]
    for c in range(state[HASHED], count):
        table[_slot(fixed, table, intents, intents, np.uint64(c))] = c + 1
    most, work = len(stack) - 2, 0  # A concept has at most as many lower covers as there are attributes.
    room = min(len(intents), len(table) // 3)
    while depth >= 0 and work < SLICE and count + most <= room and cover_count + most <= len(covers):
        concept, size = stack[depth, NEXT], stack[depth, SIZE]
        if concept == stack[depth, END]:
            depth -= 1
            continue
        stack[depth, NEXT] += 1

        if concept:  # Move the objects that have the attribute which led here to the front.
            word, bit, kept = np.uint64(via[concept]) >> WORD_SHIFT, np.uint64(via[concept]) & BIT_MASK, ZERO
            for i in range(size):
                g = objects[i]
                objects[i] = objects[kept]
                objects[kept] = g
                kept += rows[g, word] >> bit & ONE
            work += size
            size = np.int64(kept)
        total = 0
        for i in range(size):
            total += weights[objects[i]]
        support[concept] = total
        if total < min_support:
            continue
        state[FREQUENT] += 1

        met = ZERO
        for w in range(words):
            present = ZERO
            for i in range(size):
                present |= rows[objects[i], w]
            minimal[w] = present = present & ~intents[concept, w]
            met |= present
            if len(fixed):  # Short rows are met for many attributes at once, long ones only for those that they have.
                for first in range(64 * w, 64 * w + 64, LANES):
                    if present >> np.uint64(first & 63) & ALL_LANES:
                        work += size * words
                        meet_in_lanes(fixed, rows, objects, size, first, children)
            elif present:
                begun = ZERO
                for i in range(size):
                    g = objects[i]
                    bits = rows[g, w] & present
                    while bits:
                        bit = trailing_zeros(bits)
                        bits &= bits - ONE
                        m, work = np.uint64(64 * w) + bit, work + words
                        afresh = (begun >> bit & ONE) - ONE  # All ones at the first row that has m.
                        for v in range(words):
                            children[m, v] = (children[m, v] | afresh) & rows[g, v]
                    begun |= rows[g, w]
        if not met:  # No object has more than the intent, so any further attribute leads to the bottom.
            for w in range(words):
                bits = full[w] & ~intents[concept, w]
                minimal[w] = bits & ~(bits - ONE)
                if bits:
                    for v in range(words):
                        children[np.uint64(64 * w) + trailing_zeros(bits), v] = full[v]
        work += (size + 8) * words

        for w in range(words):  # Lindig's test, without a branch that the processor would have to guess.
            bits = left = minimal[w]
            minimal[w] = ZERO  # For now this word is `left`, in a register.
            while bits:
                lowest, m = bits & ~(bits - ONE), np.uint64(64 * w) + trailing_zeros(bits)
                bits ^= lowest
                blocked, work = children[m, w] & ~lowest & left, work + 4 * words
                for v in range(words):
                    blocked |= children[m, v] & minimal[v]
                left &= ~(lowest * np.uint64(blocked != ZERO))
            minimal[w] = left

        first_new = count
        for w in range(words):
            bits = minimal[w]
            while bits:
                m = np.uint64(64 * w) + trailing_zeros(bits)
                bits &= bits - ONE
                slot = _slot(fixed, table, intents, children, m)
                if not table[slot]:
                    for v in range(words):
                        intents[count, v] = children[m, v]
                    via[count] = m
                    count += 1
                    table[slot] = count
                covers[cover_count, 0], covers[cover_count, 1] = table[slot] - 1, concept
                cover_count += 1
        if count > first_new:
            depth += 1
            stack[depth, NEXT], stack[depth, END], stack[depth, SIZE] = first_new, count, size
    state[CONCEPTS], state[COVERS], state[DEPTH], state[HASHED] = count, cover_count, depth, count
    state[WORK] += work


@kernel
def renumber(covers: Array, number: Array, exchange: int) -> None:
    """Give each concept its final number, in place; `exchange` = 1 also swaps lower and upper."""
    for i in range(len(covers)):
        lower, upper = number[np.uint32(covers[i, 0])], number[np.uint32(covers[i, 1])]
        covers[i, exchange], covers[i, 1 - exchange] = lower, upper
