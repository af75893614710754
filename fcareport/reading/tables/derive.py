"""Deciding what each column of a table means, and deriving the context. `scales` overrides for a column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Origin, ScaledColumn
from fcareport.reading.formats.parts import UNCOMPUTED
from fcareport.reading.notices import Notice
from fcareport.reading.questions import literal, question, scales_line
from fcareport.reading.tables.answers import SPLIT, separator_of_answers, split_column
from fcareport.reading.tables.blanks import unknown_blanks
from fcareport.reading.tables.columns import Values, decimal_mark
from fcareport.reading.tables.degrees import is_graded, read_degrees
from fcareport.reading.tables.frame import FramedTable
from fcareport.reading.tables.free_text import is_free_text
from fcareport.reading.tables.levels import holds_words
from fcareport.reading.tables.marks import (
    TICK_BOXES,
    holds_marks,
    mark_column,
    meaning_notices,
    refuse_ambiguous_marks,
    refuse_garbled_marks,
    refuse_lone_box,
    refuse_missing_dash,
    spellings,
    tick_box_column,
    tick_boxes,
)
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.scaling import check_width, scale_column
from fcareport.reading.tables.spellings import Meanings, folded
from fcareport.reading.tables.vocabulary import vocabulary
from fcareport.settings.context import Settings
from fcareport.support.limits import check_size
from fcareport.support.messages import listed, quoted
from fcareport.support.phrases import Phrase, Series

DECIMAL_COMMA = Phrase("The decimal mark is a comma.")
MISSING = Phrase(
    "%(count)s missing value (%(spellings)s): unknown in each attribute of its column.",
    "%(count)s missing values (%(spellings)s): unknown in each attribute of their column.",
)


@dataclass(frozen=True, eq=False)
class Derived:
    context: Context
    origins: tuple[Origin, ...]
    notices: tuple[Notice, ...]
    scaled: tuple[ScaledColumn, ...] = ()
    """Every column, if any of them needed a scale."""
    degrees: Degrees | None = None
    """The degrees of the leading attributes: all but the decisions."""
    columns: tuple[Column, ...] = ()


def derive(frame: FramedTable, settings: Settings) -> Derived:
    notices, columns = frame.rows.notices, _values(frame, settings)
    unscaled = [values for values in columns if not settings.scale_of(values.column.name)]
    meanings = vocabulary(unscaled, settings.cells)
    separators = _separators(columns, meanings, settings)
    _refuse_free_text(
        [values for values in unscaled if values not in separators and values.strays(meanings)], meanings, settings
    )
    settings = replace(settings, decimal=settings.decimal or decimal_mark(columns, meanings))

    graded = [values for values in columns if values.column.name not in settings.decision]
    degrees = None
    if {*unscaled}.issuperset(graded) and is_graded(graded, meanings):
        degrees = read_degrees(graded, meanings, settings, notices)
        columns = [values for values in columns if values.column.name in settings.decision]
    else:
        graded = []
        suspects = [v for v in unscaled if v.column.name not in settings.decision or holds_marks(v, meanings)]
        refuse_garbled_marks(suspects, meanings)
        refuse_ambiguous_marks(
            suspects, meanings, [folded(word) for words in settings.cells.values() for word in words]
        )
    scaled = _scaled(columns, separators, meanings, settings, notices)
    if settings.decimal == ",":
        notices.append(Notice(DECIMAL_COMMA()))

    context, origins = _context(frame.objects, graded, degrees, scaled)
    is_cross_table = all(column.kind == "yes/no" for column in scaled)
    shown = () if is_cross_table else tuple(scaled)
    return Derived(context, origins, tuple(notices), shown, degrees, tuple(frame.columns))


def _values(frame: FramedTable, settings: Settings) -> list[Values]:
    columns = [
        Values.of(column, frame.rows, Origin(place, column.name, settings.names.get(column.name, column.name)))
        for place, column in enumerate(frame.columns)
    ]
    for values in columns:
        if UNCOMPUTED in values.texts:
            raise values.error(
                values.texts.index(UNCOMPUTED), "is all that is here. Open the workbook and save it again."
            )
    return columns


def _separators(columns: list[Values], meanings: Meanings, settings: Settings) -> dict[Values, str]:
    """The columns that have several answers in a cell."""
    scales = {values: settings.scale_of(values.column.name) for values in columns}
    found = {v: scale.separator if scale else separator_of_answers(v, meanings) for v, scale in scales.items()}
    return {values: separator for values, separator in found.items() if separator}


def _refuse_free_text(columns: list[Values], meanings: Meanings, settings: Settings) -> None:
    """This comes before any message that quotes a cell."""
    names = [
        values.column.name
        for values in columns
        if values.column.name not in settings.scales
        and is_free_text(values.column.name, values.known_counts(meanings))
        and holds_words(values, meanings)
    ]
    if not names:
        return
    readings = [
        ("To keep it out of the site", scales_line(names, "ignore")),
        ("To publish each value as an attribute", scales_line(names, "nominal")),
    ]
    if len(names) == 1 and settings.object_column is None and columns[0].column.sources is None:
        readings.append(("To name the objects by it", f"object_column: {literal(names[0])}"))
    where = f"column{'s' * (len(names) > 1)} {listed([quoted(name) for name in names])}"
    raise question("this reads as addresses or free text, which may be private.", where, *readings)


def _scaled(
    columns: list[Values], separators: dict[Values, str], meanings: Meanings, settings: Settings, notices: list[Notice]
) -> list[ScaledColumn]:
    plain = [values for values in columns if not settings.scale_of(values.column.name) and values not in separators]
    marked = [values for values in plain if holds_marks(values, meanings)]
    boxes = tick_boxes([values for values in plain if values.column.name not in settings.decision], meanings)
    refuse_lone_box(boxes, plain, meanings)
    unknown = unknown_blanks(marked, len(marked) == len(columns), settings.decision, meanings)
    done = {values: mark_column(values, meanings, values in unknown) for values in marked}
    done |= {values: tick_box_column(values, meanings) for values in boxes}
    for values, separator in separators.items():
        done[values] = split_column(values, separator, values.column.name not in settings.scales, meanings)
    scaled = [done.get(values) or scale_column(values, meanings, settings) for values in columns]

    gaps: list[str] = []
    if len(marked) < len(columns):
        gaps = [column.cells[g] for column in scaled for g in where(column.value_of < 0)]
        refuse_missing_dash(marked, set(gaps), meanings, settings.cells)
        widths = [len(column.scale.attributes) for column in scaled]
        check_width(columns[widths.index(max(widths))], max(widths), len(columns[0].codes), sum(widths))
    notices += meaning_notices(marked, unknown, meanings)
    for phrase, found in ((TICK_BOXES, boxes), (SPLIT, separators)):
        if found:
            notices.append(Notice(phrase(columns=Series(tuple(quoted(values.origin.label) for values in found)))))
    # Where only columns of marks have missing values, the notices on those marks say it all.
    if any((column.value_of < 0).any() for column in scaled if column.kind != "yes/no"):
        notices.append(Notice(MISSING(count=len(gaps), spellings=spellings(set(gaps)))))
    return scaled


def _context(
    objects: Sequence[str], graded: list[Values], degrees: Degrees | None, scaled: list[ScaledColumn]
) -> tuple[Context, tuple[Origin, ...]]:
    named = [(values.origin.label, values.origin) for values in graded]
    named += [(name, column.origin) for column in scaled for name in column.scale.attributes]
    check_size(len(objects), len(named))
    blocks = [column.derived() for column in scaled]
    if degrees:
        blocks.insert(0, (degrees.cut(*degrees.window), degrees.ranks < 0))
    nothing: Flags = np.zeros((len(objects), 0), np.bool_)
    crosses, unknown = (np.hstack([nothing, *(block[side] for block in blocks)]) for side in (0, 1))
    context = Context(tuple(objects), tuple(name for name, _ in named), crosses, unknown)
    return context, tuple(origin for _, origin in named)
