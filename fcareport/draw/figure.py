"""A finished diagram: everything has its place, in units of a fourteenth of the font size, with y growing downward."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from fcareport.settings.views import FigureSettings

FONT_SIZE = 14
LINE_HEIGHT = 16
BASELINE = 4.8
"""From the middle of a line of text down to its baseline."""
RADIUS, FAINT_RADIUS = 7.0, 3.5
MARGIN = 6
LARGEST_PRINT, LEGIBLE_PRINT, SMALLEST_PRINT = 9.0, 7.1, 5.0
"""Sizes of printed labels in TeX's points, of which 7.1 are a little over 7 of a PDF's."""
PAGE_HEIGHT = 510
"""What a page of an article leaves above a caption, in points."""

WHITE = "#ffffff"
INK = {
    "attribute": "#17508f", "object": "#1c1c1c", "count": "#1c1c1c", "note": "#5a5f68", "edge": "#6b7280",
    "upper": "#5b9be0", "pill": "#e1e4ea", "outer": "#f6f7f9", "faint": "#b9bec7", "marked": "#c2410c",
}  # fmt: skip


Point = tuple[float, float]


class Wedge(NamedTuple):
    """A part of a node's disc. The first starts at three o'clock, and the others follow anticlockwise."""

    colour: str
    share: float


class Node(NamedTuple):
    x: float
    y: float
    wedges: tuple[Wedge, ...] = ()
    mark: str = ""
    """Is "marked" for a highlighted concept or a witness, "related" for a node above or below the highlighted one."""
    dashed: bool = False
    faint: bool = False
    """A pair of a nested diagram that is no concept."""


class Edge(NamedTuple):
    tail: int
    head: int
    mark: str = ""
    dashed: bool = False
    faint: bool = False
    arrowheads: int = 0
    """0, 1 at the head, or 2 at both ends."""
    corners: tuple[Point, ...] = ()
    """Where a line between two boxes bends to pass another box, from its tail on."""


class Text(NamedTuple):
    """One line of a label, by its centre."""

    x: float
    y: float
    width: float
    text: str
    role: str
    """One of "attribute", "object" (set in italics), "count" (in a pill of this width) and "note"."""
    node: int | None = None
    outer: int | None = None
    """The outer node of a nested diagram that it names."""
    in_key: bool = False


class Leader(NamedTuple):
    """A dashed line from a node to a label that found no room beside it, in that label's colour."""

    node: int
    x: float
    y: float
    role: str


class OuterNode(NamedTuple):
    """A box of a nested diagram, by its centre."""

    x: float
    y: float
    width: float
    height: float


class Swatch(NamedTuple):
    """A sample node in a legend."""

    x: float
    y: float
    colour: str
    faint: bool = False


