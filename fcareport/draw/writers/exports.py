"""The files of one figure."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from fcareport.draw.figure import Figure
from fcareport.draw.writers.graphviz import Rendering, letters_without_font
from fcareport.draw.writers.svg import Svg
from fcareport.draw.writers.tikz import to_tikz

SUFFIXES = ("svg", "pdf", "png", "tex", "dot")


@dataclass(frozen=True)
class Exports:
    files: dict[str, bytes]
    """By suffix."""
    missing_letters: str
    """The letters that no installed font has, and that the PDF and the PNG therefore lack."""
    svg: str
    """The element to put into a page."""


def export(figure: Figure, suffixes: Collection[str] = SUFFIXES) -> Exports:
    """Return the figure for a page, and its files in these formats. PDF and PNG take nearly all of the time."""
    svg, rendering = Svg(figure), Rendering(figure)
    writers: dict[str, Callable[[], bytes]] = {
        "svg": lambda: svg.file().encode(),
        "pdf": rendering.pdf,
        "png": rendering.png,
        "tex": lambda: to_tikz(figure).encode(),
        "dot": lambda: rendering.dot.encode(),
    }
    files = {suffix: writers[suffix]() for suffix in suffixes}
    missing = ""
    if "pdf" in files or "png" in files:
        missing = letters_without_font(figure, files.get("pdf") or rendering.pdf())
    on_screen = Svg(figure.for_screen) if figure.for_screen else svg
    return Exports(files, missing, on_screen.inline())
