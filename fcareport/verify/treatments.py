"""How the working context comes from the given one, and the figures on the ways to complete it."""

from collections.abc import Callable

from msgspec import UNSET

from fcareport.verify.allowed_rows import completions_of
from fcareport.verify.case import Case, NamedRows
from fcareport.verify.claims import Meter, Unchecked, afford, elements, present, require, require_equal
from fcareport.verify.incidence import POSSIBLE, UNKNOWN, ZEROS, Incidence

GUESSING = ("downset-join", "downset-meet", "recommended")
METHODS = ("zero", "one", *GUESSING, "drop-objects", "drop-attributes", "extend")


def method_in_use(case: Case) -> str:
    method = str(case.settings.get("completion", "zero")).strip().lower()
    require(method in METHODS, f"{method!r} is no completion")
    return method


def attribute_origins(case: Case, method: str = "") -> list[int]:
    """Return the given attribute behind each attribute after a treatment, by default the one in use.

    The treatment `extend` adds an attribute m? for each m with unknown cells. Its origin is m.
    """
    method = method or method_in_use(case)
    attributes = list(range(case.original.width))
    if method == "drop-attributes":
        return [m for m in attributes if not case.unknown.columns[m]]
    if method == "extend":
        return attributes + [m for m in attributes if case.unknown.columns[m]]
    return attributes


def object_origins(case: Case, method: str = "") -> list[int]:
    """Return the given object behind each object after a treatment, by default the one in use.

    The treatment `drop-objects` also drops an object whose decision is unknown.
    """
    if (method or method_in_use(case)) != "drop-objects":
        return list(range(case.original.height))
    pairs = zip(case.given.rows, case.given_decisions.rows, strict=True)
    return [g for g, (row, decisions) in enumerate(pairs) if "?" not in row + decisions]


def require_treated(case: Case, found: NamedRows, method: str, what: str) -> None:
    """Raise `FalseClaim` unless a table is what this method makes of the given context."""
    if method == "drop-objects" and case.report.decision and case.decision.given is UNSET:
        _require_among_complete_rows(case, found, what)
        return
    true = _treated(case, method)
    require(found.has_names_of(true), f"{what} has other names than the completion `{method}` gives")
    for g, (stated, row) in enumerate(zip(found.rows, true.rows, strict=True)):
        require(_is_filling_of(stated, row), f"{what}: row {g} is not what the completion `{method}` gives")
    if any("?" in row for row in true.rows):
        raise Unchecked(f"the cells that `{method}` chose: left out of the report")


def _require_among_complete_rows(case: Case, found: NamedRows, what: str) -> None:
    """Check `drop-objects` as far as one can without knowing which objects had an unknown decision."""
    given = case.given
    complete = [(name, row) for name, row in zip(given.objects, given.rows, strict=True) if "?" not in row]
    remaining = iter(complete)  # Each search goes on where the last one ended, so the order is checked too.
    is_among = all(pair in remaining for pair in zip(found.objects, found.rows, strict=True))
    require(is_among and found.attributes == given.attributes, f"{what} is no part of the complete rows")
    if len(found.objects) < len(complete):
        raise Unchecked("that the objects dropped with complete conditions had an unknown decision")


def _treated(case: Case, method: str) -> NamedRows:
    """Return what a method makes of the given context. Guesses that the report does not list stay unknown."""
    objects, attributes, rows = case.given.part(object_origins(case, method), attribute_origins(case, method))
    if method == "extend":
        width = case.original.width
        attributes = attributes[:width] + [f"{name}?" for name in attributes[width:]]
        rows = [row[:width].translate(ZEROS) + row[width:].translate(UNKNOWN) for row in rows]
    elif method in GUESSING:
        rows = _listed_filling(case, method) or rows
    else:
        rows = [row.translate(POSSIBLE if method == "one" else ZEROS) for row in rows]
    return NamedRows(objects, attributes, rows)


def _is_filling_of(filled: str, row: str) -> bool:
    """Return whether `filled` has no unknown cell and keeps every known cell of `row`."""
    if "?" in filled:
        return False
    return filled == row or all(cell in (new, "?") for new, cell in zip(filled, row, strict=True))


