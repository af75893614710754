"""The tables that a report offers for download, against its report.json and its context."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any

from fcareport.support.text import clean
from fcareport.verify.association import require_all_rules, true_rules
from fcareport.verify.case import Case, NamedRows, read_cxt
from fcareport.verify.claims import FalseClaim, Unchecked, afford, elements, present, require, require_equal
from fcareport.verify.decisions import decision_rules
from fcareport.verify.descriptions import measures
from fcareport.verify.reducts import reduced_table
from fcareport.verify.scales import NUMBER
from fcareport.verify.settings import display_names
from fcareport.verify.statuses import association_statuses
from fcareport.verify.treatments import METHODS, attribute_origins, object_origins, require_treated

THE_REST = "(every other attribute)"
TEX_MARKS = {r"\times": "×", r"\swarrow": "↙", r"\nearrow": "↗", r"\updownarrow": "↕"}


def _read_csv(case: Case, name: str) -> list[list[str]]:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    text = case.files.text(name)
    usual = csv.field_size_limit(max(len(text), 1))
    try:
        rows = list(csv.reader(io.StringIO(text)))
    finally:
        csv.field_size_limit(usual)
    if "'" not in text:
        return rows
    return [[cell[1:] if re.match("'+[-=+@]", cell) else cell for cell in row] for row in rows]


def _read_context(case: Case, name: str, true: NamedRows) -> NamedRows:
    """With the names of `true` wherever the file has those, if only in the form that its format allows."""
    if ".cxt" in name:
        found = read_cxt(case.files, name)
    else:
        head, *lines = _read_csv(case, name)
        marks = {"1": "X", "0": ".", "?": "?"}
        rows = ["".join([marks[cell] for cell in line[1:]]) if head[1:] else "" for line in lines]
        found = NamedRows([line[0] for line in lines], head[1:], rows)
    objects, attributes = (_as_named(a, b) for a, b in zip(found[:2], true[:2], strict=True))
    return NamedRows(objects, attributes, found.rows)


def _as_named(written: list[str], names: list[str]) -> list[str]:
    return names if written == names or written in (cleaned := [*map(clean, names)], _numbered(cleaned)) else written


def _numbered(names: list[str]) -> list[str]:
    """A .cxt file may have a position for an empty name, and a number after a repeated one."""
    names = [name or str(place) for place, name in enumerate(names, 1)]
    taken, numbers, unique = set(names), {}, []
    for name in names:
        if name not in numbers:
            numbers[name] = count(2)
            unique.append(name)
        else:
            unique.append(next(new for n in numbers[name] if (new := f"{name} ({n})") not in taken))
            taken.add(unique[-1])
    return unique


def _require_context(case: Case, name: str, true: NamedRows) -> None:
    found = _read_context(case, name, true)
    require(found[:2] == true[:2], f"the names in {name} differ from the report's")
    for g, (stated, row) in enumerate(zip(found.rows, true.rows, strict=True)):
        require(stated == row, f"row {g} of {name} differs from the report's")


def _check_reduced(case: Case, name: str) -> None:
    _require_context(case, name, reduced_table(case))


def _check_treated(case: Case, name: str, method: str) -> None:
    given, origins = case.given, attribute_origins(case, method)
    attributes = [given.attributes[m] + "?" * (place >= len(given.attributes)) for place, m in enumerate(origins)]
    names = NamedRows([given.objects[g] for g in object_origins(case, method)], attributes, [])
    require_treated(case, _read_context(case, name, names), method, name)


def _joined(names: Sequence[str], chosen: int) -> str:
    return "; ".join([names[i] for i in elements(chosen)])


def _require_columns(name: str, rows: list[list[str]], length: int, true: dict[str, Iterable[object]]) -> None:
    """Each column of the file is the true one of its heading. Fractions may be rounded."""
    head, *lines = rows
    require_equal(len(lines), length, f"the number of rows of {name}")
    require(all(len(line) == len(head) for line in lines), f"{name} has rows of different lengths")
    for place, heading in enumerate(head):
        for number, (line, value) in enumerate(zip(lines, true.get(heading, ()), strict=heading in true), 2):
            cell = line[place]
            if abs(float(cell) - value) > 1e-6 if isinstance(value, float) else cell != str(value):
                raise FalseClaim(f"{name}, row {number}: `{heading}` is {cell!r:.80}, but should be {value!r:.80}")
    if others := [heading for heading in head if heading not in true]:
        raise Unchecked(f"in {name}, the column{'s' * (len(others) > 1)} {', '.join(others)}")


def _stated(items: list[dict[str, object]], *keys: str) -> dict[str, Iterable[object]]:
    return {key: [item[key] for item in items] for key in keys if not items or key in items[0]}


def _check_concepts(case: Case, name: str) -> None:
    objects, attributes, _ = case.working
    if case.report["concepts"] is None:
        return _check_unlisted_concepts(case, name)
    lowers: list[list[int]] = [[] for _ in case.listed_extents]
    for lower, upper in sorted(present(case.report["covers"], name)):
        lowers[upper].append(lower)
    true: dict[str, Iterable[object]] = {
        "concept": range(len(lowers)),
        "objects": map(int.bit_count, case.listed_extents),
        "stability": (float(item["stability"]) for item in case.report["concepts"]),
        "intent": (_joined(attributes, intent) for intent in case.listed_intents),
        "extent": (_joined(objects, extent) for extent in case.listed_extents),
        "lower neighbours": (" ".join(map(str, numbers)) for numbers in lowers),
    }
    return _require_columns(name, _read_csv(case, name), len(lowers), true)


def _check_unlisted_concepts(case: Case, name: str) -> None:
    """The file's own order stands in for the list."""
    table, (objects, attributes, _) = case.table, case.working
    afford(present(case.report["counts"]["concepts"], name) * table.width * table.step * 2, name)
    by_text = {_joined(attributes, table.intent(extent)): extent for extent in case.extents}
    if len(by_text) < len(case.extents):
        raise Unchecked(f"{name}: two of its intents read the same")
    rows = _read_csv(case, name)
    texts = [line[rows[0].index("intent")] for line in rows[1:]]
    require(Counter(texts) == Counter(by_text.keys()), f"the intents in {name} are not those of the context")
    number = {by_text[text]: c for c, text in enumerate(texts)}
    true: dict[str, Iterable[object]] = {
        "concept": range(len(texts)),
        "objects": map(int.bit_count, number),
        "intent": texts,
        "extent": (_joined(objects, extent) for extent in number),
        "lower neighbours": (" ".join(map(str, sorted(number[a] for a in table.lower_neighbours(b)))) for b in number),
    }
    _require_columns(name, rows, len(texts), true)


