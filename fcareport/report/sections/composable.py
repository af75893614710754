"""The views that a reader can nest and zoom in the browser. Each adds its own part to views.js."""

from contextlib import suppress
from dataclasses import replace

from fcareport.analysis.views import ChosenView
from fcareport.core.bits import bits_of
from fcareport.draw.diagrams.captions import captions
from fcareport.report.browser.views import MOST_NESTED_CONCEPTS, ComposableView, view_data
from fcareport.report.figures import look_of
from fcareport.report.section import Section
from fcareport.report.view_figures import named_context, view_title
from fcareport.support.limits import LimitReached


def can_compose(view: ChosenView) -> bool:
    with suppress(LimitReached):
        is_plain = view.kind_type.is_plain and not view.inner and not view.least_objects
        return is_plain and len(view.lattice) <= MOST_NESTED_CONCEPTS
    return False


def add_to_script(section: Section, view: ChosenView) -> bool:
    """Add a view to views.js, and return whether it can be composed at all."""
    if not can_compose(view):
        return False
    look = look_of(section, classes=section.analysis.classes)
    section.scripts["views"] = {"views": [view_data(_composable(section, view), look)]}
    return True


def _composable(section: Section, view: ChosenView) -> ComposableView:
    translations = section.report.translations
    title, names = view_title(view, translations), captions(named_context(view).attributes, translations)
    composable = ComposableView(view.settings.name, title, view.lattice, view.attributes, names)
    if view.settings.objects is None and all(m < len(section.naming.attributes) for m in view.conditions):
        return replace(composable, where=bits_of(view.conditions))
    return replace(composable, objects=bits_of(view.objects))
