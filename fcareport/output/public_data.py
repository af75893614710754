"""A copy of a source that holds only what its reports show. A file that holds more is written anew."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec
import numpy as np

from fcareport.core.context import Context
from fcareport.draw.diagrams.saved import SavedLayout, with_current_names
from fcareport.project.loading import Loaded
from fcareport.reading.dataset import Dataset
from fcareport.reading.formats.detect import is_workbook
from fcareport.reading.formats.write import as_text, distinct_names, to_burmeister
from fcareport.reading.tables.spellings import is_spelling
from fcareport.report.provenance import NAMING_COLUMNS, without_columns, without_ignored
from fcareport.settings.context import LAYOUT_KEYS, Settings
from fcareport.settings.values import Value
from fcareport.support.text import decode

PLAIN_TABLE: dict[str, Value] = {
    "shape": "table", "header": "true", "object_column": "true", "keep_rows": "all", "weights": "false",
}  # fmt: skip
_FORMULA = re.compile(r"[=@].|[-+].*[^\d\s.,%eE+-]", re.DOTALL)
_NUMBER = re.compile(r"0|-?(?:[1-9]\d{0,8}|(?:0|[1-9]\d{0,8})\.\d{0,3}[1-9])")
"""The numbers that a workbook gives back exactly as they were written."""


@dataclass(frozen=True)
class PublicData:
    suffix: str
    data: bytes
    settings: dict[str, Value]
    """The source's own settings, and those defaults that name its columns."""


def datasets_of(loaded: Loaded) -> dict[str, Dataset]:
    """Return the datasets by the name of their sheet. Raises the error of the first sheet that has one."""
    datasets = {}
    for part in loaded.parts:
        if not isinstance(part.content, Dataset):
            raise part.content
        datasets[part.title] = part.content
    return datasets


def public_data(loaded: Loaded, data: bytes) -> PublicData:
    """Return the file as it is if it holds only its table, or else the table as .cxt, .csv or .xlsx."""
    sheets, settings = datasets_of(loaded), _settings(loaded)
    first = next(iter(sheets.values()))
    inherited_keys = loaded.settings.given.keys() - loaded.settings.own_keys
    needs_defaults = not inherited_keys.isdisjoint(LAYOUT_KEYS)
    if len(sheets) == 1 and not (is_workbook(data) or needs_defaults or _holds_more(loaded, first, data)):
        return PublicData(loaded.source.path.suffix, data, settings)

    # These keys say how to read the original, and do not hold for the copy.
    outdated = set(LAYOUT_KEYS)
    if not any(dataset.public_columns for dataset in sheets.values()):
        outdated |= {"cells", "decimal"}
    settings = _for_copied_columns({key: value for key, value in settings.items() if key not in outdated}, sheets)
    if first.title and not loaded.settings.title:
        settings["title"] = first.title
    if len(sheets) == 1 and not first.public_columns:
        context = _whole_context(first)
        if all(distinct_names(names) == list(names) for names in (context.objects, context.attributes)):
            return PublicData(".cxt", to_burmeister(context).encode(), settings)
    tables = {title or "Data": _rows(dataset) for title, dataset in sheets.items()}
    # A spreadsheet would run such a cell of a CSV file as a formula.
    has_formula = any(_FORMULA.match(cell) for column in first.public_columns for cell in set(column.cells))
    if len(sheets) > 1 or is_workbook(data) or has_formula:
        return PublicData(".xlsx", _workbook(tables), settings | PLAIN_TABLE)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(*tables.values())
    return PublicData(".csv", out.getvalue().encode("utf-8-sig"), settings | PLAIN_TABLE | {"separator": ","})


def _settings(loaded: Loaded) -> dict[str, Value]:
    """Return the copy's settings. They name no ignored column, and no column of another file."""
    columns = {name for dataset in datasets_of(loaded).values() for name in dataset.columns}
    values = without_columns(without_ignored(loaded.settings), loaded.settings.inherited - columns)
    return {key: value for key, value in values.items() if key in (*loaded.settings.own_keys, *NAMING_COLUMNS)}


def _for_copied_columns(settings: dict[str, Value], sheets: dict[str, Dataset]) -> dict[str, Value]:
    """Return settings that name only the columns of a rewritten table, with the scales that those need there."""
    copied = [column for dataset in sheets.values() for column in dataset.public_columns]
    recorded = {record.name for dataset in sheets.values() for record in dataset.column_records}
    settings = without_columns(settings, recorded.difference(column.name for column in copied))
    needed: dict[str, Value] = {column.name: column.scale for column in copied if column.scale}
    given = settings.get("scales")
    return settings | {"scales": needed | (given if isinstance(given, dict) else {})} if needed else settings


