"""The key `completion` of report.json."""

from msgspec import UNSET, UnsetType

from fcareport.schema.part import Part


class FillingData(Part):
    cells: list[tuple[int, int, int]] | None
    """Object, attribute, and 0 or 1."""
    error: float | None
    value_error: float | UnsetType | None = UNSET
    margin: float | UnsetType = UNSET


class ColumnErrorData(Part):
    attributes: list[int]
    value_error: float
    margin: float
    commonest: float
    guessable: bool


class CompletionData(Part):
    fillings: list[int | None]
    methods: dict[str, FillingData]
    trials: int
    best: list[str] | UnsetType = UNSET
    surviving: int | UnsetType | None = UNSET
    commonest: float | UnsetType | None = UNSET
    columns: list[ColumnErrorData] | UnsetType = UNSET
