"""Telling cross tables, graded tables and many-valued tables apart, and turning each into a context."""

from dataclasses import dataclass, replace

import numpy as np

from fcareport.core.bits import Flags, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Origin, ScaledColumn
from fcareport.reading.formats.xlsx_cells import UNCOMPUTED
from fcareport.reading.notices import Notice
from fcareport.reading.tables.columns import Values, decimal_mark
from fcareport.reading.tables.degrees import is_graded, read_degrees
from fcareport.reading.tables.frame import Frame
from fcareport.reading.tables.marks import holds_marks, mark_column, meaning_notices, refuse_ambiguous_marks
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.scaling import scale_column
from fcareport.reading.tables.spellings import Meaning, vocabulary
from fcareport.settings.context import Settings
from fcareport.support.limits import check_size
from fcareport.support.messages import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Derived:
    context: Context
    origins: tuple[Origin, ...]
    scaled: tuple[ScaledColumn, ...] = ()
    """Every column, if any of them needed a scale."""
    degrees: Degrees | None = None
    """The degrees of the leading attributes: all but the decisions."""
    columns: tuple[Column, ...] = ()


def understand(frame: Frame, settings: Settings) -> Derived:
    notices, columns = frame.rows.notices, _public_columns(frame, settings)
    public = tuple(values.column for values in columns)
    meanings = vocabulary({token for values in columns for token in values.tokens}, settings.cells)

    settings = replace(settings, decimal=settings.decimal or decimal_mark(columns, meanings))

    def is_class(values: Values) -> bool:
        name = values.column.name
        return name in settings.scales or (name in settings.decision and not holds_marks(values, meanings))

    free = [values for values in columns if not is_class(values)]
    conditions = [values for values in columns if values.column.name not in settings.decision]
    degrees = None
    if not any(map(is_class, conditions)) and is_graded(conditions, meanings):
        degrees = read_degrees(conditions, meanings, settings, notices)
        columns = [values for values in columns if values.column.name in settings.decision]
    else:
        refuse_ambiguous_marks(free, meanings, bool(settings.cells))

    marked = {values for values in columns if not is_class(values) and holds_marks(values, meanings)}
    is_cross_table = len(marked) == len(columns)
    writes_no = {values for values in marked if any(meanings.get(token) is Meaning.NO for token in values.tokens)}
    blank_is_unknown = set(writes_no)
    if is_cross_table and (alike := [values for values in writes_no if values in conditions]):
        # A column of X and blanks is not made unknown by a neighbour that has its own words, such as yes and no.
        spelled = {token for values in alike for token in values.tokens if meanings.get(token) is Meaning.YES}
        foreign = {token for token, meaning in meanings.items() if meaning is Meaning.YES and spelled} - spelled
        blank_is_unknown |= {values for values in marked if foreign.isdisjoint(values.tokens)}
    scaled = [
        mark_column(values, meanings, values in blank_is_unknown)
        if values in marked
        else scale_column(values, settings.scales.get(values.column.name), meanings, settings.decimal)
        for values in columns
    ]
    notices += meaning_notices([values for values in columns if values in marked], blank_is_unknown, meanings)
    notices += _gap_notices(scaled)
    if settings.decimal == ",":
        notices.append(Notice("The decimal mark is a comma."))

    names = [name for column in scaled for name in column.scale.attributes]
    origins = [column.origin for column in scaled for _ in column.scale.attributes]
    check_size(len(frame.objects), len(names))
    blocks = [column.derived() for column in scaled]
    if degrees:
        graded_names = [values.column.name for values in conditions]
        names, origins = graded_names + names, [values.origin for values in conditions] + origins
        blocks.insert(0, (degrees.cut(*degrees.window), degrees.ranks < 0))
    nothing: Flags = np.zeros((len(frame.objects), 0), np.bool_)
    crosses, unknown = (np.hstack([nothing, *(block[side] for block in blocks)]) for side in (0, 1))
    context = Context(tuple(frame.objects), tuple(names), crosses, unknown)
    return Derived(context, tuple(origins), () if is_cross_table else tuple(scaled), degrees, public)


def _public_columns(frame: Frame, settings: Settings) -> list[Values]:
    notices = frame.rows.notices
    ignored = {name for name, scale in settings.scales.items() if scale.kind == "ignore"}
    if letters := [column.letter for column in frame.columns if column.name in ignored]:
        notices.append(
            Notice(
                f"Skipped column{'s' * (len(letters) > 1)} {listed(letters)}: ignored by the settings.", withholds=True
            )
        )
    public = [column for column in frame.columns if column.name not in ignored]
    columns = [Values.of(column, frame.rows, Origin(i, column.name, column.name)) for i, column in enumerate(public)]
    for values in columns:
        if UNCOMPUTED in values.texts:
            raise values.error(
                values.texts.index(UNCOMPUTED), "is all that is here. Open the workbook and save it again."
            )
    return columns


def _gap_notices(scaled: list[ScaledColumn]) -> list[Notice]:
    gaps = [column.cells[g] for column in scaled if column.kind != "yes/no" for g in where(column.value_of < 0)]
    spelled = listed(sorted({quoted(cell) if cell else "blank" for cell in gaps}))
    text = f"{counted(len(gaps), 'missing value')} ({spelled}): unknown in each attribute of the column."
    return [Notice(text)] if gaps else []
