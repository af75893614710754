"""NAME-rows.js: the whole of a listing, for sorting and filtering. templates/scripts/rows.js reads it.

A column is stored as planes: the first byte of every row, then the second, and so on. Neighbouring rows are alike, so
planes compress well, and a filter reads only the planes that hold its names.
"""

import base64
import zlib
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcareport.core.context import Context
from fcareport.report.browser.contexts import BrowserContext, script_context
from fcareport.report.browser.data_script import data_script
from fcareport.report.report import Report
from fcareport.report.tables.columns import Extents, Labels, ListColumn, Numbers, Sets, Values
from fcareport.report.tables.html import HtmlWriter
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.text import as_text
from fcareport.support.phrases import decimals_of

MOST_SET_BYTES = 24_000_000
"""Before compression. Of a listing that needs more, only the first rows can be sorted and filtered."""
MOST_EXACT_NUMBERS = 20_000
"""Longer columns are sorted by the digits that they show."""


def listing_files(report: Report, listing: Listing) -> dict[str, bytes]:
    if not listing.length:
        return {}
    working = report.analysis.context
    sources = [column.of for column in listing.shown_columns if isinstance(column, Extents)]
    columns = list(dict.fromkeys([*listing.shown_columns, *sources]))
    row_bytes = sum(_width(column) for column in columns if isinstance(column, Sets))
    length = min(listing.length, MOST_SET_BYTES // max(1, row_bytes))
    value = {
        "length": length,
        "total": listing.total or listing.length,
        "first": listing.first,
        "columns": [{"key": column.key} | _column(column, length, working, report.html) for column in columns],
    }
    stem = f"{listing.name}-rows"
    return {f"{stem}.js": data_script(report.name, stem, value).encode()}


def _column(column: ListColumn, length: int, working: Context, html: HtmlWriter) -> dict[str, Any]:
    if isinstance(column, Sets):
        return _sets(column, length, working)
    if isinstance(column, Extents):
        own = (
            None
            if column.context is working
            else script_context(BrowserContext(column.context), BrowserContext(working))
        )
        return {"of": column.of.key, "context": own}
    if isinstance(column, Numbers):
        upper = None if column.upper is None else _numbers(column.upper[:length], column, html)
        return _numbers(column.values[:length], column, html) | {"upper": upper}
    if isinstance(column, Labels):
        labels = [html.write(as_text(label)) for label in column.labels]
        return {"labels": labels, "codes": _codes(np.asarray(column.codes[:length]))}
    return {}


def _width(column: Sets) -> int:
    return ceil(len(column.names) / 8)


def _sets(column: Sets, length: int, working: Context) -> dict[str, Any]:
    """Names are left out where they are those of the working context."""
    width, names = _width(column), tuple(column.names.texts)
    rows = b"".join([bits.to_bytes(width, "little") for bits in column.sets[:length]])
    are_objects = column.names.are_objects
    return {
        "planes": _planes(np.frombuffer(rows, np.uint8).reshape(length, width)),
        "names": None if names == (working.objects if are_objects else working.attributes) else names,
        "areObjects": are_objects,
        "before": column.before,
    }


def _numbers(values: Values, column: Numbers, html: HtmlWriter) -> dict[str, Any]:
    """Return the different values, rising, with their texts, and each row's place among them. `None` is least."""
    numbers = np.asarray(values)
    if numbers.dtype == object:
        numbers = np.array([-np.inf if value is None else value for value in values])
    if len(numbers) > MOST_EXACT_NUMBERS and column.format.startswith("."):
        decimals = decimals_of(column.format)
        rounded, margin = numbers.round(decimals), 0.1**decimals / 4
        numbers = np.where((numbers > 0) & (numbers < 1), rounded.clip(margin, 1 - margin), rounded)
    distinct, codes = np.unique(numbers, return_inverse=True)
    rising = [None if value == -np.inf else value for value in distinct.tolist()]
    return {
        "values": rising,
        "labels": [html.write(column.written(value)) for value in rising],
        "codes": _codes(codes),
    }


def _codes(codes: NDArray[Any]) -> str:
    width = max(1, ceil(int(codes.max(initial=0)).bit_length() / 8))
    return _planes(codes.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :width])


def _planes(rows: NDArray[np.uint8]) -> str:
    return base64.b64encode(zlib.compress(np.ascontiguousarray(rows.T).tobytes(), 6)).decode()
