"""What an incomplete context says without a guess, and what is worth finding out."""

from dataclasses import dataclass, replace
from functools import cached_property

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.methods.certainty import Certainty, Doubt
from fcareport.methods.kinds import Approximate, KindConcept
from fcareport.methods.lookups import Lookups, lookups
from fcareport.support.limits import LISTED_CONCEPTS, Budget

STEPS_PER_IMPLICATION = 100


@dataclass(frozen=True, eq=False)
class ApproximateConcepts:
    kind: Approximate
    view: View
    """Of the derived context."""

    @cached_property
    def concepts(self) -> list[KindConcept]:
        """Raises `LimitReached`."""
        lattice = self.view.lattice
        return [self.kind.read(*sides) for sides in zip(lattice.extents, lattice.intents, strict=True)]


@once
def approximate_concepts(analysis: Analysis) -> ApproximateConcepts:
    """As many as a report lists."""
    kind, limits = Approximate(analysis.dataset.context), analysis.limits
    return ApproximateConcepts(
        kind, View(kind.context, replace(limits, concepts=min(limits.concepts, LISTED_CONCEPTS)))
    )


def best_lookups(analysis: Analysis, most: int) -> Lookups:
    """For the canonical basis of the working context. Raises `LimitReached`."""
    budget = Budget(analysis.limits)
    budget.spend(len(analysis.whole.lattice))  # The search for the basis visits every concept.
    basis = analysis.whole.basis
    budget.spend(STEPS_PER_IMPLICATION * len(basis))
    doubt = Doubt(Certainty(analysis.dataset.context, analysis.dataset.blocks), analysis.treated.attributes)
    implications = [doubt.original(premise, conclusion) for premise, conclusion, _ in basis]
    return lookups(doubt.certainty, implications, most, budget)
