"""Burmeister's format: `B`, a name line, the two counts, the names, and one line of `X`, `.` and `?` per object."""

from fcareport.core.context import Context
from fcareport.reading.formats.parts import Relation
from fcareport.reading.notices import Notice
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError, counted, quoted
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

NO_TITLES = ("no name", "null", "none")

BURMEISTER = Phrase("Burmeister")
MEANINGS = Phrase("Yes: X. No: a full stop.")
MEANINGS_WITH_UNKNOWN = Phrase("Yes: X. No: a full stop. Unknown: ?.")


def read_burmeister(text: str) -> list[Relation]:
    raw = text.split("\n")
    lines = [(number, line.strip()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    start = next(i for i, (_, line) in enumerate(lines) if line)
    number, mark = lines[start]
    if mark.upper() == "T":
        raise InputError("this is a triadic context (first line T). Only dyadic ones can be read.", f"line {number}")
    if mark.upper() not in ("A", "B"):
        raise InputError("expected the letter B of a Burmeister file.", f"line {number}")

    head = [line for _, line in lines[start + 1 : start + 4]] + ["", "", ""]
    lacks_name_line = head[0].isdecimal() and head[1].isdecimal() and not head[2].isdecimal()
    title, counts_at = ("", start + 1) if lacks_name_line else (head[0], start + 2)
    height, width = read_counts(lines, counts_at)
    body = lines[counts_at + 2 :]
    if mark.upper() == "A":  # The anonymous form of conexp-clj has no names.
        body = [(number, str(i)) for count in (height, width) for i in range(1, count + 1)] + body
    body = _with_spaces_as_no(body, raw, height, width) or _body(body, height, width, f"line {lines[counts_at][0]}")

    names = [clean(line) for _, line in body[: height + width]]
    rows = [_row(line, number, width) for number, line in body[height + width :]] or [""] * height
    context = Context.from_rows(names[:height], names[height:], rows)
    meanings = Notice((MEANINGS if context.is_complete else MEANINGS_WITH_UNKNOWN)())
    return [Relation(BURMEISTER(), context, (meanings,), title="" if title.lower() in NO_TITLES else clean(title))]


def _with_spaces_as_no(lines: list[tuple[int, str]], raw: list[str], height: int, width: int) -> list[tuple[int, str]]:
    """Return the name lines and the rows if the file writes a space for no, as ConExp allows, or else []."""
    names = [entry for entry in lines if entry[1]][: height + width]
    if not names or len(names) < height + width:
        return []
    start = names[-1][0]
    rows, rest = raw[start : start + height], raw[start + height :]
    fits = len(rows) == height and all(len(row.rstrip()) <= width and not row.strip("Xx ?") for row in rows)
    has_gaps = any(" " in row[:width] and len("".join(row.split())) < width for row in rows)
    if not fits or not has_gaps or any(map(str.strip, rest)):
        return []
    return names + [(number, row[:width].ljust(width).replace(" ", ".")) for number, row in enumerate(rows, start + 1)]


def read_counts(lines: list[tuple[int, str]], at: int) -> tuple[int, int]:
    """Return the numbers of objects and attributes, which stand on two lines."""
    counts = []
    for place, unit in enumerate(("objects", "attributes"), at):
        number, line = lines[place] if place < len(lines) else (lines[-1][0], "")
        if not line.isdecimal() or len(line) > 18:
            raise InputError(f"expected the number of {unit}.", f"line {number}")
        counts.append(int(line))
    check_size(counts[0], counts[1], f"line {lines[at][0]}")
    return counts[0], counts[1]


def _body(lines: list[tuple[int, str]], height: int, width: int, where: str) -> list[tuple[int, str]]:
    """Return the name lines and the rows. Blank lines are skipped, unless the counts show them to be empty names."""
    needed = height + width + (height if width else 0)
    filled = [entry for entry in lines if entry[1]]
    if len(filled) == needed:
        return filled
    after_gap = lines[1:] if lines and not lines[0][1] else lines
    if len(after_gap) == needed and all(line for _, line in after_gap[height + width :]):
        return after_gap
    raise InputError(
        f"the counts promise {counted(height, 'object')} and {counted(width, 'attribute')}, which takes {needed:,} "
        f"lines of names and rows, but {len(filled):,} follow. Correct the counts, or add or remove lines.",
        where,
    )


def _row(line: str, number: int, width: int) -> str:
    row = "".join(line.split()).replace("×", "X").replace("x", "X")
    if stray := row.lstrip("X.?"):
        raise InputError(f"expected only X, . and ? in a row, found {quoted(stray[0])}.", f"line {number}")
    if len(row) != width:
        raise InputError(
            f"the row has {counted(len(row), 'cell')}, but there are {width:,} attributes.", f"line {number}"
        )
    return row
