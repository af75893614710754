"""The pseudo-intents of a context, in lectic order.

Close-by-One walks the sets that are closed under the implications found so far, as in LinCbO (Janostik, Konecny and
Krajča, 2021). The closure is our own: the attributes chosen on the way to a pseudo-intent generate it, so the search
tree, cut down to those ways, is a trie of short premises. Closing a set visits only the trie nodes inside that set,
and ends as soon as the set has all that its objects share.
An attribute that made a closure fail is handed down the tree, where it rules out the same step without a closure.
"""

from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices, Words, distinct_rows, pack
from fcareport.core.compiled import (
    BIT_MASK,
    ONE,
    OPERATIONS_PER_STEP,
    SLICE,
    ZERO,
    Array,
    kernel,
    leading_zeros,
    trailing_zeros,
    unrolled,
    with_room,
)
from fcareport.support.limits import LimitReached, Limits, Progress

FOUND, NODES, SLOTS, DEPTH, INTENTS, WORK = range(6)
CHOSEN, NEXT, SIZE, NODE = range(4)
NONE = -1


class PseudoIntents(NamedTuple):
    premises: Words
    closures: Words
    support: Indices


def enumerate_pseudo_intents(rows: Words, width: int, limits: Limits) -> PseudoIntents:
    rows, _, weights = distinct_rows(rows)
    words, deepest = rows.shape[1], min(width, len(rows) + 1) + 2
    full = pack(np.ones((1, width), np.bool_))[0]
    objects = np.arange(len(rows), dtype=np.uint32)
    top = np.bitwise_and.reduce(rows, axis=0) & full

    # The search path: its frames, their intents, and for each attribute the one that made adding it fail.
    stack, path = np.zeros((deepest, 4), np.int64), np.zeros((deepest, words), np.uint64)
    stack[0], path[0] = (NONE, width - 1, len(rows), 0), top
    failures = np.full((deepest + 1, width + 1), NONE, np.int32)
    # The trie: each node's closure, the attributes of its children, and where in `slots` their numbers stand.
    room = 1 << min(14, width)
    trie, base = np.zeros((room, 2, words), np.uint64), np.zeros(room, np.int64)
    trie[0, 0] = top
    slots, pending = np.empty(8 * room, np.uint32), np.empty(deepest * (width + 1), np.uint32)
    found, support = np.zeros((room, 2, words), np.uint64), np.empty(room, np.int64)
    found[0, 1], support[0] = top, weights.sum()
    state = np.array([top.any(), 1, 0, 0, 1, 0])
    candidate = np.zeros(words, np.uint64)

    progress = Progress("implications")
    while state[DEPTH] >= 0:
        found, support = with_room(found, state[FOUND] + 1), with_room(support, state[FOUND] + 1)
        trie, base = with_room(trie, state[NODES] + deepest), with_room(base, state[NODES] + deepest)
        slots = with_room(slots, state[SLOTS] + width + 1)
        _search(
            unrolled(words), rows, weights, full, objects, stack, path, failures,
            trie, base, slots, pending, found, support, candidate, state,
        )  # fmt: skip
        for setting, exceeded in (
            ("implications", state[FOUND] > limits.implications),
            ("concepts", state[INTENTS] > limits.concepts),
            ("memory_mb", (state[FOUND] + state[NODES]) * 16 * words + state[SLOTS] * 4 > limits.memory_mb * 10**6),
            ("steps", state[WORK] > limits.steps * OPERATIONS_PER_STEP),
        ):
            if exceeded:
                raise LimitReached(setting, limits)
        progress.reached(state[FOUND])
    count = state[FOUND]
    return PseudoIntents(found[:count, 0], found[:count, 1], support[:count])


