"""Tables with a row for each object and a column for each attribute, and the paging of long tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from markupsafe import Markup

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Flags, Indices
from fcareport.core.context import Context
from fcareport.report.names import Naming
from fcareport.report.spacing import WIDE

PAGE_BYTES, PAGE_ROWS = 900_000, 2_000
INSET_BYTES, INSET_ROWS = 110_000, 300
"""A table that shares its page with others is cut here."""
MOST_COLUMNS = 1_200

SYMBOLS = ("", "×", "↙", "↗", "↕")


@dataclass(frozen=True)
class Table:
    """Rows of HTML, split into pages."""

    head: Markup
    pages: list[list[str]]
    total: int
    css: str = ""
    name: str = ""
    """Pages after the first are the files NAME-2.html and so on."""
    columns: tuple[int, int] = (0, 0)
    """How many columns are shown, and how many there are."""
    has_download: bool = False
    """Whether a download has what the pages leave out."""
    is_listing: bool = False
    """Whether NAME-rows.js lets a reader sort and filter it."""

    @cached_property
    def starts(self) -> list[int]:
        return list(accumulate(map(len, self.pages), initial=0))

    @property
    def shown(self) -> int:
        return self.starts[-1]


def into_pages(rows: Iterable[str], page_bytes: int, page_rows: int, most_pages: int) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    size = 0
    for row in rows:
        size += len(row.encode())
        if pages[-1] and (size > page_bytes or len(pages[-1]) == page_rows):
            if len(pages) == most_pages:
                break
            pages.append([])
            size = len(row.encode())
        pages[-1].append(row)
    return pages


def matrix(
    naming: Naming,
    cells: Callable[[int, int], Iterable[str]],
    name: str = "",
    most_cells: int = 0,
    css: str = "cross",
    inset_bytes: int = INSET_BYTES,
    rule_at: int = 0,
    has_download: bool = False,
) -> Table:
    """`cells(g, width)` gives the first cells of row g as HTML. A table with a `name` is paged; others are insets.

    A vertical rule stands before the column `rule_at`, unless that is 0.
    """

    def ruled(row: Iterable[str]) -> str:
        items = list(row)
        if 0 < rule_at < len(items):
            items[rule_at] = f"{items[rule_at][:3]} data-rule{items[rule_at][3:]}"
        return "".join(items)

    height, all_heads = len(naming.objects), naming.attributes.whole
    sizes = accumulate(len(head.encode()) + 30 for head in all_heads[:MOST_COLUMNS])
    heads = all_heads[: sum(size <= (PAGE_BYTES if name else inset_bytes) // 3 for size in sizes)]
    head = "<tr><td>" + ruled(map(_column_head, heads))
    count = min(height, max(1, most_cells // max(1, len(heads)))) if name else height

    def rows() -> Iterator[str]:
        for g in range(count):
            yield f'<tr><th scope="row">{naming.objects.whole[g]}{ruled(cells(g, len(heads)))}'

    page_rows = max(20, min(1_000, 50_000 // max(1, len(heads))))
    pages = into_pages(rows(), *((PAGE_BYTES * 2 // 3, page_rows, height) if name else (inset_bytes, INSET_ROWS, 1)))
    turned = " turned" * any(len(text) > 3 for text in naming.attributes.texts) * (len(heads) > 5)
    return Table(Markup(head), pages, height, css + turned, name, (len(heads), len(all_heads)), has_download)


@dataclass(frozen=True, eq=False)
class Marks:
    """What stands in each cell of a cross table or an arrow table."""

    codes: Indices
    symbols: Sequence[str]

    @classmethod
    def of(
        cls, context: Context, guessed: Flags | None = None, is_filled: bool = False, arrows: Arrows | None = None
    ) -> "Marks":
        """`guessed` cells were unknown. If they are `is_filled`, an empty one is a guessed no, else still open."""
        codes = context.crosses.astype(np.uint8)
        if arrows:
            codes += np.array([0, 2, 3, 4], np.uint8)[arrows.down + 2 * arrows.up.astype(np.uint8)]
        codes += np.uint8(len(SYMBOLS)) * (context.unknown if guessed is None else guessed)
        blank = "(·)" if is_filled else "?"
        return cls(codes, [*SYMBOLS, blank, "(×)", *(blank + arrow for arrow in SYMBOLS[2:])])

    @cached_property
    def _cells(self) -> list[str]:
        return [f'<td class="u">{s}' if code >= len(SYMBOLS) else f"<td>{s}" for code, s in enumerate(self.symbols)]

    def html(self, g: int, width: int) -> list[str]:
        cells = self._cells
        return [cells[code] for code in self.codes[g, :width].tolist()]

    def text(self) -> list[list[str]]:
        return [[self.symbols[code] for code in row] for row in self.codes.tolist()]


def _column_head(text: str) -> str:
    """Where heads are turned, Chinese stands upright and reads downward."""
    css = ' class="upright"' if WIDE.search(text) else ""
    return f'<th scope="col"><span{css}>{text}</span>'
