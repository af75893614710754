"""A figure as a TikZ picture."""

import math
from collections.abc import Iterator

from fcareport.draw.figure import BASELINE, FAINT_RADIUS, FONT_SIZE, INK, RADIUS, WHITE, Edge, Figure, Node
from fcareport.draw.writers import pens
from fcareport.draw.writers.pens import Pen
from fcareport.draw.writers.tex import escape, standalone_document


def to_tikz(figure: Figure) -> str:
    picture = _Commands(figure)
    drawing = [*picture.outer_diagram(), *picture.lines(), *picture.nodes(), *picture.texts()]
    head = [*picture.options(), picture.frame()]
    colours = [rf"\definecolor{{{name}}}{{HTML}}{{{code[1:].upper()}}}%" for name, code in picture.colours.items()]
    return standalone_document("tikz", [*colours, *head, *drawing, r"\end{tikzpicture}"], "{standalone}")


class _Commands:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.scale = figure, math.floor(figure.print_scale * 10_000) / 10_000
        self.colours: dict[str, str] = {}
        """Those used so far, by their names in the picture."""

    def _colour(self, colour: str) -> str:
        if colour == WHITE:
            return "white"
        name = "fca" + next((role for role, ink in INK.items() if ink == colour), colour[1:])
        self.colours[name] = self.figure.colour(colour)
        return name

    def _length(self, units: float) -> str:
        return f"{units * self.scale:.2f}pt"

    def _at(self, x: float, y: float) -> str:
        return f"({x * self.scale:.2f},{y * self.scale:.2f})"

    def _rectangle(self, x: float, y: float, width: float, height: float) -> str:
        return f"{self._at(x - width / 2, y - height / 2)} rectangle {self._at(x + width / 2, y + height / 2)}"

    def _pen(self, pen: Pen) -> str:
        return f"draw={self._colour(pen.colour)}, line width={self._length(pen.width)}"

    def options(self) -> Iterator[str]:
        size = self._length(FONT_SIZE)
        yield r"\begin{tikzpicture}[x=1pt, y=-1pt,"
        yield rf"  cover/.style={{{self._pen(pens.edge_pen(Edge(0, 0)))}}},"
        yield rf"  concept/.style={{{self._pen(pens.NODE_PEN)}}},"
        yield rf"  wedge/.style={{{self._pen(Pen(INK['object'], 0.5))}, line join=round}},"
        yield r"  leader/.style={dash pattern=on 1pt off 1pt},"
        yield rf"  count/.style={{fill={self._colour(INK['pill'])}, rounded corners={self._length(pens.PILL_CORNER)}}},"
        yield rf"  words/.style={{inner sep=0pt, anchor=base, font=\sffamily\fontsize{{{size}}}{{{size}}}\selectfont}},"
        ground = self._colour(INK["outer"] if self.figure.outer_nodes else WHITE)
        yield rf"  caption/.style={{words, fill={ground}, fill opacity=0.8, text opacity=1}}]"

    def frame(self) -> str:
        return rf"\useasboundingbox (0,0) rectangle {self._at(self.figure.width, self.figure.height)};"

    def outer_diagram(self) -> Iterator[str]:
        for box in self.figure.outer_nodes:
            look = f"fill={self._colour(INK['outer'])}, rounded corners={self._length(pens.OUTER_CORNER)}"
            yield rf"\path[{self._pen(pens.OUTER_PEN)}, {look}] {self._rectangle(*box)};"
        for edge in self.figure.outer_edges:
            line = " -- ".join(self._at(*point) for point in self.figure.outer_line(edge))
            yield rf"\path[{self._pen(pens.outer_edge_pen(edge))}] {line};"

    def lines(self) -> Iterator[str]:
        figure = self.figure
        for i, node in enumerate(figure.nodes):
            yield rf"\coordinate (n{i}) at {self._at(node.x, node.y)};"
        for edge in figure.edges:
            look = self._pen(pens.edge_pen(edge)) if edge.mark or edge.faint else "cover"
            yield rf"\draw[{look}] (n{edge.tail}) -- (n{edge.head});"
        for leader in figure.leaders:
            pen = self._pen(Pen(INK[leader.role], pens.LEADER_WIDTH))
            yield rf"\draw[leader, {pen}] (n{leader.node}) -- {self._at(leader.x, leader.y)};"

    def nodes(self) -> Iterator[str]:
        for i, node in enumerate(self.figure.nodes):
            yield self._node(f"(n{i})", node)
        for x, y, colour, faint in self.figure.swatches:
            radius, pen = (FAINT_RADIUS, pens.FAINT_PEN) if faint else (RADIUS, pens.NODE_PEN)
            look = f"{self._pen(pen)}, fill={self._colour(colour)}"
            yield rf"\path[{look}] {self._at(x, y)} circle ({self._length(radius)});"

    def _node(self, centre: str, node: Node) -> str:
        radius = self._length(pens.node_radius(self.figure, node))
        outline = self._pen(pens.node_pen(node)) if node.mark or node.faint else "concept"
        if len(node.wedges) < 2:
            fill = self._colour(node.wedges[0].colour if node.wedges else WHITE)
            return rf"\draw[{outline}, fill={fill}] {centre} circle ({radius});"
        commands, angle = [], 0.0
        for colour, share in node.wedges:
            arc = f"++({angle:.1f}:{radius}) arc ({angle:.1f}:{angle + 360 * share:.1f}:{radius})"
            commands.append(rf"\draw[wedge, fill={self._colour(colour)}] {centre} -- {arc} -- cycle;")
            angle += 360 * share
        return " ".join([*commands, rf"\draw[{outline}] {centre} circle ({radius});"])

    def texts(self) -> Iterator[str]:
        for text in self.figure.texts:
            if text.role == "count":
                yield rf"\path[count] {self._rectangle(text.x, text.y, text.width, pens.PILL_HEIGHT)};"
            style = "words" if text.role == "count" or text.in_key else "caption"
            content = rf"\itshape {escape(text.text)}" if text.role == "object" else escape(text.text)
            place = self._at(text.x, text.y + BASELINE)
            yield rf"\node[{style}, text={self._colour(INK[text.role])}] at {place} {{{content}}};"
