"""Converts Markdown to HTML that is safe to publish: tables, footnotes, formulas and folded parts, but no scripts."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

import nh3
from markdown import Markdown
from markdown.extensions.toc import slugify_unicode
from markdown.inlinepatterns import (
    IMAGE_LINK_RE,
    IMAGE_REFERENCE_RE,
    ImageInlineProcessor,
    ImageReferenceInlineProcessor,
)
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from fcareport.report.notes.claims import claim_in
from fcareport.report.notes.html_tree import parse, text_of
from fcareport.report.notes.lists import TypedLists
from fcareport.report.notes.mathematics import FormulaExtension, with_hidden_signs_revealed
from fcareport.report.notes.mathml import MATH_ATTRIBUTES, MATH_TAGS
from fcareport.report.spacing import NEEDLESS_BREAK

EMBED = "fca-embed"
"""The tag that stands for a generated figure or table. Its `title` is the address, and it holds the caption."""
BEFORE_CLAIM = "./"
"""Put before the address of a claim. Cleaning would take `objects: a` for a link with a forbidden scheme."""
_EXTENSIONS: dict[str, dict[str, Any]] = {
    "tables": {},
    "fenced_code": {},
    "sane_lists": {},
    "md_in_html": {},
    "footnotes": {"BACKLINK_TITLE": "", "BACKLINK_TEXT": "↩\ufe0e", "SEPARATOR": "-", "USE_DEFINITION_ORDER": False},
    "toc": {"marker": "", "slugify": slugify_unicode},
}
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_ATTRIBUTES = (
    nh3.ALLOWED_ATTRIBUTES
    | dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES)
    | {tag: {"id"} for tag in [*_HEADINGS, "li", "sup"]}
    | {"td": {"style", "colspan", "rowspan"}, "th": {"style", "colspan", "rowspan"}, "details": {"open"}}
)
_CLASSES = {
    "mrow": {"overline", "underline"},
    "div": {"footnote", "embedding"},
    "a": {"footnote-ref", "footnote-backref"},
}


def to_tree(
    text: str, formulas: FormulaExtension, is_generated: Callable[[str], bool], image: Callable[[str], str | None]
) -> Element:
    """Return an element that holds the cleaned HTML of a text.

    `is_generated` says whether an image's address names a figure or a table of a report. For any other image, `image`
    gives the address to publish, or `None` to leave it out.
    """
    converter = Markdown(
        extensions=[*(f"markdown.extensions.{name}" for name in _EXTENSIONS), formulas, TypedLists()],
        extension_configs={f"markdown.extensions.{name}": options for name, options in _EXTENSIONS.items()},
    )
    # After fenced code is set aside, and before blocks of HTML are.
    converter.preprocessors.register(_Preparation(), "preparation", 22)
    converter.inlinePatterns.register(_Image(converter, is_generated), "image_link", 150)
    converter.inlinePatterns.register(_ImageByReference(converter, is_generated), "image_reference", 140)
    converter.treeprocessors.register(_EmbedsAsBlocks(), "embeds", 15)
    converter.treeprocessors.register(_MarkedClaims(), "claims", 13)
    converter.treeprocessors.register(_JoinedLines(), "joined_lines", 14)

    def filtered(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "style":
            return value if re.fullmatch(r"text-align: (left|right|center);", value) else None
        return image(value) if (tag, attribute) == ("img", "src") else value

    cleaned = nh3.clean(
        with_hidden_signs_revealed(converter.convert(text)),
        tags=nh3.ALLOWED_TAGS | MATH_TAGS | {EMBED},
        attributes=_ATTRIBUTES | {EMBED: {"title"}},
        allowed_classes=_CLASSES,
        attribute_filter=filtered,
    )
    return parse(cleaned)


def to_plain_text(text: str) -> str:
    """Return the words of some Markdown, for a place that can have no markup."""
    return text_of(to_tree(text, FormulaExtension(), is_generated=lambda _: False, image=lambda _: None))


class _Preparation(Preprocessor):
    """Fills empty footnotes, mends a claim in Chinese parentheses, and has Markdown read inside `<details>`."""

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        text = re.sub(r"(?m)^ {0,3}\[\^[^\]\n]*\]: *$", r"\g<0> &nbsp;", text)  # An empty footnote breaks the library.
        text = re.sub(r"\]（([^（）#＃\n]*[#＃][^（）\n]*)）", r"](\1)", text)
        text = re.sub(r"(?m)^( {0,3}(?:<details\b[^<>]*>[ \t]*)?<summary)(?=>)", r'\1 markdown="span"', text)
        return re.sub(r"(?m)^( {0,3}<details)\b(?![^<>]*markdown=)", r'\1 markdown="1"', text).split("\n")


def _embed(address: str, caption: str) -> Element:
    """Return the element for a generated figure or table. Unlike the text of an image, its caption is Markdown."""
    element = Element(EMBED, title=address)
    element.text = caption
    return element


class _Image(ImageInlineProcessor):
    """Reads `![caption](address)`."""

    def __init__(self, converter: Markdown, is_generated: Callable[[str], bool]) -> None:
        super().__init__(IMAGE_LINK_RE, converter)
        self.is_generated = is_generated

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element | None, int | None, int | None]:  # type: ignore[override]
        image, start, end = super().handleMatch(m, data)
        if isinstance(image, Element) and self.is_generated(address := image.get("src", "")):
            return _embed(address, self.getText(data, m.end())[0]), start, end
        return image, start, end  # type: ignore[return-value]


class _ImageByReference(ImageReferenceInlineProcessor):
    """Reads `![caption][label]`."""

    def __init__(self, converter: Markdown, is_generated: Callable[[str], bool]) -> None:
        super().__init__(IMAGE_REFERENCE_RE, converter)
        self.is_generated = is_generated

    def makeTag(self, href: str, title: str, text: str) -> Element:
        return _embed(href, text) if self.is_generated(href) else super().makeTag(href, title, text)


class _MarkedClaims(Treeprocessor):
    """Puts `BEFORE_CLAIM` before the address of each claim."""

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            if claim_in(unquote(address := link.get("href", ""))):
                link.set("href", BEFORE_CLAIM + address)


class _JoinedLines(Treeprocessor):
    """Removes the line breaks within Chinese text, which a browser would show as spaces."""

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.text and element.tag != "code":
                element.text = NEEDLESS_BREAK.sub("", element.text)
            if element.tail:
                element.tail = NEEDLESS_BREAK.sub("", element.tail)


class _EmbedsAsBlocks(Treeprocessor):
    """Turns a paragraph that holds a figure into a `<div>`, since HTML allows no figure within a paragraph."""

    def run(self, root: Element) -> None:
        for paragraph in list(root.iter("p")):
            if paragraph.find(f".//{EMBED}") is not None:
                paragraph.tag = "div"
                paragraph.set("class", "embedding")
