"""A figure in the DOT language, with every position fixed."""

from collections.abc import Iterator
from itertools import pairwise

import graphviz

from fcareport.draw.figure import FAINT_RADIUS, FONT_SIZE, INK, RADIUS, WHITE, Edge, Figure, Node, Point
from fcareport.draw.writers import pens
from fcareport.draw.writers.pens import ARROWHEAD, Pen

FONTS = "Arial,Liberation Sans,Helvetica,Noto Sans CJK SC,sans-serif"
DIRECTIONS = {0: "", 1: " dir=forward", 2: " dir=both"}
"""By the number of arrowheads."""


def viewport(figure: Figure, unit: int, scale: float) -> str:
    """Return the `viewport` attribute that shows just the figure's frame, at `scale` points for each of its units."""
    size = f"{int(figure.width * scale)},{int(figure.height * scale)}"
    return f"{size},{scale / unit:.5f},{unit * figure.width / 2},{unit * figure.height / 2}"


def to_dot(figure: Figure, unit: int = 1) -> str:
    """Return the source for `neato -n2`, with `unit` of Graphviz's points for each unit of the figure.

    An id is a letter for the kind of part and its number. User text occurs only in labels.
    """
    frame = {"pad": "0", "margin": "0", "notranslate": "true", "viewport": viewport(figure, unit, 1)}
    graph = graphviz.Digraph(
        comment="Positions are fixed. Render with: neato -n2",
        graph_attr={"layout": "nop2", "outputorder": "edgesfirst", **frame},
        node_attr={"label": "", "fixedsize": "true", "fontsize": str(unit * FONT_SIZE), "style": "filled"},
        edge_attr={"dir": "none", "arrowsize": f"{unit * ARROWHEAD / 11:.2f}"},
    )
    # The statements are written directly, which is many times faster than having each value quoted.
    writer = _Statements(figure, unit)
    for part in (writer.frame, writer.outer_nodes, writer.nodes, writer.texts, writer.edges, writer.other_lines):
        graph.body += [f"\t{statement}\n" for statement in part()]
    return str(graph.source)