def _listed_filling(case: Case, method: str) -> list[str] | None:
    """Return the given rows with the cells that the report lists for this method, or `None` if it lists none."""
    filling = case.report.completion.methods.get(method) if case.report.completion else None
    if filling is None or filling.cells is None:
        return None
    unknown = [(g, m) for g, row in enumerate(case.unknown.rows) for m in elements(row)]
    require([(g, m) for g, m, _ in filling.cells] == unknown, f"the cells of `{method}` are not the unknown ones")
    require(all(value in (0, 1) for _, _, value in filling.cells), f"a cell of `{method}` is neither 0 nor 1")
    marks = ("X" if value else "." for _, _, value in filling.cells)

    def filled(row: str) -> str:
        return "".join(next(marks) if cell == "?" else cell for cell in row)

    return [filled(row) if "?" in row else row for row in case.given.rows]


def check_working(case: Case) -> None:
    require_treated(case, case.working, method_in_use(case), "the working context")
    if case.decision.given is not UNSET:
        true = [case.given_decisions.rows[g].translate(ZEROS) for g in object_origins(case)]
        require(case.decisions.rows == true, "decision.rows does not follow from decision.given")


def check_completion(case: Case) -> None:
    stated = present(case.report.completion, "the completions")
    zero, one = case.original.translated(ZEROS), case.original.translated(POSSIBLE)
    listed = {method: _listed_filling(case, method) for method in stated.methods}
    for method, filling in (("zero", zero), ("one", one)):
        require(listed.get(method) in (None, filling.text), f"the cells of `{method}` are wrong")

    require(len(stated.fillings) == 2, "completion.fillings is no pair")
    meter = Meter("the lattices of the two fillings")
    afford(sum(present(size, meter.what) for size in stated.fillings) * zero.width * zero.step * 2, meter.what)
    zero_extents, one_extents = zero.extents(meter), one.extents(meter)
    require_equal(stated.fillings, [len(zero_extents), len(one_extents)], "completion.fillings")
    if isinstance(stated.surviving, int):
        require_equal(stated.surviving, _count_surviving(case, meter), "completion.surviving")

    # Both down-set routes start from the filling with more concepts.
    start, other, extents = (
        (one, zero, one_extents) if len(one_extents) > len(zero_extents) else (zero, one, zero_extents)
    )
    if rows := listed.get("downset-join"):
        true = _downset_filling(start, other, set(map(start.intent, extents)), meter)
        require(rows == true.text, "the cells of `downset-join` are wrong")
    if rows := listed.get("downset-meet"):
        true = _downset_filling(start.transposed, other.transposed, extents, meter).transposed
        require(rows == true.text, "the cells of `downset-meet` are wrong")


def _count_surviving(case: Case, meter: Meter) -> int:
    """Count the concepts of the sure crosses that can gain neither an object nor an attribute."""
    table, completions = case.original, completions_of(case, case.original)

    def table_of(holders: Callable[[int], int]) -> Incidence:
        return Incidence.of_sets([holders(1 << m) for m in range(table.width)], table.height).transposed

    sure, possible = table_of(completions.must_have), table_of(completions.can_have)
    concepts = ((extent, sure.intent(extent)) for extent in sure.extents(meter))
    return sum(
        possible.intent(extent) == intent and completions.can_have(intent) == extent for extent, intent in concepts
    )


def _downset_filling(start: Incidence, other: Incidence, intents: set[int], meter: Meter) -> Incidence:
    """Return the filling `start`, with some of its columns taken from the other filling.

    A down-set of join-irreducibles has an image in `other`: the attributes that all its objects share there.
    A column changes if it lies in a set that is an image or one of the `intents` of `start`, but not both.
    The attribute intents of `other` do not count as such sets.
    """
    generators = Incidence.of_sets([other.intent(extent) for extent in start.irreducible_extents], other.width)
    images = generators.transposed.extents(meter)
    meter.spend(len(set(other.columns)) * other.width * other.step)
    attribute_intents = {other.intent(column) for column in set(other.columns)}
    changed = 0
    for attributes in (images ^ intents) - attribute_intents:
        changed |= attributes
    columns = [(other if changed >> m & 1 else start).transposed.text[m] for m in range(start.width)]
    return Incidence(columns, start.height).transposed
