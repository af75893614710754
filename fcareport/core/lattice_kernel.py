"""Concepts and covers in one depth-first pass.

At each concept the rows of its objects are read once. For every attribute m outside the intent this gives the AND of
the rows that have m, which is the intent of the child at m. Lindig's test (Fast Concept Analysis, 2000) picks the
children that are lower covers, and a hash table tells which of them are new.
"""

from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices, Words
from fcareport.core.compiled import (
    ONE,
    OPERATIONS_PER_STEP,
    SLICE,
    ZERO,
    Array,
    kernel,
    part,
    trailing_zeros,
    with_room,
)
from fcareport.core.lanes import ALL_LANES, HALF_WORD, LANES, meet_half_words, meet_in_lanes
from fcareport.core.packed_rows import PackedRows, narrow_extent, packed_rows, word_count
from fcareport.support.limits import LimitReached, Limits, Progress

CONCEPTS, COVERS, DEPTH, HASHED, FREQUENT, WORK = range(6)
"""The counters in `state`."""
NEXT, END, EXTENT_START, EXTENT_END = range(4)
"""The columns of `stack`: the range of the concepts still to visit at a depth, and where their parent's extent is."""
MIX, HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
NEAR = np.uint64(16)
"""Intents that differ only in this many first attributes get slots near each other, which spares the cache."""


class Enumeration(NamedTuple):
    """Concepts in the order found, and covers as (lower, upper)."""

    intents: Words
    support: Indices
    covers: Indices


class Found(NamedTuple):
    """The arrays that grow during the search."""

    intents: Array
    reached_by: Array
    """For each concept, the attribute that led to it from its parent."""
    support: Array
    covers: Array
    table: Array
    """The hash table. A slot holds a concept's number plus 1, or 0 if it is free."""


class Children(NamedTuple):
    """What lies below the concept that is being visited."""

    intents: Array
    """Row m is the intent of the child at the attribute m."""
    attributes: Array
    """The attributes whose rows count."""


def enumerate_concepts(rows: Words, width: int, min_support: int, limits: Limits) -> Enumeration:
    """Return all concepts with at least `min_support` objects, and the lower covers of those."""
    context, words = packed_rows(rows, width), rows.shape[1]
    children = Children(np.empty((64 * words, words), np.uint64), np.zeros(words, np.uint64))
    stack = np.zeros((width + 3, 4), np.int64)
    stack[0] = 0, 1, 0, len(context.rows)
    state = np.array([1, 0, 0, 0, 0, 0])

    room = (1 << min(16, len(context.rows), width)) + width + 1
    intents = np.empty((room, words), np.uint64)
    intents[0] = context.top_intent
    reached_by, support = np.empty(room, np.uint32), np.empty(room, np.int64)
    covers, table = np.empty((8 * room, 2), np.int32), np.empty(0, np.uint32)
    progress = Progress("concepts")
    while state[DEPTH] >= 0:
        needed = state[CONCEPTS] + width + 1
        intents, reached_by, support = (with_room(array, needed) for array in (intents, reached_by, support))
        covers = with_room(covers, state[COVERS] + width + 1)
        if len(table) < 3 * needed:
            table, state[HASHED] = np.zeros(1 << int(max(8 * needed, room)).bit_length(), np.uint32), 0
        _explore(context, min_support, children, stack, state, Found(intents, reached_by, support, covers, table))
        if state[FREQUENT if min_support else CONCEPTS] > limits.concepts:
            raise LimitReached("concepts", limits)
        if state[CONCEPTS] * (8 * words + 28) + state[COVERS] * 8 > limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", limits)
        if state[WORK] > limits.steps * OPERATIONS_PER_STEP:
            raise LimitReached("steps", limits)
        progress.reached(state[CONCEPTS])
    return Enumeration(intents[: state[CONCEPTS]], support[: state[CONCEPTS]], covers[: state[COVERS]])


