"""Several kinds of evidence for each unknown cell of a cross table, combined as log-odds.

The weights are a logistic regression on hidden cells of published contexts; `benchmarks/completion.py --fit` repeats
it. A large table is treated in blocks, so the cost grows with the number of cells.
"""

from itertools import product

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices
from fcareport.core.context import Context

WEIGHTS = {
    "columns": 1.01,
    "rows": 0.42,
    "implied": 0.28,
    "requires": 0.41,
    "excluded": 0.31,
    "opposite": 0.95,
    "row size": 1.11,
}
BLOCK = 200
RIDGE = 1.5


def cell_odds(context: Context, asked: Flags) -> Floats:
    """Return the log-odds of a cross, at least for the unknown cells that are asked about."""
    height, width = context.crosses.shape
    odds = np.zeros((height, width))
    # Rows are dealt out in turn, since tables are often sorted. Neighbouring columns belong together.
    hands = -(-height // BLOCK)
    row_blocks = [np.arange(first, height, hands) for first in range(hands)]
    for rows, columns in product(row_blocks, np.array_split(np.arange(width), max(1, -(-width // BLOCK)))):
        block = np.ix_(rows, columns)
        if asked[block].any():
            gs, ms = context.unknown[block].nonzero()
            odds[rows[gs], columns[ms]] = _odds(gather_evidence(context.crosses[block], context.unknown[block]))
    if (is_blank := context.unknown.all(axis=1)).any():  # Of such a row nothing is known, so only the columns speak.
        yes, known = context.crosses.sum(axis=0), (~context.unknown).sum(axis=0)
        odds[is_blank] = np.log((yes + 0.5) / (known - yes + 0.5)).round(6)
    return odds


def gather_evidence(crosses: Flags, unknown: Flags) -> dict[str, Floats]:
    """For each unknown cell, values that are positive for a cross.

    Two rounds: the second sees the other unknown cells as the first round estimated them.
    """
    gs, ms = unknown.nonzero()
    yes, no = crosses.astype(float), (~crosses & ~unknown).astype(float)
    share = (yes.sum(axis=0) + 0.5) / ((yes + no).sum(axis=0) + 1)
    evidence = _dependencies(yes, no, share, gs, ms)
    table = np.where(unknown, share, yes)
    for is_last in (False, True):
        evidence["columns"], evidence["rows"] = _regression(table, gs, ms), _regression(table.T, ms, gs)
        evidence["row size"] = _usual_size(table, gs, ms)
        if not is_last:
            table[gs, ms] = 0.5 + 0.5 * np.tanh(_odds(evidence) / 2)
    return evidence


def _odds(evidence: dict[str, Floats]) -> Floats:
    return np.asarray(np.sum([weight * evidence[key] for key, weight in WEIGHTS.items()], axis=0).round(6))


def _dependencies(yes: Floats, no: Floats, share: Floats, gs: Indices, ms: Indices) -> dict[str, Floats]:
    """Rules between two attributes that no known object breaks, each weighed by how unlikely it is by chance."""
    both, only, neither = yes.T @ yes, yes.T @ no, no.T @ no  # [n, m]: has both; has n and lacks m; lacks both

    def rule(applies: Floats, confirming: Floats, breaking: Floats, chance: Floats) -> Floats:
        surprise = np.sqrt((breaking == 0) * confirming * -np.log(chance))
        return np.asarray((applies[gs] * surprise.T[ms]).max(axis=1))

    is_opposite = ((both + neither == 0) & (only + only.T > 1)).astype(float)[ms]
    votes = is_opposite * (no - yes)[gs]
    return {
        "implied": rule(yes, both, only, share),
        "requires": -rule(no, neither, only.T, 1 - share),
        "excluded": -rule(yes, only, both, 1 - share),
        "opposite": np.sign(votes.sum(axis=1)),
    }


def _regression(table: Floats, gs: Indices, ms: Indices) -> Floats:
    """Predict each cell from the other columns by ridge regression, fitted without the cell's own row."""
    centred = table - table.mean(axis=0)
    precision = np.linalg.inv(centred.T @ centred + RIDGE * np.eye(table.shape[1]))
    projected, diagonal = centred @ precision, precision.diagonal()[ms]
    residual = projected[gs, ms] / diagonal
    leverage = (projected * centred).sum(axis=1)[gs] - residual**2 * diagonal + 1 / len(table)
    return np.asarray(np.clip(2 * (table[gs, ms] - residual / np.maximum(1 - leverage, 0.02)) - 1, -1.5, 1.5))


def _usual_size(table: Floats, gs: Indices, ms: Indices) -> Floats:
    """Whether other rows more often have as many crosses as this row has with the cell, or without it.

    This counts only as far as the sizes vary less than they would if the columns were independent. Otherwise there is
    no usual size, and some row has to be the largest.
    """
    totals = table.sum(axis=1)
    regularity = max(0.0, 1 - totals.var() / max(table.var(axis=0).sum(), 1e-9))
    without = totals[gs] - table[gs, ms]

    def alike(size: Floats) -> Floats:
        nearness = np.exp(-2 * (size[:, None] - totals) ** 2)
        others: Floats = nearness.sum(axis=1) - nearness[np.arange(len(gs)), gs]
        return others + 0.3

    return np.asarray(regularity * np.log(alike(without + 1) / alike(without)))
