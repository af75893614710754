"""What separates the cells of a text table. `separator` overrides."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, pairwise

HEAD_BYTES = 65_536
SEPARATORS = ("\t", ";", ",", "|", "，", "；")

MARKDOWN_RULE = re.compile(r"^ *\|?(?:(?: *:?--+:? *|:?-:?)\|)+(?: *:?--+:?)? *$", re.MULTILINE)
_VALUE = re.compile(r".?|-?\d+(?:[.,/]\d+)?|true|false|yes|no|na", re.IGNORECASE)
_NUMBER_WITH_UNIT = re.compile(r"[\d.,]+ [gml%]")
_WORD = re.compile(r'"((?:[^"\\]|\\.|"")*)"(?!\S)|(\S+)')


def separator_of(text: str) -> str:
    """The separator that splits most lines, most evenly, and into most marks and numbers. Spaces come last."""
    head = text[:HEAD_BYTES]
    if has_markdown_table(head):
        return "|"

    def merit(rows: list[list[str]]) -> tuple[int, int]:
        widths = Counter(len(row) for row in rows if len(row) > 1)
        values = sum(bool(_VALUE.fullmatch(cell.strip())) for row in rows[:10] for cell in row[:50])
        return widths.total() + max(widths.values(), default=0), values

    merits = {separator: merit(first_rows(head, separator)) for separator in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    lines = [line for line in head.splitlines() if line.strip()][:60]
    if merits[best][0] >= 2 * len(lines) - 1 and len(lines) > 1:
        return best
    spaced = spaced_rows(lines)
    if not merits[best][0]:
        return " " if spaced or '" "' in head or is_mainly_values([line.split() for line in lines]) else ","
    # The other sign may stand in a few names, or be a decimal comma.
    is_better = merit(spaced)[0] > merits[best][0] and (
        is_mainly_values(spaced) or (lines[0].startswith('"') and '"' + best not in head)
    )
    return " " if is_better else best


def has_markdown_table(head: str) -> bool:
    """One that makes up at least half of the text."""
    lines = [line for line in head.splitlines() if line.strip()]
    return bool(MARKDOWN_RULE.search(head)) and sum("|" in line for line in lines) * 2 >= len(lines)


def first_rows(head: str, separator: str) -> list[list[str]]:
    lines = (line.strip(" ") for line in head.splitlines() if line.strip())
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 60))


def is_mainly_values(rows: Sequence[Sequence[str]]) -> bool:
    """Whether most cells after the first of each row are signs or numbers."""
    cells = [cell for row in rows[1:] or rows for cell in row[1:]]
    return sum(bool(_VALUE.fullmatch(cell)) for cell in cells) * 2 > len(cells)


def words(line: str) -> list[str]:
    """Split at white space, but not inside quotation marks."""
    if '"' not in line:
        return line.split()
    return [bare or re.sub(r'[\\"](["\\])', r"\1", inside) for inside, bare in _WORD.findall(line)]


def spaced_rows(lines: Sequence[str]) -> list[list[str]]:
    """Each line split at spaces in the first way that makes the rows even, or nothing if there is none."""
    rows = _if_even(lines, _at_wide_gaps) or _if_even(lines, words)
    filled = [row for row in rows if row]
    if filled and len(filled[0]) == len(filled[-1]):
        return rows
    # A header that seems short may have headings that only one space keeps apart.
    aligned = _by_alignment(lines)
    return aligned if not rows or (aligned and all(next(filter(any, aligned)))) else rows


def _if_even(lines: Sequence[str], split: Callable[[str], list[str]]) -> list[list[str]]:
    """The header may be one cell short. A few lines around the table, such as a title, are left whole."""
    rows = list(map(split, lines))
    filled = [i for i, row in enumerate(rows) if row]
    width = Counter(len(rows[i]) for i in filled[len(filled) // 2 :]).most_common(1)[0][0] if filled else 0
    even = [i for i in filled if len(rows[i]) == width]
    if width < 2 or len(even) < 2 or len(even) < sum(even[0] <= i <= even[-1] for i in filled):
        return []
    start = even[0]
    later = {cell for i in even[1:60] for cell in rows[i][1:]}
    is_data = sum(cell in later or not cell[:1].isalpha() for cell in rows[start][1:]) * 2 >= width - 1
    if start and rows[start - 1] and (is_data or not is_mainly_values(rows[start:])):
        if len(rows[start - 1]) == width - 1:
            start -= 1
        elif is_data and _by_alignment(lines):
            return []
    outside = {i for i in filled if not start <= i <= even[-1]}
    if len(outside) * 2 > len(even) or any(_holds_cells(lines[i], 2 if i < start else 1) for i in outside):
        return []
    if any(
        _holds_cells(cell, 1) and not _NUMBER_WITH_UNIT.fullmatch(cell)
        for i in even[1:60]
        for cell in rows[i][1:]
        if split is not words
    ):
        return []
    return [[lines[i].strip()] if i in outside and len(row) > 1 else row for i, row in enumerate(rows)]


def _holds_cells(text: str, least: int) -> bool:
    """Whether a text that was left whole looks like several cells."""
    parts = text.split()
    return '" "' in text or (len(parts) > least and is_mainly_values([parts]))


def _at_wide_gaps(line: str) -> list[str]:
    return [] if not line.strip() else words(line) if '"' in line else re.split(r"\s{2,}", line.strip())


def _by_alignment(lines: Sequence[str]) -> list[list[str]]:
    """Columns that blank gutters keep apart, so that cells may be blank or hold spaces."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 3 or not any("  " in line.strip() for line in filled) or max(map(len, filled)) > 10_000:
        return []
    inked = {i for line in filled for i, sign in enumerate(line) if not sign.isspace()}
    starts = [min(inked)]
    for start in sorted(i for i in inked if i - 1 not in inked)[1:]:
        end = next(i for i in range(start, max(inked) + 2) if i not in inked)
        is_used = any(line[start:end].strip() for line in filled[1:]) and any(
            line[starts[-1] : start].strip() for line in filled[1:]
        )
        if filled[0][start:end].strip() and (
            start - 2 not in inked or is_used or not filled[0][starts[-1] : start].strip()
        ):
            starts.append(start)
    rows = [[line[start:end].strip() for start, end in pairwise([*starts, None])] for line in lines]
    body = [row for row in rows if any(row)][1:]
    is_clean = not any(
        "  " in cell or (" " in cell and is_mainly_values([cell.split()])) for row in body for cell in row[1:]
    )
    return rows if len(starts) > 2 and is_clean and not any("  " in row[0] for row in body) else []
