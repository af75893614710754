"""The recommended completion. Our own: several kinds of evidence for each unknown cell, combined as log-odds.

The weights are a logistic regression on hidden cells of published contexts; `benchmarks/completion.py --fit` repeats
it. A large table is treated in blocks, so the cost grows with the number of cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import exp

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices, where
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.reasons import Reason, Reasons

WEIGHTS = {
    "columns": 1.06,
    "rows": 0.39,
    "implied": 0.22,
    "requires": 0.37,
    "excluded": 0.41,
    "opposite": 0.94,
    "row size": 0.59,
    "column size": 0.45,
}
BLOCK = 200
RIDGE = 1.5


@dataclass(frozen=True)
class Guess:
    object: int
    attribute: int
    is_cross: bool
    confidence: float
    reason: Reason


@dataclass(frozen=True, eq=False)
class Recommendation:
    context: Context
    odds: Floats

    @property
    def values(self) -> Flags:
        return self.odds > 0

    def __iter__(self) -> Iterator[Guess]:
        reasons = Reasons(self.context)
        for g, m in np.argwhere(self.context.unknown).tolist():
            odds = float(self.odds[g, m])
            yield Guess(g, m, odds > 0, 1 / (1 + exp(-abs(odds))), reasons.for_guess(g, m, odds > 0))


def recommend(context: Context, scales: Sequence[Block] = ()) -> Recommendation:
    height, width = context.crosses.shape
    odds = np.zeros((height, width))
    # Rows are dealt out in turn, since tables are often sorted. Neighbouring columns belong together.
    hands = -(-height // BLOCK)
    row_blocks = [np.arange(first, height, hands) for first in range(hands)]
    for rows, columns in product(row_blocks, np.array_split(np.arange(width), max(1, -(-width // BLOCK)))):
        unknown = context.unknown[np.ix_(rows, columns)]
        if unknown.any():
            gs, ms = unknown.nonzero()
            odds[rows[gs], columns[ms]] = _odds(gather_evidence(context.crosses[np.ix_(rows, columns)], unknown))
    if (is_blank := context.unknown.all(axis=1)).any():  # Of such a row nothing is known, so only the columns speak.
        yes, known = context.crosses.sum(axis=0), (~context.unknown).sum(axis=0)
        odds[is_blank] = np.log((yes + 0.5) / (known - yes + 0.5)).round(6)
    result = Recommendation(context, odds)
    for block in scales:
        _fit_to_scale(result, block)
    return result


def _fit_to_scale(result: Recommendation, block: Block) -> None:
    """A missing value becomes the one value of its scale that has the most evidence."""
    cells = np.ix_(where(result.context.unknown[:, block.attributes].all(axis=1)), block.attributes)
    merits = (result.odds[cells] @ block.patterns.T).round(6)
    sign = np.where(block.patterns[merits.argmax(axis=1)], 1, -1)
    likelihood = np.exp(merits - merits.max(axis=1, keepdims=True))
    share = (likelihood @ block.patterns / likelihood.sum(axis=1, keepdims=True)).clip(0.01, 0.99)
    result.odds[cells] = sign * np.maximum(sign * np.log(share / (1 - share)), 1e-6)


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
        evidence["row size"], evidence["column size"] = _usual_size(table, gs, ms), _usual_size(table.T, ms, gs)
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
    """Whether other rows more often have as many crosses as this row has with the cell, or without it."""
    totals = table.sum(axis=1)
    without = totals[gs] - table[gs, ms]

    def alike(size: Floats) -> Floats:
        nearness = np.exp(-2 * (size[:, None] - totals) ** 2)
        others: Floats = nearness.sum(axis=1) - nearness[np.arange(len(gs)), gs]
        return others + 0.3

    return np.asarray(np.log(alike(without + 1) / alike(without)))
