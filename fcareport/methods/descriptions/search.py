"""The best conjunction of at most three conditions for one class.

Its quality is the weighted relative accuracy (Lavrač, Flach and Zupan, 1999). The search is exhaustive over all values
and the cuts at the deciles. From its result, and from the best shorter conjunction, it then exchanges one condition
at a time for the best one at any cut, so it is never worse than the exhaustive search.
"""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal
from typing import TypeAlias

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.thresholds import roundest
from fcareport.methods.descriptions.candidates import OPERATORS, Candidates
from fcareport.methods.descriptions.features import Condition, plain_number
from fcareport.methods.descriptions.kernel import extend_first

Conjunction: TypeAlias = tuple[int, ...]
MOST_CONDITIONS = 3
MOST_EXCHANGES = 12
LEADING_SLACK, FURTHER_SLACK = 0.001, 0.03
"""The share of the quality that is given up for a shorter description."""


class DescriptionSearch:
    """A score is the quality times the squared number of objects: a whole number, so that ties are exact."""

    def __init__(self, candidates: Candidates, inside: Indices, outside: Indices, allowance: int) -> None:
        """`allowance` bounds the exhaustive part, in operations on words."""
        self.candidates, self.inside, self.outside, self.allowance = candidates, inside, outside, allowance
        self.gain, self.loss = len(outside), len(inside)
        self.is_exhaustive = True
        self._additions: dict[Conjunction, tuple[int, int]] = {}

    def run(self, is_leading: bool) -> tuple[Condition, ...]:
        """Empty if no conjunction matches a greater share of the class than of the other objects.

        A shorter conjunction wins if it is nearly as good. A leading one is never worse than the best on the grid.
        """
        best_by_size: list[tuple[Conjunction, int]] = [((), 0)]
        on_grid: Conjunction = ()
        for size in range(1, MOST_CONDITIONS + 1):
            best, best_score = best_by_size[-1]
            if best_score == self.gain * self.loss or not len(self.candidates):
                break
            on_grid = self._best_on_grid(size)
            climbed = map(self._climb, [(*best, self._best_addition(best)[0]), on_grid])
            best_by_size.append(max([best_by_size[-1], *climbed], key=lambda found: found[1]))
        enough = best_by_size[-1][1] * (1 - (LEADING_SLACK if is_leading else FURTHER_SLACK))
        if is_leading:
            enough = max(enough, self._score(on_grid))
        shortest = next(conjunction for conjunction, score in best_by_size if score >= enough)
        return self._rounded(self._without_idle(shortest))

    def _matched(self, conjunction: Conjunction) -> tuple[Indices, Indices]:
        inside, outside = self.inside, self.outside
        for condition in conjunction:
            inside, outside = self.candidates.meeting(condition, inside), self.candidates.meeting(condition, outside)
        return inside, outside

    def _score(self, conjunction: Conjunction) -> int:
        inside, outside = self._matched(conjunction)
        return len(inside) * self.gain - len(outside) * self.loss

    def _scores_with(self, conjunction: Conjunction, conditions: Indices | slice = slice(None)) -> Indices:
        """The score of the conjunction with each of these conditions added."""
        inside, outside = map(self.candidates.per_slot, self._matched(conjunction))
        return self.candidates.totals(inside * self.gain - outside * self.loss, conditions)

    def _best_addition(self, conjunction: Conjunction) -> tuple[int, int]:
        key = tuple(sorted(conjunction))
        if key not in self._additions:
            scores = self._scores_with(key)
            self._additions[key] = int(scores.argmax()), int(scores.max())
        return self._additions[key]

    def _climb(self, conjunction: Conjunction) -> tuple[Conjunction, int]:
        """Exchange each condition in turn for the best one beside the others, until none changes."""
        score, settled = self._score(conjunction), 0
        for _ in range(MOST_EXCHANGES):
            if settled == len(conjunction):
                break
            condition, new_score = self._best_addition(conjunction[1:])
            if new_score > score:
                conjunction, score, settled = (*conjunction[1:], condition), new_score, 1
            else:
                conjunction, settled = (*conjunction[1:], conjunction[0]), settled + 1
        return conjunction, score

    def _best_on_grid(self, size: int) -> Conjunction:
        """Good conditions come first, so that a search that runs out of steps has tried the likeliest."""
        candidates, grid = self.candidates, self.candidates.grid
        right, wrong = (candidates.totals(candidates.per_slot(side), grid) for side in (self.inside, self.outside))
        scores = right * self.gain - wrong * self.loss
        order = np.argsort(-scores, kind="stable")
        alone = tuple(grid[order[:1]].tolist())
        floor = max(0, int(scores.max(initial=0)))
        order = order[((right * self.gain > floor) & (wrong < len(self.outside)))[order]]
        if size == 1 or len(order) < 2:
            return alone
        conditions, right, wrong = grid[order], right[order], wrong[order]
        inside, outside = (candidates.as_words(conditions, side) for side in (self.inside, self.outside))
        sets, best = np.hstack([inside, outside]), np.array([floor, -1, -1, -1], np.int64)
        scratch = np.empty_like(sets[0]), np.empty((len(sets), 3), np.int64)
        for first, bound in enumerate((right * self.gain).tolist()):
            if bound > best[0]:
                shape = inside.shape[1], self.gain, self.loss, size
                self.allowance -= extend_first(first, sets, wrong, *shape, self.allowance, best, *scratch)
                if self.allowance < 0:
                    self.is_exhaustive = False
                    break
        return tuple(int(conditions[i]) for i in best[1:] if i >= 0) or alone

    def _without_idle(self, conjunction: Conjunction) -> Conjunction:
        for condition in conjunction:
            rest = tuple(other for other in conjunction if other != condition)
            if self._score(rest) >= self._score(conjunction):
                conjunction = rest
        return conjunction

    def _rounded(self, conjunction: Conjunction) -> tuple[Condition, ...]:
        """The conditions in the table's order, each cut moved to the roundest number that keeps the score."""
        candidates, chosen, conditions = self.candidates, sorted(conjunction), []
        for i, condition in enumerate(chosen):
            feature = candidates.features[candidates.feature[condition]]
            operator, place = OPERATORS[candidates.operator[condition]], candidates.place(condition)
            value = feature.values[place]
            if operator != "=" and place and isinstance(value, Decimal):
                cuts = np.arange(1, len(feature.values)) + (condition - place)
                scores = self._scores_with((*chosen[:i], *chosen[i + 1 :]), cuts)
                value, place = _roundest_cut(feature.values, np.flatnonzero(scores == scores[place - 1]) + 1)
                chosen[i] = int(cuts[place - 1])
            conditions.append(
                Condition(feature, operator, plain_number(value) if isinstance(value, Decimal) else value)
            )
        return tuple(conditions)


def _roundest_cut(numbers: Sequence[Decimal], places: Indices) -> tuple[Decimal, int]:
    """The roundest number that cuts `numbers` just before one of these places, and that place.

    Of equally round ones, it takes the nearest to the middle of a run of places.
    """
    runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    cut = roundest(*((numbers[run[0] - 1], numbers[run[-1]]) for run in runs))
    return cut, bisect_left(numbers, cut)
