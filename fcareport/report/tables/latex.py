"""Tables as LaTeX: booktabs tables that break over pages, and are split by columns where they are too wide."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.draw.writers.tex import LONG_WORD, escape, standalone_document
from fcareport.report.tables.plain import PlainWriter
from fcareport.report.tables.table import Table
from fcareport.report.tables.text import Name, Styled, Text, as_text
from fcareport.support.phrases import Phrase

MOST_ROWS, MOST_LETTERS = 500, 100_000
LINE, GAP, NARROWEST_WRAPPED = 74, 2, 12
"""In characters of the small type, on the line of a plain article."""
MOST_FLOATING_LINES, HEAD_LINES = 40, 4
"""A float must fit a page, with the head of each of its parts."""
EMS_PER_CHARACTER = 0.5
FIRST_ROWS = Phrase("Shown are the first %(shown)s of %(total)s rows.")
FIRST_OF_MORE = Phrase("Shown are the first %(shown)s rows; how many more there are was not counted.")
FIRST_COLUMNS = Phrase("Shown are the first %(shown)s of %(total)s columns.")

# Control characters stand for commands until the text is escaped. Names hold no control characters.
_BOLD, _END_BOLD, _NEXT_CELL, _BREAK, _TIE = "\x02", "\x03", "\x04", "\x05", "\x06"
_MARKS = {_BREAK: r"\allowbreak{}", _TIE: r"\penalty500\ ", _BOLD: r"\textbf{", _END_BOLD: "}", _NEXT_CELL: " & "}
_COMPARISON = re.compile(r" ([=<>≤≥]) (?=\S+(?:,|\Z| and ))")
"""The sign in `age ≥ 65`, at which a line should not break."""
_WIDE_LETTERS = re.compile("[⺀-힣＀-｠]")


class _Column(NamedTuple):
    head: str
    cells: Sequence[str]
    alignment: str
    width: int
    least: int
    """The width to which it can be wrapped."""
    is_turned: bool = False


class _CellWriter(PlainWriter):
    def write(self, text: Text) -> str:
        return _with_breaks(text) if isinstance(text, str) else super().write(text)

    def name(self, name: Name) -> str:
        return _with_breaks(super().name(name))

    def styled(self, text: Styled) -> str:
        written = super().styled(text)
        return f"{_BOLD}{written}{_END_BOLD}" if text.style == "b" else written


def tables_to_latex(tables: Sequence[Table], translations: NullTranslations, may_float: bool = False) -> str:
    """Return a document with these tables. A paper may define the caption of the first as `\\fcacaption`.

    With `may_float`, a short table is a float, which also works in a paper of two columns.
    """
    writer = _CellWriter(translations)
    first, *others = [_escaped(writer.write(table.title)) for table in tables]
    start = rf"\begingroup\small\setlength{{\tabcolsep}}{{4pt}}\providecommand{{\fcacaption}}{{{first}}}"
    body = [start]
    for caption, table in zip([r"\fcacaption{}", *others], tables, strict=True):
        body += _lines(table, caption, writer, may_float)
    return standalone_document("longtable,booktabs,array,graphicx,geometry", [*body, r"\endgroup"], "{article}")


def _lines(table: Table, caption: str, writer: PlainWriter, may_float: bool) -> Iterator[str]:
    rows = _first_rows(table, writer)
    if remark := _what_is_left_out(table, len(rows), writer):
        caption += f" ({_escaped(remark)})"
    first, *others = _columns(table, rows, writer)
    summary_rows = table.summary_rows if len(rows) == len(table.rows) else 0
    parts = list(_fitting_groups(first, others))
    if may_float and len(parts) * (len(rows) + HEAD_LINES) <= MOST_FLOATING_LINES:
        yield from _float(parts, caption, summary_rows)
    else:
        yield from _longtables(parts, caption, summary_rows)


def _float(parts: Sequence[Sequence[_Column]], caption: str, summary_rows: int) -> Iterator[str]:
    """Yield a table that spans the page unless it fits one of two columns."""
    is_narrow = all(sum(column.width + GAP for column in columns) <= LINE / 2 for columns in parts)
    environment = "table" if is_narrow else "table*"
    yield rf"\begin{{{environment}}}[!htbp]\centering\caption{{{caption}}}\small"
    for columns in parts:
        yield rf"\smallskip\begin{{tabular}}{{@{{}}{_layout(columns)}@{{}}}}"
        yield from [*_head_lines(columns), *_body_lines(columns, summary_rows), r"\bottomrule", r"\end{tabular}\par"]
    yield rf"\end{{{environment}}}"


def _longtables(parts: Sequence[Sequence[_Column]], caption: str, summary_rows: int) -> Iterator[str]:
    for part, columns in enumerate(parts):
        head = _head_lines(columns)
        yield rf"\begin{{longtable}}{{@{{}}{_layout(columns)}@{{}}}}"
        # The longest cells are measured but not printed, so that one run of LaTeX aligns the head with the body.
        yield " & ".join(_escaped(max(column.cells, key=_width, default="")) for column in columns) + r"\kill"
        if part == 0:
            yield rf"\caption{{{caption}}}\\"
        yield from [*head, r"\endfirsthead", *head, r"\endhead", r"\bottomrule", r"\endfoot"]
        yield from [*_body_lines(columns, summary_rows), r"\end{longtable}"]
        if part > 0:
            yield r"\addtocounter{table}{-1}"


def _head_lines(columns: Sequence[_Column]) -> list[str]:
    return [r"\toprule", " & ".join(map(_head, columns)) + r" \\", r"\midrule"]


def _body_lines(columns: Sequence[_Column], summary_rows: int) -> list[str]:
    rows = zip(*(column.cells for column in columns), strict=True)
    lines = [_escaped(_NEXT_CELL.join(cells)) + r" \\" for cells in rows]
    if summary_rows:
        lines.insert(-summary_rows, r"\midrule")
    return lines


def _first_rows(table: Table, writer: PlainWriter) -> list[list[str]]:
    """Return the text of each cell, the heading of its row first, for as many rows as a paper can take."""
    rows: list[list[str]] = []
    letters = 0
    for row in table.rows[:MOST_ROWS]:
        cells = [writer.write(row.heading), *(writer.write(cell.content) for cell in row.cells)]
        letters += sum(map(len, cells)) + 3 * len(cells)
        if rows and letters > MOST_LETTERS:
            break
        rows.append(cells)
    return rows


def _what_is_left_out(table: Table, rows: int, writer: PlainWriter) -> str:
    remarks = []
    if table.total_rows is None:
        remarks.append(FIRST_OF_MORE(shown=rows))
    elif rows < table.total_rows:
        remarks.append(FIRST_ROWS(shown=rows, total=table.total_rows))
    if table.columns_left_out:
        columns = len(table.headings) - 1
        remarks.append(FIRST_COLUMNS(shown=columns, total=columns + table.columns_left_out))
    return " ".join(writer.write(as_text(remark)) for remark in remarks)


def _columns(table: Table, rows: Sequence[Sequence[str]], writer: PlainWriter) -> list[_Column]:
    """Return the columns. If they do not fit the line, the heads that are wider than their cells are turned."""
    upright, turned = [], []
    for place, heading in enumerate(table.headings):
        if heading.is_navigation:
            continue
        head, cells = writer.write(heading.content), [row[place] for row in rows]
        alignment = "l"
        if heading.style == "n":
            alignment = "r"
        elif table.kind == "matrix" and place > 0:
            alignment = "c"
        (width, least), (head_width, head_least) = _measured(cells), _measured([head])
        upright.append(_Column(head, cells, alignment, max(width, head_width), max(least, head_least)))
        on_its_side = _Column(head, cells, alignment, width, least, is_turned=True)
        turned.append(on_its_side if head_width > width + GAP else upright[-1])
    return upright if _fit(upright) else turned


def _head(column: _Column) -> str:
    return rf"\rotatebox{{90}}{{{_escaped(column.head)}}}" if column.is_turned else _escaped(column.head)


@lru_cache(maxsize=4096)
def _with_breaks(text: str) -> str:
    return _COMPARISON.sub(rf"{_TIE}\1{_TIE}", LONG_WORD.sub(rf"\g<0>{_BREAK}", text))


def _escaped(text: str) -> str:
    text = escape(text)
    for mark, command in _MARKS.items():
        text = text.replace(mark, command)
    return text


def _measured(cells: Sequence[str]) -> tuple[int, int]:
    """Return the width of the longest cell, and the width to which all can be wrapped."""
    text = _WIDE_LETTERS.sub("  ", "\n".join(set(cells))).replace(_BOLD, "").replace(_END_BOLD, "")
    width = max(1, *map(len, text.split("\n")))
    longest_word = max(map(len, text.replace(_BREAK, " ").replace(_TIE, " ").split()), default=1)
    return width, min(width, max(NARROWEST_WRAPPED, longest_word + 1))


def _width(cell: str) -> int:
    return len(cell) if cell.isascii() else len(_WIDE_LETTERS.sub("  ", cell))


def _fit(columns: Sequence[_Column]) -> bool:
    return sum(column.least + GAP for column in columns) - GAP <= LINE


def _fitting_groups(first: _Column, others: Sequence[_Column]) -> Iterator[list[_Column]]:
    """Yield as many columns as fit the line, each time after the first column, which names the rows."""
    group = [first]
    for column in others:
        if len(group) > 1 and not _fit([*group, column]):
            yield group
            group = [first]
        group.append(column)
    yield group


def _layout(columns: Sequence[_Column]) -> str:
    """Return the column types. If the line is too short, the long columns wrap and share the room that is left."""
    room = LINE - GAP * (len(columns) - 1)
    if sum(column.width for column in columns) <= room:
        return "".join(column.alignment for column in columns)
    wrapped = [column for column in columns if column.least < column.width]
    taken = LINE - room + sum(column.width for column in columns if column.least == column.width)
    spare = max(0, room - sum(column.least for column in columns))
    all_wishes = sum(map(_wish, wrapped))
    all_widths = sum(column.least for column in wrapped) + spare
    rest_of_line = rf"\dimexpr(\linewidth-{taken * EMS_PER_CHARACTER}em)"

    def column_type(column: _Column) -> str:
        if column.least == column.width:
            return column.alignment
        percent = int(100 * (column.least + spare * _wish(column) / all_wishes) / all_widths)
        return rf">{{\raggedright\arraybackslash}}p{{{rest_of_line}*{percent}/100\relax}}"

    return "".join(map(column_type, columns))


def _wish(column: _Column) -> float:
    """Return a column's claim to the spare room. The square root keeps one long column from taking it all."""
    return float((column.width - column.least) ** 0.5)
