"""Other kinds of lattice. Each is the concept lattice of a derived context, with a way to read its concepts back.

The derived context is named and turned so that its ordinary diagram, with reduced labels, has the larger extents of
the kind above and says only what is true. Standard; each class names its source.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor, lcm
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from fcareport.core.bits import Bits, Flags, Indices, bits_of, members, to_flags, where
from fcareport.core.context import Context
from fcareport.core.degrees import Degrees
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits

MOST_FITTED_STEPS, ROUNDED_STEPS = 10, 4
BYTES_PER_DERIVED_CELL = 16

Mode = Literal["plain", "negated", "possible"]


class Ancestor(NamedTuple):
    """The object or attribute of the table that a derived one stands for."""

    source: int
    mode: Mode = "plain"
    degree: Fraction = Fraction(1)


@dataclass(frozen=True)
class KindConcept:
    """A concept in the terms of its kind, over the objects and attributes of the table."""

    extent: Bits
    intent: Bits
    negative: Bits | None = None
    """Attributes in the three-way lattice, objects in the attribute-three-way lattice."""
    possible: Bits | None = None
    extent_degrees: list[Fraction] | None = None
    """One for each object. `extent` and `intent` then hold what has a degree above 0."""
    intent_degrees: list[Fraction] | None = None


@dataclass(frozen=True, eq=False)
class Kind:
    """The ordinary concept lattice, whose derived context is the table itself."""

    table: Context
    degrees: Degrees | None = None
    asked_steps: int | None = None

    name: ClassVar[str] = "concept"
    is_plain: ClassVar[bool] = True
    """Whether it is the concept lattice itself. Only that can be nested, and has implications."""
    reads_unknown: ClassVar[bool] = False
    """Whether `table` is meant to be the table before completion, not the working context."""
    is_transposed: ClassVar[bool] = False
    """Whether the objects of the derived context stand for attributes, and its attributes for objects."""
    counts_objects: ClassVar[bool] = True
    """Whether the rows of the derived context are the objects themselves."""
    can_highlight: ClassVar[bool] = True
    """Whether the first columns of the derived context are the attributes themselves."""
    negates_objects: ClassVar[bool] = False
    """Whether `KindConcept.negative` holds objects."""

    @cached_property
    def object_origins(self) -> list[Ancestor]:
        return _origins(self.table.objects, "plain")

    @cached_property
    def attribute_origins(self) -> list[Ancestor]:
        return _origins(self.table.attributes, "plain")

    @cached_property
    def upright(self) -> Context:
        """The derived context with a row for each of `object_origins` and a column for each of `attribute_origins`."""
        objects = (_name(self.table.objects, origin) for origin in self.object_origins)
        attributes = (_name(self.table.attributes, origin) for origin in self.attribute_origins)
        return Context.of(objects, attributes, self._crosses())

    @property
    def context(self) -> Context:
        """The derived context, for the kernel and the diagram."""
        return self.upright.dual if self.is_transposed else self.upright

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        """Return the concept of this kind that a concept of `context` stands for."""
        return KindConcept(extent, intent)

    def sources(self, columns: Bits) -> Bits:
        """Return the attributes of the table behind these columns of `upright`: a and ¬a are one."""
        return bits_of(self.attribute_origins[column].source for column in members(columns))

    def _crosses(self) -> Flags:
        return self.table.crosses

    @property
    def _known_blanks(self) -> Flags:
        return ~(self.table.crosses | self.table.unknown)


class PropertyOriented(Kind):
    """(X, B): B is all that some object of X has, X the objects with nothing outside B. Düntsch and Gediga, 2002."""

    name = "property-oriented"
    is_plain = can_highlight = False

    @cached_property
    def attribute_origins(self) -> list[Ancestor]:
        return _origins(self.table.attributes, "negated")

    def _crosses(self) -> Flags:
        return ~self.table.crosses

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        return KindConcept(extent, self.table.all_attributes & ~intent)


class ObjectOriented(Kind):
    """(X, B): B is the attributes that only objects of X have, X the objects with one of them. Yao, 2004."""

    name = "object-oriented"
    is_plain = counts_objects = can_highlight = False
    is_transposed = True

    @cached_property
    def object_origins(self) -> list[Ancestor]:
        return _origins(self.table.objects, "negated")

    def _crosses(self) -> Flags:
        return ~self.table.crosses

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        return KindConcept(self.table.all_objects & ~intent, extent)


class ThreeWay(Kind):
    """(X, B, N): all of X have B and are known to lack N. Qi, Wei and Yao, 2014."""

    name = "three-way"
    is_plain = False
    reads_unknown = True

    @cached_property
    def attribute_origins(self) -> list[Ancestor]:
        return _origins(self.table.attributes, "plain") + _origins(self.table.attributes, "negated")

    def _crosses(self) -> Flags:
        return np.hstack([self.table.crosses, self._known_blanks])

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        return KindConcept(extent, intent & self.table.all_attributes, negative=intent >> len(self.table.attributes))


class AttributeThreeWay(Kind):
    """(B, X, N): X have all of B, and N are known to have none of it. Qi, Wei and Yao, 2014."""

    name = "attribute-three-way"
    is_plain = counts_objects = False
    reads_unknown = negates_objects = True

    @cached_property
    def object_origins(self) -> list[Ancestor]:
        return _origins(self.table.objects, "plain") + _origins(self.table.objects, "negated")

    def _crosses(self) -> Flags:
        return np.vstack([self.table.crosses, self._known_blanks])

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        return KindConcept(extent & self.table.all_objects, intent, negative=extent >> len(self.table.objects))


class Approximate(Kind):
    """(X, B, P): X surely shares B and possibly shares P. Li, Mei and Lv, 2013.

    A column without unknown cells is the same in both fillings, and is there only once.
    """

    name = "approximate"
    is_plain = False
    reads_unknown = True

    @cached_property
    def _doubtful(self) -> list[int]:
        return where(self.table.unknown.any(axis=0))

    @cached_property
    def attribute_origins(self) -> list[Ancestor]:
        return _origins(self.table.attributes, "plain") + [Ancestor(m, "possible") for m in self._doubtful]

    def _crosses(self) -> Flags:
        return np.hstack([self.table.crosses, ~self._known_blanks[:, self._doubtful]])

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        return KindConcept(extent, intent & self.table.all_attributes, possible=self.sources(intent))


class Fuzzy(Kind):
    """Concepts of fuzzy sets, with degrees on the chain 0, 1/n, ..., 1. Pollandt; Belohlavek.

    The derived object (g, a) has the derived attribute (m, b) when a ⊗ b ≤ I(g, m). An unknown cell has degree 0.
    """

    is_plain = counts_objects = can_highlight = False
    reads_unknown = True

    @cached_property
    def steps(self) -> int:
        """The n of the chain. Unless the settings give it, the least that holds every degree, if that is small."""
        fitting = lcm(*(level.denominator for level in self._levels))
        return self.asked_steps or (fitting if fitting <= MOST_FITTED_STEPS else ROUNDED_STEPS)

    @cached_property
    def chain(self) -> list[Fraction]:
        return [Fraction(step, self.steps) for step in range(self.steps + 1)]

    @cached_property
    def rounded_cells(self) -> int:
        """How many degrees were not on the chain. Each went to the nearest step, or from the middle upwards."""
        is_off = [(level * self.steps).denominator > 1 for level in self._levels]
        return int(np.array([*is_off, False])[self._ranks].sum())

    @cached_property
    def cell_steps(self) -> Indices:
        """Each cell's degree, times n."""
        nearest = [floor(level * self.steps + Fraction(1, 2)) for level in self._levels]
        return np.array([*nearest, 0], np.int16)[self._ranks]

    @cached_property
    def object_origins(self) -> list[Ancestor]:
        return self._graded(self.table.objects)

    @cached_property
    def attribute_origins(self) -> list[Ancestor]:
        return self._graded(self.table.attributes)

    def read(self, extent: Bits, intent: Bits) -> KindConcept:
        objects = self._degrees(extent, len(self.table.objects))
        attributes = self._degrees(intent, len(self.table.attributes))
        extent, intent = (bits_of(i for i, degree in enumerate(side) if degree) for side in (objects, attributes))
        return KindConcept(extent, intent, extent_degrees=objects, intent_degrees=attributes)

    def highest(self, derived: Bits) -> Bits:
        """Return an extent or intent of the derived context with only the highest degree of each of its members."""
        held = set(members(derived))
        return bits_of(i for i in held if (i + 1) % self.steps == 0 or i + 1 not in held)

    def _conjunction(self, a: Indices, b: Indices) -> Indices:
        """Return a ⊗ b. All three are counted in steps."""
        raise NotImplementedError

    def _crosses(self) -> Flags:
        steps = np.arange(1, self.steps + 1)
        conjunctions = self._conjunction(steps[:, None], steps[None, :])
        crosses = conjunctions[None, :, None, :] <= self.cell_steps[:, None, :, None]
        return crosses.reshape(len(self.object_origins), len(self.attribute_origins))

    @cached_property
    def _levels(self) -> list[Fraction]:
        return [*map(Fraction, self.degrees.levels)] if self.degrees else [Fraction(0), Fraction(1)]

    @property
    def _ranks(self) -> Indices:
        return self.degrees.ranks if self.degrees else self.table.crosses.astype(np.int8)

    def _graded(self, names: tuple[str, ...]) -> list[Ancestor]:
        return [Ancestor(i, "plain", degree) for i in range(len(names)) for degree in self.chain[1:]]

    def _degrees(self, derived: Bits, count: int) -> list[Fraction]:
        """Return the degree of each of `count` objects or attributes in a closed set of the derived context.

        Such a set holds with each degree all lower ones, so counting them gives the highest.
        """
        held = to_flags([derived], count * self.steps).reshape(count, self.steps).sum(axis=1)
        return [self.chain[step] for step in held.tolist()]