@kernel
def _explore(
    context: PackedRows, min_support: int, children: Children, stack: Array, state: Array, found: Found
) -> None:
    """Visit concepts until all are done, a slice of work is over, or `found` needs more room."""
    work = 0
    count, cover_count, depth = state[CONCEPTS], state[COVERS], state[DEPTH]
    for c in range(state[HASHED], count):
        found.table[_slot(context, found, found.intents, np.uint64(c))] = c + 1
    most = len(stack) - 2  # A concept has at most as many lower covers as there are attributes.
    room = min(len(found.intents), len(found.table) // 3)
    while depth >= 0 and work < SLICE and count + most <= room and cover_count + most <= len(found.covers):
        concept, start, end = np.uint32(stack[depth, NEXT]), stack[depth, EXTENT_START], stack[depth, EXTENT_END]
        if concept == stack[depth, END]:
            depth -= 1
            continue
        stack[depth, NEXT] += 1
        if concept:
            work += end - start
            start, end = end, narrow_extent(context, start, end, found.reached_by[concept])
        extent = context.objects[start:end]
        found.support[concept] = support = _scan_extent(context, extent, found.intents[concept], children.attributes)
        if support < min_support:
            continue
        state[FREQUENT] += 1

        work += _find_children(context, extent, found.intents[concept], children)
        work += _keep_lower_covers(context, children)
        first_new = count
        count, cover_count = _record_children(context, children, concept, found, count, cover_count)
        if count > first_new:
            depth += 1
            stack[depth, NEXT], stack[depth, END] = first_new, count
            stack[depth, EXTENT_START], stack[depth, EXTENT_END] = start, end
    state[CONCEPTS], state[COVERS], state[DEPTH], state[HASHED] = count, cover_count, depth, count
    state[WORK] += work


@part
def _scan_extent(context: PackedRows, extent: Array, intent: Array, present: Array) -> int:
    """Set `present` to the attributes outside the intent that some of the objects have, and return the support."""
    support = 0
    for w in range(word_count(context)):
        union, support = ZERO, 0
        for g in extent:
            union |= context.rows[g, w]
            support += context.weights[g]
        present[w] = union & ~intent[w]
    return support


@part
def _find_children(context: PackedRows, extent: Array, intent: Array, children: Children) -> int:
    """Fill in the intent of the child at each of `children.attributes`, and return the work done."""
    words, has_children = word_count(context), False
    work = (len(extent) + 8) * words
    for w in range(words):
        present = children.attributes[w]
        has_children |= present != ZERO
        if len(context.unrolled):
            work += _meet_short_rows(context, extent, w, present, children.intents)
        elif present:
            work += _meet_long_rows(context, extent, w, present, children.intents)
    if not has_children:
        _lead_to_bottom(context, intent, children)
    return work


@part
def _meet_short_rows(context: PackedRows, extent: Array, w: int, present: np.uint64, meets: Array) -> int:
    """AND the rows that have each attribute of the word w, for many attributes at once. Return the work done."""
    if len(context.unrolled) == 1 and not context.all_attributes[0] >> np.uint64(HALF_WORD):
        meet_half_words(context.unrolled, context.rows, extent, len(extent), 0, meets)
        return len(extent)
    work = 0
    for first in range(64 * w, 64 * w + 64, LANES):
        if present >> np.uint64(first & 63) & ALL_LANES:
            work += len(extent) * word_count(context)
            meet_in_lanes(context.unrolled, context.rows, extent, len(extent), first, meets)
    return work


@part
def _meet_long_rows(context: PackedRows, extent: Array, w: int, present: np.uint64, meets: Array) -> int:
    """AND each row into the meets of the attributes that it has in the word w. Return the work done."""
    rows, words, begun, work = context.rows, word_count(context), ZERO, 0
    for g in extent:
        bits = rows[g, w] & present
        while bits:
            bit = trailing_zeros(bits)
            bits &= bits - ONE
            m = np.uint64(64 * w) + bit
            afresh = (begun >> bit & ONE) - ONE  # All ones at the first row that has m.
            for v in range(words):
                meets[m, v] = (meets[m, v] | afresh) & rows[g, v]
            work += words
        begun |= rows[g, w]
    return work


@part
def _lead_to_bottom(context: PackedRows, intent: Array, children: Children) -> None:
    """Make the bottom the only child of a concept whose objects have nothing beyond its intent."""
    for w in range(word_count(context)):
        lacking = context.all_attributes[w] & ~intent[w]
        children.attributes[w] = lacking & ~(lacking - ONE)
        if lacking:
            for v in range(word_count(context)):
                children.intents[np.uint64(64 * w) + trailing_zeros(lacking), v] = context.all_attributes[v]


@part
def _keep_lower_covers(context: PackedRows, children: Children) -> int:
    """Keep one attribute for each child that is a lower cover, and return the work done.

    This is Lindig's test, written without a branch that the processor would have to guess.
    """
    intents, attributes = children.intents, children.attributes
    words, work = word_count(context), 0
    for w in range(words):
        bits = kept = attributes[w]
        while bits:
            lowest, m = bits & ~(bits - ONE), np.uint64(64 * w) + trailing_zeros(bits)
            bits ^= lowest
            others = intents[m, w] & ~lowest & kept
            for v in range(words):
                if v != w:
                    others |= intents[m, v] & attributes[v]
            kept = kept ^ lowest if others else kept
            work += 4 * words
        attributes[w] = kept
    return work


@part
def _record_children(
    context: PackedRows, children: Children, concept: np.uint32, found: Found, count: int, cover_count: int
) -> tuple[int, int]:
    """Add a cover for each child, and a concept for each new one. Return the new numbers of concepts and covers."""
    words = word_count(context)
    for w in range(words):
        bits = children.attributes[w]
        while bits:
            m = np.uint64(64 * w) + trailing_zeros(bits)
            bits &= bits - ONE
            slot = _slot(context, found, children.intents, m)
            if not found.table[slot]:
                for v in range(words):
                    found.intents[np.uint32(count), v] = children.intents[m, v]
                found.reached_by[np.uint32(count)] = m
                count += 1
                found.table[slot] = count
            cover = found.covers[np.uint64(cover_count)]
            cover[0], cover[1] = found.table[slot] - 1, concept
            cover_count += 1
    return count, cover_count


@part
def _slot(context: PackedRows, found: Found, sets: Array, index: np.uint64) -> np.uint64:
    """Return the place in the hash table that holds `sets[index]`, or the free place where it belongs."""
    words, table = word_count(context), found.table
    slot, mask = (np.uint64(sets[index, 0]) >> NEAR) * MIX, np.uint64(len(table) - 1)
    for w in range(1, words):
        slot = (slot ^ slot >> HALF ^ sets[index, w]) * MIX
    slot = (slot >> HALF ^ np.uint64(sets[index, 0])) & mask
    while table[slot]:
        known, difference = np.uint64(table[slot]) - ONE, ZERO
        for w in range(words):
            difference |= found.intents[known, w] ^ sets[index, w]
        if not difference:
            break
        slot = (slot + MIX) & mask
    return slot


@kernel
def renumber(covers: Array, number: Array, exchange: int) -> None:
    """Give each concept its final number, in place; `exchange` = 1 also swaps lower and upper."""
    for i in range(len(covers)):
        lower, upper = number[np.uint32(covers[i, 0])], number[np.uint32(covers[i, 1])]
        covers[i, exchange], covers[i, 1 - exchange] = lower, upper
