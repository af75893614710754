"""Seeded tables with scales and missing values, and all their completions."""

import random
from itertools import product

import numpy as np
from definitions import context_of

from fcareport.core.scales import Block

SCALES = [
    ["X.", ".X"],
    ["X..", ".X.", "..X"],
    ["..", "X.", "XX"],
    ["XX..", ".XX.", "..XX"],
    ["X..", "XX."],  # Every value has the first attribute, and none the last.
    ["...", "XX.", "XXX"],  # Two attributes that bring each other along.
    ["X", "."],
    ["X", "."],
]


def flags(rows):
    return np.array([[cell == "X" for cell in row] for row in rows], bool)


def scaled_table(seed, missing=3, columns=3, most_objects=5):
    """A context, its blocks, and every column as a block, the plain attributes included."""
    rng = random.Random(seed)
    height, every, start = rng.randint(1, most_objects), [], 0
    for patterns in map(flags, rng.choices(SCALES, k=rng.randint(1, columns))):
        every.append(Block(list(range(start, start := start + patterns.shape[1])), patterns))
    crosses = np.array([np.concatenate([rng.choice(column.patterns) for column in every]) for _ in range(height)])
    unknown = np.zeros_like(crosses)
    for _ in range(missing):
        unknown[rng.randrange(height), rng.choice(every).attributes] = True
    return context_of(crosses, unknown), [column for column in every if len(column.attributes) > 1], every


def possible_rows(columns):
    """Every combination of values, as a set of attributes."""
    values = [[{column.attributes[i] for i in np.flatnonzero(p)} for p in column.patterns] for column in columns]
    return [frozenset().union(*combination) for combination in product(*values)]


def scale_completions(context, columns):
    """The gaps as (object, column), and for each choice of a value in each gap the rows as sets of attributes."""
    gaps = [(g, c) for g, row in enumerate(context.unknown) for c in columns if row[c.attributes[0]]]
    completed = {}
    for choice in product(*(range(len(column.patterns)) for _, column in gaps)):
        crosses = context.crosses.copy()
        for (g, column), value in zip(gaps, choice, strict=True):
            crosses[g, column.attributes] = column.patterns[value]
        completed[choice] = [frozenset(np.flatnonzero(row).tolist()) for row in crosses]
    return gaps, completed
