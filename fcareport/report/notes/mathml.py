"""Converts one LaTeX formula to MathML that all browsers show alike."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

MATH_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac", "msqrt", "mroot",
    "mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded", "mphantom", "menclose",
}  # fmt: skip
MATH_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "accent", "width", "linethickness",
    "columnalign", "columnspacing", "form", "minsize", "maxsize", "lspace", "rspace", "movablelimits",
}  # fmt: skip

_ENVIRONMENTS = {"aligned": "align*", "eqnarray": "align*", "gathered": "matrix", "gather": "matrix"}
_OLDER_NAMES = {"fraktur": "BLACK-LETTER", "script": "SCRIPT", "double-struck": "DOUBLE-STRUCK"}
"""Letters such as ℝ were in Unicode before the mathematical alphabets, which have gaps in their place."""


def to_mathml(latex: str, is_display: bool) -> tuple[Element | None, list[str]]:
    """Return the formula, or `None` if it cannot be read, and what is wrong with it."""
    from latex2mathml.converter import convert_to_element

    latex = re.sub(r"(\\begin|\\end)\{(\w+)\*?\}", _known_environment, latex)
    try:
        formula: Element = convert_to_element(latex, display="block" if is_display else "inline")
    except Exception:  # The converter's errors share no base class.
        return None, ["cannot be read, so it is shown as typed"]
    for element in formula.iter():
        _mend_text(element)
    for element in list(formula.iter()):
        _mend_marks(element)
    return formula, _faults(latex, formula)


def _faults(latex: str, formula: Element) -> list[str]:
    """Return the mistakes that the converter passes over in silence."""
    faults = []
    unescaped = re.sub(r"(?s)\\.", "", latex)
    if unescaped.count("{") != unescaped.count("}") or any(len(fraction) < 2 for fraction in formula.iter("mfrac")):
        faults.append("lacks a brace or an argument")
    for name in formula.iter("mi"):
        if re.fullmatch(r"\\[A-Za-z]+", name.text or ""):
            faults.append(f"has the unknown command {name.text}")
    return faults


def _known_environment(command: re.Match[str]) -> str:
    """Return `\\begin` or `\\end` with the name of a similar environment that the converter knows."""
    return f"{command[1]}{{{_ENVIRONMENTS[command[2]]}}}" if command[2] in _ENVIRONMENTS else command[0]


def _mend_text(element: Element) -> None:
    """Resolve the character references that the converter leaves, and replace `mathvariant`, which Chromium ignores."""
    text, variant = html.unescape(element.text or ""), element.get("mathvariant", "normal")
    if element.tag == "mtext":
        text = re.sub(r"\\([&%#_{}$])", r"\1", text)
    elif variant != "normal" and text:
        text = "".join(_styled(letter, variant) for letter in text)
        del element.attrib["mathvariant"]
    if (element.tag, text) == ("mi", ":"):
        element.tag = "mo"
    if (element.tag, text) == ("mo", "|"):  # As in TeX; a browser would space the second bar of |G| as an operator.
        element.attrib |= {"lspace": "0", "rspace": "0"}
    element.text = text


def _mend_marks(element: Element) -> None:
    r"""Rewrite primes, which Chromium would raise twice, and the bar of \overline, which it would not stretch."""
    mark = "".join(element[-1].itertext()) if len(element) else ""
    if element.tag in ("mover", "munder") and mark == "―":
        element.set("class", "overline" if element.tag == "mover" else "underline")
        element.tag = "mrow"
        del element[-1]
    elif element.tag == "msup" and mark and not mark.strip("′″‴"):
        element.tag = "mrow"


def _styled(letter: str, variant: str) -> str:
    """Return the Unicode letter in a style such as bold or fraktur, or the plain letter if there is none."""
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{_OLDER_NAMES.get(variant)} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
