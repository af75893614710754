"""Graphviz's SVG, made fit for a page.

Classes and numbers replace the ids, so that a page can hold several figures. Arcs and rounded boxes, which Graphviz
spells out as dozens of curves, get their short forms. Each label is held to the width that the layout assumed,
whichever font the reader has.
"""

import math
import re

from fcareport.draw.figure import BASELINE, FONT_SIZE, INK, WHITE, Edge, Figure
from fcareport.draw.writers import pens

HALO = 'stroke="#fff" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke"'
FONT = f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="{FONT_SIZE}" text-anchor="middle"'
_GROUP = re.compile(r'<g id="([a-z])(\d+)"[^>]*>\n(.*?)\n</g>', re.DOTALL)
_STRAIGHT_CURVE = re.compile(r'(d="M[-\d.,]+)C[-\d.,]+ [-\d.,]+ ([-\d.,]+")')


def tidied(svg: str, figure: Figure) -> str:
    """`svg` is what Graphviz makes of `to_dot(figure)`."""
    groups = _Groups(figure)
    by_letter = {
        "n": groups.node, "e": groups.edge, "t": groups.text, "l": groups.leader,
        "o": groups.outer_node, "j": groups.outer_edge, "s": groups.swatch,
    }  # fmt: skip
    svg = re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", svg[svg.index("<svg") :])
    svg = _STRAIGHT_CURVE.sub(r"\1L\2", svg)
    svg = _GROUP.sub(lambda group: by_letter[group[1]](int(group[2]), group[3]), svg)
    classes = _words("graph", "greyscale" * figure.printing.greyscale)
    return svg.replace('id="graph0" class="graph"', f'{FONT} style="font-synthesis: none" class="{classes}"', 1)


def _words(*words: str) -> str:
    return " ".join(filter(None, words))


def _group(classes: str, content: str, **numbers: int | None) -> str:
    data = [f'data-{name.replace("_", "-")}="{number}"' for name, number in numbers.items() if number is not None]
    return f'<g {_words(*data, "class=")}"{classes}">{content}</g>'


class _Groups:
    """Each method rewrites one group, given the number of its part and Graphviz's content."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure

    def _point(self, x: float, y: float) -> str:
        return f"{x:.1f},{y - self.figure.height:.1f}"

    def _rectangle(self, x: float, y: float, width: float, height: float, corner: float, look: str) -> str:
        place = f'x="{x - width / 2:.1f}" y="{y - height / 2 - self.figure.height:.1f}"'
        return f'<rect {place} width="{width:.1f}" height="{height:.1f}" rx="{corner}" {look}/>'

    def node(self, i: int, content: str) -> str:
        figure, node = self.figure, self.figure.nodes[i]
        if len(node.wedges) > 1:
            content = self._wedges(i) + content[content.index("<ellipse") :]
        if not figure.outer_nodes:
            return _group(_words(figure.classes[0], node.mark), content, node=i)
        outer, inner = divmod(i, len(figure.nodes) // len(figure.outer_nodes))
        classes = _words("pair", "faint" if node.faint else figure.classes[0], node.mark)
        return _group(classes, content, node=i, outer=outer, inner=inner)

    def _wedges(self, i: int) -> str:
        node, paths, turn = self.figure.nodes[i], [], 0.0
        radius = pens.node_radius(self.figure, node)

        def on_rim(turn: float) -> str:
            return self._point(node.x + radius * math.cos(math.tau * turn), node.y - radius * math.sin(math.tau * turn))

        for colour, share in node.wedges:
            arc = f"A{radius:g},{radius:g} 0 {int(share > 0.5)} 0 {on_rim(turn + share)}"
            fill = "white" if colour == WHITE else self.figure.colour(colour)
            paths.append(
                f'<path fill="{fill}" stroke="{INK["object"]}" stroke-width="0.5" stroke-linejoin="round"'
                f' d="M{self._point(node.x, node.y)}L{on_rim(turn)}{arc}Z"/>'
            )
            turn += share
        return "".join(paths)

    def _edge(self, kind: str, edge: Edge, content: str) -> str:
        return _group(_words(kind, edge.mark, "faint" * edge.faint), content, lower=edge.tail, upper=edge.head)

    def edge(self, i: int, content: str) -> str:
        return self._edge(self.figure.classes[1], self.figure.edges[i], content)

    def outer_edge(self, i: int, content: str) -> str:
        return self._edge("outer-cover", self.figure.outer_edges[i], content)

    def outer_node(self, i: int, _content: str) -> str:
        fill, stroke = self.figure.colour(INK["outer"]), self.figure.colour(pens.OUTER_PEN.colour)
        look = f'fill="{fill}" stroke="{stroke}" stroke-width="{pens.OUTER_PEN.width}"'
        return _group("outer", self._rectangle(*self.figure.outer_nodes[i], pens.OUTER_CORNER, look), outer=i)

    def swatch(self, _i: int, content: str) -> str:
        return _group("swatch", content)

    def leader(self, i: int, content: str) -> str:
        content = content.replace('stroke-dasharray="5,2"', 'stroke-dasharray="2,2"')
        return _group("leader", content, of=self.figure.leaders[i].node)

    def text(self, i: int, content: str) -> str:
        figure, text = self.figure, self.figure.texts[i]
        words = "".join(re.findall(r"<text[^>]*>(.*?)</text>", content))
        look = f'x="{text.x:.1f}" y="{text.y - figure.height + BASELINE:.1f}" fill="{figure.colour(INK[text.role])}"'
        if text.role == "count":
            fill = f'fill="{figure.colour(INK["pill"])}"'
            pill = self._rectangle(text.x, text.y, text.width, pens.PILL_HEIGHT, pens.PILL_CORNER, fill)
            content = f'{pill}<text {look} stroke-width="0">{words}</text>'
        else:
            held = f'textLength="{text.width:.1f}" lengthAdjust="spacingAndGlyphs"'
            slant = 'font-style="italic"' * (text.role == "object")
            content = f"<text {_words(look, held, slant, HALO)}>{words}</text>"
        return _group(f"{'key' if text.in_key else 'label'} {text.role}", content, of=text.node, of_outer=text.outer)
