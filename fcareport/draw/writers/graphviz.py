"""Graphviz renders the chosen positions as PDF and PNG."""

import math
import sys
import unicodedata
import zlib
from functools import cached_property
from io import BytesIO

from pygraphviz import AGraph

from fcareport.draw.engine import parsed_graph, rendered
from fcareport.draw.figure import Figure
from fcareport.draw.writers.dot import to_dot, viewport

PNG_SCALE, LEAST_PNG_SCALE = 2, 0.8
PNG_PIXELS, MOST_PNG_PIXELS, LONGEST_PNG_SIDE = 1_200_000, 2_500_000, 16_000
PNG_FORMAT = "png" if sys.platform == "darwin" else "png:cairo:gd"
"""GD writes Cairo's picture with a palette, in half the time. The wheel for macOS has neither."""
MAGNIFIED = 3
"""Pango rounds the width of each letter to whole pixels, which makes text 5% too wide at our font size."""
NEARLY_WHITE = 251
PDF_POINT = 72 / 72.27
"""One of TeX's points in those of a PDF."""
COMMON_LETTERS = set(bytes(range(256)).decode("cp1252", "ignore") + "≤≥")
"""Every sans-serif font has these."""


class Rendering:
    """A figure as DOT, PDF and PNG. Graphviz parses it once for both pictures."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure

    @cached_property
    def dot(self) -> str:
        return to_dot(self.figure)

    @cached_property
    def _magnified(self) -> AGraph:
        return parsed_graph(to_dot(self.figure, MAGNIFIED))

    def _draw(self, format_name: str, scale: float) -> bytes:
        self._magnified.graph_attr.update(viewport=viewport(self.figure, MAGNIFIED, scale), dpi="72", truecolor="false")
        return rendered(self._magnified, format_name)

    def pdf(self) -> bytes:
        """Return the PDF, at the size for print."""
        return bare_pdf(self._draw("pdf", self.figure.print_scale * PDF_POINT))

    def png(self) -> bytes:
        png = self._draw(PNG_FORMAT, _png_scale(self.figure))
        return _with_true_shades(png if PNG_FORMAT.endswith(":gd") else _with_palette(png), self.figure)


def _with_palette(png: bytes) -> bytes:
    from PIL import Image

    picture = Image.open(BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    result = BytesIO()
    picture.save(result, "PNG", compress_level=5)
    return result.getvalue()


def _with_true_shades(png: bytes, figure: Figure) -> bytes:
    """Return the PNG with pure white and, in greyscale, pure greys: choosing a palette shifts each colour a little.

    Only the palette's chunk is replaced, so the pixels need not be packed again.
    """
    start = png.index(b"PLTE")
    end = start + 4 + int.from_bytes(png[start - 4 : start])
    chunk = bytearray(png[start:end])
    for at in range(4, len(chunk), 3):
        if min(chunk[at : at + 3]) >= NEARLY_WHITE:
            chunk[at : at + 3] = [255] * 3
        elif figure.printing.greyscale:
            chunk[at : at + 3] = [chunk[at + 1]] * 3
    return png[:start] + chunk + zlib.crc32(chunk).to_bytes(4) + png[end + 4 :]


def _png_scale(figure: Figure) -> float:
    """Pixels for one unit. A large figure gets more pixels than usual before its labels become too small to read."""
    area = figure.width * figure.height
    wanted = min(PNG_SCALE, max(LEAST_PNG_SCALE, math.sqrt(PNG_PIXELS / area)))
    return min(wanted, math.sqrt(MOST_PNG_PIXELS / area), LONGEST_PNG_SIDE / max(figure.width, figure.height))


def bare_pdf(pdf: bytes) -> bytes:
    """The page alone, without the dates, the identifier and the name of the program that made it."""
    from pypdf import PdfReader, PdfWriter

    reader, writer = PdfReader(BytesIO(pdf)), PdfWriter()
    writer.pdf_header = reader.pdf_header
    writer.add_page(reader.pages[0])
    writer.metadata = None
    result = BytesIO()
    writer.write(result)
    return result.getvalue()


def letters_without_font(figure: Figure, pdf: bytes) -> str:
    """The letters and symbols of the labels that the PDF's text lacks, because no installed font has them."""
    from pypdf import PdfReader

    letters = {letter for text in figure.texts for letter in text.text} - COMMON_LETTERS
    wanted = sorted(letter for letter in letters if unicodedata.category(letter)[0] in "LNPS")
    if not wanted:
        return ""
    # A font may map a glyph back to another form of the same letter.
    found = set(unicodedata.normalize("NFKD", PdfReader(BytesIO(pdf)).pages[0].extract_text()))
    return "".join(letter for letter in wanted if not found.issuperset(unicodedata.normalize("NFKD", letter)))
