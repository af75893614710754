"""The recommended completion. Our own: several kinds of evidence for each unknown cell, combined as log-odds.

The weights are a logistic regression on hidden cells of published contexts; `benchmarks/completion.py --fit` repeats
it. A large table is treated in blocks, so the cost grows with the number of cells.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from fcareport.core.bits import Flags, Floats, Indices, where
from fcareport.core.context import Context
from fcareport.core.scales import Block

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


class Evidence(NamedTuple):
    """For each unknown cell: a value that is positive for a cross, and the row or column that speaks most for it."""

    value: Floats
    witness: Indices


@dataclass(frozen=True)
class Guess:
    object: int
    attribute: int
    is_cross: bool
    confidence: float
    reason: str
    """The key of `WEIGHTS` that weighs most for the guess; "scale" where that overruled it; or "none"."""
    witness: int
    """An object for the reason "rows", else an attribute, or -1."""


@dataclass(frozen=True, eq=False)
class Recommendation:
    unknown: Flags
    odds: Floats
    reason: Indices
    witness: Indices

    @property
    def values(self) -> Flags:
        return self.odds > 0

    def __iter__(self) -> Iterator[Guess]:
        reasons = [*WEIGHTS, "scale"]
        for g, m in np.argwhere(self.unknown):
            odds, reason = float(self.odds[g, m]), reasons[self.reason[g, m]] if self.odds[g, m] else "none"
            yield Guess(int(g), int(m), odds > 0, float(1 / (1 + np.exp(-abs(odds)))), reason, int(self.witness[g, m]))


def recommend(context: Context, scales: Sequence[Block] = ()) -> Recommendation:
    height, width = shape = context.crosses.shape
    odds, reason, witness = np.zeros(shape), np.zeros(shape, np.int8), np.zeros(shape, np.int32)
    # Rows are dealt out in turn, since tables are often sorted. Neighbouring columns belong together.
    hands = -(-height // BLOCK)
    row_blocks = [np.arange(first, height, hands) for first in range(hands)]
    for rows, columns in product(row_blocks, np.array_split(np.arange(width), max(1, -(-width // BLOCK)))):
        unknown = context.unknown[np.ix_(rows, columns)]
        if not unknown.any():
            continue
        evidence = gather_evidence(context.crosses[np.ix_(rows, columns)], unknown)
        weighted = _weighted(evidence)
        total = weighted.sum(axis=0).round(6)
        strongest = np.where(total > 0, weighted, -weighted).round(6).argmax(axis=0)
        named = [np.append(rows if key == "rows" else columns, -1)[evidence[key].witness] for key in WEIGHTS]
        gs, ms = unknown.nonzero()
        cells = rows[gs], columns[ms]
        odds[cells], reason[cells] = total, strongest
        witness[cells] = np.where(total == 0, -1, np.choose(strongest, named))
    result = Recommendation(context.unknown, odds, reason, witness)
    for block in scales:
        _fit_to_scale(result, block)
    return result


def _fit_to_scale(result: Recommendation, block: Block) -> None:
    """A missing value becomes the one value of its scale that has the most evidence."""
    cells = np.ix_(where(result.unknown[:, block.attributes].all(axis=1)), block.attributes)
    merits = (result.odds[cells] @ block.patterns.T).round(6)
    sign = np.where(block.patterns[merits.argmax(axis=1)], 1, -1)
    likelihood = np.exp(merits - merits.max(axis=1, keepdims=True))
    share = (likelihood @ block.patterns / likelihood.sum(axis=1, keepdims=True)).clip(0.01, 0.99)
    agrees = sign * result.odds[cells] > 0
    result.reason[cells] = np.where(agrees, result.reason[cells], len(WEIGHTS))
    result.witness[cells] = np.where(agrees, result.witness[cells], -1)
    result.odds[cells] = sign * np.maximum(sign * np.log(share / (1 - share)), 1e-6)


def gather_evidence(crosses: Flags, unknown: Flags) -> dict[str, Evidence]:
    """Two rounds: the second sees the other unknown cells as the first round estimated them."""
    gs, ms = unknown.nonzero()
    yes, no = crosses.astype(float), (~crosses & ~unknown).astype(float)
    share = (yes.sum(axis=0) + 0.5) / ((yes + no).sum(axis=0) + 1)
    evidence = _dependencies(yes, no, share, gs, ms)
    table = np.where(unknown, share, yes)
    for is_last in (False, True):
        evidence["columns"], evidence["rows"] = _regression(table, gs, ms), _regression(table.T, ms, gs)
        evidence["row size"], evidence["column size"] = _usual_size(table, gs, ms), _usual_size(table.T, ms, gs)
        if not is_last:
            table[gs, ms] = 0.5 + 0.5 * np.tanh(_weighted(evidence).sum(axis=0).round(6) / 2)
    return evidence


def _weighted(evidence: dict[str, Evidence]) -> Floats:
    return np.array([weight * evidence[key].value for key, weight in WEIGHTS.items()])


def _strongest(support: Floats) -> Evidence:
    return Evidence(support.max(axis=1), support.round(6).argmax(axis=1))


def _dependencies(yes: Floats, no: Floats, share: Floats, gs: Indices, ms: Indices) -> dict[str, Evidence]:
    """Rules between two attributes that no known object breaks, each weighed by how unlikely it is by chance."""
    both, only, neither = yes.T @ yes, yes.T @ no, no.T @ no  # [n, m]: has both; has n and lacks m; lacks both

    def rule(applies: Floats, confirming: Floats, breaking: Floats, chance: Floats, sign: int) -> Evidence:
        surprise = np.sqrt((breaking == 0) * confirming * -np.log(chance))
        value, witness = _strongest(applies[gs] * surprise.T[ms])
        return Evidence(sign * value, witness)

    is_opposite = ((both + neither == 0) & (only + only.T > 1)).astype(float)[ms]
    votes = is_opposite * (no - yes)[gs]
    return {
        "implied": rule(yes, both, only, share, +1),
        "requires": rule(no, neither, only.T, 1 - share, -1),
        "excluded": rule(yes, only, both, 1 - share, -1),
        "opposite": Evidence(np.sign(votes.sum(axis=1)), _strongest(votes * votes.sum(axis=1, keepdims=True)).witness),
    }


def _regression(table: Floats, gs: Indices, ms: Indices) -> Evidence:
    """Predict each cell from the other columns by ridge regression, fitted without the cell's own row."""
    centred = table - table.mean(axis=0)
    precision = np.linalg.inv(centred.T @ centred + RIDGE * np.eye(table.shape[1]))
    projected, diagonal = centred @ precision, precision.diagonal()[ms]
    residual = projected[gs, ms] / diagonal
    leverage = (projected * centred).sum(axis=1)[gs] - residual**2 * diagonal + 1 / len(table)
    value = np.clip(2 * (table[gs, ms] - residual / np.maximum(1 - leverage, 0.02)) - 1, -1.5, 1.5)
    pull = -precision[ms] * centred[gs] * np.sign(value.round(6))[:, None]
    pull[np.arange(len(ms)), ms] = 0
    strength, witness = _strongest(pull)
    return Evidence(value, np.where(strength > 1e-6, witness, -1))


def _usual_size(table: Floats, gs: Indices, ms: Indices) -> Evidence:
    """Whether other rows more often have as many crosses as this row has with the cell, or without it."""
    totals = table.sum(axis=1)
    without = totals[gs] - table[gs, ms]

    def alike(size: Floats) -> Floats:
        nearness = np.exp(-2 * (size[:, None] - totals) ** 2)
        others: Floats = nearness.sum(axis=1) - nearness[np.arange(len(gs)), gs]
        return others + 0.3

    return Evidence(np.log(alike(without + 1) / alike(without)), np.full(len(gs), -1))
