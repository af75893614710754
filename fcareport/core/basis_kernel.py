"""The pseudo-intents of a context, in lectic order.

Close-by-One walks the sets that are closed under the implications found so far, as in LinCbO (Janostik, Konecny and
Krajča, 2021). The closure is our own: the attributes chosen on the way to a pseudo-intent generate it, so the search
tree, cut down to those ways, is a trie of short premises. Closing a set visits only the trie nodes inside that set,
and ends as soon as the set has all that its objects share.

Adding the attribute m fails if the closure gains an attribute before m, for then the set was met earlier. That
attribute is handed down the tree, where it rules out the same step without a closure.
"""

from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Indices, Words
from fcareport.core.compiled import (
    BIT_MASK,
    ONE,
    OPERATIONS_PER_STEP,
    SLICE,
    ZERO,
    Array,
    kernel,
    leading_zeros,
    part,
    trailing_zeros,
    with_room,
)
from fcareport.core.packed_rows import PackedRows, narrow_extent, packed_rows, word_count
from fcareport.support.limits import LimitReached, Limits, Progress

FOUND, NODES, SLOTS, DEPTH, INTENTS, WORK = range(6)
"""The counters in `state`."""
CHOSEN, NEXT, EXTENT_START, EXTENT_END, NODE = range(5)
"""The columns of a frame: the attribute added last, the next one to try, where the extent is, and the trie node."""
CLOSURE, BRANCHES = range(2)
"""The two sets of a trie node: what the way to it implies, and the attributes that lead to its children."""
NONE = -1


class PseudoIntents(NamedTuple):
    premises: Words
    closures: Words
    support: Indices


class Path(NamedTuple):
    """The way from the root of the search tree to the present set. Each array has a row for each depth."""

    frames: Array
    intents: Array
    failures: Array
    """For each attribute, the one that made adding it fail, or `NONE`."""


class Trie(NamedTuple):
    nodes: Array
    first_slot: Array
    slots: Array
    """The child of a node at the attribute m is `slots[first_slot[node] + m]`."""
    pending: Array
    """Room for the nodes that a closure has yet to visit."""


def enumerate_pseudo_intents(rows: Words, width: int, limits: Limits) -> PseudoIntents:
    """Return each pseudo-intent with its closure and its support. Raises `LimitReached`."""
    context, words = packed_rows(rows, width), rows.shape[1]
    top, deepest = context.top_intent, min(width, len(context.rows) + 1) + 2
    failures = np.full((deepest + 1, width + 1), NONE, np.int32)
    path = Path(np.zeros((deepest, 5), np.int64), np.zeros((deepest, words), np.uint64), failures)
    path.frames[0], path.intents[0] = (NONE, width - 1, 0, len(context.rows), 0), top

    room = 1 << min(14, width)
    nodes, first_slot = np.zeros((room, 2, words), np.uint64), np.zeros(room, np.int64)
    nodes[0, CLOSURE] = top
    slots, pending = np.empty(8 * room, np.uint32), np.empty(deepest * (width + 1), np.uint32)
    found, support = np.zeros((room, 2, words), np.uint64), np.empty(room, np.int64)
    found[0, 1], support[0] = top, context.weights.sum()
    state = np.array([top.any(), 1, 0, 0, 1, 0])
    candidate = np.zeros(words, np.uint64)

    progress = Progress("implications")
    while state[DEPTH] >= 0:
        found, support = with_room(found, state[FOUND] + 1), with_room(support, state[FOUND] + 1)
        nodes, first_slot = with_room(nodes, state[NODES] + deepest), with_room(first_slot, state[NODES] + deepest)
        slots = with_room(slots, state[SLOTS] + width + 1)
        _search(context, path, Trie(nodes, first_slot, slots, pending), found, support, candidate, state)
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
    context: PackedRows, path: Path, trie: Trie, found: Array, support: Array, candidate: Array, state: Array
) -> None:
    """Try attributes until all are done, a slice of work is over, or an array needs more room."""
    frames, words, width = path.frames, word_count(context), path.failures.shape[1] - 1
    count, nodes, slots, depth = state[FOUND], state[NODES], state[SLOTS], state[DEPTH]
    work = 0
    while depth >= 0 and work < SLICE:
        if count == len(found) or nodes + len(frames) > len(trie.nodes) or slots + width >= len(trie.slots):
            break
        m = _next_attribute(path, depth)
        if m == frames[depth, CHOSEN]:
            depth -= 1
            continue
        frames[depth, NEXT] = m - 1

        failure = _start_candidate(words, trie, path.intents[depth], m, candidate)
        if failure < m:
            path.failures[depth + 1, m] = failure
            continue
        parent_start, start = frames[depth, EXTENT_START], frames[depth, EXTENT_END]
        end = narrow_extent(context, parent_start, start, m)
        extent, closure = context.objects[start:end], path.intents[depth + 1]
        missing = _close_in_context(context, extent, closure, candidate)
        failure, missing, visits = _close_in_trie(words, trie, candidate, closure, missing, m)
        work += (start - parent_start + 8 + visits) * words
        if failure < m:
            path.failures[depth + 1, m] = failure
            continue

        # The candidate is an intent, or a pseudo-intent if it still misses some of its closure.
        for w in range(words):
            failure = _earliest(failure, w, closure[w] ^ candidate[w])
        path.failures[depth + 1, m] = failure if failure < m else NONE
        frame = frames[depth + 1]
        frame[CHOSEN], frame[NEXT], frame[NODE] = m, width - 1, NONE
        frame[EXTENT_START], frame[EXTENT_END] = start, end
        if missing:
            support[count] = _support(context, extent)
            for w in range(words):
                found[count, 0, w], found[count, 1, w] = candidate[w], closure[w]
            count += 1
            nodes, slots = _enter_path(words, path, depth + 1, trie, nodes, slots)
        if failure == m:
            state[INTENTS] += 1
            depth += 1
    state[FOUND], state[NODES], state[SLOTS], state[DEPTH] = count, nodes, slots, depth
    state[WORK] += work


