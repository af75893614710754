"""Each kind of lattice as the concept lattice of a derived table, and its concepts as report.json gives them."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

from fcareport.verify.claims import Meter, elements
from fcareport.verify.incidence import BLANKS, POSSIBLE, Incidence

FUZZY = ("goedel", "lukasiewicz")
READ_UNKNOWN = ("three-way", "attribute-three-way", "approximate", *FUZZY)
DEGREE_DIGITS = 6


class Derivation(NamedTuple):
    table: Incidence
    read: Callable[[int, int], dict[str, Any]]
    """From an extent and an intent of `table` to the keys of the concept that they stand for."""
    source: Callable[[int], int] = int
    """The attribute of the view behind a column of `upright`."""
    is_transposed: bool = False

    @property
    def upright(self) -> Incidence:
        """The derived table with the attributes along its columns."""
        return self.table.transposed if self.is_transposed else self.table


def crisp(kind: str, table: Incidence, objects: list[int], attributes: list[int]) -> Derivation:
    """`objects` and `attributes` are the numbers that the report has for the table's rows and columns."""
    height, width, everyone, everything = table.height, table.width, table.everyone, table.everything
    blanks = table.translated(BLANKS)

    def concept(extent: int, intent: int, **others: list[int]) -> dict[str, Any]:
        extent &= everyone
        sides = {"extent": chosen(objects, extent), "intent": chosen(attributes, intent & everything)}
        return {**sides, "count": extent.bit_count(), **others}

    def chosen(numbers: list[int], bits: int) -> list[int]:
        return [numbers[i] for i in elements(bits)]

    def source(column: int) -> int:
        return column % width

    match kind:
        case "concept":
            return Derivation(table, concept)
        case "property-oriented":
            return Derivation(blanks, lambda a, b: concept(a, ~b))
        case "object-oriented":
            return Derivation(blanks.transposed, lambda a, b: concept(~b, a), is_transposed=True)
        case "three-way":
            both = table.beside(blanks)
            return Derivation(both, lambda a, b: concept(a, b, negative=chosen(attributes, b >> width)), source)
        case "attribute-three-way":
            stacked = Incidence([*table.text, *blanks.text], width)
            return Derivation(stacked, lambda a, b: concept(a, b, negative=chosen(objects, a >> height)))
        case "approximate":
            both = table.beside(table.translated(POSSIBLE))
            return Derivation(both, lambda a, b: concept(a, b, possible=chosen(attributes, b >> width)), source)
    raise ValueError(f"{kind!r} is no kind of lattice")


def fuzzy(kind: str, degrees: list[list[float | None]], width: int, steps: int, meter: Meter) -> Derivation:
    """(g, a) has (m, b) when a ⊗ b ≤ I(g, m). Degrees go to the nearest step, and an unknown one is 0."""
    meter.spend(len(degrees) * (width + 1) * steps * (steps + 5))
    chain, occurring = range(1, steps + 1), {degree for row in degrees for degree in row}
    level = {degree: floor(Fraction(str(degree or 0)) * steps + Fraction(1, 2)) for degree in occurring}

    def cells(a: int, degree: int) -> str:
        return "".join(".X"[(min(a, b) if kind == "goedel" else a + b - steps) <= degree] for b in chain)

    def as_degrees(bits: int, count: int) -> list[float]:
        return [round((bits >> i * steps & (1 << steps) - 1).bit_length() / steps, DEGREE_DIGITS) for i in range(count)]

    def concept(extent: int, intent: int) -> dict[str, Any]:
        objects = as_degrees(extent, len(degrees))
        return {"extent": objects, "intent": as_degrees(intent, width), "count": sum(degree > 0 for degree in objects)}

    rows = ["".join(cells(a, level[degree]) for degree in row) for row in degrees for a in chain]
    return Derivation(Incidence(rows, width * steps), concept, lambda column: column // steps)
