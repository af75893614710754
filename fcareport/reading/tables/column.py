"""A column of a table as its different texts, each of which is judged once, and what they say as numbers."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from fcareport.core.bits import Indices
from fcareport.reading.formats.arff import MISSING_IN_ARFF, DeclaredGrid
from fcareport.reading.questions import question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.rows import Rows
from fcareport.reading.tables.spellings import any_number, folded, is_headed, normalised, number
from fcareport.settings.scales import Scale
from fcareport.support.messages import InputError, quoted

LEAST_WITH_UNIT = 3
"""It takes so many different numbers with the same unit to tell 12 kg from a code such as 1A."""
_WITH_UNIT = re.compile(r"([-+]?)([$€£¥]?) ?([-+]?\d(?:[\d.,' ]*\d)?) ?((?:[^\W\d]|[°$€£¥/]){0,8})")
_IN_QUOTES = re.compile(r"'.*'")


def coded(cells: Sequence[str]) -> tuple[list[str], Indices]:
    """Return the different texts in order of first occurrence, and each cell's place among them."""
    index = {text: code for code, text in enumerate(dict.fromkeys(cells))}
    return list(index), np.fromiter(map(index.__getitem__, cells), np.int32, len(cells))


@dataclass(frozen=True, eq=False)
class Column:
    """Lists such as `tokens` and `sizes` have an entry for each of the `texts`. A code is a place in them."""

    name: str
    index: int
    """Its position in the rows."""
    cells: Sequence[str]
    rows: Rows
    sources: Indices | None = None
    """The row that each cell comes from, where that is not its own place."""

    def select(self, places: Indices) -> "Column":
        sources = places if self.sources is None else self.sources[places]
        return replace(self, cells=[self.cells[i] for i in places.tolist()], sources=sources)

    def is_headed(self, pattern: re.Pattern[str]) -> bool:
        return is_headed(self.name, pattern)

    @property
    def label(self) -> str:
        return self.rows.settings.names.get(self.name, self.name)

    @property
    def scale(self) -> Scale | None:
        return self.rows.settings.scale_of(self.name)

    @property
    def is_decision(self) -> bool:
        return self.name in self.rows.settings.decision

    @property
    def is_chosen(self) -> bool:
        """Whether the settings name it, so that no guess may take it for something other than data."""
        return self.name in self.rows.settings.scales or self.is_decision or self.name == self.rows.settings.weights

    @property
    def is_declared_nominal(self) -> bool:
        return isinstance(self.rows.grid, DeclaredGrid) and self.name in self.rows.grid.nominal

    @cached_property
    def _coded(self) -> tuple[list[str], Indices]:
        return coded(self.cells)

    @property
    def codes(self) -> Indices:
        """Which text each object has."""
        return self._coded[1]

    @cached_property
    def texts(self) -> list[str]:
        """Without single quotes, if all values are in them."""
        texts = self._coded[0]
        are_quoted = all(_IN_QUOTES.fullmatch(text) for text in texts if text and folded(text) not in lexicon.UNKNOWN)
        return [text.strip("'") for text in texts] if are_quoted and not self.is_declared_nominal else texts

    @cached_property
    def tokens(self) -> list[str]:
        return [folded(text) for text in self.texts]

    @cached_property
    def sizes(self) -> list[int]:
        """How many objects have each text."""
        return list(map(int, np.bincount(self.codes, minlength=len(self.texts))))

    def count(self, tokens: Collection[str]) -> int:
        return sum(size for token, size in zip(self.tokens, self.sizes, strict=True) if token in tokens)

    def first_row(self, code: int) -> int:
        first = int(np.argmax(self.codes == code))
        return first if self.sources is None else int(self.sources[first])

    def at(self, code: int) -> str:
        return self.rows.at(self.first_row(code), self.index)

    def ask(self, code: int, finding: str, *answers: tuple[str, str]) -> None:
        """Note a question on one text. `finding` follows the quoted text."""
        self.rows.ask(question(f"{quoted(self.texts[code])} {finding}", self.at(code), *answers))

    def error(self, code: int, cause: str) -> InputError:
        """Return an error on one text. `cause` follows the quoted text."""
        return InputError(f"{quoted(self.texts[code])} {cause}", self.at(code))

    @cached_property
    def is_missing(self) -> list[bool]:
        """Whether each text is blank or a spelling of unknown."""
        cells = {meaning: set(map(folded, words)) for meaning, words in self.rows.settings.cells.items()}
        usual = MISSING_IN_ARFF if self.is_declared_nominal else lexicon.UNKNOWN
        unknown = usual.difference(*cells.values()).union(cells.get("unknown", ()))
        return [not token or token in unknown for token in self.tokens]

    @cached_property
    def known(self) -> dict[int, str]:
        """The texts that may be a number or a date, by their code. Among those, a dash is a missing value too."""
        found = zip(self.texts, self.tokens, self.is_missing, strict=True)
        return {
            code: text
            for code, (text, token, is_missing) in enumerate(found)
            if not is_missing and token not in lexicon.NO_NUMBER
        }

    @cached_property
    def filled(self) -> int:
        """How many objects have a known text."""
        return sum(self.sizes[code] for code in self.known)

    @cached_property
    def numerals(self) -> dict[int, str]:
        """The known texts, normalised. If all are numbers with the same unit, such as 12 kg or $5, without it."""
        texts = {code: normalised(text) for code, text in self.known.items()}
        first = _WITH_UNIT.fullmatch(next(iter(texts.values()), ""))
        if not first or not (first[2] or first[4]) or len(texts) < LEAST_WITH_UNIT:
            return texts
        parts = {code: _WITH_UNIT.fullmatch(text) for code, text in texts.items()}
        bare = {code: own[1] + own[3] for code, own in parts.items() if own and own.group(2, 4) == first.group(2, 4)}
        return bare if len(bare) == len(texts) else texts

    @cached_property
    def words(self) -> list[int]:
        """The codes of the known texts that are no numbers."""
        return [code for code, text in self.numerals.items() if not text.isdecimal() and any_number(text) is None]

    @cached_property
    def are_whole(self) -> bool:
        """Whether it holds nothing but 0, 1, 2 and so on, perhaps as 2.0."""
        return bool(self.known) and all(text.removesuffix(".0").isdecimal() for text in self.known.values())

    @cached_property
    def needed_marks(self) -> set[str]:
        """The decimal marks without which some of its texts are no numbers."""
        texts = (text for text in self.numerals.values() if not text.isdecimal())
        fitting = ([mark for mark in ".," if number(text, mark) is not None] for text in texts)
        return {marks[0] for marks in fitting if len(marks) == 1}

    def numbers(self, decimal: str) -> dict[int, Decimal]:
        """Return the numbers by their code. Without a given decimal mark, the whole column decides."""
        marks = {decimal} if decimal else self.needed_marks or {self._likeliest_mark()}
        decimal = min(marks) if len(marks) == 1 else ""
        found = {code: number(text, decimal) if decimal else any_number(text) for code, text in self.numerals.items()}
        for code in found.keys() - self.words:
            if found[code] is None:
                raise self.error(code, f'is no number with the decimal mark "{decimal}".')
        return {code: value for code, value in found.items() if value is not None}

    def _likeliest_mark(self) -> str:
        """Return the point, and ask if a comma would give other numbers and nothing speaks against it."""
        separator = self.rows.grid.separator
        is_money = any(sign in text for text in self.known.values() for sign in "$£¥")
        has_hundreds = separator == "," and any(re.fullmatch(r"-?\d{3}", text) for text in self.numerals.values())
        for code, text in self.numerals.items() if not (is_money or has_hundreds) else ():
            # Semicolons are what spreadsheets write where a point groups thousands.
            if ("," in text or separator == ";") and (point := number(text, ".")) != (comma := number(text, ",")):
                answers = ("For the first", 'decimal: "."'), ("For the second", 'decimal: ","')
                self.ask(code, f"can be {point} or {comma}.", *answers)
                break
        return "."


def decimal_mark(columns: Iterable[Column]) -> str:
    """Return the one decimal mark that the numbers of a table call for, or "" if there is none."""
    marks = {mark for column in columns if not column.words for mark in column.needed_marks}
    return marks.pop() if len(marks) == 1 else ""
