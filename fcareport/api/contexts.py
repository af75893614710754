"""Contexts from files and from pandas."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from fcareport.core import context as core
from fcareport.core.degrees import Degrees
from fcareport.core.scales import Block
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.reading.dataset import check_named_columns, prepare
from fcareport.reading.formats.parts import Grid
from fcareport.reading.formats.workbook import cell_text
from fcareport.reading.formats.write import context_to_csv, to_burmeister
from fcareport.report.names import Wording, Naming
from fcareport.report.tables import Marks, matrix
from fcareport.settings.context import CONTEXT_KEYS, Settings
from fcareport.settings.values import Value
from fcareport.support.messages import InputError, listed, suggestion

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Context(core.Context):
    """A formal context. Unknown cells stay unknown; methods use the known crosses until you `complete` it."""

    decisions: "Context | None" = None
    """The decision attributes of the same objects, if the settings name any."""
    degrees: Degrees | None = None
    blocks: tuple[Block, ...] = ()

    @classmethod
    def wrap(
        cls,
        context: core.Context,
        decisions: core.Context | None = None,
        degrees: Degrees | None = None,
        blocks: tuple[Block, ...] = (),
    ) -> Self:
        return cls(
            context.objects,
            context.attributes,
            context.crosses,
            context.unknown,
            cls.wrap(decisions) if decisions else None,
            degrees,
            blocks,
        )

    @classmethod
    def from_dataframe(cls, frame: "DataFrame", **settings: Any) -> Self:
        """The index names the objects. Cells are understood as in a file, and keywords are those of NAME.yaml."""
        if not hasattr(frame, "columns"):
            raise TypeError(f"expected a pandas DataFrame, not {type(frame).__name__}")
        objects, attributes = (tuple(map(_label, labels)) for labels in (frame.index, frame.columns))
        missing = frame.isna().to_numpy(np.bool_)
        if not settings and (frame.empty or all(dtype.kind == "b" for dtype in frame.dtypes)):
            return cls(objects, attributes, frame.fillna(False).to_numpy(np.bool_), missing)
        columns, orders = [], {}
        for name, absent, (_, column) in zip(attributes, missing.T, frame.items(), strict=True):
            blank = "?" if column.dtype.kind == "b" else ""  # `read_csv` makes NaN of the blanks in a cross table.
            columns.append(
                [blank if gone else cell_text(cell) for cell, gone in zip(column.array, absent, strict=True)]
            )
            if getattr(column.dtype, "ordered", False):
                orders[name] = {"ordinal": list(column.cat.categories)}
        rows = [["", *attributes], *map(list, zip(objects, *columns, strict=True))]
        chosen = _with_keywords(_with_keywords(Settings(header=True, object_column=True), {"scales": orders}), settings)
        dataset = prepare(Grid("DataFrame", rows, range(len(rows)), is_exact=True), chosen)
        check_named_columns([dataset], chosen)
        return cls.wrap(dataset.context, dataset.decisions, dataset.degrees, dataset.blocks)

    def to_dataframe(self) -> "DataFrame":
        """Booleans; if some cells are unknown, nullable ones with `pandas.NA` there."""
        import pandas

        table = pandas.DataFrame(self.crosses, list(self.objects), list(self.attributes), copy=True)
        return table if self.is_complete else table.astype("boolean").mask(self.unknown)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save as .cxt or .csv."""
        writers = {".cxt": to_burmeister, ".csv": context_to_csv}
        if (writer := writers.get(Path(path).suffix.lower())) is None:
            raise ValueError("the file name must end in .cxt or .csv")
        Path(path).write_bytes(writer(self).encode())

    def _repr_html_(self) -> str:
        table = matrix(Naming.of(self, Wording()), Marks.of(self).html, inset_bytes=30_000)
        size = f"{table.shown:,} of {table.total:,} objects, {table.columns[0]:,} of {table.columns[1]:,} attributes"
        return f"<table><thead>{table.head}</thead><tbody>{''.join(table.pages[0])}</tbody></table><p>{size}</p>"


def read(path: str | os.PathLike[str], **settings: Any) -> Context:
    """Read a context as a build does, NAME.yaml included. Keywords override its keys. Raises `InputError`."""
    if not Path(path).is_file():
        raise InputError("there is no such file.", file=os.fspath(path))
    loaded = load(find_sources(Path(path)).sources[0], lambda found: _with_keywords(found, settings))
    if len(loaded.parts) > 1:
        raise InputError(
            f"there are several contexts. Choose one of {listed([part.title for part in loaded.parts])} with `sheet`.",
            file=loaded.source.label,
        )
    if isinstance(dataset := loaded.parts[0].content, InputError):
        raise dataset
    for message in loaded.warnings:
        warnings.warn(message, stacklevel=2)
    return Context.wrap(dataset.context, dataset.decisions, dataset.degrees, dataset.blocks)


def _with_keywords(settings: Settings, keywords: Mapping[str, Any]) -> Settings:
    for key, value in keywords.items():
        if key not in CONTEXT_KEYS:
            raise TypeError(f"{key!r} is no setting.{suggestion(key, CONTEXT_KEYS)}")
        settings = settings.with_key(key, _as_value(value))
    return settings


def _as_value(value: Any) -> Value:
    if isinstance(value, Mapping):
        return {str(key): _as_value(item) for key, item in value.items()}
    return [_as_value(item) for item in value] if isinstance(value, list | tuple) else str(value)


def _label(label: object) -> str:
    return " / ".join(map(str, label)) if isinstance(label, tuple) else str(label)
