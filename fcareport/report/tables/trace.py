"""A trace is a table of the steps of a derivation, which a reader can check with a pencil."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice

from fcareport.report.tables.table import Cell, Heading, Paging, Row, Table, heading
from fcareport.report.tables.text import Link, Words, as_text
from fcareport.support.phrases import Phrase

STEP = Phrase("Step")
TRACE_BYTES = 300_000
"""Several traces share a page, so each is cut here."""


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    title: Words
    prefix: str
    """A row's anchor is this and its number."""
    headings: Sequence[Words | Heading]
    """The first stands above the numbers of the rows."""
    rows: Iterable[Sequence[Words]]
    """The cells of each row, without its number. Only the rows that are shown are taken from it."""
    total: int | None
    """How many rows there are, or `None` if a limit kept them from being counted."""
    noun: str = "step"
    _: KW_ONLY
    labels: Sequence[Words] | None = None
    """What heads the rows in place of their numbers."""
    most_rows: int | None = None
    """In place of the setting `limits: {trace: …}`."""

    def table(self, usual_rows: int) -> Table:
        most = usual_rows if self.most_rows is None else self.most_rows
        return Table(
            name=self.name,
            title=as_text(self.title),
            kind="trace",
            headings=[heading(words) for words in self.headings],
            rows=[self._row(place, cells) for place, cells in enumerate(islice(self.rows, most))],
            total_rows=self.total,
            paging=Paging(TRACE_BYTES, most),
            noun=self.noun,
        )

    def _row(self, place: int, cells: Sequence[Words]) -> Row:
        anchor = f"{self.prefix}{place + 1}"
        label = str(place + 1) if self.labels is None else as_text(self.labels[place])
        linked = label if isinstance(label, Link) else Link(label, anchor=anchor)
        return Row(linked, [Cell(as_text(cell)) for cell in cells], anchor)
