"""The diagram of a view, the same for a page and for Python."""

from dataclasses import replace
from gettext import NullTranslations

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.views import ChosenView
from fcareport.core.context import Context
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.lattices import ConceptDiagram, lattice_diagram
from fcareport.draw.diagrams.nested import nested_diagram
from fcareport.draw.look import PLAIN, Look
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase, Series, said

NAMED_COLUMNS = 5
OBJECTS_WITH = Phrase("Only the objects with %(conditions)s (%(count)s of %(total)s).")
COMPLETE_OBJECTS = Phrase("Only the objects without unknown cells (%(count)s of %(total)s).")
CHOSEN_OBJECTS = Phrase("Only the objects %(names)s (%(count)s of %(total)s).")


def view_look(view: ChosenView, usual: Look = PLAIN) -> Look:
    """`usual` is the look of the report's other figures."""
    settings = view.settings
    look = replace(
        usual,
        labels=view.labels(len(view.lattice)),
        classes=view.classes and view.analysis.classes,
        object_places=None if view.has_all_objects else view.objects,
        note=objects_note(view, usual.translations),
        highlight=view.highlight,
        width=settings.width or usual.width,
        greyscale=usual.greyscale if settings.greyscale is None else settings.greyscale,
    )
    if not view.kind.is_plain:
        return look
    named, outer = named_context(view), len(view.attributes)
    attributes = captions(named.attributes, look.translations)
    return replace(
        look,
        object_names=None if view.has_all_objects else captions(named.objects, look.translations),
        attribute_names=attributes[:outer],
        inner_names=attributes[outer:],
    )


def objects_note(view: ChosenView, translations: NullTranslations) -> str:
    """Return the sentences that say which objects a view shows, or nothing if it shows all of the table."""
    return f"{dropped_objects_note(view.analysis, translations)} {_chosen_objects(view, translations)}".strip()


def dropped_objects_note(analysis: Analysis, translations: NullTranslations) -> str:
    """Return the sentence that says how many objects the completion kept, or nothing if it kept all."""
    count, total = len(analysis.context.objects), len(analysis.dataset.context.objects)
    return COMPLETE_OBJECTS(count=count, total=total).text(translations) if count < total else ""


def _chosen_objects(view: ChosenView, translations: NullTranslations) -> str:
    if view.has_all_objects:
        return ""
    context, decisions = view.analysis.context, view.analysis.decisions
    counts = {"count": len(view.objects), "total": len(context.objects)}
    if view.settings.objects is not None:
        objects = captions(context.objects, translations)
        return CHOSEN_OBJECTS(names=Series(tuple(objects[g] for g in view.objects)), **counts).text(translations)
    attributes = captions(context.attributes + (decisions.attributes if decisions else ()), translations)
    conditions = tuple(attributes[m] for m in view.conditions)
    return OBJECTS_WITH(conditions=Series(conditions, most=len(conditions)), **counts).text(translations)


def named_context(view: ChosenView) -> Context:
    """Return the joint context of a plain view, with its names as the whole table shows them."""
    return view.analysis.context.select(
        None if view.has_all_objects else view.objects, view.shown, keep_subscripts=True
    )


def view_diagram(view: ChosenView, look: Look) -> ConceptDiagram:
    """Raises `LimitReached`."""
    if view.nesting:
        return nested_diagram(view.nesting, look)
    if len(view.lattice) > view.outer.limits.drawn:
        raise LimitReached("drawn", view.outer.limits)
    return lattice_diagram(view.lattice, view.outer.arrows, look)


def view_title(view: ChosenView, translations: NullTranslations) -> str:
    """Return the title of a view. An automatic one is named after its columns."""
    if not view.is_automatic:
        return view.settings.title or view.settings.name
    return said(Series(tuple(view.columns), NAMED_COLUMNS), translations)
