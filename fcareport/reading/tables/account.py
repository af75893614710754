"""Telling what became of each column, with the line of the settings that would change it."""

from collections.abc import Collection, Mapping

from fcareport.core.scales import Origin
from fcareport.reading.column_records import ColumnKind as Kind
from fcareport.reading.column_records import ColumnRecord, TypedColumn, Use, Values
from fcareport.reading.notices import Notice
from fcareport.reading.questions import literal, scales_line
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.dates import look_like_dates
from fcareport.reading.tables.frame import FramedTable
from fcareport.reading.tables.kinds import HAS_UNCLEAR_DATES, Ruling, is_identifier
from fcareport.reading.tables.levels import word_values
from fcareport.reading.tables.scaling import FEW_VALUES
from fcareport.support.messages import quoted
from fcareport.support.phrases import Phrase, Series

LEFT_OUT = Phrase("Left out and not published: %(columns)s. To use and publish it all, set `%(line)s`.")
AS_NAMES = Phrase("%(sentence)s To name the objects by %(column)s, set `%(line)s`.")
WITH_KIND = Phrase("%(column)s (%(kind)s)")
UNCLEAR_DATES = Phrase(
    "Left out, since day and month can be exchanged: %(columns)s. Set `dates: day-first` or `dates: month-first`."
)
DATES = Phrase("Ordered as dates or times: %(columns)s. For an attribute for each value, set `%(line)s`.")
COUNTS = Phrase("The columns count things, and 0 is read as absence. To scale them as numbers, set `counts: false`.")
TICK_BOXES = Phrase("Read as tick boxes, where one label means yes and a blank means no: %(columns)s.")
SPLIT = Phrase("Several answers in a cell give one attribute each, and a blank cell gives none: %(columns)s.")
NOT_SPLIT = Phrase("Each cell of %(column)s is read as one value. If it holds several answers, set `%(line)s`.")


def say_left_out(rulings: Mapping[Column, Ruling]) -> None:
    """Say in one line which columns are left out, and in another which only need the order of day and month."""
    unclear = [column for column, ruling in rulings.items() if ruling.left_out is HAS_UNCLEAR_DATES]
    kinds = {c: ruling.kind for c, ruling in rulings.items() if ruling.left_out and c not in unclear}
    messages = [UNCLEAR_DATES(columns=_labels(unclear))] if unclear else []
    if kinds:
        listed = tuple(WITH_KIND(column=quoted(column.label), kind=kind.value()) for column, kind in kinds.items())
        message = LEFT_OUT(columns=Series(listed), line=scales_line([column.name for column in kinds], "keep"))
        if names := next((c for c, kind in kinds.items() if kind is Kind.TEXT and c.sources is None), None):
            line = f"object_column: {literal(names.name)}"
            message = AS_NAMES(sentence=message, column=quoted(names.label), line=line)
        messages.append(message)
    is_nothing_left = len(unclear) + len(kinds) == len(rulings)
    for message in messages:
        next(iter(rulings)).rows.notices.append(Notice(message, is_nothing_left, withholds=True, is_announced=True))


def say_defaults(used: Mapping[Column, Ruling], marked: Collection[Column]) -> None:
    """Say which columns are read as dates, counts, tick boxes or several answers, and which might hold several."""
    of_kind = {kind: [column for column, ruling in used.items() if ruling.kind is kind] for kind in Kind}
    boxes = sorted(set(of_kind[Kind.YES_NO]).difference(marked), key=lambda column: (column.index, column.name))
    for phrase, columns in ((TICK_BOXES, boxes), (SPLIT, of_kind[Kind.ANSWERS])):
        if columns:
            columns[0].rows.say(phrase(columns=_labels(columns)))
    if dated := [column for column in of_kind[Kind.DATE] if not column.scale and len(column.known) > FEW_VALUES]:
        dated[0].rows.say(DATES(columns=_labels(dated), line=scales_line([column.name for column in dated], "nominal")))
    for column in of_kind[Kind.COUNTS][:1]:
        column.rows.notices.append(Notice(COUNTS(), is_announced=column.rows.settings.counts is None))
    for column in of_kind[Kind.CATEGORY]:
        if used[column].separator:
            message = NOT_SPLIT(column=quoted(column.label), line=_split_line(column, used[column].separator))
            column.rows.notices.append(Notice(message, is_announced=True))


def _labels(columns: Collection[Column]) -> Series:
    return Series(tuple(quoted(column.label) for column in columns))


def _split_line(column: Column, separator: str) -> str:
    return scales_line([column.name], f"{{split: {literal(separator)}}}")


def record_of_used(column: Column, ruling: Ruling, origin: Origin, values: Values, scale: str) -> ColumnRecord:
    if ruling.kind is Kind.CATEGORY and ruling.separator:
        setting = _split_line(column, ruling.separator)
    elif ruling.kind is Kind.COUNTS:
        setting = "counts: false"
    else:
        setting = scales_line([column.name], _other_scale(values, scale))
    missing = int((values.value_of < 0).sum())
    return ColumnRecord(
        column.name, column.label, ruling.kind, Use.ATTRIBUTES, missing, setting, None, scale, origin, values
    )


def _other_scale(values: Values, scale: str) -> str:
    """Return the likeliest scale to want instead."""
    if values.numbers:
        return "ordinal" if scale in ("nominal", "bins") else "{bins: 3}"
    if scale != "nominal":
        return "nominal"
    return f"{{ordinal: {literal(list(values.labels))}}}" if values.is_ordered else "ignore"


def records_of_others(
    table: FramedTable, weights: Column | None, rulings: Mapping[Column, Ruling]
) -> list[tuple[Column, ColumnRecord]]:
    """Return the records of the columns that give no attributes. They hold no value."""
    found: list[tuple[Column, Kind, Use, str, Phrase | None]] = []
    if table.names and table.names.name:
        kind = Kind.IDENTIFIER if is_identifier(table.names) or not table.names.words else Kind.TEXT
        kind = Kind.DATE if look_like_dates(table.names.known.values()) else kind
        found.append((table.names, kind, Use.NAMES, "object_column: false", None))
    if weights:
        found.append((weights, Kind.WEIGHT, Use.WEIGHTS, "weights: false", None))
    for column, ruling in rulings.items():
        if ruling.left_out:
            line = "dates: day-first" if ruling.left_out is HAS_UNCLEAR_DATES else scales_line([column.name], "keep")
            found.append((column, ruling.kind, Use.LEFT_OUT, line, ruling.left_out))
    return [
        (c, ColumnRecord(c.name, c.label, kind, use, len(c.cells) - c.filled, line, reason() if reason else None))
        for c, kind, use, line, reason in found
    ]


def typed_column(column: Column, kind: Kind) -> TypedColumn:
    """Return a column for copying. A copy loses the declared types, and weights change how often a text occurs."""
    if column.is_declared_nominal and kind is Kind.CATEGORY and not column.scale:
        return TypedColumn(column.name, column.cells, {"nominal": list(word_values(column).labels)})
    return TypedColumn(column.name, column.cells, "keep" if column.rows.settings.weights else "")
