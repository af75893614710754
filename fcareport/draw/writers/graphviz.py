"""Graphviz renders the chosen positions."""

import math
import re
import zlib

import graphviz

from fcareport.draw.engine import parsed_graph
from fcareport.draw.figure import FONT_SIZE, INK, UPPER_FILL, Edge, Figure

ARROWHEAD = 8
FONTS = "Arial,Liberation Sans,Helvetica,Noto Sans CJK SC,sans-serif"
PNG_SCALE, PNG_PIXELS = 2, 1_200_000
HALO = 'stroke="#fff" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke"'


def to_dot(figure: Figure) -> str:
    """DOT with every position fixed, for `neato -n2`. Node names are generated; user text occurs only in labels."""
    node_class, edge_class = figure.classes
    size = f"{figure.radius / 36:.4f}"
    view = f"{figure.width},{figure.height},1,{figure.width / 2},{figure.height / 2}"  # Whatever the fonts measure.
    graph = graphviz.Digraph(
        comment="Positions are fixed. Render with: neato -n2",
        graph_attr={"pad": "0", "outputorder": "edgesfirst", "notranslate": "true", "layout": "nop2", "viewport": view},
        node_attr={"label": "", "fixedsize": "true", "fontsize": str(FONT_SIZE), "color": INK["object"]},
        edge_attr={"dir": "none", "color": INK["edge"], "arrowsize": str(ARROWHEAD / 11)},
    )

    def at(x: float, y: float) -> str:
        return f"{x:.1f},{figure.height - y:.1f}"

    # Statements without user text are written directly, which is many times faster than quoting each value.
    body = graph.body
    body.append(f'\tframe [pos="{at(figure.width / 2, figure.height / 2)}" shape=box style=invis')
    body.append(f" width={figure.width / 72:.4f} height={figure.height / 72:.4f}]\n")
    body.append(f"\tnode [shape=circle width={size} style=filled fillcolor=white penwidth=1.2 class={node_class}]\n")
    for i, node in enumerate(figure.nodes):
        upper, lower = (
            UPPER_FILL if node.upper_filled else "white",
            INK["object"] if node.lower_filled else "white",
        )
        look = (
            f' style=wedged fillcolor="{upper}:{lower}"' if upper != lower else ' style="filled,dashed"' * node.dashed
        )
        body.append(f'\tn{i} [id=n{i} pos="{at(node.x, node.y)}"{look}]\n')

    body.append('\tnode [shape=box style=filled penwidth=0 fillcolor="#ffffffcc" height=0.17]\n')
    for i, text in enumerate(figure.texts):
        font = FONTS + " Italic" * (text.role == "object")
        # Graphviz decodes entities in labels, and gives a backslash meanings of its own.
        label = graphviz.quoting.quote(graphviz.escape(text.text.replace("&", "&amp;")))
        body.append(
            f'\tt{i} [id=t{i} class="label {text.role}" pos="{at(text.x, text.y)}" width={text.width / 72:.3f}'
            f' fixedsize=shape fontname="{font}" fontcolor="{INK[text.role]}" label={label}]\n'
        )

    body.append(f"\tedge [class={edge_class}]\n")
    for edge in figure.edges:
        tips, (start, end) = _ends(figure, edge)
        pos = " ".join([*(f"{mark},{at(*tip)}" for mark, tip in tips), at(*start), at(*start), at(*end), at(*end)])
        look = ("", " dir=forward", " dir=both")[edge.arrowheads] + " style=dashed" * edge.dashed
        body.append(f'\tn{edge.tail} -> n{edge.head} [id=e{edge.tail}_{edge.head} pos="{pos}"{look}]\n')
    for leader in figure.leaders:
        start_at, end_at = at(*figure.nodes[leader.node][:2]), at(leader.x, leader.y)
        pos = f"{start_at} {start_at} {end_at} {end_at}"
        body.append(
            f'\tn{leader.node} -> frame [id=l{leader.node} class=leader style=dotted color=black pos="{pos}"]\n'
        )
    return str(graph.source)


Point = tuple[float, float]


