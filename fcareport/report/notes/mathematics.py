r"""The Markdown extension for formulas: `$…$` and `\(…\)` in the line, `$$…$$` and `\[…\]` on display.

Arithmatex, of pymdown-extensions, says where a formula starts and ends. It expects a display to be a paragraph of its
own, and does not look into raw HTML or across the bars of a table. This module applies it in those places too.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, tostring

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from pymdownx import arithmatex

from fcareport.report.notes.mathml import to_mathml

_CODE = r"(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
_LITERAL = "|".join(
    [
        r"\\[\\`$]",  # An escaped sign.
        _CODE,
        r"<(?P<tag>code|pre)\b.*?</(?P=tag)>",
        r"\]\((?:\\.|[^\\()]|\([^()]*\))*+\)",  # The address of a link, which may be a claim about "price = $5".
        r"<https?://[^\s<>]*>",
        r'\w="[^"\n]*"',  # An attribute of an HTML tag.
    ]
)
_INLINE = f"{arithmatex.RE_SMART_DOLLAR_INLINE}|{arithmatex.RE_BRACKET_INLINE}"
_DISPLAY = f"{arithmatex.RE_DOLLAR_BLOCK}|{arithmatex.RE_BRACKET_BLOCK}"
_START = re.compile(rf"(?P<literal>{_LITERAL})|{_DISPLAY}|\$|\\\(", re.DOTALL)
"""Text in which a dollar means nothing, a whole display, or a sign that may open a formula in the line."""
_TEX_SIGN = re.compile(r"\\[A-Za-z]|[\^=]|(?<!\\)_")
_TABLE_RULE = re.compile(r" *\|?(?: *:?-+:? *\|)+(?: *:?-+:?)? *")
_HIDDEN_BREAK, _HIDDEN_BAR = "\ufdd0", "\ufdd1"
"""Unicode reserves these for use inside programs. They stand in a formula while Markdown reads the blocks."""
_REVEALED = str.maketrans({_HIDDEN_BREAK: "\n", _HIDDEN_BAR: "|"})


class TypedFormula(NamedTuple):
    start: int
    end: int
    typed: str
    """With its delimiters."""
    latex: str
    is_display: bool


class FormulaExtension(Extension):
    """The extension for one text. It collects the faults of its formulas."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[tuple[str, str]] = []
        """Each formula as it was typed, with what is wrong."""
        self._inline = arithmatex.InlineArithmatexPattern(_INLINE, {"generic": True, "tex_inline_wrap": ["", ""]})

    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS.append("$")
        md.block_level_elements.remove("math")
        md.parser.blockprocessors.register(_KeepFormulasWhole(md, self), "whole_formulas", 78)  # Before tables.
        md.inlinePatterns.register(_FormulaInText(self), "formula", 191)  # Before code and escapes.
        md.treeprocessors.register(_FormulasInRawHtml(md, self), "raw_formulas", 25)  # Before the inline patterns.

    def find_all(self, text: str) -> Iterator[TypedFormula]:
        position = 0
        while start := _START.search(text, position):
            formula = self.starting_at(start)
            position = formula.end if formula else start.end()
            if formula:
                yield formula

    def starting_at(self, start: re.Match[str]) -> TypedFormula | None:
        """Return the formula that begins with a match of `_START`, or `None` if that is ordinary text."""
        if start["literal"] or (start["math3"] and _are_escaped_brackets(start)):
            return None
        if latex := start["math"] or start["math3"]:
            return TypedFormula(start.start(), start.end(), start[0], latex, is_display=True)
        text = start.string
        opening = self._inline.getCompiledRegExp().match(text, start.start())
        if not opening:
            return None
        found, _, end = self._inline.handleMatch(opening, text)
        if not isinstance(found, Element):
            return None
        is_next_amount = start[0] == "$" and text[end : end + 1].isdigit()  # As in $5-$6.
        reaches_into_code = "`" in text[start.end() : end]
        if is_next_amount or reaches_into_code:
            return None
        return TypedFormula(start.start(), end, text[start.start() : end], found.text or "", is_display=False)

    def element(self, formula: TypedFormula) -> Element:
        """Return the formula as MathML or, if it cannot be read, as code."""
        typed = formula.typed.translate(_REVEALED)
        element, faults = to_mathml(formula.latex.translate(_REVEALED), formula.is_display)
        self.faults += [(typed, fault) for fault in faults]
        if element is None:
            element = Element("code")
            element.text = typed
        for part in element.iter():
            part.text = AtomicString(part.text or "")
        return element


