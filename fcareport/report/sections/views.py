"""The page of all views, on which a reader nests one in another and zooms into a node."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from fcareport.analysis.views import ChosenView, automatic, defined
from fcareport.core.bits import bits_of
from fcareport.methods.automatic_views import MOST_VIEWS
from fcareport.report.browser.views import MOST_NESTED_CONCEPTS, ComposableView, shared_data, view_data
from fcareport.report.figures import look_of
from fcareport.report.section import Section
from fcareport.report.view_figures import view_title
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase

NO_ROOM = Phrase("only %(views)s are drawn, which leaves out %(attributes)s of the attributes")


def views(section: Section) -> dict[str, Any] | None:
    analysis = section.analysis
    if not (chosen := [*defined(analysis), *automatic(analysis)]):
        return None
    shown = sum(len(view.attributes) for view in automatic(analysis))
    if left_out := len(analysis.context.attributes) - shown if analysis.is_large else 0:
        section.omit("views", Phrase("The automatic views"), NO_ROOM(views=MOST_VIEWS, attributes=left_out))
    section.scripts["views"] = {"views": []} | shared_data(look_of(section, classes=analysis.classes))
    section.counts["views"] = len(chosen)
    return {
        "total": len(chosen),
        "automatic": automatic(analysis),
        "left_out": left_out,
        "has_other_kinds": not all(view.kind_type.is_plain for view in chosen),
        "composable": sum(map(_can_compose, chosen)),
        "has_counts": any(view.labels(MOST_NESTED_CONCEPTS) == "counts" for view in chosen),
    }


def add_to_script(section: Section, view: ChosenView) -> bool:
    """A view's own section gives its part of views.js, so that editing one lays out no other. Says if it has one."""
    if has_part := _can_compose(view):
        look = look_of(section, classes=section.analysis.classes)
        section.scripts["views"] = {"views": [view_data(_composable(section, view), look)]}
    return has_part


def _can_compose(view: ChosenView) -> bool:
    with suppress(LimitReached):
        is_plain = view.kind_type.is_plain and not view.inner and not view.least_objects
        return is_plain and len(view.lattice) <= MOST_NESTED_CONCEPTS
    return False


def _composable(section: Section, view: ChosenView) -> ComposableView:
    captions = [section.naming.attributes.captions[m] for m in view.attributes]
    title = view_title(view, section.report.translations)
    composable = ComposableView(view.settings.name, title, view.lattice, view.attributes, captions)
    if view.settings.objects is None and all(m < len(section.naming.attributes) for m in view.conditions):
        return replace(composable, where=bits_of(view.conditions))
    return replace(composable, objects=bits_of(view.objects))
