"""What stands around a table: hidden and blank rows, remarks and titles. `skip_rows` and `keep_rows` override."""

from fcareport.reading.formats.parts import Row
from fcareport.reading.questions import question
from fcareport.reading.tables.header import is_data_row
from fcareport.reading.tables.lexicon import REMARK
from fcareport.reading.tables.rows import SAMPLE, Rows, indent, reach
from fcareport.reading.tables.second_heading import is_grouped
from fcareport.reading.tables.spellings import folded, is_spelling
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

HIDDEN = Phrase("Skipped as hidden: %(places)s.")
HIDDEN_READ = Phrase("Hidden, but read as the settings ask: %(places)s.")
ASKED = Phrase("Skipped as the settings ask: %(places)s.")
BLANK = Phrase("Skipped as blank: %(places)s.")
REMARKS = Phrase("Skipped as a remark: %(places)s.")
ABOVE_HEADER = Phrase("Skipped as standing above the header: %(places)s.")
TITLES = Phrase("Skipped as a title or remark above the table: %(places)s.")


def skip_rows_without_data(rows: Rows) -> None:
    """Leave the rows that may hold data, whatever the shape."""
    settings, unit = rows.settings, "row" if rows.grid.is_sheet else "line"
    if rows.grid.hidden_rows:
        _settle_hidden(rows, [i for i, number in enumerate(rows.numbers) if number in rows.grid.hidden_rows])
    if settings.skip_rows:
        rows.skip([i for i, number in enumerate(rows.numbers) if number in settings.skip_rows], ASKED)
    if rows.grid.is_exact and rows.cells:
        return
    while rows.cells and not any(rows.cells[-1]):
        rows.cells.pop()
        rows.numbers.pop()
    rows.skip([i for i, row in enumerate(rows.cells) if not any(row)], BLANK)
    if not rows.cells:
        raise InputError("the table is empty.", f"{unit} 1")
    if lost := [line for line in settings.header_lines if line not in rows.numbers]:
        raise InputError("`header:` points here, but there is nothing.", f"{unit} {lost[0]}")
    if settings.header_lines:
        rows.skip(range(rows.numbers.index(settings.header_lines[0])), ABOVE_HEADER)
    rows.skip(_remarks(rows), REMARKS)


def _settle_hidden(rows: Rows, hidden: list[int]) -> None:
    places = rows.places(hidden)
    if not rows.settings.hidden_rows:
        answers = ("To keep hidden rows out of the site", "hidden_rows: skip"), ("To publish them", "hidden_rows: read")
        rows.ask(question("hidden in the sheet, perhaps only by a filter.", str(places), *answers))
    if rows.settings.hidden_rows == "read":
        rows.say(HIDDEN_READ(places=places))
    else:
        rows.skip(hidden, HIDDEN)


def _remarks(rows: Rows) -> list[int]:
    """Return the lone lines of prose. Between rows of the same length, such a line is an object that has nothing."""
    lone = [i for i, row in enumerate(rows.cells) if row[0] and not (len(row) > 1 and row[1]) and reach(row) == 1]
    prose = {i for i in lone if rows.may_skip(i) and REMARK.fullmatch(folded(rows.cells[i][0]))}
    others = [i for i in range(len(rows.cells)) if i not in prose] if prose else []
    if not others:
        return []
    is_filled = all(all(rows.cells[i]) for i in others[1:SAMPLE])
    length = len(rows.cells[others[-1]])
    return [i for i in sorted(prose) if is_filled or len(rows.cells[i]) < length or not others[0] < i < others[-1]]


def skip_titles(rows: Rows) -> None:
    """Leave the table at the top left."""
    if not rows.settings.header_lines:
        count = _title_count(rows.cells[:SAMPLE], rows.settings.header is not False)
        count = next((i for i in range(count) if not rows.may_skip(i)), count)
        if count and rows.numbers[count] == rows.numbers[count - 1] + 1:
            count -= _is_group_heading(rows.cells[count - 1], rows.cells[count])
        rows.skip(range(count), TITLES)
    rows.drop_leading_columns(min(map(indent, rows.cells)))


def _is_group_heading(row: Row, header: Row) -> bool:
    """Return whether the header needs a sparse row above it, to name all columns and to tell them apart."""
    margin = min(indent(row), indent(header))
    is_needed = (bool(row[margin]) and not header[margin]) or is_grouped(header[margin : reach(header)])
    return len(row) == len(header) and reach(row) > margin + 1 and is_needed


def _title_count(sample: list[Row], may_have_header: bool) -> int:
    """Return how many leading rows are too short or too sparse to be the header, and are not data either."""
    margin = min(indent(row) for row in sample[len(sample) // 2 :])
    width = max(map(reach, sample)) - margin
    fills = [sum(map(bool, row)) for row in sample]

    def is_title(at: int) -> bool:
        row, filled = sample[at], [cell for cell in sample[at] if cell]
        is_comment = row[0].startswith("# ")
        if reach(row) - margin == width and len(filled) >= width - 1 and not is_comment:
            return False
        fullest = max(fills[at + 1 :])
        top = next(i for i in range(at + 1, len(sample)) if fills[i] * 2 > fullest)
        header_follows = may_have_header and (fills[top] <= 2 or not is_data_row(sample[top], sample[top + 1 :]))
        if len(filled) == 1 and reach(row) <= margin + 1:  # Without a header, it may be an object that has nothing.
            return header_follows or len(row) < len(sample[top]) or all(sample[top][margin:])
        is_sparse = (len(filled) * 2 <= width and len(filled) < fullest) or len(filled) <= 2 < width - 1 <= fullest
        is_data = len(filled) > 1 and all(map(is_spelling, filled[1:]))
        return (is_comment and (header_follows or len(filled) != fullest)) or (
            is_sparse and header_follows and not is_data
        )

    count = next((at for at in range(len(sample) - 1) if not is_title(at)), len(sample) - 1)
    return count if reach(sample[count]) > 1 else 0