def public_defaults(defaults: Settings) -> dict[str, Value]:
    """Return the defaults that hold for any copy. Those about a column move to the files that have that column."""
    return {key: value for key, value in defaults.given.items() if key not in (*LAYOUT_KEYS, *NAMING_COLUMNS)}


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(texts)))


def _holds_more(loaded: Loaded, dataset: Dataset, data: bytes) -> bool:
    """Return whether the reader left something out, or the file has a word that is neither a name nor a cell."""
    if any(notice.withholds for notice in dataset.notices):
        return True
    context = _whole_context(dataset)
    shown = [
        *context.objects,
        *dataset.columns,
        *(cell for column in dataset.public_columns for cell in {*column.cells}),
    ]
    if not dataset.public_columns:  # Burmeister's format starts with a B, a title and the size.
        shown += ["B", "" if loaded.settings.title else dataset.title, *map(str, context.crosses.shape)]
    others = _words([decode(data, loaded.settings.encoding)[0]]) - _words(shown)
    return not all(is_spelling(word) or not word.strip("xX") for word in others)


def _whole_context(dataset: Dataset) -> Context:
    """Return the context together with its decisions, under the column names that the file has."""
    sides = [side for side in (dataset.context, dataset.decisions) if side is not None]
    return Context(
        dataset.context.objects,
        tuple(origin.name for origin in (*dataset.origins, *dataset.decision_origins)),
        np.hstack([side.crosses for side in sides]),
        np.hstack([side.unknown for side in sides]),
    )


def _rows(dataset: Dataset) -> list[Sequence[str]]:
    if dataset.public_columns:
        names = [column.name for column in dataset.public_columns]
        cells: Iterable[Sequence[str]] = zip(*(column.cells for column in dataset.public_columns), strict=True)
    else:
        context = _whole_context(dataset)
        names = list(context.attributes)
        cells = (row.translate(str.maketrans("X.", "10")) for row in context.row_strings())
    body = ([as_text(name), *row] for name, row in zip(dataset.context.objects, cells, strict=True))
    return [["", *map(as_text, names)], *body]


def _workbook(tables: dict[str, list[Sequence[str]]]) -> bytes:
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})
        for number, (title, rows) in enumerate(tables.items(), 1):
            # A name that Excel refuses comes back changed, which the check of the copy notices.
            is_valid = re.fullmatch(r"(?!')[^\[\]:*?/\\]{1,31}(?<!')", title)
            is_free = title.lower() not in (name.lower() for name in book.sheetnames)
            sheet = book.add_worksheet(title if is_valid and is_free else f"Unnamed {number}")
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    if i and j and _NUMBER.fullmatch(cell):
                        sheet.write_number(i, j, float(cell))
                    elif cell:
                        sheet.write_string(i, j, cell)
    return out.getvalue()


def gives_same_results(one: Loaded, other: Loaded) -> bool:
    def facts(dataset: object) -> object:
        if not isinstance(dataset, Dataset):
            return dataset
        scales = [(column.name, column.kind, column.scale, column.value_of.tolist()) for column in dataset.scaled]
        degrees = dataset.degrees and (dataset.degrees.levels, dataset.degrees.ranks.tolist(), dataset.degrees.window)
        return dataset.context, dataset.decisions, scales, degrees

    ours, theirs = ([(part.title, facts(part.content)) for part in side.parts] for side in (one, other))
    return ours == theirs


def public_layout(layout: SavedLayout, dataset: Dataset) -> bytes:
    """Return saved positions without the names that the context lacks, such as a column that was ignored since."""
    objects, attributes = set(dataset.context.objects), set(dataset.context.attributes)

    def known(key: str, names: set[str]) -> str:
        """Return the key if it stands for one of the names, as "a (2)", "not a", "a?" and "a ≥ 0.5" do for "a"."""
        name = re.sub(r" \(\d+\)$", "", key)
        stem = re.sub(r"^(?:not |¬ ?)|\?$| [≥<≤>] [\d./]+$", "", name)
        return key if {key, name, stem} & names else ""

    nodes = [
        msgspec.structs.replace(
            node,
            intent=[known(key, attributes) for key in node.intent],
            objects=[key for key in node.objects if known(key, objects)],
        )
        for node in with_current_names(layout, dataset.thresholds).nodes
    ]
    return msgspec.json.encode(msgspec.structs.replace(layout, nodes=nodes))