def _ends(figure: Figure, edge: Edge) -> tuple[list[tuple[str, Point]], tuple[Point, Point]]:
    """The tips of an edge's arrowheads, and the ends of its line."""
    tail, head = figure.nodes[edge.tail], figure.nodes[edge.head]
    if not edge.arrowheads:
        return [], (tail[:2], head[:2])
    length = math.dist(tail[:2], head[:2])

    def after(distance: float) -> Point:
        return tail.x + (head.x - tail.x) * distance / length, tail.y + (head.y - tail.y) * distance / length

    gap = figure.radius + 2
    tips = [("s", after(gap)), ("e", after(length - gap))][2 - edge.arrowheads :]
    return tips, (after(gap + ARROWHEAD) if edge.arrowheads == 2 else tail[:2], after(length - gap - ARROWHEAD))


class Rendering:
    """One figure in Graphviz's hands."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.dot = figure, to_dot(figure)
        self._graph = parsed_graph(self.dot)
        self._graph.has_layout = True

    def svg(self) -> str:
        """Graphviz's SVG with numbers in place of ids, so that a page can hold several, and with haloed labels.

        Each label is held to the width that the layout assumed, whichever font the reader has.
        """
        figure, svg = self.figure, self._graph.draw(format="svg").decode()
        svg = svg[svg.index("<svg") :]
        svg = re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", svg)
        svg = re.sub(r'<g id="n(\d+)" class="node ', r'<g data-node="\1" class="', svg)
        svg = re.sub(r'<g id="e(\d+)_(\d+)" class="edge ', r'<g data-lower="\1" data-upper="\2" class="', svg)
        svg = re.sub(r'<g id="l(\d+)" class="edge ', r'<g data-of="\1" class="', svg)
        svg = svg.replace('stroke-dasharray="1,5"', 'stroke-dasharray="1.5,2"')
        svg = re.sub(r'(d="M[-\d.,]+)C[-\d.,]+ [-\d.,]+ ([-\d.,]+")', r"\1L\2", svg)

        def label(match: re.Match[str]) -> str:
            text = figure.texts[int(match[1])]
            owner = "" if text.node is None else f'data-of="{text.node}" '
            slant = ' font-style="italic"' * (text.role == "object")
            return (
                f'<g {owner}class="label {text.role}"><text x="{text.x:.1f}" y="{text.y - figure.height + 4.8:.1f}"'
                f' textLength="{text.width:.1f}" lengthAdjust="spacingAndGlyphs" fill="{INK[text.role]}"{slant}'
                f" {HALO}>{match[2]}</text></g>"
            )

        svg = re.sub(r'<g id="t(\d+)"[^>]*>\n<polygon[^>]*>\n<text[^>]*>(.*?)</text>\n</g>', label, svg)
        font = f'font-family="Helvetica, Arial, \'Liberation Sans\', sans-serif" font-size="{FONT_SIZE}"'
        return str(svg.replace('id="graph0"', f'{font} text-anchor="middle" style="font-synthesis: none"', 1))

    def pdf(self) -> bytes:
        """Without the date that Cairo adds. Spaces take its place, since a PDF records offsets."""
        return re.sub(rb"/CreationDate \(.*?\)", lambda date: b" " * len(date[0]), self._graph.draw(format="pdf"))

    def png(self) -> bytes:
        scale = min(PNG_SCALE, max(0.8, math.sqrt(PNG_PIXELS / (self.figure.width * self.figure.height))))
        scale = min(scale, 1600 / max(self.figure.width, self.figure.height))
        self._graph.graph_attr["dpi"] = f"{72 * scale:.0f}"
        picture = bytes(self._graph.draw(format="png"))
        self._graph.graph_attr["dpi"] = "72"
        return picture


def letters_without_font(figure: Figure, pdf: bytes) -> str:
    """The letters of the labels that the PDF's fonts do not map, because no installed font has them."""
    wanted = {letter for text in figure.texts for letter in text.text if letter.isalnum()}
    for stream in re.findall(rb"/FlateDecode\s*>>\s*stream\n(.*?)\nendstream", pdf, re.DOTALL):
        for codes in re.findall(rb"^<\w+> <(\w+)>$", zlib.decompressobj().decompress(stream), re.MULTILINE):
            wanted -= set(bytes.fromhex(codes.decode()).decode("utf-16-be", "ignore"))
    return "".join(sorted(letter for letter in wanted if not letter.isascii()))
