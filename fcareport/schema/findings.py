"""The key `findings` of report.json."""

from fcareport.schema.part import Part, Value


class FindingData(Part):
    given: tuple[str, str, Value]
    """Column, operator and value. The same holds for `then`."""
    then: tuple[str, str, Value]
    matched: int
    right: int
    others: int
    others_right: int
    p: float
