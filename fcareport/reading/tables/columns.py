"""A table column as its distinct values, and what those say as marks or as numbers."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.scales import Origin
from fcareport.reading.questions import question
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.rows import Rows
from fcareport.reading.tables.spellings import (
    DASHES,
    Meaning,
    Meanings,
    any_number,
    folded,
    needed_marks,
    normalised,
    number,
)
from fcareport.support.messages import InputError, quoted

_WITH_UNIT = re.compile(r"([$€£¥]?) ?([-+]?\d(?:[\d.,' ]*\d)?) ?((?:[^\W\d]|[°$€£¥/]){0,8})")


def coded(cells: Sequence[str]) -> tuple[list[str], Indices]:
    """The distinct texts in order of first occurrence, and each cell's place among them."""
    index = {text: code for code, text in enumerate(dict.fromkeys(cells))}
    return list(index), np.fromiter(map(index.__getitem__, cells), np.int32, len(cells))


@dataclass(frozen=True, eq=False)
class Values:
    """Each distinct text is judged once; `codes` says which text each object has."""

    column: Column
    rows: Rows
    texts: list[str]
    codes: Indices
    origin: Origin

    @classmethod
    def of(cls, column: Column, rows: Rows, origin: Origin) -> "Values":
        return cls(column, rows, *coded(column.cells), origin)

    @cached_property
    def tokens(self) -> list[str]:
        return [folded(text) for text in self.texts]

    @cached_property
    def numerals(self) -> list[str]:
        """Unlike `tokens`, these keep 1.000, which may be a thousand."""
        return [normalised(text) for text in self.texts]

    @cached_property
    def sizes(self) -> list[int]:
        """How many objects have each text."""
        return list(map(int, np.bincount(self.codes, minlength=len(self.texts))))

    def count(self, test: Callable[[str], bool]) -> int:
        return sum(size for token, size in zip(self.tokens, self.sizes, strict=True) if test(token))

    def known_counts(self, meanings: Meanings) -> dict[str, int]:
        """How many objects have each text that is no missing value."""
        missing = self.is_missing(meanings, numeric=True)
        return {text: size for text, size, absent in zip(self.texts, self.sizes, missing, strict=True) if not absent}

    def at(self, code: int) -> str:
        """The place of the first cell that holds a text."""
        first, sources = int(np.argmax(self.codes == code)), self.column.sources
        return self.rows.at(first if sources is None else sources[first], self.column.index)

    def error(self, code: int, cause: str) -> InputError:
        """`cause` follows the quoted text."""
        return InputError(f"{quoted(self.texts[code])} {cause}", self.at(code))

    def strays(self, meanings: Meanings) -> list[int]:
        """The codes of the texts that are neither blank nor a spelling of yes, no or unknown."""
        return [code for code, token in enumerate(self.tokens) if token and token not in meanings]

    def is_missing(self, meanings: Meanings, numeric: bool) -> list[bool]:
        return [not t or meanings.get(t) is Meaning.UNKNOWN or (numeric and t in DASHES) for t in self.tokens]

    def without_unit(self, meanings: Meanings) -> "Values":
        """If every value is a number with the same unit, such as 12 kg or $5, the numbers alone."""
        missing = self.is_missing(meanings, numeric=True)
        matches = [
            None if absent else _WITH_UNIT.fullmatch(text) for text, absent in zip(self.numerals, missing, strict=True)
        ]
        units = {match and (match[1], match[3]) for match, absent in zip(matches, missing, strict=True) if not absent}
        if len(units) != 1 or units & {None, ("", "")} or sum(map(bool, matches)) < 3:
            return self
        return replace(
            self, texts=[match[2] if match else text for match, text in zip(matches, self.texts, strict=True)]
        )

    def numbers(self, meanings: Meanings, decimal: str) -> list[Decimal | None]:
        """The number that each text is, if any. Without a given decimal mark, the whole column decides."""
        if not decimal and len(marks := needed_marks(self.numerals)) == 1:
            decimal = marks.pop()
        elif not decimal and not marks:
            for code, token in enumerate(self.numerals):
                # Semicolons are what spreadsheets write where a point groups thousands.
                is_doubtful = "," in token or self.rows.separator == ";"
                if is_doubtful and (point := number(token, ".")) != (comma := number(token, ",")):
                    raise question(
                        f"{quoted(self.texts[code])} can be {point} or {comma}.",
                        self.at(code),
                        ("For the first", 'decimal: "."'),
                        ("For the second", 'decimal: ","'),
                    )
        return [
            None if absent else number(token, decimal) if decimal else any_number(token)
            for token, absent in zip(self.numerals, self.is_missing(meanings, numeric=True), strict=True)
        ]


def decimal_mark(columns: Iterable[Values], meanings: Meanings) -> str:
    """The one decimal mark that the numeric columns of a table call for, or "" if there is none."""
    marks: set[str] = set()
    for values in columns:
        known = [
            token
            for token, absent in zip(values.numerals, values.is_missing(meanings, numeric=True), strict=True)
            if not absent
        ]
        if all(any_number(token) is not None for token in known):
            marks |= needed_marks(known)
    return marks.pop() if len(marks) == 1 else ""
