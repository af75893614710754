"""Which rows of a grid belong to the table, and which are blank, titles, remarks or totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from fcareport.reading.formats.parts import Grid
from fcareport.reading.notices import Notice
from fcareport.reading.tables.spellings import any_number, folded, is_spelling
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, listed

SAMPLE = 200
CORNER = re.compile(
    r"(?:.*[ _])?(?:names?|objects?|obj|ids?|no\.?|nr\.?|index|label|title|item|#|g)"
    r"|.*[/\\].*|.*(?:名称?|对象|[编序]号)"
)
TOTAL = re.compile(r"(?:(?:grand |column |row )?totals?|sum|summe|gesamt|mean|average|median|[合总]计|平均值?):?")
REMARK = re.compile(r"#\s*\S+\s.*|# .*|```\w*|\S{1,3} = \S.*|(?:sources?|notes?|legend|key|quelle|注|来源)\s*:.*")


@dataclass
class Rows:
    """The rows of a grid that are still taken for the table, and what was said of the others."""

    cells: list[list[str]]
    numbers: list[int]
    is_sheet: bool
    separator: str
    notices: list[Notice] = field(default_factory=list)

    @property
    def unit(self) -> str:
        return "row" if self.is_sheet else "line"

    def at(self, row: int, letter: str = "") -> str:
        if letter and self.is_sheet:
            return f"cell {letter}{self.numbers[row]}"
        return f"{self.unit} {self.numbers[row]}" + (f", column {letter}" if letter else "")

    def skip(self, indices: Sequence[int], reason: str) -> None:
        """Notices give the place of what is skipped and never its text, which may be private."""
        if indices:
            numbers = listed([self.numbers[i] for i in indices], 40)
            self.notices.append(Notice(f"Skipped {self.unit}{'s' * (len(indices) > 1)} {numbers}: {reason}."))
            self.remove(indices)

    def remove(self, indices: Sequence[int]) -> None:
        gone = set(indices)
        self.cells = [row for i, row in enumerate(self.cells) if i not in gone]
        self.numbers = [number for i, number in enumerate(self.numbers) if i not in gone]

    def warn(self, text: str) -> None:
        self.notices.append(Notice(text, warning=True))


def indent(row: Sequence[str]) -> int:
    """The number of blanks that a row starts with."""
    return next((i for i, cell in enumerate(row) if cell), 0)


def reach(row: Sequence[str]) -> int:
    """The length of a row without its trailing blanks."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1]), 0)


def table_rows(grid: Grid, settings: Settings) -> Rows:
    """The header, if there is one, and the data rows."""
    rows = Rows(list(grid.rows), list(grid.numbers), grid.is_sheet, grid.separator, list(grid.notices))
    if grid.is_exact:
        return rows
    while rows.cells and not any(rows.cells[-1]):
        rows.cells.pop()
        rows.numbers.pop()
    rows.skip([i for i, row in enumerate(rows.cells) if not any(row)], "blank")
    if not rows.cells:
        raise InputError("the table is empty.", f"{rows.unit} 1")
    if not isinstance(settings.header, bool | None):
        if settings.header not in rows.numbers:
            raise InputError("`header:` points here, but there is nothing.", f"{rows.unit} {settings.header}")
        rows.skip(range(rows.numbers.index(settings.header)), "above the header")
    else:
        rows.skip(range(_title_count(rows.cells, settings.header is False)), "a title or remark above the table")
    rows.skip([i for i, row in enumerate(rows.cells) if i and _is_remark(row)], "a remark")
    while len(rows.cells) > 2 and _is_totals(rows.cells[-1]):
        rows.skip([len(rows.cells) - 1], "totals")
    return rows


def _is_remark(row: list[str]) -> bool:
    """A lone line of prose, or the rule under the header of a Markdown table."""
    if reach(row) == 1:
        return bool(REMARK.fullmatch(folded(row[0])))
    return "---" in row[reach(row) - 1] and not "".join(row).strip("-:")


def _is_totals(row: list[str]) -> bool:
    """It must hold numbers, and so differ from an object that happens to be called Total."""
    label, *totals = (folded(cell) for cell in row if cell)
    return (
        bool(TOTAL.fullmatch(label))
        and all(any_number(cell) is not None or cell[0] == "=" for cell in totals)
        and not all(map(is_spelling, totals))
    )


def _title_count(cells: list[list[str]], headless: bool) -> int:
    """How many leading rows are too short or too sparse to be the header, and are not data either."""
    sample = cells[:SAMPLE]
    margin = min(indent(row) for row in sample[len(sample) // 2 :])
    width = max(map(reach, sample)) - margin
    fills = [sum(map(bool, row)) for row in sample]

    def is_title(at: int) -> bool:
        row, filled = sample[at], [cell for cell in sample[at] if cell]
        is_comment = row[0].startswith("# ")
        if reach(row) - margin == width and fills[at] >= width - 1 and not is_comment:
            return False
        fullest = max(fills[at + 1 : at + 8])
        following = next(i for i in range(at + 1, len(sample)) if fills[i] * 2 > fullest)
        has_header = not headless and (
            fills[following] <= 2 or not is_data_row(sample[following], sample[following + 1 :])
        )
        if len(filled) == 1 and reach(row) <= margin + 1:  # Without a header, it may be an object that has nothing.
            return has_header or len(row) < len(sample[following]) or all(sample[following][margin:])
        is_sparse = (len(filled) * 2 <= width and len(filled) < fullest) or len(filled) <= 2 < width - 1 <= fullest
        is_data = len(filled) > 1 and all(map(is_spelling, filled[1:]))
        return (is_comment and (has_header or fills[at] != fullest)) or (is_sparse and has_header and not is_data)

    count = next((at for at in range(len(sample) - 1) if not is_title(at)), len(sample) - 1)
    return count if reach(sample[count]) > 1 else 0


def is_data_row(first: list[str], body: list[list[str]]) -> bool:
    """Whether a first row reads like the rows below it rather than like their header."""
    tokens = [folded(cell) for cell in first[1:]]
    below = [{folded(row[i]) for row in body[:SAMPLE] if i < len(row)} for i in range(1, min(len(first), SAMPLE))]
    filled = [token for token in tokens if token]
    all_differ = len(set(filled)) == len(filled)
    has_names = not all(is_spelling(row[0]) for row in body[:SAMPLE] if row[0])
    if not first[0] and filled and (has_names or all_differ or not set(filled) <= set().union(*below)):
        return False
    if filled and all(map(is_spelling, filled)):
        return not (all_differ and CORNER.fullmatch(folded(first[0])))
    alike = [
        token in column or ((value := any_number(token)) is not None and value != value.to_integral_value())
        for token, column in zip(tokens, below, strict=False)
        if token
    ]
    return sum(alike) * 2 > len(alike) and not CORNER.fullmatch(folded(first[0]))
