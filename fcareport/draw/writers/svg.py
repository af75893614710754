"""A figure as SVG. Graphviz draws the nodes and the lines, as it does for PDF and PNG.

Classes and numbers replace its ids, so that a page can hold several figures. Slices and rounded boxes, which it spells
out as dozens of curves, get their short forms. Labels are set here, each held to the width that the layout assumed,
whichever font the reader has. As in Graphviz, the origin is the lower left corner.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape

from fcareport.draw.engine import parsed_graph, rendered
from fcareport.draw.figure import BASELINE, FONT_SIZE, INK, WHITE, Edge, Figure, Node, Text
from fcareport.draw.writers import pens
from fcareport.draw.writers.dot import to_dot
from fcareport.draw.writers.pens import Pen

HALO = 'stroke="#fff" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke"'
FONT = f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="{FONT_SIZE}" text-anchor="middle"'
_GROUP = re.compile(r'<g id="([a-z]\d+)"[^>]*>\n<title>[^<]*</title>\n(.*?)\n</g>', re.DOTALL)
_STRAIGHT_CURVE = re.compile(r'(d="M[-\d.,]+)C[-\d.,]+ [-\d.,]+ ([-\d.,]+")')


def to_svg(figure: Figure) -> str:
    return Svg(figure).file()


class Svg:
    """A figure that is drawn once, for a file and for a page."""

    def __init__(self, figure: Figure) -> None:
        self.figure, parts = figure, _Parts(figure)
        nodes, texts = map(parts.node, range(len(figure.nodes))), map(parts.text, figure.texts)
        self._groups = [*parts.outer_nodes(), *parts.lines(), *nodes, *parts.swatches(), *texts]

    def file(self) -> str:
        """Return a file's text. It is sized in points, and has a white ground."""
        width, height = self.figure.width, self.figure.height
        ground = f'<polygon fill="white" stroke="none" points="0,0 0,-{height} {width},-{height} {width},0 0,0"/>'
        return self._document(f'width="{width}pt" height="{height}pt"', [ground, *self._groups])

    def inline(self) -> str:
        """Return an element for a page. It is sized in pixels, so that its labels match the text around it."""
        return self._document(
            f'class="diagram" width="{self.figure.width}" height="{self.figure.height}"', self._groups
        )

    def _document(self, size: str, content: list[str]) -> str:
        figure = self.figure
        frame = f'{size} viewBox="0 0 {figure.width} {figure.height}"'
        if figure.least_width:
            frame += f' style="min-width: {figure.least_width:.0f}px"'
        classes = "graph greyscale" if figure.printing.greyscale else "graph"
        lines = [
            f'<svg {frame} xmlns="http://www.w3.org/2000/svg">',
            f'<g {FONT} style="font-synthesis: none" class="{classes}" transform="translate(0 {figure.height})">',
            *content,
            "</g>\n</svg>\n",
        ]
        return "\n".join(lines)


def _words(*words: str) -> str:
    return " ".join(filter(None, words))


def _group(classes: str, content: str, **numbers: int | None) -> str:
    data = [f'data-{name.replace("_", "-")}="{number}" ' for name, number in numbers.items() if number is not None]
    return f'<g {"".join(data)}class="{classes}">{content}</g>'


