"""What an incomplete context says without a guess, and what is worth finding out."""

from dataclasses import dataclass, replace
from functools import cached_property

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import certainty, doubt
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.core.bits import lowest
from fcareport.core.context import Context
from fcareport.methods.certainty import Gap
from fcareport.methods.kinds import Approximate, KindConcept
from fcareport.methods.lookups import Lookups, lookups
from fcareport.support.limits import LISTED_CONCEPTS, Budget, Limits

STEPS_PER_IMPLICATION = 100


@dataclass(frozen=True, eq=False)
class ApproximateConcepts:
    """The approximate concepts of an incomplete table, computed when they are first asked for."""

    table: Context
    limits: Limits

    @cached_property
    def kind(self) -> Approximate:
        return Approximate(self.table)

    @cached_property
    def view(self) -> View:
        """The derived context, whose concepts stand for the approximate ones."""
        return View(self.kind.context, self.limits)

    @cached_property
    def concepts(self) -> list[KindConcept]:
        """All approximate concepts, from the top. Raises `LimitReached`."""
        lattice = self.view.lattice
        return [self.kind.read(*sides) for sides in zip(lattice.extents, lattice.intents, strict=True)]


@once
def listed_approximate_concepts(analysis: Analysis) -> ApproximateConcepts:
    """Return the approximate concepts, limited to as many as a report can list."""
    most = min(analysis.limits.concepts, LISTED_CONCEPTS)
    return ApproximateConcepts(analysis.dataset.context, replace(analysis.limits, concepts=most))


def best_lookups(analysis: Analysis, most: int) -> Lookups:
    """Return the gaps whose values would settle most of the canonical basis. Raises `LimitReached`."""
    budget = Budget(analysis.limits)
    budget.spend(len(analysis.whole.lattice))  # The search for the basis visits every concept.
    basis = analysis.whole.basis
    budget.spend(STEPS_PER_IMPLICATION * len(basis))
    implications = [doubt(analysis).original(premise, conclusion) for premise, conclusion, _ in basis]
    return lookups(certainty(analysis), implications, most, budget)


def gap_name(analysis: Analysis, gap: Gap) -> str:
    """Return the attribute of an unknown cell, or the column of a missing value."""
    dataset, m = analysis.dataset, lowest(gap.attributes)
    return dataset.context.attributes[m] if gap.attributes.bit_count() == 1 else dataset.origins[m].label
