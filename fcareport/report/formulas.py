"""Discernibility as the papers print it: the matrix, the Boolean formulas, and the steps from one to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from fcareport.core.bits import Bits, members
from fcareport.methods.discernibility import Discernibility
from fcareport.report.section import Section
from fcareport.report.tables.columns import ListColumn, Texts
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.report.tables.table import prose_heading
from fcareport.report.tables.text import DASH, NameList, Text, Words, joined
from fcareport.report.tables.trace import STEP, Trace
from fcareport.support.phrases import Phrase

MOST_LITERALS = 400
"""A formula ends in an ellipsis once it has named so many."""
ABSORPTION, EXPANSION = Phrase("Absorbing clauses"), Phrase("Multiplying the clauses out")


@dataclass(frozen=True, eq=False)
class Formulas:
    names: Names

    def any_of(self, bits: Bits) -> Text:
        return self._literals(bits, " ∨ ")

    def all_of(self, bits: Bits) -> Text:
        return self._literals(bits, " ∧ ") if bits else "1"

    def conjunction(self, clauses: Sequence[Bits]) -> Text:
        return _formula(clauses, self.any_of, " ∧ ") if clauses else "1"

    def disjunction(self, terms: Sequence[Bits]) -> Text:
        return _formula(terms, self.all_of, " ∨ ")

    def cell(self, bits: Bits) -> Text:
        """Return a set. Where every name is one letter, it is written as abe."""
        if not bits or not self._are_letters:
            return self.names(bits)
        return NameList(tuple(self.names.whole[m] for m in members(bits)), False, "letters")

    @cached_property
    def _are_letters(self) -> bool:
        texts = self.names.texts
        return len(set(texts)) == len(texts) and all(len(text) == 1 and text.isalpha() for text in texts)

    def _literals(self, bits: Bits, sign: str) -> Text:
        chosen = members(bits)
        names = [self.names.one(m) for m in chosen[:MOST_LITERALS]]
        return joined([*names, "…"] if len(chosen) > MOST_LITERALS else names, sign)


def _formula(sets: Sequence[Bits], write: Callable[[Bits], Text], sign: str) -> Text:
    parts: list[Text] = []
    literals = 0
    for bits in sets:
        if literals >= MOST_LITERALS:
            parts.append("…")
            break
        needs_brackets = len(sets) > 1 and bits.bit_count() > 1
        parts.append(joined(["(", write(bits), ")"]) if needs_brackets else write(bits))
        literals += bits.bit_count()
    return joined(parts, sign)


@dataclass(frozen=True, eq=False)
class Derivation:
    """The way from a discernibility function to its reducts, for templates/parts/discernibility.html.jinja."""

    function: Discernibility
    formulas: Formulas
    name: str
    """Its traces are the tables NAME-absorption and NAME-expansion."""


def show_derivation(section: Section, name: str, prefix: str, function: Discernibility, names: Names) -> Derivation:
    formulas = Formulas(names)
    if absorbed := function.absorbed:
        headings = [STEP, Phrase("Clause"), Phrase("Absorbed by")]
        rows = ([formulas.any_of(clause.attributes), formulas.any_of(clause.absorbed_by or 0)] for clause in absorbed)
        section.show(Trace(f"{name}-absorption", ABSORPTION, f"{prefix}-absorb", headings, rows, len(absorbed)))
    if (expansion := function.expansion) and len(expansion) > 1:
        terms, dropped = prose_heading(Phrase("Terms")), prose_heading(Phrase("Absorbed terms"))
        products = (
            [
                formulas.any_of(step.clause),
                formulas.disjunction(step.terms),
                formulas.disjunction(step.absorbed) if step.absorbed else DASH,
            ]
            for step in expansion
        )
        heads = (STEP, Phrase("Multiply by"), terms, dropped)
        section.show(Trace(f"{name}-expansion", EXPANSION, f"{prefix}-times", heads, products, len(expansion)))
    return Derivation(function, formulas, name)


def discernibility_listing(
    name: str,
    title: Words,
    names: Names,
    cells: Sequence[Sequence[Bits | None]],
    column_heads: Sequence[Words],
    row_heads: ListColumn | None = None,
    first: int = 1,
) -> Listing:
    """Return a discernibility matrix. A cell that is `None`, or lies beyond the end of its row, stays blank."""
    formulas = Formulas(names)

    def cell(column: int, row: int) -> Text:
        bits = cells[row][column] if column < len(cells[row]) else None
        return "" if bits is None else formulas.cell(bits)

    columns: list[ListColumn] = [Texts(f"with{i}", head, partial(cell, i)) for i, head in enumerate(column_heads)]
    if row_heads:
        columns.insert(0, row_heads)
    return Listing(name, title, f"{name}-row", columns, len(cells), first=first)
