"""Renders a Markdown file as HTML, with its images, figures, tables, links and claims."""

import os
import posixpath
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from markupsafe import Markup

from fcareport.project.paths import label_of
from fcareport.report.notes.claim_links import resolve_claim
from fcareport.report.notes.claims import claim_in
from fcareport.report.notes.dialect import BEFORE_CLAIM, EMBED, to_tree
from fcareport.report.notes.draft import Draft, Notes
from fcareport.report.notes.embeds import Embeds
from fcareport.report.notes.html_tree import Wrappers, inner_html, outer_html, text_of
from fcareport.report.notes.images import is_generated, publish_image, warn_left_out
from fcareport.report.notes.library import Library, LinkResolver
from fcareport.report.notes.links import resolve_link
from fcareport.report.notes.manuscript import Manuscript
from fcareport.report.notes.mathematics import FormulaExtension
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError, located, quoted
from fcareport.support.text import decode


def render_notes(
    path: Path, root: Path, page: str = "", library: Library | None = None, is_own_page: bool = False
) -> Notes:
    """Return a Markdown file as it stands on a page of the site. `is_own_page` says that it is all of that page."""
    library, folder = library or Library(), posixpath.dirname(page)
    resolver = LinkResolver(library, label_of(path, root), page, folder if library.has_report(folder) else "")
    draft = Draft(Path(os.path.normpath(root)), resolver, is_own_page)
    notes = draft.notes
    try:
        _render(draft)
    except InputError as error:
        notes.errors.append(str(error.inside(resolver.label)))
    except RecursionError:
        notes.errors.append(located(resolver.label, "", "the Markdown is nested too deeply."))
    if notes.errors:  # Nothing of such a text is published.
        return Notes(read=notes.read, errors=notes.errors, warnings=notes.warnings)
    return notes


def _render(draft: Draft) -> None:
    tree = _read_tree(draft)
    header = draft.manuscript.header
    if header.report:
        try:
            draft.resolver.report = draft.resolver.report_named(header.report)
        except InputError as error:
            draft.fail(error.cause, header.report)
            return
    # A link may point to a figure further down, so all figures are numbered first.
    embeds, anchors = Embeds(draft.resolver), _publish_anchors(tree, draft.is_own_page)
    frames = _number_embeds(draft, tree, embeds, anchors)
    _resolve_links(draft, tree, embeds, anchors)
    _write(draft, tree, frames)


def _read_tree(draft: Draft) -> Element:
    text, _ = decode(draft.read(draft.root / draft.resolver.label, MAX_TEXT_BYTES))
    draft.manuscript, formulas = Manuscript(text), FormulaExtension()
    tree = to_tree(draft.manuscript.body, formulas, partial(is_generated, draft), partial(publish_image, draft))
    for formula, fault in formulas.faults:
        draft.warn(f"the formula {quoted(formula)} {fault}.", formula)
    return tree


def _publish_anchors(tree: Element, is_own_page: bool) -> dict[str, str]:
    """Return the published form of each anchor. Within a report's page, a prefix sets it apart from the report's."""
    anchors = {}
    for element in tree.iterfind(".//*[@id]"):
        typed = element.attrib["id"]
        anchors[typed] = typed if is_own_page else f"notes-{typed}"
        element.set("id", anchors[typed])
    return anchors


def _number_embeds(draft: Draft, tree: Element, embeds: Embeds, anchors: dict[str, str]) -> Wrappers:
    """Number the figures and tables, and add their anchors. Return what puts each one around its caption."""
    frames: dict[Element, Callable[[Markup], str]] = {}
    for element in tree.iter(EMBED):
        address = element.get("title", "")
        try:
            embed = embeds.add(address)
        except InputError as error:
            warn_left_out(draft, address, error.cause)
            frames[element] = str  # Only the caption stays.
        else:
            anchors[embed.anchor] = embed.anchor
            frames[element] = embed.with_caption
    return frames


def _resolve_links(draft: Draft, tree: Element, embeds: Embeds, anchors: dict[str, str]) -> None:
    parents = {child: parent for parent in tree.iter() for child in parent}
    for link in tree.findall(".//a[@href]"):
        typed = link.attrib["href"].removeprefix(BEFORE_CLAIM)
        if claim := claim_in(unquote(typed)):
            try:
                resolve_claim(draft.resolver, claim, link, parents[link])
            except InputError as error:
                draft.fail(error.cause, typed, text_of(link))
        else:
            resolve_link(draft, link, embeds, anchors)


def _write(draft: Draft, tree: Element, frames: Wrappers) -> None:
    """Fill in the HTML. A page has one first-level heading, so any other goes down a level."""
    notes, header = draft.notes, draft.manuscript.header
    opens_with_heading = len(tree) > 0 and tree[0].tag == "h1" and not (tree.text or "").strip()
    if draft.is_own_page and opens_with_heading:
        heading = tree[0]
        notes.heading = outer_html(heading, frames)
        tree.text = heading.tail
        tree.remove(heading)
    for heading in tree.findall(".//h1"):
        heading.tag = "h2"
    notes.html, notes.text = inner_html(tree, frames), text_of(tree)
    notes.authors, notes.date = header.authors, header.date
