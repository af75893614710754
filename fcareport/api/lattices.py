"""The concept lattice and its concepts."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from fcareport.analysis.view import View
from fcareport.analysis.views import usual_labels
from fcareport.api.contexts import Chosen, Context, analysis_of, attribute_bits, object_bits
from fcareport.api.drawing import Drawable
from fcareport.api.frames import frame, named
from fcareport.core import lattice as core
from fcareport.core.bits import Bits, Indices
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.draw.figure import Figure
from fcareport.draw.look import Look
from fcareport.methods.association import least_objects
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits
from fcareport.support.messages import braced
from fcareport.support.name_keys import name_keys

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Concept:
    """`a | b` is the join of two concepts, `a & b` their meet, and `a <= b` says that a lies at or below b.

    A concept is known by the names in its intent. So `==`, `<=` and sets work across lattices too.
    """

    lattice: "Lattice"
    number: int

    @property
    def extent(self) -> tuple[str, ...]:
        return named(self.lattice.context.objects, self.lattice.context.core.extent(self._intent))

    @property
    def intent(self) -> tuple[str, ...]:
        return named(self.lattice.context.attributes, self._intent)

    @property
    def support(self) -> int:
        return int(self.lattice.core.support[self.number])

    @property
    def upper(self) -> tuple["Concept", ...]:
        """The concepts just above it."""
        return tuple(Concept(self.lattice, other) for other in self.lattice.core.order.uppers[self.number])

    @property
    def lower(self) -> tuple["Concept", ...]:
        """The concepts just below it."""
        return tuple(Concept(self.lattice, other) for other in self.lattice.core.order.lowers[self.number])

    def __or__(self, other: "Concept") -> "Concept":
        return self.lattice._with_attributes(self._intent & self._intent_of(other))

    def __and__(self, other: "Concept") -> "Concept":
        return self.lattice._with_attributes(self._intent | self._intent_of(other))

    def __eq__(self, other: object) -> bool:
        return self._names == other._names if isinstance(other, Concept) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._names)

    def __le__(self, other: "Concept") -> bool:
        return self._names >= other._names if isinstance(other, Concept) else NotImplemented

    def __lt__(self, other: "Concept") -> bool:
        return self._names > other._names if isinstance(other, Concept) else NotImplemented

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        """Yield the extent and the intent, so that `extent, intent = concept` works."""
        return iter((self.extent, self.intent))

    def __repr__(self) -> str:
        return f"({braced(self.extent)}, {braced(self.intent)})"

    @property
    def _intent(self) -> Bits:
        return self.lattice.core.intents[self.number]

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(named(self.lattice._attribute_keys, self._intent))

    def _intent_of(self, other: "Concept") -> Bits:
        if not isinstance(other, Concept) or other.lattice is not self.lattice:
            raise TypeError("expected another concept of the same lattice")
        return other._intent


class Lattice(Drawable):
    """The concepts, numbered from the top, so that each comes before those below it."""

    def __init__(self, context: Context, view: View, least: int = 0, note: str = "") -> None:
        """Hold the concepts of `view` that have at least `least` objects. The `note` stands under the diagram."""
        self.context, self._view, self._least, self._note = context, view, least, note
        self.core: core.Lattice = view.iceberg(least) if least else view.lattice

    def __len__(self) -> int:
        return len(self.core)

    def __iter__(self) -> Iterator[Concept]:
        return (Concept(self, number) for number in range(len(self)))

    @overload
    def __getitem__(self, key: slice) -> list[Concept]: ...
    @overload
    def __getitem__(self, key: int | Chosen) -> Concept: ...
    def __getitem__(self, key: Any) -> Concept | list[Concept]:
        """Return the concept with this number, or the largest one with these attributes."""
        if isinstance(key, slice):
            return [Concept(self, number) for number in range(len(self))[key]]
        if hasattr(key, "__index__"):
            return Concept(self, range(len(self))[key])
        return self.concept(attributes=key)

    @property
    def top(self) -> Concept:
        return self[0]

    @property
    def bottom(self) -> Concept:
        return self._with_attributes(self.context.core.all_attributes)

    @property
    def covers(self) -> Indices:
        """The pairs of neighbours, as rows (lower, upper) of the concepts' numbers."""
        return self.core.covers

    def concept(self, attributes: Chosen | None = None, objects: Chosen | None = None) -> Concept:
        """Return the largest concept that has these attributes, or the smallest that has these objects."""
        if attributes is not None and objects is None:
            return self._with_attributes(attribute_bits(self.context, attributes))
        if objects is not None and attributes is None:
            return self._with_attributes(self.context.core.intent(object_bits(self.context, objects)))
        raise TypeError("give either attributes= or objects=")

    def to_dataframe(self) -> "DataFrame":
        """Return each concept's extent, intent and support.

        A whole lattice also has the stability or, above 20,000 concepts, bounds for it.
        """
        objects, attributes, found = self.context.objects, self.context.attributes, self.core
        rows = ((named(objects, a), named(attributes, b)) for a, b in zip(found.extents, found.intents, strict=True))
        table = frame(rows, ["extent", "intent"]).assign(support=found.support)
        if self._least:
            return table
        if (values := self._view.stability).is_exact:
            return table.assign(stability=values.low)
        return table.assign(stability_low=values.low, stability_high=values.high)

    def to_networkx(self) -> Any:
        """Return a DiGraph on the concepts' numbers, with edges from lower to upper. Needs networkx."""
        import networkx

        graph = networkx.DiGraph()
        graph.add_nodes_from((concept.number, {"extent": concept.extent, "intent": concept.intent}) for concept in self)
        graph.add_edges_from(self.core.order.covers)
        return graph

    def __repr__(self) -> str:
        return repr(self.core)

    @cached_property
    def _attribute_keys(self) -> tuple[str, ...]:
        return tuple(name_keys(self.context.attributes))

    def _with_attributes(self, attributes: Bits) -> Concept:
        context = self.context.core
        if (number := self.core.with_intent(context.intent(context.extent(attributes)))) is None:
            raise LookupError(f"that concept has fewer than {self._least:,} objects, and so is not in this iceberg")
        return Concept(self, number)

    def _draw(self) -> Figure:
        if len(self) > self._view.limits.drawn:
            raise LimitReached("drawn", self._view.limits)
        labels = "counts" if self._least else usual_labels(self._view.context, len(self))
        return lattice_diagram(self.core, self._view.arrows, Look(labels, note=self._note)).figure


def concept_lattice(context: Context, min_support: float = 0, limits: Limits = DEFAULT_LIMITS) -> Lattice:
    """Return the concept lattice or, with `min_support`, only its concepts with that many objects.

    A `min_support` up to 1 is a share of the objects, and a larger one is a count.
    """
    view = analysis_of(context, limits).whole
    if not 0 <= min_support <= len(context.objects):
        raise ValueError(f"`min_support` must be from 0 to the number of objects, {len(context.objects):,}")
    least = least_objects(Decimal(str(min_support)), len(context.objects)) if min_support else 0
    return Lattice(context, view, least)
