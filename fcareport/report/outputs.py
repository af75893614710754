"""What the sections of a report leave behind, as plain data. Pages are put together from it, and later builds reuse it.

This module and the tables that it holds need neither numpy nor numba, so a build that changes only words loads neither.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Raw, Struct

from fcareport.core.thresholds import ValueRun
from fcareport.report.tables.table import Table
from fcareport.schema import ProvenanceData

Files = dict[str, bytes]
"""The content of each file, by its path."""
QUOTED_ROWS = 60
"""As much of a table as an article would quote."""


class Download(Struct, frozen=True):
    label: str
    files: dict[str, str]
    """File names by the name of their format."""
    report: str
    """A saved copy carries this name before its own."""


class Picture(Struct, frozen=True):
    """A figure as a page shows it."""

    report: str
    stem: str
    """Its files are STEM.svg and so on."""
    svg: str
    nodes: int
    width: float
    """In pixels, at the size at which its labels match the text."""
    context: str = ""
    """The key under which the scripts find its context."""
    intents: str = ""
    """The concept at each node, for the scripts."""
    download: Download | None = None
    labels: str = "names"
    has_classes: bool = False
    is_nested: bool = False
    least_objects: int | None = None
    """For an iceberg lattice, the support at which it is cut."""
    lacks_font: bool = False
    layout_file: str = ""
    """The name under which the page saves its positions."""


class Page(Struct, frozen=True):
    name: str
    title: str
    group: str
    body: str
    """The HTML of the section's template, without the frame that all pages share."""
    within: str = ""
    """The page that stands for it in the navigation, if it has no place of its own."""
    uses_completion: bool = True
    """Whether it stands on the working context, and not on the table as it was read."""
    shared_template: str = ""
    """A template in templates/shared that sets the body among what other sections give."""


class OmissionText(Struct, frozen=True):
    """The sentence that says what a limit kept out of a report."""

    shown: str
    english: str


class CitedShare(Struct, frozen=True):
    """One of the two shares of a finding, as a claim names it."""

    given: str
    then: str
    part: int
    whole: int
    anchor: str


class SectionOutput(Struct):
    """All that one section gives, apart from its files."""

    pages: list[Page] = []
    fragments: dict[str, str] = {}
    """HTML for the pages that several sections share, such as `findings`."""
    rank: int = 0
    """Fragments of a lower rank come first."""
    json: Raw = Raw(b"{}")
    """Its part of report.json, as an encoded `ReportData`. It can be large, and few pages need it."""
    scripts: dict[str, dict[str, Any]] = {}
    """Its part of the data scripts that several sections fill, by the stem of the script."""
    downloads: list[Download] = []
    pictures: dict[str, Picture] = {}
    tables: dict[str, Raw] = {}
    """The first rows of each table, as `embeddable` encodes them. Only a note that embeds one decodes it."""
    counts: dict[str, int] = {}
    """Numbers that a note can cite."""
    shares: list[CitedShare] = []
    omissions: list[OmissionText] = []
    references: list[str] = []
    warnings: list[str] = []


def embeddable(table: Table) -> Raw:
    return Raw(msgspec.json.encode(table.first(QUOTED_ROWS)))


class Profile(Struct, frozen=True):
    """What the front page and a report's frame say about a context or a study."""

    name: str
    """Its folder in the site."""
    folder: str
    """The group that it belongs to."""
    title: str
    description: str
    sources: tuple[str, ...]
    note: str
    language: str
    settings: str
    """As YAML."""
    provenance: ProvenanceData
    kind: str
    objects: int
    attributes: int
    is_large: bool
    completion: str
    """Empty where no cell is unknown."""
    is_study: bool = False
    """A study is about no single context, so it has neither objects nor attributes."""
    thresholds: tuple[ValueRun, ...] = ()
    """What claims need to know a threshold by the objects that it selects."""
    remarks: tuple[str, ...] = ()
    """What each build prints about the reading of its source."""


class ReportPlan(Struct, frozen=True):
    """A report, with the key of each of its sections in the store."""

    profile: Profile
    section_keys: list[str]


class PageEntry(Struct, frozen=True):
    """A page of the site."""

    path: str
    title: str
    report: str = ""
    """The title of its report, if it belongs to one."""


class ReportSummary(Struct, frozen=True):
    """What a page over all contexts knows of one report."""

    profile: Profile
    counts: dict[str, int]
    has_thumbnail: bool
    references: list[str]


@dataclass(frozen=True)
class ReportOutput:
    """All that the sections of one report gave, in the order of the navigation."""

    profile: Profile
    sections: list[SectionOutput]

    @property
    def pages(self) -> Iterator[Page]:
        return (page for section in self.sections for page in section.pages)

    @cached_property
    def page_files(self) -> frozenset[str]:
        return frozenset(f"{page.name}.html" for page in self.pages)

    @cached_property
    def counts(self) -> dict[str, int]:
        return {name: count for section in self.sections for name, count in section.counts.items()}

    @property
    def omissions(self) -> list[OmissionText]:
        return list(dict.fromkeys(omission for section in self.sections for omission in section.omissions))

    @property
    def references(self) -> list[str]:
        return sorted({key for section in self.sections for key in section.references})

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for section in self.sections for warning in section.warnings))
