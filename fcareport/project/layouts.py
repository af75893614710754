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
    """Return the saved positions of a figure, such as `view-bills`. `part` is its report's folder in the site."""
    report = PurePosixPath(source.name).name
    sheet = part.removeprefix(source.name).replace("/", ".")
    view = "" if figure == MAIN_FIGURE else f".{figure}"
    sheets = [sheet]
    # The sheet Aux has the folder Aux_, since Windows refuses its name. The file may be named after either.
    if portable(sheet[1:-1]) == sheet[1:]:
        sheets.append(sheet[:-1])
    owners = [fold(stem + middle + view) for stem in (report, source.path.stem) for middle in sheets]
    saved = (path for owner in owners for path in source.layouts if layout_owner(path) == owner)
    return LayoutFile(next(saved, None), f"{report}{sheet}{view}.layout.json")


def figure_of(layout: Path) -> str:
    """Return the stem of the figure that a file of saved positions is named after."""
    report, _, figure = layout_owner(layout).rpartition(".")
    return figure if report and figure.startswith("view-") else MAIN_FIGURE
