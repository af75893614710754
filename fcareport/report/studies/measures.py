"""What a study's measures are called, and how their values are written. This needs no numpy."""

import math
from typing import NamedTuple

from fcareport.schema.study import MeasureName
from fcareport.support.phrases import Phrase, share_text


class MeasureWords(NamedTuple):
    stem: str
    """Names its page, its files and its claims."""
    title: Phrase
    meaning: Phrase


MEASURES: dict[MeasureName, MeasureWords] = {
    "value_error": MeasureWords(
        "value-error",
        Phrase("Error by value"),
        Phrase("The error by value is the share of the hidden values whose attributes were not all filled in rightly."),
    ),
    "error": MeasureWords(
        "error",
        Phrase("Error by cell"),
        Phrase("The error by cell is the share of the hidden cells that were filled in wrongly."),
    ),
    "similarity": MeasureWords(
        "similarity",
        Phrase("Similarity"),
        Phrase(
            "The similarity is the number of intents in both the completed and the true lattice, "
            "over the number in either. Higher is better."
        ),
    ),
    "size": MeasureWords("size", Phrase("Size"), Phrase("The size is the number of attributes in the reduct.")),
    "seconds": MeasureWords(
        "time",
        Phrase("Time"),
        Phrase("The time is that of one call by the clock. Its mean over several contexts is geometric."),
    ),
}


class Unit(NamedTuple):
    sign: str
    factor: float
    """Turns a value into a number of this unit."""


def unit_of(measure: MeasureName, largest: float) -> Unit:
    """Return the unit for values up to `largest`."""
    if measure == "seconds":
        return Unit("ms", 1000) if largest < 1 else Unit("s", 1)
    return Unit("", 1) if measure == "size" else Unit("%", 100)


def decimals_for(measure: MeasureName, number: float) -> int:
    """Return how many decimals to write. A time gets three digits that count."""
    return max(0, 2 - math.floor(math.log10(number))) if measure == "seconds" else 1


def value_text(measure: MeasureName, value: float) -> str:
    """Return a value with its unit."""
    unit = unit_of(measure, value)
    if unit.sign == "%":
        return share_text(value, ".1%")
    number = value * unit.factor
    return f"{number:.{decimals_for(measure, number)}f} {unit.sign}".strip()
