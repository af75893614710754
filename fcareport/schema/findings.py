"""The keys `findings` and `evidence` of report.json."""

from fcareport.schema.part import Indices, Part, Value


class FindingData(Part):
    given: tuple[str, str, Value]
    """Column, operator and value. The same holds for `then`."""
    then: tuple[str, str, Value]
    matched: int
    right: int
    others: int
    others_right: int
    p: float
    """Multiplied by the number of contrasts that were tried."""


class EvidenceData(Part):
    """The key `evidence`: what it takes to count and test the findings again. It holds no value of any object."""

    tried: int
    copies: Indices
    """The objects that the test leaves out."""
    rows: list[tuple[str, str]]
    """For `given` and `then` of each finding, a mark for each object: X if it meets it, ? if its value is missing."""
