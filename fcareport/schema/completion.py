"""The key `completion` of report.json."""

from msgspec import UNSET, UnsetType

from fcareport.schema.part import Part


class FillingData(Part):
    cells: list[tuple[int, int, int]] | None
    """Object, attribute, and 0 or 1."""
    error: float | None


class CompletionData(Part):
    fillings: list[int | None]
    methods: dict[str, FillingData]
    trials: int
    best: list[str] | UnsetType = UNSET
    surviving: int | UnsetType | None = UNSET
