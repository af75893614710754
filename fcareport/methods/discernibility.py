"""Discernibility: a matrix of sets, the function that they form, its absorption and its disjunctive form.

Each set holds the attributes that tell one pair apart. The function is the conjunction of the sets, each read as a
disjunction, and the terms of its disjunctive form are the reducts. Standard: Skowron and Rauszer, 1992; for concept
lattices Zhang, Wei and Qi, 2005.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple

from fcareport.core.arrows import Arrows
from fcareport.core.bits import Bits, bits_of, is_subset, members, union
from fcareport.core.hitting import by_size, list_hitting_sets
from fcareport.core.lattice import Lattice
from fcareport.methods.kinds import Kind
from fcareport.methods.reduction import reduce_attributes
from fcareport.support.limits import Budget, LimitReached, Limits

COMPARISONS_PER_STEP = 4


class Clause(NamedTuple):
    attributes: Bits
    absorbed_by: Bits | None
    """A minimal clause inside this one, or `None` if this one is minimal."""


class Multiplication(NamedTuple):
    """The terms so far, times one more clause."""

    clause: Bits
    terms: list[Bits]
    absorbed: list[Bits]
    """The products that contain one of `terms`."""


@dataclass(frozen=True, eq=False)
class Discernibility:
    clauses: list[Clause]
    """The different sets that are not empty, the small ones first."""
    limits: Limits

    @cached_property
    def minimal(self) -> list[Bits]:
        """The function after absorption."""
        return [clause.attributes for clause in self.clauses if clause.absorbed_by is None]

    @property
    def absorbed(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.absorbed_by is not None]

    @property
    def core(self) -> Bits:
        """The attributes in every reduct: those that are a clause on their own."""
        return union(clause for clause in self.minimal if clause.bit_count() == 1)

    @property
    def relative(self) -> Bits:
        """The attributes in some reducts but not all: each member of a minimal clause is in some reduct."""
        return union(self.minimal) & ~self.core

    @property
    def reducts(self) -> list[Bits]:
        """The terms of the disjunctive form, the small ones first."""
        return self._search[0]

    @property
    def stopped(self) -> LimitReached | None:
        """Why `reducts` may lack some."""
        return self._search[1]

    @cached_property
    def _search(self) -> tuple[list[Bits], LimitReached | None]:
        return list_hitting_sets(self.minimal, self.limits)

    @cached_property
    def expansion(self) -> list[Multiplication] | None:
        """The steps that multiply the core by each other minimal clause.

        It is `None` if they have more terms than a trace may have.
        """
        steps, terms, written = [], [self.core], 0
        for clause in self.minimal:
            if clause & self.core:
                continue
            if written + len(terms) * clause.bit_count() > self.limits.trace:
                return None
            products = sorted({term | 1 << m for term in terms for m in members(clause)}, key=by_size)
            terms = [p for p in products if not any(q != p and is_subset(q, p) for q in products)]
            steps.append(Multiplication(clause, terms, [p for p in products if p not in terms]))
            written += len(products)
        return steps


def discernibility(sets: Iterable[Bits], limits: Limits) -> Discernibility:
    """Return the discernibility function of these sets, such as the cells of a matrix.

    Empty sets are passed over. Raises `LimitReached`.
    """
    budget, distinct = Budget(limits), set()
    for attributes in sets:
        budget.spend(1 + attributes.bit_count())
        distinct.add(attributes)
    clauses: list[Clause] = []
    minimal: list[Bits] = []
    seen = 0
    for attributes in sorted(distinct - {0}, key=by_size):
        inside = None
        if attributes & seen:
            budget.spend(len(minimal) // COMPARISONS_PER_STEP)
            inside = next((small for small in minimal if small & attributes == small), None)
        clauses.append(Clause(attributes, inside))
        if inside is None:
            minimal.append(attributes)
            seen |= attributes
    return Discernibility(clauses, limits)


def concept_matrix(kind: Kind, lattice: Lattice, limits: Limits) -> list[list[Bits]]:
    """Return the lower triangle: row i has, for each concept j < i, the attributes in which the two differ.

    Raises `LimitReached` if there are more pairs than a trace may have steps.
    """
    if comb(len(lattice), 2) > limits.trace:
        raise LimitReached("trace", limits)
    intents = lattice.extents if kind.is_transposed else lattice.intents
    return [[kind.sources(intent ^ other) for other in intents[:i]] for i, intent in enumerate(intents)]


def lattice_discernibility(kind: Kind, arrows: Arrows, limits: Limits) -> Discernibility:
    """Return the minimal clauses of `concept_matrix` without the lattice. `arrows` are those of `kind.context`.

    A meet-irreducible concept differs from its upper cover in one class of equal irreducible columns, and any two
    concepts differ in at least one such class.
    """
    classes = reduce_attributes(kind.upright, arrows.dual if kind.is_transposed else arrows).irreducible
    return discernibility((kind.sources(bits_of(equal)) for equal in classes), limits)
