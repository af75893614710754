"""CSV, TSV and their kin."""

import csv
import io
import re

from fcareport.reading.formats.detect import separator_of
from fcareport.reading.formats.parts import Grid
from fcareport.reading.notices import Notice
from fcareport.support.limits import MAX_CELLS, MAX_OBJECTS
from fcareport.support.messages import InputError

NAMES = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}


def read_delimited(text: str, separator: str = "") -> list[Grid]:
    notices, separator = [], {"tab": "\t", "space": " "}.get(separator, separator)
    if declared := re.match(r'"?sep=([,;\t|])"?[ \t]*(?=\n)', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
        notices.append(Notice("Line 1 declares the separator."))
    separator = separator or separator_of(text)
    if text.count(separator) > MAX_CELLS + MAX_OBJECTS or text.count("\n") > 2 * MAX_OBJECTS:
        raise InputError(f"the table is larger than the limit of {MAX_OBJECTS:,} rows and {MAX_CELLS:,} cells.")

    # Only a strict reader notices a quote that is never closed, and it allows no padding after one that is.
    unpadded = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text) if separator != " " else re.sub(r" +\n", "\n", text)
    reader = csv.reader(io.StringIO(unpadded), delimiter=separator, skipinitialspace=True, strict=True)
    rows, numbers, line = [], [], 1
    try:
        for row in reader:
            rows.append([cell.strip() for cell in row])
            numbers.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        advice = 'Close each quoted cell, and write a quotation mark inside one as "".'
        raise InputError(f"the row cannot be split into cells ({error}). {advice}", f"line {line}") from None
    return [Grid(f"table separated by {NAMES[separator]}", rows, numbers, notices=tuple(notices), separator=separator)]
