"""A DataFrame, understood as a table in a file is."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from fcareport.analysis.datasets import IN_MEMORY, plain_dataset
from fcareport.analysis.knowledge import informed
from fcareport.api.keywords import with_keywords
from fcareport.core.context import Context
from fcareport.reading.dataset import Dataset, dataset_of
from fcareport.reading.formats.parts import Grid
from fcareport.reading.formats.workbook import cell_text
from fcareport.settings.context import Settings

if TYPE_CHECKING:
    from pandas import DataFrame


def dataset_of_frame(frame: "DataFrame", settings: Mapping[str, Any]) -> Dataset:
    """Return the dataset of a DataFrame. One of booleans is a cross table, and any other is read like a file."""
    if not hasattr(frame, "columns"):
        raise TypeError(f"expected a pandas DataFrame, not {type(frame).__name__}")
    objects, attributes = (tuple(map(_label, labels)) for labels in (frame.index, frame.columns))
    missing = frame.isna().to_numpy(np.bool_)
    if not settings and (frame.empty or all(dtype.kind == "b" for dtype in frame.dtypes)):
        return plain_dataset(Context(objects, attributes, frame.fillna(False).to_numpy(np.bool_), missing))
    columns, orders = [], {}
    for name, absent, (_, column) in zip(attributes, missing.T, frame.items(), strict=True):
        blank = "?" if column.dtype.kind == "b" else ""  # `read_csv` makes NaN of the blanks in a cross table.
        columns.append([blank if gone else cell_text(cell) for cell, gone in zip(column.array, absent, strict=True)])
        if getattr(column.dtype, "ordered", False):
            orders[name] = {"ordinal": list(column.cat.categories)}
    rows = [["", *attributes], *map(list, zip(objects, *columns, strict=True))]
    chosen = with_keywords(with_keywords(Settings(header=True, object_column=True), {"scales": orders}), settings)
    return informed(dataset_of(Grid(IN_MEMORY(), rows, range(len(rows)), is_exact=True), chosen), chosen)


def _label(label: object) -> str:
    return " / ".join(map(str, label)) if isinstance(label, tuple) else str(label)
