"""LaTeX: escaped text, standalone documents and cross tables."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from fcareport.draw.diagrams.captions import captions

LONGEST_UNWRAPPED = 40
"""Letters of a name in a cross table."""
LONG_WORD = re.compile(r"[!-~À-ɏͰ-ӿ]{18}(?=[!-~À-ɏͰ-ӿ]{3})")
"""A line may break after this much of a word."""

# Only what LaTeX has without a package, so that escaped text serves in any document.
_SYMBOLS = {
    "×": r"\times", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "∅": r"\emptyset", "→": r"\to", "−": "-", "±": r"\pm",
    "↙": r"\swarrow", "↗": r"\nearrow", "↕": r"\updownarrow", "·": r"\cdot", "¬": r"\neg", "∧": r"\wedge", "∨": r"\vee",
    "∈": r"\in", "⊆": r"\subseteq", "∩": r"\cap", "∪": r"\cup", "∞": r"\infty", "≈": r"\approx", "∉": r"\notin",
    "⊂": r"\subset", "⊃": r"\supset", "⊇": r"\supseteq", "←": r"\leftarrow", "↔": r"\leftrightarrow", "↑": r"\uparrow",
    "↓": r"\downarrow", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow", "⊤": r"\top", "⊥": r"\bot", "∀": r"\forall",
    "∃": r"\exists", "≡": r"\equiv", "′": "'", "◇": r"\diamond",
}  # fmt: skip
_ONLY_IN_T1 = {
    '"': "textquotedbl", "«": "guillemotleft", "»": "guillemotright", "Ð": "DH", "ð": "dh", "Þ": "TH", "þ": "th",
}  # fmt: skip
"""LaTeX's default font encoding lacks these."""
_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "_$%&#{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    # Against ligatures, and against being read as an option of \\.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "-": "-{}", ",": ",{}", "'": r"\textquotesingle{}"}
    | {symbol: rf"\ensuremath{{{command}}}" for symbol, command in _SYMBOLS.items()}
    | {letter: rf"\UseTextSymbol{{T1}}{{\{command}}}" for letter, command in _ONLY_IN_T1.items()}
)
_SUBSCRIPT = re.compile("[₀-₉]+")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]+")
_BEYOND_LATIN_1 = "…–—‘’“”€ŠšŽžŒœČčŁłŘř"
"""What else pdfLaTeX can set."""

_SANS_FONT = (
    r"\IfFontExistsTF{Liberation Sans}{\setsansfont{Liberation Sans}}{\IfFontExistsTF{Arial}{\setsansfont{Arial}}{}}"
)
# The default fonts of xeCJK are Chinese, and lack Hangul and some Japanese characters.
_CJK_FONTS = [
    r"\usepackage{xeCJK}",
    r"\IfFontExistsTF{Noto Sans CJK SC}{\xeCJKsetup{AutoFallBack}%",
    r"  \setCJKfallbackfamilyfont{\CJKrmdefault}{Noto Sans CJK SC}%",
    r"  \setCJKfallbackfamilyfont{\CJKsfdefault}{Noto Sans CJK SC}}{}",
]
_SPARE_FONTS = ("DejaVu Sans", "Segoe UI Symbol", "Arial Unicode MS", "latinmodern-math.otf")
# XeTeX passes over a character that its font lacks. These lines stand in the body, since \input skips the preamble.
_NOTHING_DROPPED = [
    r"\tracinglostchars=3 % A character that is still missing is an error.",
    r"\def\fcaspare#1#2{\iffontchar\font#1 \else\IfFontExistsTF{#2}{\fontspec{#2}}{}\fi}%",
    r"\protected\def\fcaletters#1#2{{" + "".join(rf'\fcaspare{{"#1}}{{{font}}}' for font in _SPARE_FONTS) + "%",
    r'  \iffontchar\font"#1 #2\else\PackageWarning{fcareport}{No font has U+#1}\texttt{[U+#1]}\fi}}%',
]


def escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return _SUBSCRIPT.sub(lambda digits: rf"\textsubscript{{{unicodedata.normalize('NFKC', digits[0])}}}", escaped)


def standalone_document(packages: str, body: Sequence[str], document_class: str = "[border=4pt]{standalone}") -> str:
    """pdfLaTeX serves for Western European letters. Other scripts need XeLaTeX, and Chinese its own fonts."""
    text = "\n".join(body)
    scripts = {_script(letter) for letter in set(text)} - {"western"}
    if scripts:
        engine, fonts = "xelatex", [r"\usepackage{fontspec}", *_CJK_FONTS * ("cjk" in scripts), _SANS_FONT]
        text = "\n".join([r"\begingroup", *_NOTHING_DROPPED, _with_spare_fonts(text) + "%", r"\endgroup"])
    else:
        engine, fonts = "pdflatex", [r"\usepackage[T1]{fontenc}", r"\usepackage{helvet}"]
    head = [
        f"% !TEX program = {engine}",
        r"% Compile it alone, or \input it into a paper that loads the package standalone.",
    ]
    lines = [*head, rf"\documentclass{document_class}", rf"\usepackage{{{packages}}}", *fonts]
    return "\n".join([*lines, r"\begin{document}", text + "%", r"\end{document}%", ""])


@cache
def _script(letter: str) -> str:
    """Letters of one script share a font. Each symbol is a script of its own."""
    if letter <= "\xff" or letter in _BEYOND_LATIN_1:
        return "western"
    category = unicodedata.category(letter)
    if unicodedata.east_asian_width(letter) in "WF" and category not in ("So", "Sk", "Cn"):
        return "cjk"
    return unicodedata.name(letter, letter).split()[0] if category[0] in "LM" else letter


def _is_printed(letter: str) -> bool:
    """Other characters only steer a font's choice of glyphs, or the breaking of lines."""
    return unicodedata.category(letter) != "Cf" and _script(letter) != "VARIATION"


def _with_spare_fonts(text: str) -> str:
    """Each run of a foreign script goes to the first font that has it, or else shows as its code."""
    return _BEYOND_ASCII.sub(lambda found: _by_script(found[0]), text)


def _by_script(text: str) -> str:
    pieces = []
    for script, letters in groupby(filter(_is_printed, text), _script):
        run = "".join(letters)
        is_plain = script in ("western", "cjk", "COMBINING")
        pieces.append(run if is_plain else rf"\fcaletters{{{ord(max(run)):04X}}}{{{run}}}")
    return "".join(pieces)


def _wrapped(name: str) -> str:
    if len(name) <= LONGEST_UNWRAPPED:
        return escape(name)
    text = r"\allowbreak{}".join(map(escape, LONG_WORD.sub("\\g<0>\n", name).split("\n")))
    return rf"\parbox{{6cm}}{{\raggedright{{{text}}}}}"


def to_tabular(objects: Sequence[str], attributes: Sequence[str], cells: Sequence[Sequence[str]]) -> str:
    turn = any(len(name) > 4 for name in attributes)
    heads = [rf"\rotatebox{{90}}{{{_wrapped(name)}}}" if turn else escape(name) for name in captions(attributes)]
    named = zip(captions(objects), cells, strict=True)
    rows = [" & ".join([_wrapped(name), *map(escape, row)]) + r" \\" for name, row in named]
    start = [
        rf"\sffamily\begin{{tabular}}{{l{'c' * len(heads)}}}",
        r"\toprule",
        " & ".join(["", *heads]) + r" \\",
        r"\midrule",
    ]
    return standalone_document("booktabs,graphicx", [*start, *rows, r"\bottomrule", r"\end{tabular}"])