class _Statements:
    def __init__(self, figure: Figure, unit: int) -> None:
        self.figure, self.unit = figure, unit

    def _inches(self, length: float) -> str:
        return f"{self.unit * length / 72:.4f}"

    def _at(self, x: float, y: float) -> str:
        return f"{self.unit * x:.1f},{self.unit * (self.figure.height - y):.1f}"

    def _line(self, *points: Point) -> str:
        """Return straight lines through the points as a spline, whose control points lie on the ends of each piece."""
        places = [self._at(*point) for point in points]
        return " ".join([places[0], *(f"{start} {end} {end}" for start, end in pairwise(places))])

    def _pen(self, pen: Pen) -> str:
        return f'color="{self.figure.colour(pen.colour)}" penwidth={self.unit * pen.width:g}'

    def _fill(self, colour: str) -> str:
        return "fillcolor=white" if colour == WHITE else f'fillcolor="{self.figure.colour(colour)}"'

    def frame(self) -> Iterator[str]:
        width, height = self.figure.width, self.figure.height
        size = f"width={self._inches(width)} height={self._inches(height)}"
        yield f'frame [pos="{self._at(width / 2, height / 2)}" shape=box style=invis {size}]'

    def outer_nodes(self) -> Iterator[str]:
        for i, (x, y, width, height) in enumerate(self.figure.outer_nodes):
            corners = f"{self._at(x - width / 2, y + height / 2)},{self._at(x + width / 2, y - height / 2)}"
            look = f'style="rounded,filled" {self._fill(INK["outer"])} {self._pen(pens.OUTER_PEN)}'
            yield f'subgraph cluster{i} {{graph [id=o{i} bb="{corners}" {look}]}}'

    def nodes(self) -> Iterator[str]:
        figure = self.figure
        yield f"node [shape=circle width={self._inches(2 * figure.radius)} fillcolor=white {self._pen(pens.NODE_PEN)}]"
        for i, node in enumerate(figure.nodes):
            yield f'n{i} [id=n{i} pos="{self._at(node.x, node.y)}"{self._node_look(node)}]'
        for i, swatch in enumerate(figure.swatches):
            radius, pen = (FAINT_RADIUS, pens.FAINT_PEN) if swatch.faint else (RADIUS, pens.NODE_PEN)
            look = f"width={self._inches(2 * radius)} {self._fill(swatch.colour)} {self._pen(pen)}"
            yield f's{i} [id=s{i} pos="{self._at(swatch.x, swatch.y)}" {look}]'

    def _node_look(self, node: Node) -> str:
        look = ""
        if node.mark or node.faint:
            look += f" width={self._inches(2 * pens.node_radius(self.figure, node))} {self._pen(pens.node_pen(node))}"
        if len(node.wedges) > 1:
            # The last wedge takes what is left, so that rounding cannot make the shares exceed 1.
            colours = [f"{self.figure.colour(colour)};{share:.4f}" for colour, share in node.wedges]
            return look + f' style=wedged fillcolor="{":".join(colours).rpartition(";")[0]}"'
        if node.wedges:
            look += f" {self._fill(node.wedges[0].colour)}"
        return f'{look} style="filled,dashed"' if node.dashed else look

    def texts(self) -> Iterator[str]:
        figure = self.figure
        yield f'node [shape=box fixedsize=shape penwidth=0 height={self._inches(12)} fontname="{FONTS}"]'
        yield f'node [fillcolor="{figure.colour(INK["outer"] if figure.outer_nodes else WHITE)}cc"]'
        looks = {
            "object": f' fontname="{FONTS} Italic"',
            "count": f' style="rounded,filled" {self._fill(INK["pill"])} height={self._inches(pens.PILL_HEIGHT)}',
        }
        for i, text in enumerate(figure.texts):
            # Graphviz decodes entities in labels, and gives a backslash meanings of its own.
            label = graphviz.quoting.quote(graphviz.escape(text.text.replace("&", "&amp;")))
            look = looks.get(text.role, "")
            if text.in_key and text.role != "count":
                look += " style=solid"
            yield (
                f't{i} [id=t{i} pos="{self._at(text.x, text.y)}" width={self._inches(text.width)}'
                f' fontcolor="{figure.colour(INK[text.role])}"{look} label={label}]'
            )

    def edges(self) -> Iterator[str]:
        yield f"edge [{self._pen(pens.edge_pen(Edge(0, 0)))}]"
        for i, edge in enumerate(self.figure.edges):
            tips, ends = pens.edge_ends(self.figure, edge)
            marked = [f"{mark},{self._at(*tip)}" for mark, tip in zip("se", tips, strict=True) if tip]
            pos = " ".join([*marked, self._line(*ends)])
            look = DIRECTIONS[edge.arrowheads]
            if edge.dashed:
                look += " style=dashed"
            if edge.mark or edge.faint:
                look += f" {self._pen(pens.edge_pen(edge))}"
            yield f'n{edge.tail} -> n{edge.head} [id=e{i} pos="{pos}"{look}]'

    def other_lines(self) -> Iterator[str]:
        figure = self.figure
        for i, edge in enumerate(figure.outer_edges):
            pos = self._line(*figure.outer_line(edge))
            yield f'frame -> frame [id=j{i} pos="{pos}" {self._pen(pens.outer_edge_pen(edge))}]'
        for i, leader in enumerate(figure.leaders):
            pos = self._line(figure.nodes[leader.node][:2], (leader.x, leader.y))
            pen = Pen(INK[leader.role], pens.LEADER_WIDTH)
            yield f'n{leader.node} -> frame [id=l{i} pos="{pos}" style=dashed {self._pen(pen)}]'
