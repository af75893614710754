"""Results as LaTeX: booktabs tables that break over pages.

A table is made from the rows of its page, so the two read alike and no cell is worked out twice.
"""

import html
import re
from collections.abc import Iterator, Sequence
from gettext import NullTranslations
from typing import NamedTuple

from fcareport.draw.writers.tex import LONG_WORD, escape, standalone_document
from fcareport.report.tables import Table, into_pages
from fcareport.support.phrases import Phrase

MOST_ROWS, MOST_BYTES = 500, 200_000
"""The bytes are those of the HTML, about twice as many as the text has."""
LINE, GAP, NARROWEST_WRAPPED = 74, 2, 12
"""In characters of the small type, on the line of a plain article."""
EMS_PER_CHARACTER = 0.5
FIRST_ROWS = Phrase("Shown are the first %(shown)s of %(total)s rows.")
FIRST_COLUMNS = Phrase("Shown are the first %(shown)s of %(total)s columns.")

# Control characters stand for markup while the text is escaped. Names hold none.
_CELL, _SUB, _SUP, _END, _BREAK, _TIE = "\x01", "\x02", "\x03", "\x04", "\x05", "\x06"
_MARKS = {"<sub>": _SUB, "</sub>": _END, "<sup>": _SUP, "</sup>": _END, "<u>": "“", "</u>": "”", "<br>": " "}
_COMMANDS = {
    _SUB: r"\textsubscript{",
    _SUP: r"\textsuperscript{",
    _END: "}",
    _BREAK: r"\allowbreak{}",
    _TIE: r"\penalty500\ ",
}
_COMPARISON = re.compile(r" ([=<>≤≥]) (?=\S+(?:[,}\x01\n]|\Z| and ))")
_NAVIGATION = re.compile('data-key="(above|below)"')
"""Columns of links to other rows, which paper has no use for."""
_WIDE_LETTERS = re.compile("[⺀-힣＀-｠]")


class _Column(NamedTuple):
    head: str
    """As LaTeX."""
    cells: Sequence[str]
    alignment: str
    width: int
    least: int
    """The width to which it can be wrapped."""


def tables_to_latex(tables: Sequence[tuple[str, Table]], translations: NullTranslations) -> str:
    """A document with these tables, each under its caption. A paper may define the first one as `\\fcacaption`."""
    first, *others = [escape(caption) for caption, _ in tables]
    start = rf"\begingroup\small\setlength{{\tabcolsep}}{{4pt}}\providecommand{{\fcacaption}}{{{first}}}"
    captioned = zip([r"\fcacaption{}", *others], tables, strict=True)
    body = [line for caption, (_, table) in captioned for line in _table(caption, table, translations)]
    return standalone_document("longtable,booktabs,array,graphicx,geometry", [start, *body, r"\endgroup"], "{article}")


def _table(caption: str, table: Table, translations: NullTranslations) -> Iterator[str]:
    rows = into_pages(table.pages[0], MOST_BYTES, MOST_ROWS, 1)[0]
    cuts = [(FIRST_ROWS, len(rows), table.total), (FIRST_COLUMNS, *table.columns)]
    remarks = [words(shown=shown, total=total).text(translations) for words, shown, total in cuts if shown < total]
    first, *others = _columns(table, rows)
    for part, columns in enumerate(_fitting_groups(first, others)):
        head = [r"\toprule", " & ".join(column.head for column in columns) + r" \\", r"\midrule"]
        title = caption + (f" ({escape(' '.join(remarks))})" if remarks else "")
        yield rf"\begin{{longtable}}{{@{{}}{_layout(columns)}@{{}}}}"
        # The longest cells, measured but not printed, so that one run of LaTeX aligns the head with the body.
        yield _escaped(_CELL.join(max(column.cells, key=_width, default="") for column in columns)) + r"\kill"
        yield from [rf"\caption{{{title}}}\\"] * (part == 0)
        yield from [*head, r"\endfirsthead", *head, r"\endhead", r"\bottomrule", r"\endfoot"]
        cells = zip(*(column.cells for column in columns), strict=True)
        yield _escaped("\n".join(map(_CELL.join, cells))) + r" \\"
        yield r"\end{longtable}"
        yield from [r"\addtocounter{table}{-1}"] * (part > 0)


