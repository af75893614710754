"""A table column as its distinct values, and what those say as marks or as numbers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.core.scales import Origin
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.rows import Rows
from fcareport.reading.tables.spellings import Meaning, any_number, folded, needed_marks, normalised, number
from fcareport.support.messages import InputError, quoted

Meanings = Mapping[str, Meaning]
DASHES = (".", "-", "–", "—")
_WITH_UNIT = re.compile(r"([$€£¥]?) ?([-+]?\d(?:[\d.,' ]*\d)?) ?((?:[^\W\d]|[°$€£¥/]){0,8})")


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
        index = {text: code for code, text in enumerate(dict.fromkeys(column.cells))}
        return cls(column, rows, list(index), np.fromiter(map(index.__getitem__, column.cells), np.int32), origin)

    @cached_property
    def tokens(self) -> list[str]:
        return [folded(text) for text in self.texts]

    @cached_property
    def numerals(self) -> list[str]:
        """Unlike `tokens`, these keep 1.000, which may be a thousand."""
        return [normalised(text) for text in self.texts]

    def flags(self, per_text: Iterable[bool]) -> Flags:
        return np.fromiter(per_text, np.bool_)[self.codes]

    def count(self, test: Callable[[str], bool]) -> int:
        return int(self.flags(map(test, self.tokens)).sum())

    def error(self, code: int, cause: str) -> InputError:
        """An error at the first cell that holds a text; `cause` follows the quoted text."""
        where = self.rows.at(int(np.argmax(self.codes == code)), self.column.letter)
        return InputError(f"{quoted(self.texts[code])} {cause}", where)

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
                    advice = 'Set `decimal: "."` for the first or `decimal: ","` for the second.'
                    raise self.error(code, f"can be {point} or {comma}. {advice}")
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