def _check_implications(case: Case, name: str) -> None:
    pairs, listed, names = case.implications, case.report["implications"], case.working.attributes
    true = _stated(listed, "support", "status") | {
        "implication": range(1, len(pairs) + 1),
        "by construction": ("yes" if item["by_construction"] else "no" for item in listed),
        "premise": (_joined(names, premise) for premise, _ in pairs),
        "conclusion": (
            _joined(names, c) if i["support"] else THE_REST for (_, c), i in zip(pairs, listed, strict=True)
        ),
    }
    _require_columns(name, _read_csv(case, name), len(pairs), true)


def _check_association(case: Case, name: str) -> None:
    """Against the true rules, since report.json may be too short for them."""
    counts, names, rows = true_rules(case), case.working.attributes, _read_csv(case, name)
    by_text: dict[tuple[str, str], list[tuple[int, int]]] = {}
    listed = [case.sides(rule, "a rule") for rule in case.report["association"]["rules"] or ()]
    for rule in reversed(
        listed or sorted(counts, key=lambda rule: (-counts[rule][0] / counts[rule][1], -counts[rule][0]))
    ):
        by_text.setdefault((_joined(names, rule[0]), _joined(names, rule[1])), []).append(rule)
    rules = []
    for number, line in enumerate(rows[1:], 2):
        alike = by_text.get((line[rows[0].index("premise")], line[rows[0].index("conclusion")]), [])
        require(alike, f"{name}, row {number}: this is no association rule of the context, or a repeated one")
        rules.append(alike.pop())
    require_all_rules(case, rules)
    true: dict[str, Iterable[object]] = {
        "premise": (_joined(names, premise) for premise, _ in rules),
        "conclusion": (_joined(names, conclusion) for _, conclusion in rules),
        "support": (counts[rule][0] for rule in rules),
        "confidence": (counts[rule][0] / counts[rule][1] for rule in rules),
        "status": association_statuses(case, rules),
    }
    _require_columns(name, rows, len(rules), true)


