"""The keys `knowledge` and `exploration` of report.json. Indices are those of `objects` and `attributes`."""

from typing import Literal

from fcareport.schema.part import Indices, Part


class SidesData(Part):
    premise: Indices
    conclusion: Indices


class DeducedCellData(Part):
    """A cell that was unknown. Its proof is that the other value cannot go with `has`, `lacks`, `by` and the scales."""

    object: int
    attribute: int
    cross: bool
    has: Indices
    lacks: Indices
    by: Indices
    """Places in `knowledge.implications`."""


class KnowledgeData(Part):
    implications: list[SidesData]
    """Those of the setting `knowledge`, and then those that the exploration accepted."""
    deduced: list[DeducedCellData]
    """The cells that were forced before the first answer of an exploration. `rows` has them filled."""


class ExchangeData(Part):
    premise: Indices
    conclusion: Indices
    answer: Literal["yes", "no", "unknown"]
    counterexample: int | None
    has: Indices
    lacks: Indices
    """With `has`, the cells of the counterexample that this answer gave."""
    deduced: list[DeducedCellData]


class ExplorationData(Part):
    objects_before: int
    """How many objects the table itself has. The counterexamples follow them."""
    protocol: list[ExchangeData]
    open: list[SidesData]
    finished: bool | None
    """Whether no question is left, or null if a limit stopped the search for one."""