@part
def _support(context: PackedRows, extent: Array) -> int:
    total = 0
    for g in extent:
        total += context.weights[g]
    return total


@part
def _has(attributes: Array, m: int) -> bool:
    return bool(attributes[m >> 6] >> np.uint64(m & 63) & ONE)


@part
def _earliest(m: int, w: int, bits: np.uint64) -> int:
    """Return m or, if it comes earlier, the first attribute in `bits`, which is the word w of a set."""
    if bits:
        return min(m, 64 * w + int(np.int64(trailing_zeros(bits))))
    return m


@part
def _next_attribute(path: Path, depth: int) -> int:
    """Return the next attribute worth trying at this depth, or the frame's own if none is left.

    It passes over those in the intent, and those that failed higher up by an attribute that the intent still lacks.
    """
    intent, chosen = path.intents[depth], path.frames[depth, CHOSEN]
    m: int = path.frames[depth, NEXT]
    while m > chosen:
        failure = path.failures[depth + 1, m] = path.failures[depth, m]
        if not _has(intent, m) and (failure == NONE or _has(intent, failure)):
            break
        m -= 1
    return m


@part
def _start_candidate(words: int, trie: Trie, intent: Array, m: int, candidate: Array) -> int:
    """Set the candidate to the intent with m and what m alone implies. Return the attribute that fails it, or m."""
    node = trie.slots[trie.first_slot[0] + m] if _has(trie.nodes[0, BRANCHES], m) else np.uint32(0)
    failure = m
    for w in range(words):
        gained = trie.nodes[node, CLOSURE, w] & ~intent[w]
        candidate[w] = intent[w] | gained
        failure = _earliest(failure, w, gained)
        if failure < m:
            break
    candidate[np.uint64(m >> 6)] |= ONE << np.uint64(m & 63)
    return failure


@part
def _close_in_context(context: PackedRows, extent: Array, closure: Array, candidate: Array) -> np.uint64:
    """Set `closure` to what the objects share. Return a word that is 0 if the candidate has it all."""
    missing = ZERO
    for w in range(word_count(context)):
        shared = context.all_attributes[w]
        for g in extent:
            shared &= context.rows[g, w]
        closure[w] = shared
        missing |= shared ^ candidate[w]
    return missing


@part
def _close_in_trie(
    words: int, trie: Trie, candidate: Array, closure: Array, missing: np.uint64, m: int
) -> tuple[int, np.uint64, int]:
    """Close the candidate under the implications found so far, which can add no more than `closure` has.

    Return the attribute that fails it or else m, whether it still misses something, and the number of nodes visited.
    """
    failure, visits, has_grown = m, 0, True
    while has_grown and missing and failure == m:
        has_grown = False
        trie.pending[0], waiting = 0, 1
        while waiting:
            waiting -= 1
            node, missing = trie.pending[waiting], ZERO
            visits += 1
            for w in range(words):
                gained = trie.nodes[node, CLOSURE, w] & ~candidate[w]
                if gained:
                    has_grown = True
                    candidate[w] |= gained
                    failure = _earliest(failure, w, gained)
                missing |= closure[w] ^ candidate[w]
            if failure < m or not missing:
                break
            waiting = _push_children(words, trie, node, candidate, waiting)
    return failure, missing, visits


@part
def _push_children(words: int, trie: Trie, node: int, candidate: Array, waiting: int) -> int:
    """Add the node's children inside the candidate to those that are pending, and return how many now wait."""
    for w in range(words - 1, -1, -1):  # Early attributes come off the stack first: they imply most.
        bits = trie.nodes[node, BRANCHES, w] & candidate[w]
        while bits:
            highest = BIT_MASK - leading_zeros(bits)
            trie.pending[waiting] = trie.slots[np.uint64(trie.first_slot[node] + 64 * w) + highest]
            waiting += 1
            bits ^= ONE << highest
    return waiting


@part
def _enter_path(words: int, path: Path, depth: int, trie: Trie, nodes: int, slots: int) -> tuple[int, int]:
    """Give each frame down to this depth a trie node, and return the new numbers of nodes and slots."""
    frames = path.frames
    for d in range(1, depth + 1):
        if frames[d, NODE] != NONE:
            continue
        parent, attribute, branches = frames[d - 1, NODE], frames[d, CHOSEN], ZERO
        for w in range(words):
            branches |= trie.nodes[parent, BRANCHES, w]
            trie.nodes[nodes, CLOSURE, w], trie.nodes[nodes, BRANCHES, w] = path.intents[d, w], ZERO
        if not branches:  # Children come in falling order, so the first fixes the room for all.
            trie.first_slot[parent] = slots - frames[d - 1, CHOSEN] - 1
            slots += attribute - frames[d - 1, CHOSEN]
        trie.nodes[parent, BRANCHES, attribute >> 6] |= ONE << np.uint64(attribute & 63)
        trie.slots[trie.first_slot[parent] + attribute] = frames[d, NODE] = nodes
        nodes += 1
    return nodes, slots