def _are_escaped_brackets(found: re.Match[str]) -> bool:
    r"""Return whether `\[…\]` is Markdown's way to write brackets, as in "see \[1\]".

    It is a formula if it fills its lines, or holds a sign of TeX.
    """
    before = found.string[: found.start()].rpartition("\n")[2]
    after = found.string[found.end() :].partition("\n")[0]
    return bool((before + after).strip()) and not _TEX_SIGN.search(found["math3"])


class _FormulaInText(InlineProcessor):
    def __init__(self, formulas: FormulaExtension) -> None:
        super().__init__(_START.pattern)
        self.formulas = formulas

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        formula = self.formulas.starting_at(m)
        return (self.formulas.element(formula), formula.start, formula.end) if formula else (None, None, None)


class _FormulasInRawHtml(Treeprocessor):
    def __init__(self, md: Markdown, formulas: FormulaExtension) -> None:
        super().__init__(md)
        self.formulas = formulas

    def run(self, root: Element) -> None:
        blocks = self.md.htmlStash.rawHtmlBlocks
        blocks[:] = [self._converted(block) if isinstance(block, str) else block for block in blocks]

    def _converted(self, html: str) -> str:
        if html.startswith("<!--"):
            return html
        pieces, position = [], 0
        for formula in self.formulas.find_all(html):
            mathml = tostring(self.formulas.element(formula), encoding="unicode", short_empty_elements=False)
            pieces += [html[position : formula.start], mathml]
            position = formula.end
        return "".join(pieces) + html[position:]


class _KeepFormulasWhole(BlockProcessor):
    """Hides a display's line breaks and a formula's bars, so that Markdown starts no list item or cell there."""

    def __init__(self, md: Markdown, formulas: FormulaExtension) -> None:
        super().__init__(md.parser)
        self.formulas = formulas

    def test(self, parent: Element, block: str) -> bool:
        return "$" in block or "\\" in block

    def run(self, parent: Element, blocks: list[str]) -> bool:
        lines = self._with_displays_on_one_line(blocks[0]).split("\n")
        if len(lines) > 1 and _TABLE_RULE.fullmatch(lines[1]):
            columns = _cell_count(lines[1])
            lines = [self._with_cells(row, columns) for row in lines]
        blocks[0] = "\n".join(lines)
        return False  # The block is left for the other processors.

    def _with_displays_on_one_line(self, block: str) -> str:
        for formula in list(self.formulas.find_all(block)):
            # The marks of a quotation have to go first. Its text then comes here again.
            is_quoted = block[: formula.start].rpartition("\n")[2].lstrip().startswith(">")
            if formula.is_display and not is_quoted:
                block = _replace_within(block, formula, "\n", _HIDDEN_BREAK)
        return block

    def _with_cells(self, row: str, columns: int) -> str:
        """Hide the bars of formulas only while the row has too many cells: `$-3 | [$` is two amounts.

        Bars without spaces around them, as in `$|G|$`, are hidden first.
        """
        for formula in sorted(self.formulas.find_all(row), key=lambda formula: " | " in formula.typed):
            if _cell_count(row) > columns:
                row = _replace_within(row, formula, "|", _HIDDEN_BAR)
        return row


def _replace_within(text: str, formula: TypedFormula, sign: str, substitute: str) -> str:
    inside = text[formula.start : formula.end]
    return text[: formula.start] + inside.replace(sign, substitute) + text[formula.end :]


def _cell_count(row: str) -> int:
    without_literal_bars = re.sub(rf"\\.|{_CODE}", "x", row)
    return without_literal_bars.strip().removeprefix("|").removesuffix("|").count("|") + 1


def with_hidden_signs_revealed(html: str) -> str:
    """Return HTML with its line breaks and bars, also where what looked like a formula turned out to be text."""
    return html.translate(_REVEALED)
