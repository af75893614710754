"""Formulas between dollars as MathML. They are set aside before Markdown is read, so their signs mean nothing to it."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element, tostring

MATH_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac", "msqrt", "mroot",
    "mover", "munder", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded", "mphantom", "menclose",
}  # fmt: skip
MATH_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "accent", "width", "linethickness",
    "columnalign", "columnspacing", "form", "minsize", "maxsize", "lspace", "rspace", "movablelimits",
}  # fmt: skip

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_IN_LINE = r"(?:[^$`\n]|\n(?![ \t]*(?:[\n|#]|[-*+] |\d+\. )))"
_FORMULA = re.compile(
    rf"\\[\\`$]|(?<!`)(`+)(?!`){_IN_PARAGRAPH}+?(?<!`)\1(?!`)"  # Escapes and code, which hide a dollar.
    rf"|\$\$(?P<block>(?:(?!\$\$){_IN_PARAGRAPH})+)\$\$"
    rf"|(?<!\$)\$(?![\s$]|[\d.,]+ +\| )(?P<inline>{_IN_LINE}+)(?<![\s\\])\$(?!\d)"
)
_MARK = re.compile("\ue000(\\d+)\ue001")
_VERBATIM_OR_MARK = re.compile(rf"(?s)<(code|pre)\b.*?</\1>|<[^<>]*>|{_MARK.pattern}")
_ENVIRONMENTS = {"aligned": "align*", "eqnarray": "align*", "gathered": "matrix", "gather": "matrix"}
_OLDER_NAMES = {"fraktur": "BLACK-LETTER", "script": "SCRIPT", "double-struck": "DOUBLE-STRUCK"}
"""Letters such as ℝ were in Unicode before the mathematical alphabets, which have gaps in their place."""


class TypedFormulas:
    """Those of one text."""

    def __init__(self) -> None:
        self._found: list[re.Match[str]] = []
        self.faults: list[tuple[str, str]] = []
        """A formula as typed, with what is wrong."""

    def set_aside(self, text: str) -> str:
        def mark(found: re.Match[str]) -> str:
            if not (found["block"] or found["inline"]):
                return found[0]
            self._found.append(found)
            return f"\ue000{len(self._found) - 1}\ue001"

        return _FORMULA.sub(mark, text)

    def as_typed(self, text: str) -> str:
        return _MARK.sub(lambda mark: found[0] if (found := self._at(mark[1])) else mark[0], text)

    def put_back(self, page: str) -> str:
        """As MathML, but as typed within code and within tags."""

        def typed(mark: re.Match[str]) -> str:
            return html.escape(self.as_typed(mark[0]))

        def put(piece: re.Match[str]) -> str:
            found = self._at(piece[2]) if piece[2] else None
            return self._mathml(found) if found else _MARK.sub(typed, piece[0])

        return _VERBATIM_OR_MARK.sub(put, page) if self._found else page

    def _at(self, number: str) -> re.Match[str] | None:
        return self._found[int(number)] if len(number) < 9 and int(number) < len(self._found) else None

    def _mathml(self, found: re.Match[str]) -> str:
        from latex2mathml.converter import convert_to_element

        latex = found["block"] or found["inline"]
        if found.string.startswith(">", found.string.rfind("\n", 0, found.start()) + 1):
            latex = re.sub(r"\n[> ]+", "\n", latex)
        latex = re.sub(r"(\\begin|\\end)\{(\w+)\*?\}", _known_environment, latex)
        try:
            formula = convert_to_element(latex, display="block" if found["block"] else "inline")
        except Exception:  # The converter's errors share no base class.
            self.faults.append((found[0], "cannot be read, so it is shown as typed"))
            return f"<code>{html.escape(found[0])}</code>"
        braces = re.sub(r"(?s)\\.", "", latex)
        if braces.count("{") != braces.count("}") or any(len(part) < 2 for part in formula.iter("mfrac")):
            self.faults.append((found[0], "lacks a brace or an argument"))
        for element in formula.iter():
            _mend_text(element)
            if element.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+", element.text or ""):
                self.faults.append((found[0], f"has the unknown command {element.text}"))
        for element in list(formula.iter()):
            _mend_marks(element)
        return tostring(formula, encoding="unicode", short_empty_elements=False)


def with_plain_formulas(text: str) -> str:
    """For a title, where there can be no markup."""
    formulas = TypedFormulas()
    marked = html.escape(formulas.set_aside(text))
    return html.unescape(re.sub(r"<[^<>]*>", "", formulas.put_back(marked)))


def _known_environment(command: re.Match[str]) -> str:
    return f"{command[1]}{{{_ENVIRONMENTS[command[2]]}}}" if command[2] in _ENVIRONMENTS else command[0]


def _mend_text(element: Element) -> None:
    """The converter leaves character references in its text, and uses `mathvariant`, which Chromium ignores."""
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
    r"""Chromium raises a prime twice, as a glyph and as a superscript, and does not stretch the bar of \overline."""
    mark = "".join(element[-1].itertext()) if len(element) else ""
    if element.tag in ("mover", "munder") and mark == "―":
        element.set("class", "overline" if element.tag == "mover" else "underline")
        element.tag = "mrow"
        del element[-1]
    elif element.tag == "msup" and mark and not mark.strip("′″‴"):
        element.tag = "mrow"


def _styled(letter: str, variant: str) -> str:
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    style = variant.upper().replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{_OLDER_NAMES.get(variant)} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter
