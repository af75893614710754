"""Seeded worlds for knowledge and exploration: every row that can exist, found by trying them all."""

import random

from scaled_tables import possible_rows, scaled_table

from fcareport.core.bits import bits_of, to_bits
from fcareport.methods.theory import PartialRow


def respects(row, implications):
    return all(premise & ~row or not conclusion & ~row for premise, conclusion in implications)


def random_set(rng, width, least=0, most=2):
    return bits_of(rng.sample(range(width), min(width, rng.randint(least, most))))


def partial_rows(context):
    return list(map(PartialRow, context.rows, to_bits(~(context.crosses | context.unknown))))


def fillings(row, allowed):
    return [whole for whole in allowed if not row.crosses & ~whole and not row.blanks & whole]


def world(seed):
    """A table with missing values, its blocks, some implications, and all rows that respect these and the scales."""
    context, blocks, columns = scaled_table(seed, missing=6, columns=4, most_objects=3)
    rng, width = random.Random(seed), len(context.attributes)
    implications = [(random_set(rng, width, 1), random_set(rng, width, 1, 1)) for _ in range(rng.randint(1, 4))]
    allowed = [row for row in map(bits_of, possible_rows(columns)) if respects(row, implications)]
    return context, blocks, implications, allowed


def consistent_worlds(count):
    worlds = map(world, range(count))
    return [found for found in worlds if all(fillings(row, found[3]) for row in partial_rows(found[0]))]
