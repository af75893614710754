"""The whole of a listing as data: CSV, records of report.json, or a DataFrame.

Each writer takes the columns that have a `field`, or those of them that `fields` names, in that order.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from fcareport.reading.formats.write import to_csv
from fcareport.report.tables.columns import Form, ListColumn
from fcareport.report.tables.listing import Listing
from fcareport.support.limits import Progress

if TYPE_CHECKING:
    from pandas import DataFrame

Record = TypeVar("Record", bound=Struct)


def listing_to_csv(listing: Listing, fields: Iterable[str] | None = None, **headings: str) -> str:
    """Return the file. A column is headed by its field, unless `headings` has another word for that."""
    columns = _columns(listing, fields)
    head = [headings.get(column.field, column.field.replace("_", " ")) for column in columns]
    return to_csv(chain([head], _rows(columns, "csv")))


def listing_to_records(listing: Listing, record: type[Record]) -> list[Record]:
    """Return one record for each row, filled from the columns that are named like its fields."""
    columns = _columns(listing, record.__struct_fields__)
    fields = [column.field for column in columns]
    return [record(**dict(zip(fields, row, strict=True))) for row in _rows(columns, "indices")]


def listing_to_frame(listing: Listing, fields: Iterable[str] | None = None) -> "DataFrame":
    import pandas  # It takes long to load, and a build has no need of it.

    columns = _columns(listing, fields)
    return pandas.DataFrame(list(_rows(columns, "names")), columns=[column.field for column in columns])


def _columns(listing: Listing, fields: Iterable[str] | None) -> list[ListColumn]:
    by_field = {column.field: column for column in listing.columns if column.field}
    return [by_field[field] for field in (by_field if fields is None else fields) if field in by_field]


def _rows(columns: Sequence[ListColumn], form: Form) -> Iterator[Sequence[Any]]:
    progress = Progress("rows written")
    for number, row in enumerate(zip(*(column.data(form) for column in columns), strict=True)):
        yield row
        if number % 1_000 == 0:
            progress.reached(number)