class Goedel(Fuzzy):
    name = "goedel"

    def _conjunction(self, a: Indices, b: Indices) -> Indices:
        return np.minimum(a, b)


class Lukasiewicz(Fuzzy):
    name = "lukasiewicz"

    def _conjunction(self, a: Indices, b: Indices) -> Indices:
        return np.maximum(0, a + b - self.steps)


KINDS: dict[str, type[Kind]] = {
    kind.name: kind
    for kind in (Kind, PropertyOriented, ObjectOriented, ThreeWay, AttributeThreeWay, Approximate, Goedel, Lukasiewicz)
}


def derive(
    name: str,
    table: Context,
    degrees: Degrees | None = None,
    steps: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Kind:
    """Return the kind of this name on a table. `degrees` has the table's shape. Raises `LimitReached`."""
    kind = KINDS[name](table, degrees, steps)
    if isinstance(kind, Fuzzy):
        cells = max(1, len(table.objects)) * max(1, len(table.attributes)) * kind.steps**2
        if cells * BYTES_PER_DERIVED_CELL > limits.memory_mb * 1_000_000:
            raise LimitReached("memory_mb", limits)
    return kind


def degree_text(degree: Fraction) -> str:
    """Return a short decimal where that is exact, or else a fraction."""
    return f"{float(degree):g}" if 1000 % degree.denominator == 0 else str(degree)


def _origins(names: tuple[str, ...], mode: Mode) -> list[Ancestor]:
    return [Ancestor(i, mode) for i in range(len(names))]


def _name(names: tuple[str, ...], origin: Ancestor) -> str:
    name = names[origin.source]
    if origin.mode == "plain":
        return name if origin.degree == 1 else f"{name} ({degree_text(origin.degree)})"
    sign = "¬" if origin.mode == "negated" else "◇"
    return f"{sign}({name})" if re.search("[=≠<>≤≥]", name) else sign + name
