"""A matrix has a row for each object and a column for each attribute: a cross table, an arrow table, a scale."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Flags, Indices, where
from fcareport.core.context import Context
from fcareport.report.tables.names import Naming
from fcareport.report.tables.table import PAGE_BYTES, Cell, Heading, Paging, Row, Table
from fcareport.report.tables.text import Words, as_text

INSET_BYTES, INSET_ROWS = 110_000, 300
"""A matrix that shares its page with others is cut here."""
MOST_COLUMNS = 1_200
CELLS_ON_A_PAGE = 50_000
BYTES_AROUND_A_HEADING = 30
SYMBOLS = ("", "×", "↙", "↗", "↕")
UNKNOWN_CELL = Cell("?", "u")
DEDUCED_CELLS = {"": Cell("[·]", "deduced"), "×": Cell("[×]", "deduced")}


@dataclass(frozen=True, eq=False)
class Matrix:
    name: str
    title: Words
    naming: Naming
    cells: Callable[[int, int], list[Cell]]
    """`cells(g, width)` gives the first `width` cells of row g."""
    _: KW_ONLY
    style: str = ""
    most_cells: int = 0
    """If this is given, the matrix continues on further pages. Otherwise it is an inset, and is cut short."""
    inset_bytes: int = INSET_BYTES
    rule_at: int = 0
    has_download: bool = False

    def table(self) -> Table:
        objects, attributes = self.naming.objects, self.naming.attributes
        width = self._columns_shown()
        if self.most_cells:
            height = min(len(objects), max(1, self.most_cells // max(1, width)))
            page_rows = max(20, min(1_000, CELLS_ON_A_PAGE // max(1, width)))
            paging = Paging(PAGE_BYTES * 2 // 3, page_rows, pages=len(objects))
        else:
            fitting = self.inset_bytes // (len("<td>") * width + 1) + 1
            height, paging = min(len(objects), INSET_ROWS, fitting), Paging(self.inset_bytes, INSET_ROWS)
        has_turned_heads = width > 5 and any(len(text) > 3 for text in attributes.texts)
        return Table(
            name=self.name,
            title=as_text(self.title),
            kind="matrix",
            headings=[Heading(""), *map(Heading, attributes.whole[:width])],
            rows=[Row(objects.whole[g], self.cells(g, width)) for g in range(height)],
            total_rows=len(objects),
            paging=paging,
            columns_left_out=len(attributes) - width,
            style=" ".join(filter(None, [self.style, "turned" if has_turned_heads else ""])),
            rule_at=self.rule_at,
            has_download=self.has_download,
        )

    def _columns_shown(self) -> int:
        """The headings may take a third of the room."""
        room = (PAGE_BYTES if self.most_cells else self.inset_bytes) // 3
        texts = self.naming.attributes.texts[:MOST_COLUMNS]
        return sum(end <= room for end in accumulate(len(text.encode()) + BYTES_AROUND_A_HEADING for text in texts))


@dataclass(frozen=True, eq=False)
class Marks:
    """What stands in each cell of a cross table or an arrow table."""

    codes: Indices
    symbols: Sequence[str]
    deduced: Flags | None = None
    """The cells of a cross table that knowledge forced. They are known, so `text` writes them like any other."""

    @classmethod
    def of(
        cls,
        context: Context,
        guessed: Flags | None = None,
        is_filled: bool = False,
        arrows: Arrows | None = None,
        deduced: Flags | None = None,
    ) -> "Marks":
        """`guessed` are the cells that were unknown. An empty one is a guessed blank if `is_filled`, else a ?."""
        codes = context.crosses.astype(np.uint8)
        if arrows:
            arrow_codes = np.array([SYMBOLS.index(symbol) for symbol in ("", "↙", "↗", "↕")], np.uint8)
            codes += arrow_codes[arrows.down + 2 * arrows.up.astype(np.uint8)]
        codes += np.uint8(len(SYMBOLS)) * (context.unknown if guessed is None else guessed)
        blank = "(·)" if is_filled else "?"
        return cls(codes, [*SYMBOLS, blank, "(×)", *(blank + arrow for arrow in SYMBOLS[2:])], deduced)

    @cached_property
    def _cells(self) -> list[Cell]:
        return [Cell(symbol, "u" if code >= len(SYMBOLS) else "") for code, symbol in enumerate(self.symbols)]

    def cells(self, g: int, width: int) -> list[Cell]:
        cells = self._cells
        row = [cells[code] for code in self.codes[g, :width].tolist()]
        for m in () if self.deduced is None else where(self.deduced[g, :width]):
            row[m] = DEDUCED_CELLS[self.symbols[self.codes[g, m]]]
        return row

    def text(self) -> list[list[str]]:
        return [[self.symbols[code] for code in row] for row in self.codes.tolist()]


def cross_matrix(name: str, title: Words, context: Context, naming: Naming | None = None) -> Matrix:
    """Return a context as it is, with its unknown cells, as an inset."""
    return Matrix(name, title, naming or Naming.of(context), Marks.of(context).cells)
