"""What a table's columns turned out to be, for the pages that show them and the methods that use their values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from fcareport.core.bits import Indices
from fcareport.core.scales import Origin
from fcareport.settings.values import Value
from fcareport.support.phrases import Message, Phrase


class ColumnKind(Enum):
    """What a column holds. The value is its name on a page."""

    IDENTIFIER = Phrase("identifier")
    TEXT = Phrase("name or free text")
    DATE = Phrase("date or time")
    MEASUREMENT = Phrase("measurement")
    CATEGORY = Phrase("category")
    ANSWERS = Phrase("several answers")
    COUNTS = Phrase("counts")
    WEIGHT = Phrase("weight")
    YES_NO = Phrase("yes or no")
    DEGREE = Phrase("degree")


class Use(Enum):
    ATTRIBUTES = "attributes"
    """Decision attributes too."""
    NAMES = "names"
    WEIGHTS = "weights"
    LEFT_OUT = "left out"


@dataclass(frozen=True, eq=False)
class Values:
    """The different values of a column in their natural order, and which of them each object has."""

    labels: Sequence[str]
    """How each is written. For several answers, these are the combinations that occur."""
    value_of: Indices
    """For each object its value's place in `labels`, or -1 where it is missing."""
    numbers: Sequence[Decimal] | None = None
    """Rising, for measurements, counts, degrees and dates. A date is its seconds since 1970."""
    is_ordered: bool = False
    """Whether the order means something: for numbers, dates, bands, weekdays, months and an ordered scale of words."""


@dataclass(frozen=True, eq=False)
class ColumnRecord:
    name: str
    """As in the file and in the settings."""
    label: str
    """As the site shows it."""
    kind: ColumnKind
    use: Use
    missing: int
    setting: str
    """A line for the settings file that would treat the column differently."""
    reason: Message | None = None
    """Why it is left out."""
    scale: str = ""
    """As `scales:` names it, or "yes/no", or "window" for degrees. Empty where it gives no attributes."""
    origin: Origin | None = None
    """That of its attributes."""
    values: Values | None = None
    """Only a column that gives attributes keeps any."""

    def select(self, objects: Sequence[int]) -> "ColumnRecord":
        """Return the record for only these objects. Values that none of them has stay listed."""
        if self.values is None:
            return self
        value_of = self.values.value_of[list(objects)]
        return replace(self, values=replace(self.values, value_of=value_of), missing=int((value_of < 0).sum()))


class TypedColumn(NamedTuple):
    """A column in use, with a cell for each object as it was typed."""

    name: str
    cells: Sequence[str]
    scale: Value = ""
    """The scale that a plain copy of the cells needs, to be read as this column was."""
