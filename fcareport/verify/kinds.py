"""Each kind of lattice as the concept lattice of a derived table, and its concepts as report.json gives them."""

from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import NamedTuple

from msgspec import UNSET, UnsetType

from fcareport.schema import ViewConceptData
from fcareport.verify.claims import FalseClaim, Meter, elements
from fcareport.verify.incidence import BLANKS, POSSIBLE, Incidence, mark

FUZZY = ("goedel", "lukasiewicz")
READ_UNKNOWN = ("three-way", "attribute-three-way", "approximate", *FUZZY)
"""The kinds that take the given table with its unknown cells, and not the working context."""
DEGREE_DIGITS = 6


class DerivedTable(NamedTuple):
    """A cross table whose concept lattice is a view's lattice."""

    table: Incidence
    concept: Callable[[int, int], ViewConceptData]
    """Turns an extent and an intent of `table` into the view's concept."""
    attribute_of: Callable[[int], int] = lambda column: column
    """Returns the place of the view's attribute behind a column of `upright`."""
    is_transposed: bool = False

    @property
    def upright(self) -> Incidence:
        """The derived table with the attributes along its columns."""
        return self.table.transposed if self.is_transposed else self.table


def _chosen(numbers: list[int], bits: int) -> list[int]:
    return [numbers[i] for i in elements(bits)]


def crisp(kind: str, table: Incidence, objects: list[int], attributes: list[int]) -> DerivedTable:
    """Return the derived table of a kind that is not fuzzy.

    `objects` and `attributes` are the numbers that the report has for the table's rows and columns.
    """
    height, width, blanks = table.height, table.width, table.translated(BLANKS)

    def concept(
        extent: int, intent: int, negative: list[int] | UnsetType = UNSET, possible: list[int] | UnsetType = UNSET
    ) -> ViewConceptData:
        members, shared = _chosen(objects, extent & table.everyone), _chosen(attributes, intent & table.everything)
        return ViewConceptData(list(shared), len(members), list(members), negative, possible)

    def attribute_of(column: int) -> int:
        return column % width

    match kind:
        case "concept":
            return DerivedTable(table, concept)
        case "property-oriented":
            return DerivedTable(blanks, lambda a, b: concept(a, ~b))
        case "object-oriented":
            return DerivedTable(blanks.transposed, lambda a, b: concept(~b, a), is_transposed=True)
        case "three-way":
            wide = table.beside(blanks)
            return DerivedTable(
                wide, lambda a, b: concept(a, b, negative=_chosen(attributes, b >> width)), attribute_of
            )
        case "attribute-three-way":
            tall = Incidence([*table.text, *blanks.text], width)
            return DerivedTable(tall, lambda a, b: concept(a, b, negative=_chosen(objects, a >> height)))
        case "approximate":
            wide = table.beside(table.translated(POSSIBLE))
            return DerivedTable(
                wide, lambda a, b: concept(a, b, possible=_chosen(attributes, b >> width)), attribute_of
            )
    raise FalseClaim(f"{kind!r} is no kind of lattice")


def fuzzy(kind: str, degrees: list[list[float | None]], width: int, steps: int, meter: Meter) -> DerivedTable:
    """Return the derived table of a fuzzy kind, in which (g, a) has (m, b) when a ⊗ b ≤ I(g, m).

    Degrees go to the nearest step, and an unknown one is 0.
    """
    meter.spend(len(degrees) * (width + 1) * steps * (steps + 5))
    levels, occurring = range(1, steps + 1), {degree for row in degrees for degree in row}
    level_of = {degree: floor(Fraction(str(degree or 0)) * steps + Fraction(1, 2)) for degree in occurring}

    def product(a: int, b: int) -> int:
        return min(a, b) if kind == "goedel" else a + b - steps

    def cells(a: int, level: int) -> str:
        return "".join(mark(product(a, b) <= level) for b in levels)

    def as_degrees(bits: int, count: int) -> list[float]:
        """Return for each of `count` objects or attributes the highest of its levels that the set holds."""
        all_levels = (1 << steps) - 1
        highest = [((bits >> (i * steps)) & all_levels).bit_length() for i in range(count)]
        return [round(level / steps, DEGREE_DIGITS) for level in highest]

    def concept(extent: int, intent: int) -> ViewConceptData:
        members = as_degrees(extent, len(degrees))
        return ViewConceptData(as_degrees(intent, width), sum(degree > 0 for degree in members), members)

    rows = ["".join(cells(a, level_of[degree]) for degree in row) for row in degrees for a in levels]
    return DerivedTable(Incidence(rows, width * steps), concept, lambda column: column // steps)
