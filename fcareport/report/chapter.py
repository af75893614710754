"""A chapter declares one page of a report: where it stands, what it needs, and which function fills it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from fcareport.support.phrases import Message, Phrase

if TYPE_CHECKING:
    from fcareport.report.section import Section

OVERVIEW, DATA, TABLE, LATTICE = Phrase("Overview"), Phrase("Data"), Phrase("Cross table"), Phrase("Lattice")
STRUCTURE, REDUCTION, RULES, DOWNLOADS = Phrase("Structure"), Phrase("Reduction"), Phrase("Rules"), Phrase("Downloads")
GROUPS = (OVERVIEW, DATA, TABLE, LATTICE, STRUCTURE, REDUCTION, RULES, DOWNLOADS)
"""The groups of the navigation, in their order."""

Variables = dict[str, Any]
"""What a template gets, by name."""


@dataclass(frozen=True)
class Chapter:
    name: str
    """The page is NAME.html, and its template is templates/pages/NAME.html.jinja."""
    title: Phrase | Message | str
    group: Phrase
    place: int
    """The pages of a group stand in the order of these numbers."""
    fill: Callable[["Section"], Variables]
    _: KW_ONLY
    other: str = ""
    """For a page over two contexts, the other one: its file or its report. `section.other` is then its analysis."""
    settings: object = None
    """Settings that only this page reads. A change to them makes no other page again."""
    figure: str = "lattice"
    """The figure whose saved positions it may use."""
    template: str = ""
    """Its template, if that is not named like the page."""
    shared_template: str = ""
    """A template in templates/shared that sets its body among what other sections give."""
    within: str = ""
    """The page that stands for it in the navigation, if it has no place of its own."""
    uses_completion: bool = True
    """Whether it stands on the working context, and not on the table as it was read."""
    rank: int = 0
    """Findings of a lower rank come first."""

    @property
    def page(self) -> str:
        return "index" if self.name == "overview" else self.name
