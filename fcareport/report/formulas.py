"""Discernibility as the papers print it: the matrix as a listing, and families of sets as Boolean formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from markupsafe import Markup

from fcareport.core.bits import Bits, members
from fcareport.report.listing import Free, Listing
from fcareport.report.names import Names
from fcareport.support.phrases import Message, Phrase

MOST_LITERALS = 400
"""A formula ends in an ellipsis once it has named so many."""


@dataclass(frozen=True, eq=False)
class Formulas:
    names: Names

    def any_of(self, bits: Bits) -> Markup:
        return self._joined(" ∨ ", bits)

    def all_of(self, bits: Bits) -> Markup:
        return self._joined(" ∧ ", bits) or Markup("1")

    def conjunction(self, clauses: Sequence[Bits]) -> Markup:
        return _formula(" ∧ ", clauses, map(self.any_of, clauses)) or Markup("1")

    def disjunction(self, terms: Sequence[Bits]) -> Markup:
        return _formula(" ∨ ", terms, map(self.all_of, terms))

    def cell(self, bits: Bits) -> Markup:
        """Where every name is one letter, a set is written as abe."""
        if not bits or not self._are_letters:
            return self.names(bits)
        return Markup('<span class="m">{}</span>').format("".join(self.names.texts[m] for m in members(bits)))

    @cached_property
    def _are_letters(self) -> bool:
        texts = self.names.texts
        return len(set(texts)) == len(texts) and all(len(text) == 1 and text.isalpha() for text in texts)

    def _joined(self, sign: str, bits: Bits) -> Markup:
        chosen = members(bits)
        names = [self.names.one(m) for m in chosen[:MOST_LITERALS]]
        return Markup(sign.join([*names, *"…" * (len(chosen) > len(names))]))


def _formula(sign: str, sets: Sequence[Bits], parts: Iterable[Markup]) -> Markup:
    shown: list[str] = []
    literals = 0
    for bits, part in zip(sets, parts, strict=True):
        if literals >= MOST_LITERALS:
            shown.append("…")
            break
        shown.append(f"({part})" if len(sets) > 1 and bits.bit_count() > 1 else part)
        literals += bits.bit_count()
    return Markup(sign.join(shown))


def matrix_listing(
    name: str,
    title: Phrase | Message,
    formulas: Formulas,
    cells: Sequence[Sequence[Bits | None]],
    column_heads: Sequence[str],
    row_heads: Free | None = None,
    first: int = 1,
) -> Listing:
    """A cell that is `None`, or lies beyond the end of its row, stays blank. The column heads are plain text."""

    def cell(column: int, row: int) -> str:
        bits = cells[row][column] if column < len(cells[row]) else None
        return "" if bits is None else formulas.cell(bits)

    columns = [Free(f"with{place}", head, partial(cell, place)) for place, head in enumerate(column_heads)]
    fields = [row_heads, *columns] if row_heads else columns
    return Listing(name, title, f"{name}-row", fields, len(cells), first, has_download=False)
