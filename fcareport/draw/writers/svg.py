"""A figure as SVG.

Parts have classes and numbers but no ids, so that a page can hold several figures. Each label is held to the width that
the layout assumed, whichever font the reader has. As in Graphviz's SVG, the origin is the lower left corner.
"""

import math
from collections.abc import Iterator
from html import escape

from fcareport.draw.figure import BASELINE, FAINT_RADIUS, FONT_SIZE, INK, RADIUS, WHITE, Edge, Figure, Node, Text
from fcareport.draw.writers import pens
from fcareport.draw.writers.pens import Pen, Point

HALO = 'stroke="#fff" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke"'
FONT = f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="{FONT_SIZE}" text-anchor="middle"'
DASHED, DOTTED = ' stroke-dasharray="5,2"', ' stroke-dasharray="2,2"'
MITRE = 1.5
"""How far the stroke around an arrowhead reaches past its tip."""
BARB = 0.35
"""Half the width of an arrowhead, as a share of its length."""


def to_svg(figure: Figure) -> str:
    width, height, parts = figure.width, figure.height, _Parts(figure)
    classes = _words("graph", "greyscale" * figure.printing.greyscale)
    lines = [
        f'<svg width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">',
        f'<g {FONT} style="font-synthesis: none" class="{classes}" transform="translate(0 {height})">',
        f'<polygon fill="white" stroke="none" points="0,0 0,-{height} {width},-{height} {width},0 0,0"/>',
        *parts.outer_nodes(),
        *parts.lines(),
        *map(parts.node, range(len(figure.nodes))),
        *parts.swatches(),
        *map(parts.text, figure.texts),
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

    def outer_nodes(self) -> Iterator[str]:
        look = f"{self._fill(INK['outer'])} {self._stroke(pens.OUTER_PEN)}"
        for i, box in enumerate(self.figure.outer_nodes):
            yield _group("outer", self._rectangle(*box, pens.OUTER_CORNER, look), outer=i)

    def lines(self) -> Iterator[str]:
        figure = self.figure
        for edge in figure.outer_edges:
            yield self._edge("outer-cover", edge, self._line(*figure.outer_line(edge), pens.outer_edge_pen(edge)))
        for edge in figure.edges:
            (tips, ends), pen = pens.edge_ends(figure, edge), pens.edge_pen(edge)
            content = self._line(*ends, pen, DASHED * edge.dashed)
            content += "".join(self._arrowhead(base, tip, pen) for base, tip in zip(ends, tips, strict=True) if tip)
            yield self._edge(figure.classes[1], edge, content)
        for leader in figure.leaders:
            pen = Pen(INK[leader.role], pens.LEADER_WIDTH)
            line = self._line(figure.nodes[leader.node][:2], (leader.x, leader.y), pen, DOTTED)
            yield _group("leader", line, of=leader.node)

    def node(self, i: int) -> str:
        figure, node = self.figure, self.figure.nodes[i]
        radius, pen = pens.node_radius(figure, node), pens.node_pen(node)
        if len(node.wedges) > 1:
            content = self._wedges(node, radius) + self._disc(node.x, node.y, radius, 'fill="none"', pen)
        else:
            fill = self._fill(node.wedges[0].colour if node.wedges else WHITE)
            content = self._disc(node.x, node.y, radius, fill, pen, DASHED * node.dashed)
        if not figure.outer_nodes:
            return _group(_words(figure.classes[0], node.mark), content, node=i)
        outer, inner = divmod(i, len(figure.nodes) // len(figure.outer_nodes))
        classes = _words("pair", "faint" if node.faint else figure.classes[0], node.mark)
        return _group(classes, content, node=i, outer=outer, inner=inner)

    def swatches(self) -> Iterator[str]:
        for swatch in self.figure.swatches:
            radius, pen = (FAINT_RADIUS, pens.FAINT_PEN) if swatch.faint else (RADIUS, pens.NODE_PEN)
            yield _group("swatch", self._disc(swatch.x, swatch.y, radius, self._fill(swatch.colour), pen))

    def text(self, text: Text) -> str:
        look = f'x="{text.x:.1f}" y="{text.y - self.figure.height + BASELINE:.1f}" {self._fill(INK[text.role])}'
        if text.role == "count":
            size = text.width, pens.PILL_HEIGHT
            pill = self._rectangle(text.x, text.y, *size, pens.PILL_CORNER, self._fill(INK["pill"]))
            content = f'{pill}<text {look} stroke-width="0">{escape(text.text)}</text>'
        else:
            held = f'textLength="{text.width:.1f}" lengthAdjust="spacingAndGlyphs"'
            slant = 'font-style="italic"' * (text.role == "object")
            content = f"<text {_words(look, held, slant, HALO)}>{escape(text.text)}</text>"
        return _group(f"{'key' if text.in_key else 'label'} {text.role}", content, of=text.node, of_outer=text.outer)

    def _point(self, x: float, y: float) -> str:
        return f"{x:.1f},{y - self.figure.height:.1f}"

    def _fill(self, colour: str) -> str:
        return 'fill="white"' if colour == WHITE else f'fill="{self.figure.colour(colour)}"'

    def _stroke(self, pen: Pen) -> str:
        return f'stroke="{self.figure.colour(pen.colour)}"' + f' stroke-width="{pen.width:g}"' * (pen.width != 1)

    def _rectangle(self, x: float, y: float, width: float, height: float, corner: float, look: str) -> str:
        place = f'x="{x - width / 2:.1f}" y="{y - height / 2 - self.figure.height:.1f}"'
        return f'<rect {place} width="{width:.1f}" height="{height:.1f}" rx="{corner}" {look}/>'

    def _disc(self, x: float, y: float, radius: float, fill: str, pen: Pen, dashes: str = "") -> str:
        place = f'cx="{x:.1f}" cy="{y - self.figure.height:.1f}" rx="{radius:g}" ry="{radius:g}"'
        return f"<ellipse {fill} {self._stroke(pen)}{dashes} {place}/>"

    def _line(self, start: Point, end: Point, pen: Pen, dashes: str = "") -> str:
        return f'<path fill="none" {self._stroke(pen)}{dashes} d="M{self._point(*start)}L{self._point(*end)}"/>'

    def _edge(self, kind: str, edge: Edge, content: str) -> str:
        return _group(_words(kind, edge.mark, "faint" * edge.faint), content, lower=edge.tail, upper=edge.head)

    def _arrowhead(self, base: Point, tip: Point, pen: Pen) -> str:
        dx, dy, drawn = tip[0] - base[0], tip[1] - base[1], 1 - MITRE / pens.ARROWHEAD
        corners = [(-BARB * dy, BARB * dx), (drawn * dx, drawn * dy), (BARB * dy, -BARB * dx)]
        points = " ".join(self._point(base[0] + x, base[1] + y) for x, y in corners)
        return f'<polygon {self._fill(pen.colour)} {self._stroke(pen)} points="{points}"/>'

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
