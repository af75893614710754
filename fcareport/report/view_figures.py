"""The diagram of a view, the same for a page and for Python."""

from dataclasses import replace
from gettext import NullTranslations

from fcareport.analysis.views import ChosenView
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.lattices import ConceptDiagram, lattice_diagram
from fcareport.draw.diagrams.nested import nested_diagram
from fcareport.draw.look import PLAIN, Look
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Series, said

NAMED_COLUMNS = 5


def view_look(view: ChosenView, usual: Look = PLAIN) -> Look:
    """`usual` is the look of the report's other figures."""
    settings, working = view.settings, view.analysis.context
    look = replace(
        usual,
        labels=view.labels(len(view.lattice)),
        classes=view.classes,
        highlight=view.highlight,
        width=settings.width or usual.width,
        greyscale=usual.greyscale if settings.greyscale is None else settings.greyscale,
    )
    if settings.lattice != "concept":
        return look
    attributes = captions(working.attributes, look.translations)
    objects = captions(working.objects, look.translations) if look.labels == "names" else None
    return replace(
        look,
        object_names=objects and [objects[g] for g in view.objects],
        attribute_names=[attributes[m] for m in view.attributes],
        inner_names=[attributes[m] for m in view.inner_attributes or ()],
    )


def view_diagram(view: ChosenView, look: Look) -> ConceptDiagram:
    """Raises `LimitReached`."""
    if view.nesting:
        return nested_diagram(view.nesting, look)
    if len(view.lattice) > view.outer.limits.drawn:
        raise LimitReached("drawn", view.outer.limits)
    return lattice_diagram(view.lattice, view.outer.arrows, look)


def view_title(view: ChosenView, translations: NullTranslations) -> str:
    """An automatic view goes by its columns."""
    if not view.is_automatic:
        return view.settings.title or view.settings.name
    return said(Series(tuple(view.columns), NAMED_COLUMNS), translations)
