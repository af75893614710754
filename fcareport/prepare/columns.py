"""A table column as its distinct values, and what those say as marks or as numbers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from fcareport.core.bits import Flags, Indices
from fcareport.messages import InputError, quoted
from fcareport.prepare.frame import Column
from fcareport.prepare.rows import Rows
from fcareport.prepare.spellings import Meaning, any_number, folded, number

DASHES = (".", "-", "–", "—")


@dataclass(frozen=True, eq=False)
class Values:
    """Each distinct text is judged once; `codes` says which text each object has."""

    column: Column
    rows: Rows
    texts: list[str]
    codes: Indices

    @classmethod
    def of(cls, column: Column, rows: Rows) -> "Values":
        index = {text: code for code, text in enumerate(dict.fromkeys(column.cells))}
        return cls(column, rows, list(index), np.fromiter(map(index.__getitem__, column.cells), np.int32))

    @cached_property
    def tokens(self) -> list[str]:
        return [folded(text) for text in self.texts]

    def flags(self, per_text: Iterable[bool]) -> Flags:
        return np.fromiter(per_text, np.bool_)[self.codes]

    def count(self, test: Callable[[str], bool]) -> int:
        return int(self.flags(map(test, self.tokens)).sum())

    def error(self, code: int, cause: str) -> InputError:
        """An error at the first cell that holds a text; `cause` follows the quoted text."""
        where = self.rows.at(int(np.argmax(self.codes == code)), self.column.letter)
        return InputError(f"{quoted(self.texts[code])} {cause}", where)

    def strays(self, meanings: Mapping[str, Meaning]) -> list[int]:
        """The codes of the texts that are neither blank nor a spelling of yes, no or unknown."""
        return [code for code, token in enumerate(self.tokens) if token and token not in meanings]

    def is_missing(self, meanings: Mapping[str, Meaning], numeric: bool) -> list[bool]:
        return [not t or meanings.get(t) is Meaning.UNKNOWN or (numeric and t in DASHES) for t in self.tokens]

    def numbers(self, meanings: Mapping[str, Meaning], decimal: str) -> list[Decimal | None]:
        """The number that each text is, if any. The whole column decides what a comma means."""
        missing = self.is_missing(meanings, numeric=True)
        if not decimal:
            readings = [(number(token, "."), number(token, ",")) for token in self.tokens]
            needs_point = any(point is not None and comma is None for point, comma in readings)
            needs_comma = any(point is None and comma is not None for point, comma in readings)
            for code, (point, comma) in enumerate(readings):
                if point != comma and "," in self.tokens[code] and not (needs_point or needs_comma):
                    advice = 'Set `decimal: "."` for the first or `decimal: ","` for the second.'
                    raise self.error(code, f"can be {point} or {comma}. {advice}")
            decimal = "" if needs_point and needs_comma else "," if needs_comma else "."
        return [
            None if absent else number(token, decimal) if decimal else any_number(token)
            for token, absent in zip(self.tokens, missing, strict=True)
        ]
