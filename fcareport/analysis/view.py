"""A view: a context with its lattice. The working context is the first view of a report."""

from dataclasses import dataclass
from functools import cached_property

from fcareport.analysis.once import once
from fcareport.core.arrows import Arrows, arrows
from fcareport.core.basis import Basis, canonical_basis
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice, fitting_iceberg
from fcareport.methods.automatic_views import extents_with
from fcareport.methods.irreducibles import Irreducible, join_irreducibles
from fcareport.methods.next_closure import ClosureRun, next_closure
from fcareport.methods.stability import Stability, stability
from fcareport.support.limits import LimitReached, Limits

FREQUENT_CONCEPTS = 200


@dataclass(frozen=True, eq=False)
class View:
    """A context with its lattice and what follows from it, each computed once. Any may raise `LimitReached`."""

    context: Context
    limits: Limits

    @cached_property
    def arrows(self) -> Arrows:
        return arrows(self.context)

    @cached_property
    def join_irreducibles(self) -> list[Irreducible]:
        return join_irreducibles(self.context, self.arrows)

    @cached_property
    def meet_irreducibles(self) -> list[Irreducible]:
        """The meet-irreducible concepts, given as the join-irreducibles of the dual context."""
        return join_irreducibles(self.context.dual, self.arrows.dual)

    @property
    @once
    def lattice(self) -> Lattice:
        return concept_lattice(self.context, self.limits)

    @property
    @once
    def upper_part(self) -> Lattice:
        """The lattice or, past the limit, an iceberg of it."""
        try:
            return self.lattice
        except LimitReached:
            return fitting_iceberg(self.context, FREQUENT_CONCEPTS, self.limits)

    def has_at_most(self, concepts: int) -> bool:
        """Return whether there are at most so many concepts, without computing the lattice."""
        return extents_with({self.context.all_objects}, self.context.columns, concepts) is not None

    @property
    @once
    def closure_run(self) -> ClosureRun:
        return next_closure(self.context, self.limits)

    def iceberg(self, least_objects: int) -> Lattice:
        return concept_lattice(self.context, self.limits, least_objects)

    @property
    @once
    def basis(self) -> Basis:
        return canonical_basis(self.context, self.limits)

    @property
    @once
    def stability(self) -> Stability:
        return stability(self.lattice)
