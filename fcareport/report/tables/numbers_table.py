"""A table of numbers that are rounded for a reader and exact in its CSV file."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from gettext import NullTranslations
from typing import NamedTuple

from msgspec.structs import replace

from fcareport.reading.formats.write import to_csv
from fcareport.report.outputs import Files
from fcareport.report.tables.latex import tables_to_latex
from fcareport.report.tables.table import Heading, Table
from fcareport.report.tables.text import DASH, Words, as_text, or_dash
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import share_text

LARGEST_IN_FULL = 10**12


class Entry(NamedTuple):
    shown: Words
    exact: str | float | None


class Field(NamedTuple):
    name: str
    """Its heading in the CSV file."""
    head: Words
    style: str = "n"


@dataclass(frozen=True)
class NumbersTable:
    name: str
    title: Words
    fields: Sequence[Field]
    rows: Sequence[Sequence[Entry]]
    """The first entry of each row names it."""
    summary_rows: int = 0

    def table(self) -> Table:
        headings = [Heading(as_text(field.head), field.style) for field in self.fields]
        cells = ([entry.shown for entry in row[1:]] for row in self.rows)
        labels = [row[0].shown for row in self.rows]
        trace = Trace(self.name, self.title, f"{self.name}-", headings, cells, len(self.rows), "row", labels=labels)
        return replace(trace.table(len(self.rows)), summary_rows=self.summary_rows)

    def files(self, translations: NullTranslations) -> Files:
        """Return NAME.tex and NAME.csv."""
        rows: list[Sequence[object]] = [[field.name for field in self.fields]]
        rows += ([entry.exact for entry in row] for row in self.rows)
        return {
            f"{self.name}.tex": tables_to_latex([self.table()], translations, may_float=True).encode(),
            f"{self.name}.csv": to_csv(rows).encode(),
        }


def name_entry(name: str) -> Entry:
    return Entry(name, name)


def count_entry(count: int | None) -> Entry:
    return Entry(f"{Decimal(count):.2e}" if count and count > LARGEST_IN_FULL else or_dash(count), count)


def share_entry(part: int, whole: int) -> Entry:
    return Entry(share_text(part / whole, ".1%"), part / whole) if whole else Entry(DASH, None)
