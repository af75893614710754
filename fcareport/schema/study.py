"""The key `study` of report.json: a study file, and the summaries that follow from its runs."""

from typing import Literal

from msgspec import Struct

from fcareport.schema.study_file import StudyFile

MeasureName = Literal["error", "value_error", "similarity", "size", "seconds"]
ByMethod = dict[str, float | None]
"""`None` for a method that failed in one of the runs."""


class PairData(Struct, frozen=True):
    """The test between two methods."""

    first: str
    second: str
    wins: int
    """The paired results in which the first is better."""
    losses: int
    p: float
    adjusted: float
    """By Holm's method, over all pairs."""
    better: str | None
    """`None` unless `adjusted` is below 0.05."""


class ContextResultData(Struct, frozen=True):
    means: ByMethod
    deviations: ByMethod
    """The standard deviation over the repeats, or `None` if there is only one."""
    best: list[str]
    is_clear: bool
    """Whether the tests over the repeats put one best method ahead of each other one."""


class MeasureData(Struct, frozen=True):
    contexts: dict[str, ContextResultData]
    means: ByMethod
    by_hidden: list[ByMethod]
    """For each share of the study's `hidden`."""
    unit: Literal["contexts", "repeats"]
    """What the ranks and the tests run over."""
    units: int
    ranks: dict[str, float]
    """The mean rank of each method that takes part, the leader first."""
    pairs: list[PairData]


class StudyData(Struct, frozen=True):
    file: StudyFile
    measures: dict[MeasureName, MeasureData]
    """The one that decides comes first."""


class StudyKey(Struct, frozen=True):
    """The part of report.json that a study gives."""

    study: StudyData
