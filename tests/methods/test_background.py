"""Scales as background knowledge, against every combination of values."""

import random

import numpy as np
from definitions import as_set, context_of
from scaled_tables import flags, possible_rows, scaled_table

from fcareport.core.bits import bits_of, to_bits, to_flags
from fcareport.core.scales import Block
from fcareport.methods.background import Background


def some_sets(context, seed, count=25):
    rng, width = random.Random(seed), len(context.attributes)
    return [bits_of(rng.sample(range(width), rng.randint(0, min(width, 4)))) for _ in range(count)]


def test_what_holds_by_construction():
    for seed in range(60):
        context, blocks, columns = scaled_table(seed)
        background, rows = Background(context, blocks), possible_rows(columns)
        for premise, conclusion in zip(some_sets(context, seed), some_sets(context, -seed - 1), strict=True):
            having = [row for row in rows if as_set(premise) <= row]
            assert background.is_possible(premise) == bool(having)
            assert as_set(background.closure(premise)) == as_set(context.all_attributes).intersection(*having)
            closed, is_possible = background.closures(to_flags([premise], len(context.attributes)))
            assert (to_bits(closed), is_possible.tolist()) == ([background.closure(premise)], [bool(having)])
            assert background.holds(premise, conclusion) == all(as_set(conclusion) <= row for row in having)


def test_a_shortened_set_says_the_same_and_repeats_nothing():
    for seed in range(60):
        context, blocks, _ = scaled_table(seed)
        background = Background(context, blocks)
        for attributes, conclusion in zip(some_sets(context, seed), some_sets(context, -seed - 1), strict=True):
            short = background.shorten(attributes)
            assert as_set(short) <= as_set(attributes)
            assert background.closure(short) == background.closure(attributes)
            assert context.extent(short) == context.extent(attributes)
            for m in (m for m in as_set(short) if background.is_possible(1 << m)):
                assert background.closure(1 << m) & short & background.column_of(m) == 1 << m
            left, right = background.shorten_rule(attributes, conclusion)
            assert background.closure(left | right) == background.closure(attributes | conclusion)
            assert bool(right) == bool(conclusion)


def test_a_threshold_stays_where_a_completion_broke_the_scale():
    blocks = [Block([0, 1], flags(["..", "X.", "XX"]))]
    assert Background(context_of(flags(["X.", "XX"])), blocks).shorten(0b11) == 0b10
    assert Background(context_of(flags([".X", "XX"])), blocks).shorten(0b11) == 0b11


def test_the_background_of_some_attributes():
    context = context_of(np.zeros((1, 4)))
    whole = Background(context, [Block([1, 2, 3], flags(["...", "X..", "XX.", "XXX"]))])
    part = whole.select(context.select(attributes=[3, 0, 1]), [3, 0, 1])
    assert (part.closure(0b001), part.closure(0b100), part.shorten(0b111)) == (0b101, 0b100, 0b011)
