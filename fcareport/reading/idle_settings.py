"""Saying that a setting has no effect on a file. The site's defaults are spared, as they are for other files too."""

from fcareport.reading.column_records import ColumnKind
from fcareport.reading.formats.parts import Grid, Relation
from fcareport.reading.notices import Notice
from fcareport.reading.tables.derive import Derived
from fcareport.reading.tables.frame import FramedTable
from fcareport.reading.tables.lists import BASKET_LIST
from fcareport.reading.tables.spellings import folded
from fcareport.settings.context import LAYOUT_KEYS, Settings
from fcareport.support.phrases import Phrase

IDLE = Phrase("`%(key)s:` has no effect on this file.")
KEYS_OF_KIND = {
    ColumnKind.DEGREE: ("window", "decimal"),
    ColumnKind.MEASUREMENT: ("decimal", "counts"),
    ColumnKind.COUNTS: ("decimal", "counts"),
    ColumnKind.DATE: ("dates",),
}


def heeded_keys(part: Grid | Relation, table: FramedTable | Relation, derived: Derived, settings: Settings) -> set[str]:
    keys = {"transpose", *part.heeded}
    if isinstance(part, Grid):
        keys |= {"shape", "header", "keep_rows"}
        if settings.skip_rows and any(number in settings.skip_rows for number in part.numbers):
            keys.add("skip_rows")
    if isinstance(table, Relation):
        return keys | {"object_column"} if table.format.phrase is BASKET_LIST else keys
    keys |= {"corner", "object_column", "weights"}
    keys |= {key for record in derived.records for key in KEYS_OF_KIND.get(record.kind, ())}
    declared = {folded(word) for words in settings.cells.values() for word in words}
    if declared and any(folded(text) in declared for column in table.columns for text in column.texts):
        keys.add("cells")
    return keys


def idle_notices(heeded: set[str], settings: Settings) -> tuple[Notice, ...]:
    keys = [
        key
        for key in (*LAYOUT_KEYS, "cells", "decimal", "dates", "counts", "window")
        if key in settings.own_keys - heeded
    ]
    return tuple(Notice(IDLE(key=key), warning=True) for key in keys)
