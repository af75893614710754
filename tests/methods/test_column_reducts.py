"""Reducts over columns against Pawlak's definitions."""

from collections import Counter
from dataclasses import replace

import numpy as np
from definitions import as_set, context_of, minimal, random_context, subsets

from fcareport.methods.column_reducts import column_reducts
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS


def positive_region(conditions, origins, decisions, columns):
    keys = [tuple(cell for cell, origin in zip(row, origins, strict=True) if origin in columns) for row in conditions]
    objects = range(len(keys))
    return {g for g in objects if all((decisions[g] == decisions[h]).all() for h in objects if keys[g] == keys[h])}


def test_column_reducts():
    for seed in range(200):
        width = seed % 8
        whole = random_context(seed, shape=(seed % 13, width + 2))
        conditions, decisions = whole.select(attributes=range(width)), whole.select(attributes=[width, width + 1])
        origins = [0, 0, 1, 2, 1, 3, 4][:width]
        regions = {d: positive_region(conditions.crosses, origins, decisions.crosses, d) for d in subsets(set(origins))}
        positive = regions[frozenset(origins)]
        reducts = minimal(columns for columns, region in regions.items() if region == positive)
        result = column_reducts(conditions, origins, decisions, LIMITS)
        assert as_set(result.positive) == positive
        assert Counter(map(as_set, result.found)) == Counter(reducts)
        assert as_set(result.core) == frozenset.intersection(*reducts)
        assert as_set(result.unnecessary) == set(origins) - frozenset.union(*reducts)
        assert result.matrix.function.reducts == result.found
        for g, row in zip(result.matrix.rows, result.matrix.cells, strict=True):
            for h, cell in zip(result.matrix.columns, row, strict=False):
                inside = len({g, h} & positive)
                must_differ = inside == 1 or (inside == 2 and decisions.rows[g] != decisions.rows[h])
                differing = {origins[m] for m in as_set(conditions.rows[g] ^ conditions.rows[h])}
                assert (cell and as_set(cell)) == (differing if must_differ else None)


def test_one_reduct_of_a_wide_table_comes_out_past_the_budget():
    whole = np.random.default_rng(0).random((200, 151)) < 0.5
    conditions, decisions = whole[:, :150], whole[:, 150:]
    result = column_reducts(context_of(conditions), range(150), context_of(decisions), replace(LIMITS, steps=50))
    assert (result.stopped.setting, result.unnecessary, result.matrix) == ("steps", None, None)
    reduct = as_set(result.found[0])
    assert len(positive_region(conditions, range(150), decisions, reduct)) == 200
    assert len(positive_region(conditions, range(150), decisions, reduct - {min(reduct)})) < 200
