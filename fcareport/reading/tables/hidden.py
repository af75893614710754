"""Columns that are hidden on one sheet of a workbook and visible on another."""

from collections.abc import Iterable

from fcareport.reading.formats.parts import Grid, Relation
from fcareport.reading.tables.frame import FramedTable
from fcareport.reading.tables.spellings import folded, is_value
from fcareport.support.messages import InputError


def refuse_hidden_elsewhere(table: FramedTable, others: Iterable[Grid | Relation]) -> None:
    """Refuse such a column. The site lists errors, so this one gives its place and not its name."""
    hidden = {folded(heading) for part in others for heading in part.hidden_headings if not is_value(heading)}
    if found := [
        c.index for c in table.columns if folded(c.name) in hidden and c.name not in table.rows.settings.scales
    ]:
        raise InputError(
            "a column with this heading is hidden on another sheet. "
            "Hide it here too, or list it under `scales:`, with `ignore` if it is private or `keep` to publish it.",
            str(table.rows.column_places(dict.fromkeys(found))),
        )
