"""All the files of one figure."""

from dataclasses import dataclass

from fcareport.draw.figure import Figure
from fcareport.draw.writers.graphviz import Rendering, letters_without_font
from fcareport.draw.writers.svg import to_svg
from fcareport.draw.writers.tikz import to_tikz


@dataclass(frozen=True)
class Exports:
    files: dict[str, bytes]
    """By suffix: svg, pdf, png, tex and dot."""
    missing_letters: str
    """The letters that no installed font has, and that the PDF and the PNG therefore lack."""
    svg: str
    """For a page."""


def export(figure: Figure) -> Exports:
    rendering = Rendering(figure)
    files = {
        "svg": to_svg(figure).encode(),
        "pdf": rendering.pdf(),
        "png": rendering.png(),
        "tex": to_tikz(figure).encode(),
        "dot": rendering.dot.encode(),
    }
    svg = to_svg(figure.for_screen) if figure.for_screen else files["svg"].decode()
    return Exports(files, letters_without_font(figure, files["pdf"]), svg)
