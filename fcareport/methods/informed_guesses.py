"""Recommended guesses that respect the knowledge together, and not only one by one. Our own.

The guesses of a row are made from the surest to the least sure. Each takes the likeliest value that is still allowed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from fcareport.core.bits import Flags, Floats, bits_of, where
from fcareport.methods.completion import Completer
from fcareport.methods.recommended import ColumnGuesses, Recommendation
from fcareport.methods.theory import PartialRow, Sides, Theory


@dataclass(frozen=True, eq=False)
class InformedCompleter(Completer):
    """Completes a table in which the cells that the knowledge forces are filled."""

    knowledge: Sequence[Sides] = field(kw_only=True)

    def recommendation_for(self, asked: Flags) -> Recommendation:
        theory = Theory(len(self.context.attributes), self.scales, self.knowledge)
        whole_rows = self.context.unknown & asked.any(axis=1, keepdims=True)
        return respecting(super().recommendation_for(whole_rows), theory)


def respecting(recommendation: Recommendation, theory: Theory) -> Recommendation:
    """Return the recommendation with each row's guesses changed as far as the theory demands."""
    context = recommendation.context
    guesses = [item._replace(chances=item.chances.copy()) for item in recommendation.guesses]
    gaps: dict[int, list[tuple[Floats, list[PartialRow]]]] = {}
    for item in guesses:
        if bits_of(item.column.attributes) & theory.linked:
            values = _values(item)
            for g, chances in zip(item.objects.tolist(), item.chances, strict=True):
                gaps.setdefault(g, []).append((chances, values))
    for g, own in gaps.items():
        row = PartialRow(context.rows[g], bits_of(where(~(context.crosses[g] | context.unknown[g]))))
        _guess_in_turn(row, own, theory)
    return replace(recommendation, guesses=guesses)


def _values(guesses: ColumnGuesses) -> list[PartialRow]:
    attributes = np.array(guesses.column.attributes)
    return [PartialRow(bits_of(attributes[own]), bits_of(attributes[~own])) for own in guesses.column.patterns]


def _guess_in_turn(row: PartialRow, gaps: list[tuple[Floats, list[PartialRow]]], theory: Theory) -> None:
    """Change the chances in place, so that the likeliest values together respect the theory."""
    trust = 1.0
    for chances, values in sorted(gaps, key=lambda gap: -gap[0].max()):
        is_allowed = np.array([theory.allows(row.having(value.crosses).lacking(value.blanks)) for value in values])
        if not is_allowed[chances.argmax()]:
            # The surer guesses may be wrong too, so the values that they rule out keep a part of their chance.
            allowed = (chances + 1e-9) * is_allowed
            allowed /= allowed.sum()
            mixed = trust * allowed + (1 - trust) * chances
            chances[:] = mixed if is_allowed[mixed.argmax()] else allowed
        chosen = values[chances.argmax()]
        row, trust = row.having(chosen.crosses).lacking(chosen.blanks), min(trust, float(chances.max()))
