"""All that is known of the structure of one lattice. What needs only the arrows also comes without the lattice."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from fcareport.core.arrows import Arrows
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice
from fcareport.methods.structure.arrow_laws import ArrowLaws, Reduced, arrow_laws, reduced_context
from fcareport.methods.structure.cover_laws import CoverLaws, cover_laws
from fcareport.methods.structure.products import Congruences, Subcontext, congruences, direct_factors
from fcareport.methods.structure.width import Width, width
from fcareport.support.limits import LISTED_CONCEPTS, Budget, LimitReached, Limits

COVER_LAWS = ("modular", "upper_semimodular", "lower_semimodular", "graded", "complemented")


def pairs_fit(lattice: Lattice, limits: Limits) -> bool:
    """Return whether the limit allows a step for each pair of concepts, as work on the whole order needs."""
    return len(lattice) * (len(lattice) - 1) // 2 <= limits.steps


@dataclass(frozen=True, eq=False)
class Structure:
    """The laws, congruences and factors of one lattice. Each is `None` where the limits do not allow it."""

    context: Context
    arrows: Arrows
    lattice: Lattice | None
    limits: Limits

    @cached_property
    def reduced(self) -> Reduced:
        return reduced_context(self.context, self.arrows)

    @cached_property
    def arrow_laws(self) -> ArrowLaws:
        return arrow_laws(self.reduced)

    @cached_property
    def cover_laws(self) -> CoverLaws | None:
        return cover_laws(self.lattice.order) if self.lattice and pairs_fit(self.lattice, self.limits) else None

    @cached_property
    def width(self) -> Width | None:
        return width(self.lattice.order) if self.lattice and pairs_fit(self.lattice, self.limits) else None

    @cached_property
    def laws(self) -> dict[str, bool | None]:
        """Whether each law holds."""
        cells, covers = self.arrow_laws, self.cover_laws
        laws: dict[str, bool | None] = {
            "distributive": not cells.distributive,
            "boolean": not cells.boolean,
            "meet_semidistributive": not cells.meet_semidistributive,
            "join_semidistributive": not cells.join_semidistributive,
        }
        if covers:
            return laws | {
                "modular": not (covers.upper_break or covers.lower_break),
                "upper_semimodular": not covers.upper_break,
                "lower_semimodular": not covers.lower_break,
                "graded": not covers.unequal_chains,
                "complemented": covers.uncomplemented is None,
            }
        if laws["distributive"]:
            return laws | dict.fromkeys(COVER_LAWS, True) | {"complemented": laws["boolean"]}
        return laws | dict.fromkeys(COVER_LAWS)

    @cached_property
    def congruences(self) -> Congruences | None:
        with suppress(LimitReached):
            return congruences(self.reduced, Budget(self.limits))
        return None

    @cached_property
    def congruence_count(self) -> int | None:
        with suppress(LimitReached):
            return self.congruences.count(Budget(self.limits)) if self.congruences else None
        return None

    @cached_property
    def direct_factors(self) -> list[Subcontext]:
        return direct_factors(self.reduced)

    @cached_property
    def factor_sizes(self) -> list[int | None]:
        """The number of concepts of each direct factor. One that is too large to list follows from the others."""
        is_product = len(self.direct_factors) > 1
        sizes = [self._size(part) if is_product else None for part in self.direct_factors]
        if self.lattice and sizes.count(None) == 1:
            sizes[sizes.index(None)] = len(self.lattice) // prod(filter(None, sizes))
        return sizes

    def lattice_of(self, part: Subcontext) -> Lattice | None:
        """Return the lattice of a factor, or `None` if it is too large to list."""
        limits = replace(self.limits, concepts=min(self.limits.concepts, LISTED_CONCEPTS))
        with suppress(LimitReached):
            return concept_lattice(part.of(self.context), limits)
        return None

    def _size(self, part: Subcontext) -> int | None:
        lattice = self.lattice_of(part)
        return len(lattice) if lattice else None
