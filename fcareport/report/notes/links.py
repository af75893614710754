"""Makes the ordinary links of a note lead to their pages, headings and figures."""

from collections.abc import Mapping
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from fcareport.report.notes.draft import Draft
from fcareport.report.notes.embeds import FIGURE, TABLE, Embeds
from fcareport.report.notes.html_tree import text_of
from fcareport.report.notes.library import is_external
from fcareport.support.messages import quoted, suggestion


def resolve_link(draft: Draft, link: Element, embeds: Embeds, anchors: Mapping[str, str]) -> None:
    """Give a link its address on the site. `anchors` gives the published form of each anchor of the text."""
    address = link.attrib["href"]
    if is_external(address):
        return
    path = address.partition("#")[0]
    is_empty = not link.text and len(link) == 0
    if is_empty and (embed := embeds.find(unquote(path))):
        link.attrib = {"href": f"#{embed.anchor}"}
        link.text = embed.label
    elif path:
        link.set("href", _address_of_file(draft, address, text_of(link)))
    else:
        link.set("href", _address_on_this_page(draft, address, anchors))


def _address_on_this_page(draft: Draft, address: str, anchors: Mapping[str, str]) -> str:
    anchor = unquote(address.removeprefix("#"))
    if anchor in anchors:
        return f"#{anchors[anchor]}"
    may_be_of_the_report = not draft.is_own_page and " " not in anchor  # The report's own anchors have no spaces.
    if may_be_of_the_report:
        _expect_anchor(draft, draft.resolver.page, address, "")
    elif " " in anchor or _is_anchor(anchor):
        draft.warn(f"the page has no heading {quoted(address)}.{suggestion(anchor, anchors)}", address)
    return address


def _address_of_file(draft: Draft, address: str, words: str) -> str:
    path = address.partition("#")[0].partition("?")[0]
    if not path:
        return address
    target = draft.resolver.target(unquote(path))
    if not words and path.endswith((FIGURE, TABLE)):
        draft.warn(f"{quoted(path)} has no number, since this text does not show it.", address)
    elif target not in draft.notes.links:
        problem = f"the link {quoted(address)} leads to no file of the site."
        if path.lower().endswith(".md"):
            problem += " To publish a Markdown file, list it under `pages:`."
        draft.notes.links[target] = draft.message(problem, address, words)
    _expect_anchor(draft, target, address, words)
    return draft.resolver.way_to(target) + address.removeprefix(path)


def _expect_anchor(draft: Draft, page: str, address: str, words: str) -> None:
    """Have the build look for the anchor of an address, once all pages are written."""
    anchor = unquote(address.partition("#")[2])
    if page.endswith(".html") and _is_anchor(anchor):
        warning = draft.message(f"the link {quoted(address)} leads to no heading or row of its page.", address, words)
        draft.notes.anchor_links.append((page, anchor, warning))


def _is_anchor(fragment: str) -> bool:
    """Return whether a fragment names an element. Neither `top` nor the state of a script, as `concept=a`, does."""
    return fragment not in ("", "top") and "=" not in fragment
