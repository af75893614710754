"""The cross tables that a report offers as .cxt, CSV and LaTeX files, against its context."""

import re
from collections.abc import Iterator
from itertools import count

from fcareport.support.text import clean
from fcareport.verify.case import Case, NamedRows
from fcareport.verify.claims import afford, elements, require
from fcareport.verify.reducts import reduced_table
from fcareport.verify.treatments import attribute_origins, object_origins, require_treated

CSV_MARKS = {"1": "X", "0": ".", "?": "?"}
TEX_MARKS = {r"\times": "×", r"\swarrow": "↙", r"\nearrow": "↗", r"\updownarrow": "↕"}
CXT_HEAD = 5
"""The number of lines of a .cxt file before the names."""


def _read_cxt(case: Case, name: str) -> NamedRows:
    lines = case.files.text(name).removesuffix("\n").split("\n")
    height, width = int(lines[2]), int(lines[3])
    body = lines[CXT_HEAD:]
    require(len(body) == 2 * height + width, f"{name} has too many or too few lines")
    return NamedRows(body[:height], body[height : height + width], body[height + width :])


def _read_csv(case: Case, name: str) -> NamedRows:
    head, *lines = case.files.csv_rows(name)
    attributes = head[1:]
    rows = ["".join([CSV_MARKS[cell] for cell in line[1:]]) if attributes else "" for line in lines]
    return NamedRows([line[0] for line in lines], attributes, rows)


def _read_context(case: Case, name: str, objects: list[str], attributes: list[str]) -> NamedRows:
    """Return the table in a file. If its names are these as its format writes them, they are replaced by these."""
    found = _read_cxt(case, name) if ".cxt" in name else _read_csv(case, name)
    return NamedRows(_restored(found.objects, objects), _restored(found.attributes, attributes), found.rows)


def _restored(written: list[str], names: list[str]) -> list[str]:
    if written == names:
        return names
    cleaned = list(map(clean, names))
    return names if written in (cleaned, _numbered(cleaned)) else written


def _numbered(names: list[str]) -> list[str]:
    """Return names as a .cxt file has them: its position for an empty one, and a number after a repeated one."""
    names = [name or str(place) for place, name in enumerate(names, 1)]
    taken, unique = set(names), []
    next_numbers: dict[str, Iterator[int]] = {}
    for name in names:
        if name in next_numbers:
            candidates = (f"{name} ({number})" for number in next_numbers[name])
            free = next(candidate for candidate in candidates if candidate not in taken)
            taken.add(free)
            unique.append(free)
        else:
            next_numbers[name] = count(2)
            unique.append(name)
    return unique


def _require_context(case: Case, name: str, true: NamedRows) -> None:
    found = _read_context(case, name, true.objects, true.attributes)
    require(found.has_names_of(true), f"the names in {name} differ from the report's")
    for g, (stated, row) in enumerate(zip(found.rows, true.rows, strict=True)):
        require(stated == row, f"row {g} of {name} differs from the report's")


def check_given(case: Case, name: str) -> None:
    _require_context(case, name, case.given)


def check_working(case: Case, name: str) -> None:
    _require_context(case, name, case.working)


def check_decisions(case: Case, name: str) -> None:
    """Check the file of the decisions. Up to version 0.2.0 it had a blank for each unknown one."""
    true = case.decisions
    if any("?" in row for row in _read_context(case, name, true.objects, true.attributes).rows):
        true = true._replace(rows=list(case.classes.text))
    _require_context(case, name, true)


def check_reduced(case: Case, name: str) -> None:
    _require_context(case, name, reduced_table(case))


def check_treated(case: Case, name: str, method: str) -> None:
    given, width = case.given, case.original.width
    objects = [given.objects[g] for g in object_origins(case, method)]
    origins = [given.attributes[m] for m in attribute_origins(case, method)]
    attributes = origins[:width] + [f"{origin}?" for origin in origins[width:]]
    require_treated(case, _read_context(case, name, objects, attributes), method, name)


def _arrow_marks(case: Case) -> list[str]:
    """Return the rows of the arrow table."""
    table = case.table
    afford(3 * table.height * table.width, "the arrow table")
    marks = [list(row.replace("X", "×")) for row in table.text]
    for g, arrows in enumerate(table.down_arrows):
        for m in elements(arrows):
            marks[g][m] = "↙"
    for m, arrows in enumerate(table.transposed.down_arrows):
        for g in elements(arrows):
            marks[g][m] = "↕" if marks[g][m] == "↙" else "↗"
    return list(map("".join, marks))


def _plain_marks(cells: list[str]) -> str:
    """Return a row without the brackets, dots and question marks that only say that a cell was unknown."""
    return "".join([cell.strip("()·? ") or "." for cell in cells])


def check_arrows_csv(case: Case, name: str) -> None:
    true = _arrow_marks(case)
    head, *lines = case.files.csv_rows(name)
    found = NamedRows([line[0] for line in lines], head[1:], [_plain_marks(line[1:]) for line in lines])
    require(found.has_names_of(case.working), f"the names in {name} differ from the report's")
    for g, (stated, marks) in enumerate(zip(found.rows, true, strict=True)):
        require(stated == marks, f"row {g} of {name} is wrong")


def _require_tex(case: Case, name: str, attributes: list[str], true: list[str]) -> None:
    """Check the marks of a LaTeX table, and those of its names in which TeX needs nothing escaped."""
    body = case.files.text(name).partition("\\toprule\n")[2].partition("\\bottomrule")[0].replace("\\midrule\n", "")
    head, *lines = (line.removesuffix(r" \\").split(" & ") for line in body.split("\n")[:-1])
    require(len(lines) == len(true) and len(head) == len(attributes) + 1, f"{name} has another size than the context")
    for cell, text in zip([line[0] for line in lines] + head[1:], case.working.objects + attributes, strict=True):
        is_plain = re.fullmatch(r"[A-Za-z0-9]+( [A-Za-z0-9]+)*", text)
        unbroken = cell.replace(r"\allowbreak{}", "")
        require(not is_plain or re.search(rf"(^|{{){text}($|[}}\\])", unbroken), f"{name} lacks the name {text!r}")
    for g, (line, marks) in enumerate(zip(lines, true, strict=True)):
        found = ["".join(mark for command, mark in TEX_MARKS.items() if command in cell) for cell in line[1:]]
        require(_plain_marks(found) == marks, f"row {g} of {name} is wrong")


def check_arrows_tex(case: Case, name: str) -> None:
    _require_tex(case, name, case.working.attributes, _arrow_marks(case))


def check_table_tex(case: Case, name: str) -> None:
    marks = [row.replace("X", "×") for row in case.table.beside(case.decision_table).text]
    _require_tex(case, name, case.working.attributes + case.decisions.attributes, marks)