class _Parts:
    """Each public method gives the groups of one kind of part."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        svg = rendered(parsed_graph(to_dot(replace(figure, texts=[]))), "svg").decode()
        self.drawn: dict[str, str] = dict(_GROUP.findall(_STRAIGHT_CURVE.sub(r"\1L\2", svg)))
        """Graphviz's elements for each part, by its id in the DOT source."""

    def outer_nodes(self) -> Iterator[str]:
        look = f"{self._fill(INK['outer'])} {self._stroke(pens.OUTER_PEN)}"
        for i, box in enumerate(self.figure.outer_nodes):
            yield _group("outer", self._rectangle(*box, pens.OUTER_CORNER, look), outer=i)

    def lines(self) -> Iterator[str]:
        figure = self.figure
        for i, edge in enumerate(figure.outer_edges):
            yield self._edge("outer-cover", edge, self.drawn[f"j{i}"])
        for i, edge in enumerate(figure.edges):
            yield self._edge(figure.classes[1], edge, self.drawn[f"e{i}"])
        for i, leader in enumerate(figure.leaders):
            dotted = self.drawn[f"l{i}"].replace('stroke-dasharray="5,2"', 'stroke-dasharray="2,2"')
            yield _group("leader", dotted, of=leader.node)

    def node(self, i: int) -> str:
        figure, node, content = self.figure, self.figure.nodes[i], self.drawn[f"n{i}"]
        if len(node.wedges) > 1:
            content = self._wedges(node, pens.node_radius(figure, node)) + content[content.index("<ellipse") :]
        if not figure.outer_nodes:
            return _group(_words(figure.classes[0], node.mark), content, node=i)
        outer, inner = divmod(i, len(figure.nodes) // len(figure.outer_nodes))
        classes = _words("pair", "faint" if node.faint else figure.classes[0], node.mark)
        return _group(classes, content, node=i, outer=outer, inner=inner)

    def swatches(self) -> Iterator[str]:
        return (_group("swatch", self.drawn[f"s{i}"]) for i in range(len(self.figure.swatches)))

    def text(self, text: Text) -> str:
        look = f'x="{text.x:.1f}" y="{text.y - self.figure.height + BASELINE:.1f}" {self._fill(INK[text.role])}'
        if text.role == "count":
            size = text.width, pens.PILL_HEIGHT
            pill = self._rectangle(text.x, text.y, *size, pens.PILL_CORNER, self._fill(INK["pill"]))
            content = f'{pill}<text {look} stroke-width="0">{escape(text.text)}</text>'
        else:
            held = f'textLength="{text.width:.1f}" lengthAdjust="spacingAndGlyphs"'
            slant = 'font-style="italic"' if text.role == "object" else ""
            content = f"<text {_words(look, held, slant, HALO)}>{escape(text.text)}</text>"
        return _group(f"{'key' if text.in_key else 'label'} {text.role}", content, of=text.node, of_outer=text.outer)

    def _point(self, x: float, y: float) -> str:
        return f"{x:.1f},{y - self.figure.height:.1f}"

    def _fill(self, colour: str) -> str:
        return 'fill="white"' if colour == WHITE else f'fill="{self.figure.colour(colour)}"'

    def _stroke(self, pen: Pen) -> str:
        colour = f'stroke="{self.figure.colour(pen.colour)}"'
        return colour if pen.width == 1 else f'{colour} stroke-width="{pen.width:g}"'

    def _rectangle(self, x: float, y: float, width: float, height: float, corner: float, look: str) -> str:
        place = f'x="{x - width / 2:.1f}" y="{y - height / 2 - self.figure.height:.1f}"'
        return f'<rect {place} width="{width:.1f}" height="{height:.1f}" rx="{corner}" {look}/>'

    def _edge(self, kind: str, edge: Edge, content: str) -> str:
        return _group(_words(kind, edge.mark, "faint" if edge.faint else ""), content, lower=edge.tail, upper=edge.head)

    def _wedges(self, node: Node, radius: float) -> str:
        def on_rim(turn: float) -> str:
            return self._point(node.x + radius * math.cos(math.tau * turn), node.y - radius * math.sin(math.tau * turn))

        paths, turn = [], 0.0
        for colour, share in node.wedges:
            arc = f"A{radius:g},{radius:g} 0 {int(share > 0.5)} 0 {on_rim(turn + share)}"
            paths.append(
                f'<path {self._fill(colour)} stroke="{INK["object"]}" stroke-width="0.5" stroke-linejoin="round"'
                f' d="M{self._point(node.x, node.y)}L{on_rim(turn)}{arc}Z"/>'
            )
            turn += share
        return "".join(paths)
