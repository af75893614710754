"""Which file holds the saved positions of which figure."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fcareport.project.companions import layout_owner
from fcareport.project.site_names import fold, portable
from fcareport.project.sources import Source

MAIN_FIGURE = "lattice"


class LayoutFile(NamedTuple):
    path: Path | None
    """The saved positions, if there are any."""
    name: str
    """The name under which the page saves them."""


def layout_file(source: Source, part: str, figure: str = MAIN_FIGURE) -> LayoutFile:
    """For a report's folder in the site and the stem of one of its figures, such as `view-bills`."""
    report = PurePosixPath(source.name).name
    sheet = part.removeprefix(source.name).replace("/", ".")
    view = "" if figure == MAIN_FIGURE else f".{figure}"
    # A file may also be named after the source and its sheet, where their folders had to be named otherwise.
    sheets = [sheet, sheet[:-1]] if portable(sheet[1:-1]) == sheet[1:] else [sheet]
    owners = [fold(stem + middle + view) for stem in (report, source.path.stem) for middle in sheets]
    saved = (path for owner in owners for path in source.layouts if layout_owner(path) == owner)
    return LayoutFile(next(saved, None), f"{report}{sheet}{view}.layout.json")


def figure_of(layout: Path) -> str:
    """The stem of the figure that a file of saved positions is named after."""
    last = layout_owner(layout).rpartition(".")
    return last[2] if last[0] and last[2].startswith("view-") else MAIN_FIGURE