@dataclass(frozen=True)
class Figure:
    nodes: Sequence[Node]
    edges: Sequence[Edge]
    texts: Sequence[Text]
    leaders: Sequence[Leader] = ()
    radius: float = RADIUS
    classes: tuple[str, str] = ("concept", "cover")
    """The SVG classes of nodes and of edges."""
    outer_nodes: Sequence[OuterNode] = ()
    """The boxes of a nested diagram. All hold the same number of nodes, and the first holds the first ones."""
    outer_edges: Sequence[Edge] = ()
    swatches: Sequence[Swatch] = ()
    width: float = 0
    height: float = 0
    least_width: float = 0
    """A page scrolls rather than show it narrower than this many pixels. 0 for a diagram that readers can zoom."""
    printing: FigureSettings = FigureSettings()  # noqa: RUF009
    for_screen: "Figure | None" = None
    """The figure with a short key, for pages, if the whole key would leave the diagram little room on a screen."""

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of all that is drawn."""
        # Each box is a centre, half a width and half a height.
        boxes = [(node.x, node.y, self.radius, self.radius) for node in self.nodes]
        boxes += [(swatch.x, swatch.y, RADIUS, RADIUS) for swatch in self.swatches]
        boxes += [(text.x, text.y, text.width / 2, LINE_HEIGHT / 2) for text in self.texts]
        boxes += [(box.x, box.y, box.width / 2, box.height / 2) for box in self.outer_nodes]
        boxes += [(x, y, 0, 0) for edge in self.outer_edges for x, y in edge.corners]
        return (
            min((x - across for x, _, across, _ in boxes), default=0),
            min((y - down for _, y, _, down in boxes), default=0),
            max((x + across for x, _, across, _ in boxes), default=0),
            max((y + down for _, y, _, down in boxes), default=0),
        )

    def moved(self, dx: float, dy: float) -> "Figure":
        return replace(
            self,
            nodes=[node._replace(x=node.x + dx, y=node.y + dy) for node in self.nodes],
            texts=[text._replace(x=text.x + dx, y=text.y + dy) for text in self.texts],
            leaders=[leader._replace(x=leader.x + dx, y=leader.y + dy) for leader in self.leaders],
            outer_nodes=[box._replace(x=box.x + dx, y=box.y + dy) for box in self.outer_nodes],
            outer_edges=[
                edge._replace(corners=tuple((x + dx, y + dy) for x, y in edge.corners)) for edge in self.outer_edges
            ],
            swatches=[swatch._replace(x=swatch.x + dx, y=swatch.y + dy) for swatch in self.swatches],
        )

    def framed(self) -> "Figure":
        """Return the figure with its width and height set, and moved so that it has a margin on every side."""
        left, top, right, bottom = self.bounds()
        width, height = round(right - left + 2 * MARGIN), round(bottom - top + 2 * MARGIN)
        return replace(self.moved(MARGIN - left, MARGIN - top), width=width, height=height)

    @property
    def print_scale(self) -> float:
        """TeX's points for one unit: as many as fit the line and, while labels stay legible, the page."""
        for_line = max(SMALLEST_PRINT, FONT_SIZE * self.printing.width / self.width)
        for_page = max(LEGIBLE_PRINT, FONT_SIZE * PAGE_HEIGHT / self.height)
        size = min(LARGEST_PRINT, for_line, for_page)
        return min(size / FONT_SIZE, 14_000 / max(self.width, self.height))  # TeX and PDF know no larger page.

    def colour(self, colour: str) -> str:
        """Return a colour as it is printed. In greyscale, names and marks turn black and the rest turns grey."""
        if not self.printing.greyscale:
            return colour
        if colour in (INK["attribute"], INK["marked"]):
            return INK["object"]
        red, green, blue = bytes.fromhex(colour[1:])
        grey = round(0.3 * red + 0.59 * green + 0.11 * blue)
        return f"#{grey:02x}{grey:02x}{grey:02x}"

    def outer_line(self, edge: Edge) -> list[Point]:
        """Return the points of a line between two boxes, from the lower box up."""
        start, end = joining_line(self.outer_nodes[edge.tail], self.outer_nodes[edge.head])
        return [start, *edge.corners, end]


def joining_line(lower: OuterNode, upper: OuterNode) -> tuple[Point, Point]:
    """Return the line from the top of the lower box to the bottom of the upper one.

    Each end is moved a little toward the other, so that several lines do not meet in one point.
    """

    def shift(box: OuterNode, other: OuterNode) -> float:
        most = max(0, box.width / 2 - 14)
        return min(most, max(-most, 0.25 * (other.x - box.x)))

    start = lower.x + shift(lower, upper), lower.y - lower.height / 2
    return start, (upper.x + shift(upper, lower), upper.y + upper.height / 2)


def legible_width(line: float) -> float:
    """How wide a drawing may be, margins aside, if it is to fill a line of this many points with legible labels."""
    return line * FONT_SIZE / LEGIBLE_PRINT - 2 * MARGIN - 1
