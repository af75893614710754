"""The laws that a lattice obeys, its congruences and its factors."""

from dataclasses import replace
from functools import cached_property
from math import isqrt
from typing import TYPE_CHECKING, Any, TypeVar

from fcareport.analysis import datasets
from fcareport.analysis.structure import lattice_structure
from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame
from fcareport.api.lattices import Concept, Lattice
from fcareport.methods.structure.products import Subcontext
from fcareport.support.limits import DEFAULT_LIMITS, LimitReached, Limits
from fcareport.support.messages import suggestion

if TYPE_CHECKING:
    from pandas import DataFrame

Result = TypeVar("Result")


def _law(name: str) -> property:
    return property(lambda self: self.holds(name))


class LatticeStructure:
    """The laws that a lattice obeys, its congruences and its factors.

    What follows from the arrows is known at any size. What needs the order of the concepts raises `LimitReached` for a
    large lattice.
    """

    def __init__(self, context: Context, limits: Limits) -> None:
        self._context, self._limits = context, limits
        # The laws compare every two concepts, so the search can stop at as many as the steps allow for that.
        enough = replace(limits, concepts=min(limits.concepts, isqrt(2 * limits.steps) + 1))
        self._analysis = analysis_of(context, enough)
        self._found = lattice_structure(self._analysis)
        self._exceeded = "concepts" if enough == limits and self._found.lattice is None else "steps"

    distributive = _law("distributive")
    boolean = _law("boolean")
    modular = _law("modular")
    meet_semidistributive = _law("meet_semidistributive")
    join_semidistributive = _law("join_semidistributive")
    upper_semimodular = _law("upper_semimodular")
    lower_semimodular = _law("lower_semimodular")
    graded = _law("graded")
    complemented = _law("complemented")

    def holds(self, law: str) -> bool:
        if law not in self._found.laws:
            raise ValueError(f"{law!r} is no law.{suggestion(law, self._found.laws)}")
        return self._known(self._found.laws[law], self._exceeded)

    def witness(self, law: str) -> Any:
        """Return what breaks a law, or `None` if it holds: cells as (object, attribute), or concepts."""
        if self.holds(law):
            return None
        if cells := vars(self._found.arrow_laws).get(law):
            return tuple((self._context.objects[g], self._context.attributes[m]) for g, m in cells)
        witnesses = self._known(self._found.cover_laws, self._exceeded).witnesses
        return self._concepts(witnesses["pentagon" if law == "modular" else law])

    @property
    def sublattice(self) -> tuple[Concept, ...] | None:
        """An N5 or, in a modular lattice, an M3, from its bottom to its top. `None` in a distributive lattice."""
        if self.holds("distributive"):
            return None
        return tuple(self._concepts(self._known(self._found.cover_laws, self._exceeded).sublattice))

    @property
    def antichain(self) -> tuple[Concept, ...]:
        """A largest set of concepts of which none lies below another."""
        return tuple(self._concepts(self._known(self._found.width, self._exceeded).antichain))

    @property
    def width(self) -> int:
        return len(self.antichain)

    @property
    def congruences(self) -> int:
        """The number of congruences."""
        return self._known(self._found.congruence_count)

    def arrow_closed(self, most: int = 1_000) -> list[Context]:
        """Return the arrow-closed subcontexts of the reduced context, if there are at most `most`.

        There is one for each congruence.
        """
        if self.congruences > most:
            raise LimitReached("trace", replace(self._limits, trace=most))
        return [*map(self._subcontext, self._known(self._found.congruences).closed_subcontexts())]

    @property
    def direct_factors(self) -> list[Context]:
        return [*map(self._subcontext, self._found.direct_factors)]

    @property
    def subdirect_factors(self) -> list[Context]:
        return [*map(self._subcontext, self._known(self._found.congruences).subdirect_factors)]

    def to_dataframe(self) -> "DataFrame":
        """Return each law, whether it holds, and its witness."""
        laws = list(self._found.laws)
        return frame(((self.holds(law), self.witness(law)) for law in laws), ["holds", "witness"], laws)

    def __repr__(self) -> str:
        said = (law if holds else f"not {law}" for law, holds in self._found.laws.items() if holds is not None)
        return f"<Structure: {', '.join(said)}>"

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice(self._context, self._analysis.whole)

    def _known(self, result: Result | None, setting: str = "steps") -> Result:
        """Return a result. If a limit left it out, raise `LimitReached` for this setting."""
        if result is None:
            raise LimitReached(setting, self._limits)
        return result

    def _concepts(self, numbers: Any) -> Any:
        """Return a concept for each number, however they are nested."""
        if isinstance(numbers, int):
            return self._lattice[numbers]
        return tuple(map(self._concepts, numbers))

    def _subcontext(self, part: Subcontext) -> Context:
        return Context(datasets.part_of(self._context.dataset, *part))


def structure(context: Context, limits: Limits = DEFAULT_LIMITS) -> LatticeStructure:
    """Return which laws the concept lattice obeys, with witnesses, and how it splits into factors."""
    return LatticeStructure(context, limits)
