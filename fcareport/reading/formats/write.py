"""Writing contexts and tables for other tools."""

import csv
import io
from collections.abc import Iterable, Sequence

from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.support.text import clean

FORMULA_STARTS = ("=", "+", "-", "@")


def to_burmeister(context: Context) -> str:
    counts = str(len(context.objects)), str(len(context.attributes))
    names = [*distinct_names(context.objects), *distinct_names(context.attributes)]
    return "\n".join(["B", "", *counts, "", *names, *context.row_strings()]) + "\n"


def distinct_names(names: Sequence[str]) -> list[str]:
    """Return the names with (2), (3) and so on after repeats, since other tools refuse or merge equal names."""
    plain = [clean(name) or str(place) for place, name in enumerate(names, 1)]
    taken, last, result = set(plain), dict[str, int](), []
    for name in plain:
        numbered = name
        while name in last and numbered in taken:
            last[name] += 1
            numbered = f"{name} ({last[name]})"
        last.setdefault(name, 1)
        taken.add(numbered)
        result.append(numbered)
    return result


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Return CSV that a spreadsheet opens as UTF-8, and in which it runs no text as a formula."""
    out = io.StringIO()
    out.write("\ufeff")
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue()


def joined(names: Sequence[str], chosen: Bits) -> str:
    """Return the names of a set as the text of one cell."""
    return "; ".join([names[i] for i in members(chosen)])


def context_to_csv(context: Context) -> str:
    """Return a cross table of 1, 0 and ?. For speed, only the names go through the CSV writer."""
    head, *names = to_csv(
        [["", *map(clean, context.attributes)], *([clean(name), ""] for name in context.objects)]
    ).split("\n")
    digits = str.maketrans("X.", "10")
    rows = (name + ",".join(row.translate(digits)) for name, row in zip(names, context.row_strings(), strict=False))
    return "\n".join([head, *rows]) + "\n"


def as_text(cell: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would run as a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell
