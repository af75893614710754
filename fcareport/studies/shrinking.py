"""Shrinking an input on which a method errs, by leaving out objects and attributes for as long as it still does."""

from collections.abc import Callable


def shrink(objects: int, attributes: int, errs: Callable[[list[int], list[int]], bool]) -> tuple[list[int], list[int]]:
    """Return objects and attributes on which `errs` holds, and no longer would without any one of them.

    At least one of each stays.
    """
    rows, columns = list(range(objects)), list(range(attributes))
    while True:
        size = len(rows) + len(columns)
        rows = _fewest(rows, lambda fewer: errs(fewer, columns))  # noqa: B023 (It is called within this round.)
        columns = _fewest(columns, lambda fewer: errs(rows, fewer))  # noqa: B023
        if len(rows) + len(columns) == size:
            return rows, columns


def _fewest(items: list[int], errs: Callable[[list[int]], bool]) -> list[int]:
    """Return what is left after trying to drop each half, then each quarter, and at last each single item."""
    length = len(items) // 2
    while length:
        start = 0
        while start < len(items):
            fewer = items[:start] + items[start + length :]
            if fewer and errs(fewer):
                items = fewer
            else:
                start += length
        length //= 2
    return items
