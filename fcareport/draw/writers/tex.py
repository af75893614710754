"""LaTeX: a diagram as TikZ and a table as a tabular, each a standalone document."""

import unicodedata
from collections.abc import Sequence

from fcareport.draw.figure import INK, UPPER_FILL, Figure

LARGEST_SCALE, SMALLEST_SCALE, LINE_WIDTH = 0.6, 0.36, 345
"""A figure is fitted to the line of an article, unless its labels would fall below 5 points."""
_SYMBOLS = {
    "×": r"\times", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "∅": r"\emptyset", "→": r"\to", "−": "-", "±": r"\pm",
    "↙": r"\swarrow", "↗": r"\nearrow", "↕": r"\updownarrow", "·": r"\cdot", "¬": r"\neg", "∧": r"\wedge", "∨": r"\vee",
    "∈": r"\in", "⊆": r"\subseteq", "∩": r"\cap", "∪": r"\cup", "∞": r"\infty", "≈": r"\approx",
}  # fmt: skip
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "_$%&#{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': r"\textquotedbl{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    | {
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "-": "-{}",
        ",": ",{}",
        "'": r"\textquotesingle{}",
    }  # against ligatures and \\[
    | {symbol: rf"\ensuremath{{{command}}}" for symbol, command in _SYMBOLS.items()}
)


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def standalone_document(packages: str, body: list[str]) -> str:
    """pdfLaTeX serves for Western European letters. Other scripts need XeLaTeX, and Chinese its own fonts."""
    text = "\n".join(body)
    foreign = {letter for letter in text if letter > "\xff" and letter not in "…–—‘’“”€ŠšŽžŒœČčŁłŘř"}
    if foreign:
        engine, fonts = "xelatex", [r"\usepackage{fontspec}"]
        if any(unicodedata.east_asian_width(letter) in "WF" for letter in foreign):
            fonts.append(r"\usepackage{xeCJK}")
        fonts.append(
            r"\IfFontExistsTF{Liberation Sans}{\setsansfont{Liberation Sans}}"
            r"{\IfFontExistsTF{Arial}{\setsansfont{Arial}}{}}"
        )
    else:
        engine, fonts = "pdflatex", [r"\usepackage[T1]{fontenc}", r"\usepackage{helvet}"]
    head = [
        f"% !TEX program = {engine}",
        r"% Compile it alone, or \input it into a paper that loads the package standalone.",
    ]
    lines = [*head, r"\documentclass[border=4pt]{standalone}", rf"\usepackage{{{packages}}}", *fonts]
    return "\n".join([*lines, r"\begin{document}", text, r"\end{document}", ""])


def to_tikz(figure: Figure) -> str:
    scale = min(LARGEST_SCALE, max(SMALLEST_SCALE, LINE_WIDTH / figure.width))
    scale = min(scale, 15_000 / max(figure.width, figure.height))  # TeX knows no length beyond 16,384 points.
    size, radius = 14 * scale, f"{figure.radius * scale:.2f}pt"
    body = [
        rf"\definecolor{{fca{role}}}{{HTML}}{{{colour[1:].upper()}}}%"
        for role, colour in (INK | {"upper": UPPER_FILL}).items()
    ]
    body += [
        rf"\begin{{tikzpicture}}[x={scale:.3f}pt, y=-{scale:.3f}pt,",
        r"  cover/.style={draw=fcaedge, line width=0.5pt}, leader/.style={draw, densely dotted},",
        rf"  concept/.style={{circle, draw=fcaobject, fill=white, inner sep=0pt, minimum size=2*{radius}}},",
        r"  caption/.style={fill=white, fill opacity=0.8, text opacity=1, inner sep=0pt, anchor=base,",
        rf"    font=\sffamily\fontsize{{{size:.1f}}}{{{size:.1f}}}\selectfont}},",
        rf"  upper/.pic={{\fill[fcaupper] ({radius},0pt) arc[start angle=0, end angle=180, radius={radius}];}},",
        rf"  lower/.pic={{\fill[fcaobject] ({radius},0pt) arc[start angle=0, end angle=-180, radius={radius}];}}]",
    ]
    body += [rf"\coordinate (n{i}) at ({node.x:.1f},{node.y:.1f});" for i, node in enumerate(figure.nodes)]
    body += [rf"\draw[cover] (n{edge.tail}) -- (n{edge.head});" for edge in figure.edges]
    body += [rf"\draw[leader] (n{leader.node}) -- ({leader.x:.1f},{leader.y:.1f});" for leader in figure.leaders]
    for i, node in enumerate(figure.nodes):
        halves = rf" \pic at (n{i}) {{upper}};" * node.upper_filled + rf" \pic at (n{i}) {{lower}};" * node.lower_filled
        body.append(rf"\node[concept] at (n{i}) {{}};{halves}")
    for text in figure.texts:
        content = rf"\itshape {escape(text.text)}" if text.role == "object" else escape(text.text)
        body.append(rf"\node[caption, text=fca{text.role}] at ({text.x:.1f},{text.y + 4.8:.1f}) {{{content}}};")
    return standalone_document("tikz", [*body, r"\end{tikzpicture}"])


def to_tabular(objects: Sequence[str], attributes: Sequence[str], cells: Sequence[Sequence[str]]) -> str:
    turn = any(len(name) > 4 for name in attributes)
    heads = [rf"\rotatebox{{90}}{{{escape(name)}}}" if turn else escape(name) for name in attributes]
    rows = [" & ".join(map(escape, [name, *row])) + r" \\" for name, row in zip(objects, cells, strict=True)]
    start = [
        rf"\sffamily\begin{{tabular}}{{l{'c' * len(heads)}}}",
        r"\toprule",
        " & ".join(["", *heads]) + r" \\",
        r"\midrule",
    ]
    return standalone_document("booktabs,graphicx", [*start, *rows, r"\bottomrule", r"\end{tabular}"])
