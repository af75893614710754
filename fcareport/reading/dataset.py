"""A file's contexts as the methods need them: scaled or cut, with the decision attributes split off."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from fcareport.core.bits import where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Block, Origin, ScaledColumn, blocks_of, thresholds_of
from fcareport.core.thresholds import ValueRun, current_name
from fcareport.reading import ignored
from fcareport.reading.column_records import ColumnRecord, TypedColumn
from fcareport.reading.formats.parts import Grid, Relation
from fcareport.reading.formats.read import read_parts
from fcareport.reading.idle_settings import heeded_keys, idle_notices
from fcareport.reading.notices import Notice
from fcareport.reading.questions import in_one_round
from fcareport.reading.tables.derive import Derived, derive
from fcareport.reading.tables.frame import TRANSPOSED, FramedTable
from fcareport.reading.tables.hidden import refuse_hidden_elsewhere
from fcareport.reading.tables.layout import find_table
from fcareport.reading.tables.long import IGNORED_ATTRIBUTES
from fcareport.reading.tables.rows import Rows
from fcareport.settings.answers import SavedAnswer
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Message, Phrase

Table = FramedTable | Relation

OTHER_SIZE = {
    "objects": Phrase("`size:` gives the number of objects as %(stated)s, but it is %(found)s."),
    "attributes": Phrase("`size:` gives the number of attributes as %(stated)s, but it is %(found)s."),
}
# Each without unknown cells or decisions, with unknown cells, with decisions, and with both.
CROSS_TABLE = (
    Phrase("cross table"),
    Phrase("incomplete cross table"),
    Phrase("cross table with decisions"),
    Phrase("incomplete cross table with decisions"),
)
MANY_VALUED_TABLE = (
    Phrase("many-valued table"),
    Phrase("incomplete many-valued table"),
    Phrase("many-valued table with decisions"),
    Phrase("incomplete many-valued table with decisions"),
)
GRADED_TABLE = (
    Phrase("graded table"),
    Phrase("incomplete graded table"),
    Phrase("graded table with decisions"),
    Phrase("incomplete graded table with decisions"),
)


@dataclass(frozen=True, eq=False)
class Dataset:
    context: Context
    """Before completion, without decision attributes."""
    decisions: Context | None
    scaled: tuple[ScaledColumn, ...]
    degrees: Degrees | None
    format: Message
    notices: tuple[Notice, ...]
    title: str
    columns: frozenset[str]
    """Every name that a setting may refer to, ignored ones included."""
    blocks: tuple[Block, ...]
    origins: tuple[Origin, ...]
    """For each attribute of `context`, the column that it was made from."""
    decision_origins: tuple[Origin, ...]
    public_columns: tuple[TypedColumn, ...]
    """The columns in use, with a cell for each object as it was typed. Empty where the file holds no table."""
    column_records: tuple[ColumnRecord, ...] = ()
    """What became of each column that is not ignored, in the order of the file. Empty where it holds no table."""
    answers: tuple[SavedAnswer, ...] = ()
    """Those of its exploration, until an analysis has taken them in."""

    @cached_property
    def thresholds(self) -> list[ValueRun]:
        return thresholds_of(self.scaled)

    def current_names(self, names: Iterable[str]) -> list[str]:
        """Return these names, each threshold replaced by the attribute that selects the same objects, if any does."""
        return [current_name(name, self.thresholds) for name in names]

    @property
    def kind(self) -> Message:
        phrases = GRADED_TABLE if self.degrees else MANY_VALUED_TABLE if self.scaled else CROSS_TABLE
        return phrases[(not self.context.is_complete) + 2 * bool(self.decisions)]()


def read_datasets(data: bytes, extension: str, settings: Settings) -> list[tuple[str, Dataset | InputError]]:
    """Each part of a file under its name, which is empty where there is only one. A bad part spoils no other."""
    try:
        parts = read_parts(data, extension, settings)
        results = _read(parts, settings)
    except InputError as error:
        raise ignored.discreet(error, settings) from None
    return [
        (
            part.name if len(parts) > 1 else "",
            result if isinstance(result, Dataset) else ignored.discreet(result, settings),
        )
        for part, result in zip(parts, results, strict=True)
    ]


def dataset_of(part: Grid | Relation, settings: Settings) -> Dataset:
    """From data in memory. Raises `InputError`."""
    (result,) = _read([part], settings)
    if isinstance(result, InputError):
        raise result
    return result


def _read(parts: Sequence[Grid | Relation], settings: Settings) -> list[Dataset | InputError]:
    """Read all parts. Their tables and the ignored columns are found before any cell is judged and perhaps quoted."""
    tables = [_table(part, settings) for part in parts]
    names = [_names(part, table) for part, table in zip(parts, tables, strict=True)]
    tables = _with_names_checked(tables, frozenset().union(*names), settings)
    results: list[Dataset | InputError] = []
    heeded: set[str] = set()
    for part, table, columns in zip(parts, tables, names, strict=True):
        if isinstance(table, InputError):
            results.append(table)
            continue
        try:
            derived, notices = _derive(table, [other for other in parts if other is not part], settings)
            results.append(
                _dataset(table if isinstance(table, Relation) else part, derived, notices, columns, settings)
            )
            heeded |= heeded_keys(part, table, derived, settings)
        except InputError as error:
            results.append(error)
    if datasets := [result for result in results if isinstance(result, Dataset)]:
        _check_decisions(datasets, settings)
    if len(datasets) < len(results):
        return results
    idle = idle_notices(heeded, settings)
    return [replace(dataset, notices=dataset.notices + idle) for dataset in datasets]


@contextmanager
def _asking(rows: Rows) -> Iterator[None]:
    """Let the questions so far stand for an error, which may only follow from a wrong guess at their answers."""
    try:
        yield
    except InputError as error:
        raise in_one_round(rows.questions) if rows.questions else error from None


def _table(part: Grid | Relation, settings: Settings) -> Table | InputError:
    try:
        table = _find_table(Rows.of(part, _with_implied(part, settings))) if isinstance(part, Grid) else part
        if isinstance(table, Relation) and settings.transpose:
            table = replace(table, context=table.context.dual, notices=(*table.notices, Notice(TRANSPOSED())))
        ignored.refuse_lookalikes(
            table.headings if isinstance(table, FramedTable) else table.context.attributes, settings
        )
    except InputError as error:
        return error
    return table


def _find_table(rows: Rows) -> Table:
    """Find the table. Questions wait for those on its cells, unless an ignored column is yet to be found."""
    with _asking(rows):
        table = find_table(rows)
    if rows.questions and (isinstance(table, Relation) or not rows.settings.ignored.issubset(table.headings)):
        raise in_one_round(rows.questions)
    return table


def _with_names_checked(
    tables: list[Table | InputError], names: frozenset[str], settings: Settings
) -> list[Table | InputError]:
    """Refuse settings that name no column. Where a table is not understood yet, that is likelier to be the cause."""
    try:
        ignored.check_named_columns(names, settings)
        if settings.weights and "weights" in settings.own_keys and settings.weights not in names:
            raise ignored.no_such_column("weights", settings.weights, names, settings)
    except InputError as error:
        causes = [_open_question(table) for table in tables]
        if not any(causes):
            raise
        return [cause or error for cause in causes]
    return tables


def _open_question(table: Table | InputError) -> InputError | None:
    if isinstance(table, FramedTable) and table.rows.questions:
        return in_one_round(table.rows.questions)
    return table if isinstance(table, InputError) else None


def _derive(table: Table, others: list[Grid | Relation], settings: Settings) -> tuple[Derived, Sequence[Notice]]:
    if isinstance(table, Relation):
        return _of_relation(table, settings)
    with _asking(table.rows):
        refuse_hidden_elsewhere(table, others)
        derived = derive(table)
    if table.rows.questions:
        raise in_one_round(table.rows.questions)
    return derived, table.rows.notices


def _with_implied(grid: Grid, settings: Settings) -> Settings:
    for key, value in grid.implied.items():
        if key not in settings.own_keys:
            settings = settings.with_key(key, value)
    return settings


def _names(part: Grid | Relation, table: Table | InputError) -> frozenset[str]:
    if isinstance(table, InputError):
        return frozenset()
    own = table.headings if isinstance(table, FramedTable) else (*table.context.attributes, *table.unread_names)
    return frozenset([*own, *part.unread_names])


def _check_decisions(datasets: Sequence[Dataset], settings: Settings) -> None:
    columns = frozenset().union(*(dataset.columns for dataset in datasets))
    for name in settings.decision:
        spellings = {name, *(current_name(name, dataset.thresholds) for dataset in datasets)}
        if spellings.isdisjoint(columns) and name not in settings.inherited:
            raise ignored.no_such_column("decision", name, columns, settings)


def _of_relation(relation: Relation, settings: Settings) -> tuple[Derived, Sequence[Notice]]:
    context, notices = relation.context, relation.notices
    for name in context.attributes:
        if settings.scale_of(name) and name not in settings.ignored:
            raise InputError(f"{quoted(name)} is a yes/no attribute already. It can only be ignored.")
    public = [m for m, name in enumerate(context.attributes) if name not in settings.ignored]
    if count := len(context.attributes) - len(public):
        notices += (Notice(IGNORED_ATTRIBUTES(count=count), withholds=True),)
        context = context.select(attributes=public)
    origins = tuple(Origin(m, name, settings.names.get(name, name)) for m, name in enumerate(context.attributes))
    return Derived(replace(context, attributes=tuple(origin.label for origin in origins)), origins), notices


def _dataset(
    part: Grid | Relation, derived: Derived, notices: Sequence[Notice], columns: frozenset[str], settings: Settings
) -> Dataset:
    whole, origins = derived.context, derived.origins
    named = zip(whole.attributes, origins, strict=True)
    thresholds = thresholds_of(derived.scaled) if settings.decision else []
    deciding = {current_name(name, thresholds) for name in settings.decision}
    is_decision = [name in deciding or origin.name in deciding for name, origin in named]
    conditions, decisions = where([not flag for flag in is_decision]), where(is_decision)
    sizes = {"objects": len(whole.objects), "attributes": len(whole.attributes)}
    other_sizes = [
        Notice(OTHER_SIZE[unit](stated=settings.size[unit], found=size), warning=True)
        for unit, size in sizes.items()
        if settings.size.get(unit, size) != size
    ]
    return Dataset(
        context=whole.select(attributes=conditions) if decisions else whole,
        decisions=whole.select(attributes=decisions) if decisions else None,
        scaled=derived.scaled,
        degrees=derived.degrees,
        format=part.format,
        notices=(*notices, *other_sizes),
        title=part.title,
        columns=columns.union(whole.attributes),
        blocks=() if derived.degrees else tuple(blocks_of(derived.scaled, is_decision)),
        origins=tuple(origins[m] for m in conditions),
        decision_origins=tuple(origins[m] for m in decisions),
        public_columns=derived.typed,
        column_records=derived.records,
    )
