"""Tables as text: CSV and its kin, columns set apart by spaces, and Markdown."""

import csv
import io
import re
from collections.abc import Sequence

from fcareport.reading.formats.parts import Grid, Row
from fcareport.reading.formats.separators import MARKDOWN_RULE, separator_of, spaced_rows, words
from fcareport.reading.notices import Notice
from fcareport.support.limits import MAX_CELLS, MAX_OBJECTS
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

COMMAS = Phrase("table separated by commas")
SEMICOLONS = Phrase("table separated by semicolons")
DESCRIPTIONS = {
    ",": COMMAS,
    "，": COMMAS,
    ";": SEMICOLONS,
    "；": SEMICOLONS,
    "\t": Phrase("table separated by tabs"),
    "|": Phrase("table separated by bars"),
    " ": Phrase("table separated by spaces"),
}
DECLARED = Phrase("Line 1 declares the separator.")
PROSE = Phrase("Skipped %(count)s line of text around the table.", "Skipped %(count)s lines of text around the table.")

_RULE = re.compile(r"(?=.*(?:--|==|:-|-:))[-=\s|+:]+")
_EMPHASIS = re.compile(r"(\*\*|`)(.+)\1")


def read_delimited(text: str, separator: str = "") -> list[Grid]:
    notices, separator = [], {"tab": "\t", "space": " "}.get(separator, separator)
    if declared := re.match(r'"?sep=([,;\t|])"?[ \t]*(?=\n)', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
        notices.append(Notice(DECLARED()))
    separator = separator or separator_of(text)
    if (separator != " " and text.count(separator) > MAX_CELLS + MAX_OBJECTS) or text.count("\n") > 2 * MAX_OBJECTS:
        raise InputError(f"the table is larger than the limit of {MAX_OBJECTS:,} rows and {MAX_CELLS:,} cells.")
    numbered = _ruled_lines(text) if separator in "| " else []
    if separator == " ":
        lines = [line for _, line in numbered]
        rows: Sequence[Row] = list(map(tuple, spaced_rows(lines) or map(words, lines)))
        numbers = [number for number, _ in numbered]
    elif barred := _barred_lines(numbered):
        rows, numbers = [barred_row(line) for _, line in barred], [number for number, _ in barred]
        if prose := sum(bool(line.strip()) for _, line in numbered) - len(barred):
            notices.append(Notice(PROSE(count=prose), withholds=True))
    else:
        rows, numbers = _csv_rows(re.sub(r"(?m)^[ |:]*---[- |:]*$", "", text) if separator == "|" else text, separator)
    description, heeded = DESCRIPTIONS[separator](), frozenset(["separator"])
    return [Grid(description, rows, numbers, notices=tuple(notices), separator=separator, heeded=heeded)]


def _ruled_lines(text: str) -> list[tuple[int, str]]:
    """The numbered lines without the rules that are drawn between them."""
    first_rule = text.count("\n", 0, rule.start()) + 1 if (rule := MARKDOWN_RULE.search(text)) else 0
    lines = enumerate(text.split("\n"), 1)
    return [(number, line) for number, line in lines if number != first_rule and not _RULE.fullmatch(line)]


def _barred_lines(numbered: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The lines of a table that has bars at both edges, as in Markdown."""
    inner = [(number, line.strip()) for number, line in numbered if "|" in line]
    return inner if all(line.startswith("|") and line.endswith("|") for _, line in inner) else []


def barred_row(line: str) -> Row:
    cells = (
        cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    )
    return tuple(match[2] if (match := _EMPHASIS.fullmatch(cell)) else cell for cell in cells)


def _csv_rows(text: str, separator: str) -> tuple[list[Row], list[int]]:
    # Only a strict reader notices a quote that is never closed, and it allows no padding after one that is.
    unpadded = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    numbers, line = [], 1
    try:
        for row in reader:
            # The garbage collector stops tracking a tuple of strings. With lists, its passes outgrow the reading.
            rows.append(tuple(map(str.strip, row)))
            numbers.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        advice = 'Close each quoted cell, and write a quotation mark inside one as "".'
        raise InputError(f"the row cannot be split into cells ({error}). {advice}", f"line {line}") from None
    return rows, numbers
