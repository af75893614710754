"""Results as DataFrames. pandas takes long to load, so it is imported on first use."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from fcareport.core.bits import Bits, members

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(rows: Iterable[Sequence[Any]], columns: Sequence[str], index: Sequence[str] | None = None) -> "DataFrame":
    import pandas

    return pandas.DataFrame(list(rows), columns=list(columns), index=None if index is None else list(index))


def named(names: Sequence[str], chosen: Bits | Iterable[int]) -> tuple[str, ...]:
    """Return the chosen names. `chosen` is a bit set or a list of places."""
    return tuple(names[i] for i in (members(chosen) if isinstance(chosen, int) else chosen))


def symmetric_frame(triangle: Sequence[Sequence[tuple[str, ...]]], labels: Sequence[str]) -> "DataFrame":
    """Return a symmetric table from its cells below the diagonal. The diagonal is empty."""

    def cell(i: int, j: int) -> tuple[str, ...]:
        return () if i == j else triangle[max(i, j)][min(i, j)]

    places = range(len(labels))
    return frame(([cell(i, j) for j in places] for i in places), labels, labels)
