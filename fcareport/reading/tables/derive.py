"""Deriving the context from a table's columns, each according to its kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Origin, ScaledColumn
from fcareport.core.thresholds import roundest
from fcareport.reading.column_records import ColumnKind as Kind
from fcareport.reading.column_records import ColumnRecord, TypedColumn, Values
from fcareport.reading.formats.parts import UNCOMPUTED
from fcareport.reading.tables.account import record_of_used, records_of_others, say_defaults, say_left_out, typed_column
from fcareport.reading.tables.answers import split_column
from fcareport.reading.tables.column import Column, decimal_mark
from fcareport.reading.tables.dates import roundest_date
from fcareport.reading.tables.degrees import degrees_in, read_degrees
from fcareport.reading.tables.frame import FramedTable
from fcareport.reading.tables.header import refuse_slipped_cells
from fcareport.reading.tables.kinds import Ruling, ask_about_cells, judge_columns
from fcareport.reading.tables.levels import ranked, word_values
from fcareport.reading.tables.marks import (
    Meanings,
    holds_marks,
    mark_column,
    meanings_of,
    say_meanings,
    spellings,
    unknown_blanks,
)
from fcareport.reading.tables.object_names import object_names
from fcareport.reading.tables.rows import are_row_numbers, numbered
from fcareport.reading.tables.scaling import (
    FEW_VALUES,
    Axis,
    check_width,
    default_scale,
    ordered_scale,
    unordered_scale,
)
from fcareport.reading.tables.slips import ask_about_dashes, ask_about_marks
from fcareport.reading.tables.spellings import plain
from fcareport.reading.tables.weights import ask_about_weights, repeated_rows
from fcareport.settings.scales import ORDERED, Scale
from fcareport.support.limits import check_size
from fcareport.support.phrases import Phrase

NUMBERS = Axis(plain, lambda low, high: roundest((low, high)), lambda low, high: 0 - roundest((-high, -low)))
PRESENCE = Scale("ordinal", ("1",))

DECIMAL_COMMA = Phrase("The decimal mark is a comma.")
WEIGHTED = Phrase("Each row stands for as many objects as its weight says: %(places)s.")
MISSING = Phrase(
    "%(count)s missing value (%(spellings)s): unknown in each attribute of its column.",
    "%(count)s missing values (%(spellings)s): unknown in each attribute of their column.",
)


@dataclass(frozen=True, eq=False)
class Derived:
    context: Context
    origins: tuple[Origin, ...]
    scaled: tuple[ScaledColumn, ...] = ()
    """Every column, if any of them needed a scale."""
    degrees: Degrees | None = None
    """The degrees of the leading attributes: all but the decisions."""
    typed: tuple[TypedColumn, ...] = ()
    records: tuple[ColumnRecord, ...] = ()


def derive(table: FramedTable) -> Derived:
    rows = table.rows
    weights = next((column for column in table.columns if column.name == rows.settings.weights), None)
    columns = [column for column in table.columns if column is not weights]
    meanings = meanings_of([column for column in columns if not column.scale], rows)
    rulings = judge_columns(columns, meanings)
    _check_cells(table, rulings, meanings)
    say_left_out(rulings)
    records = records_of_others(table, weights, rulings)
    objects, used = _weighted(table, weights, {c: ruling for c, ruling in rulings.items() if not ruling.left_out})

    numeric = (Kind.MEASUREMENT, Kind.DEGREE)
    decimal = rows.settings.decimal or decimal_mark(c for c, ruling in used.items() if ruling.kind in numeric)
    origins = {column: Origin(place, column.name, column.label) for place, column in enumerate(used)}
    graded = [column for column, ruling in used.items() if ruling.kind is Kind.DEGREE]
    degrees = read_degrees(graded, decimal) if graded else None
    results = _scale_columns({c: v for c, v in used.items() if v.kind is not Kind.DEGREE}, origins, meanings, decimal)
    if decimal == ",":
        rows.say(DECIMAL_COMMA())
    for column in graded:
        values = ranked(column, degrees_in(column, decimal), plain)
        records.append((column, record_of_used(column, used[column], origins[column], values, "window")))
    records += [(c, record_of_used(c, used[c], origins[c], values, own.kind)) for c, (values, own) in results.items()]
    records.sort(key=lambda entry: entry[0].index)

    scaled = tuple(own for _, own in results.values())
    context, attribute_origins = _context(objects, [origins[column] for column in graded], degrees, scaled)
    shown = () if all(own.kind == "yes/no" for own in scaled) else scaled
    typed = tuple(typed_column(column, used[column].kind) for column in used)
    return Derived(context, attribute_origins, shown, degrees, typed, tuple(record for _, record in records))


def _check_cells(table: FramedTable, rulings: Mapping[Column, Ruling], meanings: Meanings) -> None:
    """Refuse or ask about the cells that cannot be trusted. No message quotes a column that is left out."""
    for column in table.columns:
        if UNCOMPUTED in column.texts:
            code = column.texts.index(UNCOMPUTED)
            raise column.error(code, "is all that is here. Open the workbook and save it again.")
    if any(ruling.kind is Kind.TEXT for ruling in rulings.values()):
        refuse_slipped_cells(table.rows, 1 + max(column.index for column in table.columns))
    kinds = {column: ruling.kind for column, ruling in rulings.items() if not ruling.left_out}
    unscaled = [c for c, kind in kinds.items() if not c.scale and (kind is Kind.YES_NO or not c.is_decision)]
    if Kind.DEGREE not in kinds.values() and table.rows.settings.counts is not False:
        ask_about_marks([c for c in unscaled if not c.is_declared_nominal and kinds[c] is not Kind.COUNTS], meanings)
    gaps = {text for c, kind in kinds.items() if kind is Kind.MEASUREMENT for text in compress(c.texts, c.is_missing)}
    for column, kind in kinds.items():
        ask_about_cells(column, kind, gaps)
    if "weights" not in table.rows.settings.given and (table.names is None or are_row_numbers(table.names.cells)):
        ask_about_weights(rulings)


def _weighted(
    table: FramedTable, weights: Column | None, used: dict[Column, Ruling]
) -> tuple[list[str], dict[Column, Ruling]]:
    """Return the objects and their columns, with each row as often as its weight says."""
    names = object_names(table.names) if table.names else numbered(table.height)
    if weights is None:
        return names, used
    repeated = repeated_rows(weights, len(used))
    table.rows.withhold(WEIGHTED(places=table.rows.column_places([weights.index])))
    objects = numbered(len(repeated)) if are_row_numbers(names) else [names[row] for row in repeated.tolist()]
    return objects, {column.select(repeated): ruling for column, ruling in used.items()}


def _scale_columns(
    used: Mapping[Column, Ruling], origins: Mapping[Column, Origin], meanings: Meanings, decimal: str
) -> dict[Column, tuple[Values, ScaledColumn]]:
    marked = [c for c, ruling in used.items() if ruling.kind is Kind.YES_NO and holds_marks(c, meanings)]
    blank_is_unknown = unknown_blanks(marked, len(marked) == len(used), meanings)
    results = {}
    for column, ruling in used.items():
        patterns = None
        if ruling.kind is Kind.YES_NO:
            name, (values, scale) = "yes/no", mark_column(column, meanings, column in blank_is_unknown)
        elif ruling.kind is Kind.ANSWERS:
            name, (values, scale) = "split", split_column(column, ruling.separator)
        else:
            name, values, scale, patterns = _scale_values(column, ruling, decimal)
        numbers = None if ruling.kind is Kind.DATE else values.numbers
        own = ScaledColumn(
            origins[column], name, not column.scale, scale, values.value_of, column.cells, numbers, patterns
        )
        results[column] = values, own
    say_meanings(marked, blank_is_unknown, meanings)
    say_defaults(used, marked)
    if len(marked) < len(used):
        _check_many_valued({column: own for column, (_, own) in results.items()}, marked, meanings)
    return results


def _scale_values(column: Column, ruling: Ruling, decimal: str) -> tuple[str, Values, Context, Flags]:
    """Scale words, numbers or dates."""
    if ruling.dates:
        values, axis = _date_values(column, ruling)
    elif ruling.kind is Kind.CATEGORY:
        values, axis = word_values(column), None
    else:
        values, axis = ranked(column, column.numbers(decimal), plain), NUMBERS
    scale = column.scale or (PRESENCE if ruling.kind is Kind.COUNTS else default_scale(column, values))
    if scale.kind in ORDERED:
        return scale.kind, values, *ordered_scale(column, scale, values, axis)
    context = unordered_scale(column, scale, values)
    return scale.kind, values, context, context.crosses


def _date_values(column: Column, ruling: Ruling) -> tuple[Values, Axis]:
    """Return dates with their axis. They stay as typed if they are not cut, or if only their order is certain."""
    dates = ruling.dates
    assert dates
    seconds = {code: dates.seconds[text] for code, text in column.known.items()}
    stay_as_typed = not dates.form or (not column.scale and len(set(seconds.values())) <= FEW_VALUES)
    typed = {seconds[code]: text for code, text in column.known.items() if stay_as_typed}
    axis = Axis(lambda point: typed.get(point) or dates.text(point), roundest_date if dates.form else max)
    return ranked(column, seconds, axis.write), axis


def _check_many_valued(scaled: Mapping[Column, ScaledColumn], marked: list[Column], meanings: Meanings) -> None:
    """Check the size of a many-valued table, and say what is missing in it."""
    widths = {column: len(own.scale.attributes) for column, own in scaled.items()}
    widest = max(widths, key=widths.__getitem__)
    check_width(widest, widths[widest], len(widest.cells), sum(widths.values()))
    gaps = [own.cells[g] for own in scaled.values() for g in where(own.value_of < 0)]
    ask_about_dashes(marked, set(gaps), meanings)
    # Where only columns of marks have missing values, the notices on those marks say it all.
    if any((own.value_of < 0).any() for own in scaled.values() if own.kind != "yes/no"):
        widest.rows.say(MISSING(count=len(gaps), spellings=spellings(set(gaps))))


def _context(
    objects: Sequence[str], graded: list[Origin], degrees: Degrees | None, scaled: Sequence[ScaledColumn]
) -> tuple[Context, tuple[Origin, ...]]:
    named = [(origin.label, origin) for origin in graded]
    named += [(name, column.origin) for column in scaled for name in column.scale.attributes]
    check_size(len(objects), len(named))
    blocks = [column.derived() for column in scaled]
    if degrees:
        blocks.insert(0, (degrees.cut(*degrees.window), degrees.ranks < 0))
    nothing: Flags = np.zeros((len(objects), 0), np.bool_)
    crosses, unknown = (np.hstack([nothing, *(block[side] for block in blocks)]) for side in (0, 1))
    context = Context(tuple(objects), tuple(name for name, _ in named), crosses, unknown)
    return context, tuple(origin for _, origin in named)
