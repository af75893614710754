"""Reads cleaned HTML into a tree, and writes a tree as HTML.

Links and figures are resolved in this tree and not in Markdown's own, because an author may also type them as HTML.
"""

from collections.abc import Callable, Mapping
from html import escape
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from markupsafe import Markup

_WITHOUT_END_TAG = {"area", "br", "col", "hr", "img", "wbr"}
Wrappers = Mapping[Element, Callable[[Markup], str]]
"""For some elements, a function that gets their content and returns the HTML that stands in their place."""


class _TreeParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.builder.start(tag, {name: value or "" for name, value in attrs})
        if tag in _WITHOUT_END_TAG:
            self.builder.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self.builder.end(tag)

    def handle_data(self, data: str) -> None:
        self.builder.data(data)


def parse(cleaned: str) -> Element:
    """Return an element that holds this HTML. It must come from nh3, which closes every tag."""
    parser = _TreeParser()
    parser.feed(f"<div>{cleaned}</div>")
    parser.close()
    return parser.builder.close()


def inner_html(element: Element, wrappers: Wrappers) -> Markup:
    pieces = [escape(element.text or "", quote=False)]
    for child in element:
        pieces += [outer_html(child, wrappers), escape(child.tail or "", quote=False)]
    return Markup("".join(pieces))


def outer_html(element: Element, wrappers: Wrappers) -> Markup:
    content = inner_html(element, wrappers)
    if element in wrappers:
        return Markup(wrappers[element](content))
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    end_tag = "" if element.tag in _WITHOUT_END_TAG else f"</{element.tag}>"
    return Markup(f"<{element.tag}{attributes}>{content}{end_tag}")


def text_of(element: Element) -> str:
    """Return the words within an element, with single spaces."""
    return " ".join("".join(element.itertext()).split())
