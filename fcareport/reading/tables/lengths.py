"""Rows with too few or too many cells."""

from collections import Counter

from fcareport.reading.tables.header import writes_no
from fcareport.reading.tables.rows import Rows, reach
from fcareport.support.messages import InputError, counted


def check_lengths(rows: Rows, width: int) -> None:
    """A row may leave out the blanks at its end, but only in a table where a blank means no."""
    uneven = [i for i, row in enumerate(rows.cells) if len(row) != width]
    for i in uneven:
        if reach(rows.cells[i]) > width:
            advice = "Name every column in the header, and quote cells that hold the separator."
            raise InputError(
                f"the row has {reach(rows.cells[i])} cells, but the header has {width}. {advice}", rows.at(i)
            )
    short = [i for i in uneven if len(rows.cells[i]) < width]
    if short and (writes_no(rows.cells) or rows.separator == " "):
        found = counted(len(rows.cells[short[0]]), "cell")
        raise InputError(f"the row has {found}, but the header has {width}. Complete or remove it.", rows.at(short[0]))


def refuse_slipped_cells(rows: Rows, width: int) -> None:
    """For a table with an ignored column: one separator too few or too many moves its cell into another column."""
    lengths = Counter(map(len, rows.cells))
    usual = max(width, max(sorted(lengths), key=lengths.__getitem__, default=0))
    for i, row in enumerate(rows.cells):
        if len(row) != usual:
            raise InputError(
                f"the row has {counted(len(row), 'cell')} instead of {usual}, so an ignored cell may stand in another "
                "column. Give every row all its cells, blank ones too, and quote those that hold the separator.",
                rows.at(i),
            )
