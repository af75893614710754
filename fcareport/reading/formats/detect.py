"""Which format a file is in. A clear signature in the content outranks the extension."""

import re
from collections import Counter

from fcareport.reading.formats.separators import (
    HEAD_BYTES,
    first_rows,
    has_markdown_table,
    is_mainly_values,
    separator_of,
    spaced_rows,
)
from fcareport.settings.context import FORMAT_OF_EXTENSION

__all__ = ["HEAD_BYTES", "format_of", "is_workbook", "unread_format_of"]

TEXT_EXTENSIONS = ("", "txt", "data", "tab", "test", "train", "tuples")
"""Files with these extensions are contexts if they look like a table."""

_SIGNATURES = {
    "burmeister": re.compile(r"\s*[ABT][ \t]*\n(?:.*\n)?\s*\d+[ \t]*\n\s*\d+[ \t]*(?:\n|$)", re.IGNORECASE),
    "cex": re.compile(r"\s*<(?s:.*?)ConceptualSystem"),
    "slf": re.compile(r"\s*\[lattice\]", re.IGNORECASE),
    "rcf": re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*\[(?:relational context|binary relation)\]", re.IGNORECASE),
    "rcft": re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*FormalContext[ \t]"),
    "arff": re.compile(r"(?:[ \t]*(?:%.*)?\n)*[ \t]*@(?:relation|attribute)\s", re.IGNORECASE),
    "conexp-clj": re.compile(r"\s*conexp-clj simple\s"),
    "json": re.compile(r'\s*(?:\[\s*)*\{(?s:.*?)"(?:objects|ObjNames|AttrNames|adjacency-list|incidence)"\s*:\s*\['),
}
_LATEX = re.compile(r"^[^%\n]*\\begin\{cxt\}", re.MULTILINE)
_UNREAD = {
    "a ConScript file": re.compile(r"\s*(?:REMARK|FORMAL_CONTEXT|LINE_DIAGRAM|CONCEPTUAL_SCHEME)\b"),
    "a ToscanaJ schema": re.compile(r"\s*<(?s:.*?)conceptualSchema"),
    "Galicia's XML": re.compile(r"\s*<(?s:.*?)(?:Galicia_Document|<?BIN\b|BinaryContext)"),
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def format_of(text: str, extension: str) -> str:
    """Return the format of a text file, or "" if nothing speaks for one."""
    head = text[:HEAD_BYTES]
    for name, signature in _SIGNATURES.items():
        if signature.match(head):
            return name
    if extension in ("tex", *TEXT_EXTENSIONS) and "\\begin{cxt}" in text and _LATEX.search(text):
        return "latex"
    claimed = FORMAT_OF_EXTENSION.get(extension, "")
    if claimed == "fimi":
        return "table" if _rules_out_fimi(head) else claimed
    may_be_table = claimed in ("burmeister", "workbook", "cex", "slf") or (not claimed and extension in TEXT_EXTENSIONS)
    if may_be_table and _looks_like_table(head):
        return "table"
    if extension == "json" and re.match(r'\s*\{\s*"(?:attributes|context|properties)"\s*:\s*[\[{]', head):
        return "json"
    return claimed


def unread_format_of(text: str) -> str:
    """Return the name of the text's format if it is known but has no reader here, or else ""."""
    return next((name for name, signature in _UNREAD.items() if signature.match(text[:HEAD_BYTES])), "")


def _looks_like_table(head: str) -> bool:
    separator = separator_of(head)
    if separator == " ":
        rows = [row for row in spaced_rows(head.splitlines()[:60]) if len(row) > 1]
        recurs = len(rows) > 3 and len({row[-1] for row in rows[1:]}) <= len(rows) * 2 // 3 and len(rows[-1]) > 2
        return bool(rows) and (is_mainly_values(rows) or head.lstrip().startswith('"') or recurs)
    if has_markdown_table(head):
        return True
    widths = list(map(len, first_rows(head, separator)))
    width, lines = Counter(widths).most_common(1)[0] if widths else (0, 0)
    has_sentences = re.search(r"[a-z]{2}[.!?](?:\n| [A-Z])", head)
    return width > 1 and lines > 1 and lines >= 0.7 * len(widths) and not has_sentences


def _rules_out_fimi(head: str) -> bool:
    """Return whether the start of a .dat file is a table and no list of items.

    A table shows by a separator other than a space, by empty cells or by a header. Rows of equal length are also a
    table if they repeat an item, have fractions, or hold only 0 and 1.
    """
    separator = separator_of(head)
    if (separator not in " \t" and separator in head) or re.search(r"^\t|\t\t\S", head, re.MULTILINE):
        return True
    lines = [line.split() for line in head.splitlines()[:60] if line.strip()]
    if len(lines) < 2 or not (spaced_rows(head.splitlines()[:60]) or "\t" in head):
        return False
    first, *body = lines
    is_even = len(set(map(len, body))) == 1 and len(body[0]) > 1
    without_names = [line if line[0].isdecimal() else line[1:] for line in body]
    values = {item for line in without_names for item in line}
    has_header = not any(map(str.isdecimal, first)) and values.isdisjoint(first) and is_mainly_values(lines)
    has_repeats = any(len(set(line)) < len(line) for line in lines)
    has_fractions = any(re.fullmatch(r"-?\d*\.\d+", value) for value in values)
    if not is_even:
        return has_header and len(values) < 4
    return has_header or has_repeats or has_fractions or values <= {"0", "1"}
