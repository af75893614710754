"""A file's contexts as the methods need them: scaled or cut, with the decision attributes split off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Block, Origin, ScaledColumn, blocks_of
from fcareport.reading.formats.parts import Grid, Relation
from fcareport.reading.formats.read import read_parts
from fcareport.reading.notices import Notice
from fcareport.reading.tables.frame import find_frame
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.pairs import is_pair_list, read_pairs
from fcareport.reading.tables.rows import table_rows
from fcareport.reading.tables.table import Derived, understand
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, listed, quoted, suggestion


@dataclass(frozen=True, eq=False)
class Dataset:
    context: Context
    """Before completion, without decision attributes."""
    decisions: Context | None
    scaled: tuple[ScaledColumn, ...]
    degrees: Degrees | None
    format: str
    notices: tuple[Notice, ...]
    title: str
    columns: frozenset[str]
    """Every name that a setting may refer to."""
    blocks: tuple[Block, ...]
    origins: tuple[Origin, ...]
    """For each attribute of `context`, the column that it was made from."""
    decision_origins: tuple[Origin, ...]
    public_columns: tuple[Column, ...]
    """The columns that were read, with a cell for each object as it was typed. Empty where the file holds no table."""

    @property
    def kind(self) -> str:
        base = "graded table" if self.degrees else "many-valued table" if self.scaled else "cross table"
        incomplete = "" if self.context.is_complete else "incomplete "
        return incomplete + base + (" with decisions" if self.decisions else "")


def read_datasets(data: bytes, extension: str, settings: Settings) -> list[tuple[str, Dataset | InputError]]:
    """Each part of a file under its name, which is empty where there is only one. A bad part spoils no other."""
    parts = read_parts(data, extension, settings)
    results: list[tuple[str, Dataset | InputError]] = []
    for part in parts:
        name = part.name if len(parts) > 1 else ""
        try:
            results.append((name, prepare(part, settings)))
        except InputError as error:
            results.append((name, error))
    datasets = [result for _, result in results if isinstance(result, Dataset)]
    if datasets:
        check_named_columns(datasets, settings)
    return results


def check_named_columns(datasets: Sequence[Dataset], settings: Settings) -> None:
    """A mistyped name must stop the build: it may be the column that was to stay private."""
    columns = frozenset().union(*(dataset.columns for dataset in datasets))
    for key, names in (("decision", settings.decision), ("scales", settings.scales)):
        for name in names:
            if name in columns:
                continue
            if key == "scales" and settings.scales[name].kind == "ignore":
                if name not in settings.inherited or _resembles(name, columns - {*settings.scales}):
                    raise InputError("`scales:` ignores a column that is not there. Check its name, letter for letter.")
            elif name not in settings.inherited:
                public = sorted(column for column in columns if column not in settings.scales)
                raise InputError(
                    f"`{key}:` names {quoted(name)}, but there is no such column.{suggestion(name, public)}"
                )


def _resembles(name: str, columns: Iterable[str]) -> bool:
    return bool(get_close_matches(name.casefold(), [column.casefold() for column in columns], cutoff=0.85))


def prepare(part: Grid | Relation, settings: Settings) -> Dataset:
    if isinstance(part, Grid):
        rows = table_rows(part, settings)
        if is_pair_list(rows, settings):
            return prepare(read_pairs(rows, settings, part.format), settings)
        frame = find_frame(rows, settings)
        table, title = understand(frame, settings), ""
        notices, headings = rows.notices, frame.headings
    else:
        notices, headings, title = list(part.notices), part.context.attributes, part.title
        table = _without_ignored(part.context, settings, notices)

    context, decisions = table.context, None
    is_decision = [
        bool({name, origin.name} & {*settings.decision})
        for name, origin in zip(context.attributes, table.origins, strict=True)
    ]
    if any(is_decision):
        decisions = context.select(attributes=[m for m, flag in enumerate(is_decision) if flag])
        context = context.select(attributes=[m for m, flag in enumerate(is_decision) if not flag])
    if settings.window and not table.degrees:
        notices.append(Notice("`window:` has no effect, since the table is not graded."))
    for unit, count in (("objects", len(context.objects)), ("attributes", len(table.context.attributes))):
        if settings.size.get(unit, count) != count:
            notices.append(
                Notice(f"`size:` states {settings.size[unit]:,} {unit}, but there are {count:,}.", warning=True)
            )
    blocks = tuple(blocks_of(table.scaled, is_decision)) if not table.degrees else ()
    columns = frozenset([*headings, *table.context.attributes])
    origins, decision_origins = (
        tuple(o for o, flag in zip(table.origins, is_decision, strict=True) if flag == side) for side in (False, True)
    )
    return Dataset(
        context,
        decisions,
        table.scaled,
        table.degrees,
        part.format,
        tuple(notices),
        title,
        columns,
        blocks,
        origins,
        decision_origins,
        table.columns,
    )


def _without_ignored(context: Context, settings: Settings, notices: list[Notice]) -> Derived:
    scales = {m: settings.scales[name] for m, name in enumerate(context.attributes) if name in settings.scales}
    for m, scale in scales.items():
        if scale.kind != "ignore":
            raise InputError(f"{quoted(context.attributes[m])} is a yes/no attribute already. It can only be ignored.")
    if scales:
        notices.append(
            Notice(f"Skipped attribute {listed([m + 1 for m in scales])}: ignored by the settings.", withholds=True)
        )
        context = context.select(attributes=[m for m in range(len(context.attributes)) if m not in scales])
    return Derived(context, tuple(Origin(m, name, name) for m, name in enumerate(context.attributes)))
