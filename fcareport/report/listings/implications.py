"""A canonical basis, as a whole or in part."""

from dataclasses import dataclass
from functools import cached_property

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import doubt
from fcareport.analysis.implications import judged_basis
from fcareport.core.bits import Bits, to_bits
from fcareport.methods.judged_basis import JudgedBasis, in_chunks
from fcareport.report.listings.rule_columns import (
    conclusion_column,
    gaps_column,
    premise_column,
    status_column,
    support_column,
)
from fcareport.report.tables.columns import ListColumn, data_column
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.support.phrases import Phrase

MOST_ROWS = 500
BASIS = Phrase("The canonical basis")


@dataclass(frozen=True, eq=False)
class BasisColumns:
    """Makes the columns for any run of the implications of the working context. Raises `LimitReached`."""

    analysis: Analysis

    @property
    def judged(self) -> JudgedBasis:
        return judged_basis(self.analysis)

    @cached_property
    def sides(self) -> tuple[list[Bits], list[Bits]]:
        """All premises and all conclusions. There can be 500,000, so they are unpacked in bulk."""
        premises: list[Bits] = []
        conclusions: list[Bits] = []
        for _, left, right in in_chunks(self.judged.basis):
            premises += to_bits(left)
            conclusions += to_bits(right)
        return premises, conclusions

    def implication_columns(self, part: slice) -> list[ListColumn]:
        """Return the premises, the conclusions and the supports."""
        names, scales = Names(self.analysis.context.attributes), self.analysis.background
        premises, conclusions, supports = self.sides[0][part], self.sides[1][part], self.judged.basis.support[part]
        return [
            premise_column(names, scales, premises),
            conclusion_column(names, scales, premises, conclusions, supports),
            support_column(supports),
        ]

    def status_columns(self, part: slice) -> list[ListColumn]:
        """Return the statuses and the cells on which they depend, or nothing where no cell is unknown."""
        if self.judged.statuses is None:
            return []
        premises, conclusions, codes = self.sides[0][part], self.sides[1][part], self.judged.statuses[part]
        deciding = doubt(self.analysis).deciding
        gaps = gaps_column(self.analysis, codes, lambda row, most: deciding(premises[row], conclusions[row], most))
        return [status_column(codes), gaps]

    def whole_listing(self, most: int | None = None) -> Listing:
        """Return all implications as one listing, or the first `most` of them."""
        total, observed = len(self.judged.basis), self.judged.observed
        count = total if most is None else min(most, total)
        rows = slice(count)
        columns = [
            data_column("implication", range(1, count + 1)),
            *self.implication_columns(rows),
            *self.status_columns(rows),
            data_column("by_construction", [row >= observed for row in range(count)]),
        ]
        return Listing("implications", BASIS, "i", columns, count, most_rows=MOST_ROWS, total=total, has_download=True)