def _check_decision_rules(case: Case, name: str) -> None:
    rules = decision_rules(case)
    true = _stated(case.report["decision"]["rules"], "support", "status") | {
        "conditions": (_joined(case.working.attributes, premise) for premise, _ in rules),
        "decision": (case.decisions.attributes[decision] for _, decision in rules),
    }
    _require_columns(name, _read_csv(case, name), len(rules), true)


def _check_descriptions(case: Case, name: str) -> None:
    listed, rows = present(case.report["decision"]["descriptions"], name), _read_csv(case, name)
    true = _stated(listed, "matched", "right") | {
        "class": (case.decisions.attributes[item["decision"]] for item in listed),
        "description": (
            _as_worded(case, line[rows[0].index("description")], item["conditions"])
            for line, item in zip(rows[1:], listed, strict=True)
        ),
        "may be chance": ("yes" if item["chance"] else "no" for item in listed),
        "held out": ("" if item["held_out"] is None else float(item["held_out"]) for item in listed),
    }
    for key in ("confidence", "lift", "coverage", "quality"):
        true[key] = [float(measures(case, item)[key]) for item in listed]
    _require_columns(name, rows, len(listed), true)


def _as_worded(case: Case, text: str, conditions: list[list[Any]]) -> str:
    """The text itself if it states these conditions, however it writes their numbers."""
    labels, parts = display_names(case), []
    columns = [labels.get(entry["column"], entry["column"]) for entry, _ in case.scaled]
    for column, relation, value in conditions:
        name, sign = labels.get(column, column), relation.replace(">=", "≥")
        is_repeated = columns.count(name) > 1 or case.given.attributes.count(name) > 1
        label = re.escape(name) + "[₀-₉]*" * is_repeated
        shown = re.escape(value) if isinstance(value, str) else f"({NUMBER})"
        parts.append(f"{label}(?: {sign} {shown}){'?' * (value == 'yes')}")
    found, numbers = re.fullmatch("; ".join(parts), text), [c[2] for c in conditions if not isinstance(c[2], str)]
    return text if found and list(map(float, found.groups())) == numbers else str(conditions)


def _arrow_marks(case: Case) -> list[str]:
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
    """Brackets, dots and question marks only say that a cell was unknown."""
    return "".join([cell.strip("()·? ") or "." for cell in cells])


def _check_arrows(case: Case, name: str) -> None:
    true, (head, *lines) = _arrow_marks(case), _read_csv(case, name)
    require(
        ([line[0] for line in lines], head[1:]) == case.working[:2], f"the names in {name} differ from the report's"
    )
    for g, (line, marks) in enumerate(zip(lines, true, strict=True)):
        require(_plain_marks(line[1:]) == marks, f"row {g} of {name} is wrong")


def _require_tex(case: Case, name: str, attributes: list[str], true: list[str]) -> None:
    """Names are compared only where TeX needs nothing escaped."""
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


def _check_tex_table(case: Case, name: str) -> None:
    marks = [row.replace("X", "×") for row in case.table.beside(case.decision_table).text]
    _require_tex(case, name, case.working.attributes + case.decisions.attributes, marks)


_CONTEXTS: dict[str, Callable[[Case, str], None]] = {
    "context": lambda case, name: _require_context(case, name, case.given),
    "working": lambda case, name: _require_context(case, name, case.working),
    "decisions": lambda case, name: _require_context(case, name, case.decisions),
    "reduced": _check_reduced,
    **{f"completion-{method}": partial(_check_treated, method=method) for method in METHODS},
}
DOWNLOADS: dict[str, Callable[[Case, str], None]] = {
    **{f"{stem}.{ending}": check for stem, check in _CONTEXTS.items() for ending in ("cxt", "csv")},
    "concepts.csv": _check_concepts,
    "implications.csv": _check_implications,
    "rules.csv": _check_association,
    "decision-rules.csv": _check_decision_rules,
    "descriptions.csv": _check_descriptions,
    "arrows.csv": _check_arrows,
    "arrows.tex": lambda case, name: _require_tex(case, name, case.working.attributes, _arrow_marks(case)),
    "table.tex": _check_tex_table,
}
"""By the name of the file, without .gz."""