@kernel
def _search(
    fixed: tuple[int, ...], rows: Array, weights: Array, full: Array, objects: Array,
    stack: Array, path: Array, failures: Array, trie: Array, base: Array, slots: Array, pending: Array,
    found: Array, support: Array, candidate: Array, state: Array,
) -> None:  # fmt: skip
    words, width = len(fixed) or rows.shape[1], failures.shape[1] - 1
    count, nodes, used, depth = state[FOUND], state[NODES], state[SLOTS], state[DEPTH]
    work = 0
    while depth >= 0 and work < SLICE:
        if count == len(found) or nodes + len(stack) > len(trie) or used + width >= len(slots):
            break
        m, chosen = stack[depth, NEXT], stack[depth, CHOSEN]
        while m > chosen:  # Pass over attributes that are in the intent, or that failed higher up for a lasting reason.
            failure = failures[depth + 1, m] = failures[depth, m]
            if not path[depth, m >> 6] >> np.uint64(m & 63) & ONE and (
                failure == NONE or path[depth, failure >> 6] >> np.uint64(failure & 63) & ONE
            ):
                break
            m -= 1
        if m == chosen:
            depth -= 1
            continue
        stack[depth, NEXT] = m - 1
        word, bit = np.uint64(m >> 6), np.uint64(m & 63)

        # The candidate is the intent with m and what m alone implies. To gain an attribute before m is to fail:
        # the set was met earlier.
        failure, node = m, slots[base[0] + m] if trie[0, 1, word] >> bit & ONE else np.uint32(0)
        for w in range(words):
            gained = trie[node, 0, w] & ~path[depth, w]
            candidate[w] = path[depth, w] | gained
            if gained:
                failure = min(failure, 64 * w + np.int64(trailing_zeros(gained)))
                if failure < m:
                    break
        candidate[word] |= ONE << bit
        if failure < m:
            failures[depth + 1, m] = failure
            continue

        # Its objects are those of the parent that have m. What they share is its closure in the context.
        kept = ZERO
        for i in range(stack[depth, SIZE]):
            g = objects[i]
            objects[i] = objects[kept]
            objects[kept] = g
            kept += rows[g, word] >> bit & ONE
        size, closure, missing = np.int64(kept), path[depth + 1], ZERO
        work += (stack[depth, SIZE] + 8) * words
        for w in range(words):
            common = full[w]
            for i in range(size):
                common &= rows[objects[i], w]
            closure[w] = common
            missing |= common ^ candidate[w]

        # Close it under the implications found so far, which can add no more than that closure has.
        grown = True
        while grown and missing and failure == m:
            grown, pending[0], waiting = False, 0, 1
            while waiting:
                waiting -= 1
                node, missing = pending[waiting], ZERO
                work += words
                for w in range(words):
                    gained = trie[node, 0, w] & ~candidate[w]
                    if gained:
                        grown = True
                        candidate[w] |= gained
                        failure = min(failure, 64 * w + np.int64(trailing_zeros(gained)))
                    missing |= closure[w] ^ candidate[w]
                if failure < m or not missing:
                    break
                for w in range(words - 1, -1, -1):  # Early attributes come off the stack first: they imply most.
                    bits = trie[node, 1, w] & candidate[w]
                    while bits:
                        highest = BIT_MASK - leading_zeros(bits)
                        pending[waiting] = slots[np.uint64(base[node] + 64 * w) + highest]
                        waiting += 1
                        bits ^= ONE << highest
        if failure < m:
            failures[depth + 1, m] = failure
            continue

        # The candidate is an intent, or a pseudo-intent if it still misses something.
        for w in range(words):
            if closure[w] != candidate[w]:
                failure = min(failure, 64 * w + np.int64(trailing_zeros(closure[w] ^ candidate[w])))
        failures[depth + 1, m] = failure if failure < m else NONE
        frame = stack[depth + 1]
        frame[CHOSEN], frame[NEXT], frame[SIZE], frame[NODE] = m, width - 1, size, NONE

        if missing:
            support[count] = 0
            for i in range(size):
                support[count] += weights[objects[i]]
            for w in range(words):
                found[count, 0, w], found[count, 1, w] = candidate[w], closure[w]
            count += 1
            for d in range(1, depth + 2):  # Enter the way here into the trie.
                if stack[d, NODE] == NONE:
                    parent, attribute, has_children = stack[d - 1, NODE], stack[d, CHOSEN], ZERO
                    for w in range(words):
                        has_children |= trie[parent, 1, w]
                        trie[nodes, 0, w], trie[nodes, 1, w] = path[d, w], ZERO
                    if not has_children:  # Children come in falling order, so the first fixes the room for all.
                        base[parent] = used - stack[d - 1, CHOSEN] - 1
                        used += attribute - stack[d - 1, CHOSEN]
                    trie[parent, 1, attribute >> 6] |= ONE << np.uint64(attribute & 63)
                    slots[base[parent] + attribute] = stack[d, NODE] = nodes
                    nodes += 1
        if failure == m:
            state[INTENTS] += 1
            depth += 1
    state[FOUND], state[NODES], state[SLOTS], state[DEPTH] = count, nodes, used, depth
    state[WORK] += work
