"""The key `comparisons` of report.json."""

from fcareport.schema.part import Indices, Part


class SideData(Part):
    objects: Indices | None
    """Their places in the working context, or `None` for another context or another completion."""
    rows: list[str]


class BreachData(Part):
    premise: Indices
    conclusion: Indices
    support: int
    counterexamples: int
    """How many objects of the other side are known to break it."""


class ComparedViewData(Part):
    attributes: Indices
    """Places among the pair's attributes. The sets below hold places in this list."""
    kept: list[Indices]
    lost: list[Indices]
    gained: list[Indices]
    broken: list[BreachData]
    new: list[BreachData]


class ComparedPairData(Part):
    attributes: list[str]
    first: SideData
    second: SideData
    counts: tuple[int, int, int] | None
    """The kept, lost and gained intents on all attributes."""
    views: list[ComparedViewData]
    """A small pair has one, with all attributes."""
    broken: list[BreachData] | None
    """On all attributes of a large pair, if its page lists them. The same holds for `new`."""
    new: list[BreachData] | None


class DifferenceData(Part):
    attribute: int
    """With the decisions numbered after the conditions."""
    group: int
    matched: int
    right: int
    others: int
    others_right: int
    p: float


class GroupsData(Part):
    objects: list[Indices]
    copies: Indices
    """The objects that the test leaves out."""
    differences: list[DifferenceData]


class ComparisonData(Part):
    name: str
    pairs: list[ComparedPairData] | None
    groups: GroupsData | None
    """`None` unless it compares groups."""
