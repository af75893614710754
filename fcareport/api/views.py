"""Views: parts of a context, nested diagrams and other kinds of lattice."""

from typing import TYPE_CHECKING, Any

from fcareport.analysis import views
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.drawing import Drawable
from fcareport.api.frames import frame, named
from fcareport.api.keywords import as_values
from fcareport.api.lattices import Lattice
from fcareport.core.bits import Bits
from fcareport.draw.figure import Figure
from fcareport.draw.look import PLAIN
from fcareport.methods.discernibility import lattice_discernibility
from fcareport.methods.kinds import Kind, KindConcept
from fcareport.report.view_figures import objects_note, view_diagram, view_look
from fcareport.settings.views import VIEW_KEYS, as_view
from fcareport.support.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from pandas import DataFrame


class ContextView(Drawable):
    """A view of a context, with its concepts and its diagram."""

    def __init__(self, chosen: views.ChosenView) -> None:
        self._chosen, self._table = chosen, chosen.analysis.context.select(chosen.objects, chosen.attributes)

    @property
    def objects(self) -> tuple[str, ...]:
        return self._table.objects

    @property
    def attributes(self) -> tuple[str, ...]:
        """Its attributes. Of a nested view, only the outer ones."""
        return self._table.attributes

    @property
    def lattice(self) -> Lattice:
        """The lattice of its outer and inner attributes together. For another kind, that of the derived context."""
        joint, note = self._chosen.joint, objects_note(self._chosen, PLAIN.translations)
        return Lattice(Context.wrap(joint.context), joint, self._chosen.least_objects, note)

    def __len__(self) -> int:
        return len(self.lattice)

    def to_dataframe(self) -> "DataFrame":
        """Return the concepts in the terms of their kind.

        For a nested view, each pair of an outer and an inner concept.
        """
        if nesting := self._chosen.nesting:
            inner_names = nesting.inner.context.attributes
            pairs = (
                (
                    named(self.attributes, outer),
                    named(inner_names, inner),
                    nesting.counts[o, i],
                    nesting.is_concept[o, i],
                )
                for o, outer in enumerate(nesting.outer.intents)
                for i, inner in enumerate(nesting.inner.intents)
            )
            return frame(pairs, ["outer", "inner", "count", "is_concept"])
        lattice = self._chosen.lattice
        rows = [self._row(self._chosen.kind.read(*pair)) for pair in zip(lattice.extents, lattice.intents, strict=True)]
        return frame((list(row.values()) for row in rows), list(rows[0]))

    def reducts(self) -> list[tuple[str, ...]]:
        """Return the minimal sets of the original attributes, outer and inner, that keep this kind of lattice."""
        chosen, joint = self._chosen, self._chosen.joint
        found = lattice_discernibility(Kind(joint.context) if chosen.inner else chosen.kind, joint.arrows, joint.limits)
        if found.stopped:
            raise found.stopped
        names = tuple(chosen.analysis.context.attributes[m] for m in chosen.shown)
        return [named(names, reduct) for reduct in found.reducts]

    def __repr__(self) -> str:
        return f"<View of {len(self.objects)} objects and {len(self._chosen.shown)} attributes>"

    def _row(self, concept: KindConcept) -> dict[str, object]:
        def side(names: tuple[str, ...], bits: Bits, degrees: list[Any] | None) -> object:
            if degrees is None:
                return named(names, bits)
            return {name: float(degree) for name, degree in zip(names, degrees, strict=True) if degree}

        row = {
            "extent": side(self.objects, concept.extent, concept.extent_degrees),
            "intent": side(self.attributes, concept.intent, concept.intent_degrees),
        }
        if concept.negative is not None:
            names = self.objects if self._chosen.kind.negates_objects else self.attributes
            row["negative"] = named(names, concept.negative)
        if concept.possible is not None:
            row["possible"] = named(self.attributes, concept.possible)
        return row | {"count": concept.extent.bit_count()}

    def _draw(self) -> Figure:
        return view_diagram(self._chosen, view_look(self._chosen)).figure


def view(context: Context, limits: Limits = DEFAULT_LIMITS, **keys: Any) -> ContextView:
    """Return a view. The keywords are its keys in NAME.yaml: attributes, inner, where, objects, lattice and so on."""
    given = as_values({key: value for key, value in keys.items() if value is not None}, VIEW_KEYS)
    return ContextView(views.chosen_view(analysis_of(context, limits), as_view("view", given)))


def automatic_views(context: Context, limits: Limits = DEFAULT_LIMITS) -> list[ContextView]:
    """Return the views that a report would choose: none for a context of up to 40 concepts."""
    return list(map(ContextView, views.automatic(analysis_of(context, limits))))
