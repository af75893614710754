"""A note while it is rendered, and the result."""

from dataclasses import dataclass, field
from pathlib import Path

from markupsafe import Markup

from fcareport.project.paths import label_of
from fcareport.report.notes.library import LinkResolver
from fcareport.report.notes.manuscript import Manuscript
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, located
from fcareport.support.text import read_bytes


@dataclass
class Notes:
    """A Markdown file as HTML, with what it needs and what is wrong with it."""

    html: Markup = field(default_factory=Markup)
    """Empty if there are errors."""
    heading: Markup = field(default_factory=Markup)
    """The first-level heading that an author's page opens with."""
    authors: tuple[str, ...] = ()
    date: str = ""
    """The authors and the date are as the header gives them."""
    text: str = ""
    """The author's words, for the search."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Images, named by their content."""
    read: dict[str, str] = field(default_factory=dict)
    """The checksum of each file that was asked for, by its path from the source folder; empty if it was unreadable."""
    links: dict[str, str] = field(default_factory=dict)
    """For each file that the text links to, the warning to give if the site lacks it."""
    anchor_links: list[tuple[str, str, str]] = field(default_factory=list)
    """For each link to a place on a page: the page, the anchor, and the warning to give if the page lacks it."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def images(self) -> list[str]:
        """The files that were asked for after the Markdown file itself."""
        return list(self.read)[1:]


@dataclass
class Draft:
    """What the steps of rendering share."""

    root: Path
    """The source folder."""
    resolver: LinkResolver
    is_own_page: bool
    """Whether the text is a page of its own, and not a part of another page."""
    manuscript: Manuscript = field(default_factory=lambda: Manuscript(""))
    notes: Notes = field(default_factory=Notes)

    def read(self, file: Path, most_bytes: int) -> bytes:
        """Return a file's content, and record that the note depends on it. Raises `InputError`."""
        label = label_of(file, self.root)
        self.notes.read[label] = ""
        data = read_bytes(file, MAX_FILE_BYTES)
        self.notes.read[label] = checksum(data)
        if len(data) > most_bytes:
            raise InputError(f"the file has {len(data):,} bytes, more than the limit of {most_bytes:,}.")
        return data

    def message(self, problem: str, address: str, words: str = "") -> str:
        """Return a problem with the file and the line of the link, image or formula that has it."""
        return located(self.resolver.label, self.manuscript.place_of(address, words), problem)

    def warn(self, problem: str, address: str, words: str = "") -> None:
        self.notes.warnings.append(self.message(problem, address, words))

    def fail(self, problem: str, address: str, words: str = "") -> None:
        self.notes.errors.append(self.message(problem, address, words))