def _columns(table: Table, rows: Sequence[str]) -> list[_Column]:
    """Where they would not fit the line, the heads that are wider than their cells are turned."""
    heads, *body = _cells([table.head, *rows])
    upright, turned = [], []
    for place, (head, tag) in enumerate(zip(heads, re.findall(r"<t[dh]\b[^<>]*>", table.head), strict=True)):
        if _NAVIGATION.search(tag):
            continue
        cells = [row[place] if place < len(row) else "" for row in body]
        alignment = "r" if 'class="n"' in tag else "c" if "cross" in table.css and place else "l"
        (width, least), (head_width, head_least) = _measured(cells), _measured([head])
        upright.append(_Column(_escaped(head), cells, alignment, max(width, head_width), max(least, head_least)))
        on_its_side = _Column(rf"\rotatebox{{90}}{{{_escaped(head)}}}", cells, alignment, width, least)
        turned.append(on_its_side if head_width > width + GAP else upright[-1])
    return upright if _fit(upright) else turned


def _measured(cells: Sequence[str]) -> tuple[int, int]:
    """The width of the longest, and that to which all can be wrapped."""
    text = _WIDE_LETTERS.sub("  ", "\n".join(set(cells)))
    width = max(1, *map(len, text.split("\n")))
    longest_word = max(map(len, text.replace(_BREAK, " ").replace(_TIE, " ").split()), default=1)
    return width, min(width, max(NARROWEST_WRAPPED, longest_word + 1))


def _fit(columns: Sequence[_Column]) -> bool:
    return sum(column.least + GAP for column in columns) - GAP <= LINE


def _width(cell: str) -> int:
    return len(cell) if cell.isascii() else len(_WIDE_LETTERS.sub("  ", cell))


def _cells(rows: Sequence[str]) -> list[list[str]]:
    """The text of each cell. In our HTML every < starts a tag."""
    text = re.sub(r"[\x00-\x1f]", " ", "".join(rows))
    text = re.sub(r"<t[dh]\b[^<>]*>", _CELL, re.sub(r"<tr\b[^<>]*>", "\n", text))
    for tag, mark in _MARKS.items():
        text = text.replace(tag, mark)
    text = LONG_WORD.sub(rf"\g<0>{_BREAK}", html.unescape(re.sub(r"<[^<>]*>", "", text)))
    text = _COMPARISON.sub(rf"{_TIE}\1{_TIE}", text)
    return [row.split(_CELL)[1:] for row in text.split("\n")[1:]]


def _escaped(cells: str) -> str:
    """Each line is a row."""
    text = escape(cells)
    for mark, command in _COMMANDS.items():
        text = text.replace(mark, command)
    return text.replace(_CELL, " & ").replace("\n", " \\\\\n")


def _fitting_groups(first: _Column, others: Sequence[_Column]) -> Iterator[list[_Column]]:
    """As many columns as fit the line, each time after the first column, which names the rows."""
    group = [first]
    for column in others:
        if len(group) > 1 and not _fit([*group, column]):
            yield group
            group = [first]
        group.append(column)
    yield group


def _layout(columns: Sequence[_Column]) -> str:
    """Where the natural widths overrun the line, the long columns wrap and share the room that the others leave."""
    room = LINE - GAP * (len(columns) - 1)
    if sum(column.width for column in columns) <= room:
        return "".join(column.alignment for column in columns)
    fixed = LINE - room + sum(column.width for column in columns if column.least == column.width)
    spare = max(0, room - sum(column.least for column in columns))
    wants = [(column.width - column.least) ** 0.5 for column in columns]
    widths = [want and column.least + spare * want / sum(wants) for column, want in zip(columns, wants, strict=True)]
    rest = rf"\dimexpr(\linewidth-{fixed * EMS_PER_CHARACTER}em)"
    return "".join(
        rf">{{\raggedright\arraybackslash}}p{{{rest}*{int(100 * width / sum(widths))}/100\relax}}"
        if width
        else column.alignment
        for column, width in zip(columns, widths, strict=True)
    )
