"""How the working context comes from the given one, and the figures on the ways to complete it."""

from fcareport.verify.case import Case, NamedRows
from fcareport.verify.claims import Meter, Unchecked, afford, elements, present, require, require_equal
from fcareport.verify.completions import Completions, scale_patterns
from fcareport.verify.incidence import POSSIBLE, UNKNOWN, ZEROS, Incidence, cells_of

GUESSING = ("downset-join", "downset-meet", "recommended")
METHODS = ("zero", "one", *GUESSING, "drop-objects", "drop-attributes", "extend")


def method_in_use(case: Case) -> str:
    method = str(case.settings.get("completion", "zero")).strip().lower()
    require(method in METHODS, f"{method!r} is no completion")
    return method


def attribute_origins(case: Case, method: str = "") -> list[int]:
    """The given attribute behind each one after a treatment, by default the one in use. m? stands for m."""
    method, every = method or method_in_use(case), list(range(case.original.width))
    if method == "drop-attributes":
        return [m for m in every if not case.unknown.columns[m]]
    return every + [m for m in every if case.unknown.columns[m] and method == "extend"]


def object_origins(case: Case, method: str = "") -> list[int]:
    """The given object behind each one after a treatment. An unknown decision also costs an object its place."""
    if (method or method_in_use(case)) != "drop-objects":
        return list(range(case.original.height))
    pairs = zip(case.given.rows, case.given_decisions.rows, strict=True)
    return [g for g, (row, decisions) in enumerate(pairs) if "?" not in row + decisions]


def require_treated(case: Case, found: NamedRows, method: str, what: str) -> None:
    given, attributes = case.given, attribute_origins(case, method)
    if method == "drop-objects" and "decision" in case.report and "given" not in case.report["decision"]:
        complete = [(name, row) for name, row in zip(given.objects, given.rows, strict=True) if "?" not in row]
        left = iter(complete)
        is_among = all(pair in left for pair in zip(found.objects, found.rows, strict=True))
        require(is_among and found.attributes == given.attributes, f"{what} is no part of the complete rows")
        if len(found.objects) < len(complete):
            raise Unchecked("that the objects dropped with complete conditions had an unknown decision")
        return
    true = given.part(object_origins(case, method), attributes)
    rows, width = true.rows, case.original.width
    if method == "extend":
        true.attributes[width:] = [f"{name}?" for name in true.attributes[width:]]
        rows = [row[:width].translate(ZEROS) + row[width:].translate(UNKNOWN) for row in rows]
    elif method in GUESSING:
        rows = _with_listed_cells(case, method)
    else:
        rows = [row.translate(POSSIBLE if method == "one" else ZEROS) for row in rows]
    require(found[:2] == true[:2], f"{what} has other names than the completion `{method}` gives")
    for g, (stated, row) in enumerate(zip(found.rows, rows, strict=True)):
        fits = "?" not in stated and (stated == row or all(b in (a, "?") for a, b in zip(stated, row, strict=True)))
        require(fits, f"{what}: row {g} is not what the completion `{method}` gives")
    if any("?" in row for row in rows):
        raise Unchecked(f"the cells that `{method}` chose: left out of the report")


def _with_listed_cells(case: Case, method: str) -> list[str]:
    """The given rows, filled as the report lists it for this method, if it does."""
    cells = (case.report.get("completion") or {"methods": {}})["methods"].get(method, {}).get("cells")
    if cells is None:
        return case.given.rows
    unknown = [[g, m] for g, row in enumerate(case.unknown.rows) for m in elements(row)]
    require([cell[:2] for cell in cells] == unknown, f"the cells of `{method}` are not the unknown ones")
    marks = ({0: ".", 1: "X"}[value] for _, _, value in cells)
    return [
        "".join(next(marks) if cell == "?" else cell for cell in row) if "?" in row else row for row in case.given.rows
    ]


def check_working(case: Case) -> None:
    require_treated(case, case.working, method_in_use(case), "the working context")
    if "given" in case.report.get("decision", ()):
        true = [case.given_decisions.rows[g].translate(ZEROS) for g in object_origins(case)]
        require(case.decisions.rows == true, "decision.rows does not follow from decision.given")


def check_completion(case: Case) -> None:
    section, zero, one = case.report["completion"], case.original.translated(ZEROS), case.original.translated(POSSIBLE)
    listed = {method: _with_listed_cells(case, method) for method in section["methods"]}
    listed = {method: rows for method, rows in listed.items() if section["methods"][method]["cells"] is not None}
    for method, filling in (("zero", zero), ("one", one)):
        require(listed.get(method, filling.text) == filling.text, f"the cells of `{method}` are wrong")
    require(len(section["fillings"]) == 2, "completion.fillings is no pair")
    meter = Meter("the lattices of the two fillings")
    afford(sum(present(size, meter.what) for size in section["fillings"]) * zero.width * zero.step * 2, meter.what)
    few, many = zero.extents(meter), one.extents(meter)
    require_equal(section["fillings"], [len(few), len(many)], "completion.fillings")
    if section["surviving"] is not None:
        require_equal(section["surviving"], _count_surviving(case, meter), "completion.surviving")

    start, other, extents = (one, zero, many) if len(many) > len(few) else (zero, one, few)
    departed = ZEROS if start is one else POSSIBLE
    if "downset-join" in listed:
        hit = cells_of(_hit(start, other, set(map(start.intent, extents)), meter), start.width)
        columns = zip(case.original.transposed.text, start.transposed.text, hit, strict=True)
        true = [given.translate(departed) if mark == "X" else kept for given, kept, mark in columns]
        require(
            listed["downset-join"] == Incidence(true, start.height).transposed.text,
            "the cells of `downset-join` are wrong",
        )
    if "downset-meet" in listed:
        hit = cells_of(_hit(start.transposed, other.transposed, extents, meter), start.height)
        rows = zip(case.given.rows, start.text, hit, strict=True)
        true = [given.translate(departed) if mark == "X" else kept for given, kept, mark in rows]
        require(listed["downset-meet"] == true, "the cells of `downset-meet` are wrong")


def _count_surviving(case: Case, meter: Meter) -> int:
    """The concepts of the sure crosses that can gain neither an object nor an attribute."""
    completions, table = Completions(case.original, scale_patterns(case)), case.original
    sure, possible = (
        Incidence([cells_of(having(1 << m), table.height) for m in range(table.width)], table.height).transposed
        for having in (completions.must_have, completions.can_have)
    )
    pairs = ((extent, sure.intent(extent)) for extent in sure.extents(meter))
    return sum(possible.intent(extent) == intent and completions.can_have(intent) == extent for extent, intent in pairs)


def _hit(start: Incidence, other: Incidence, intents: set[int], meter: Meter) -> int:
    """The attributes in a member of the paper's P. The image of a down-set is the intersection of its members'."""
    generators = [cells_of(other.intent(extent), other.width) for extent in start.irreducible_extents]
    images = Incidence(generators, other.width).transposed.extents(meter)
    meter.spend(len(set(other.columns)) * other.width * other.step)
    hit = 0
    for member in (images ^ intents) - {other.intent(column) for column in set(other.columns)}:
        hit |= member
    return hit
