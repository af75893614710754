"""What a set of attributes must do to keep the lattice or the decisions, straight from the definitions."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fcareport.core.bits import Bits, lowest, members, to_bits, union
from fcareport.core.context import Context
from fcareport.schema.study_file import Keep


class Separation(NamedTuple):
    """What a reduct keeps of the premise must still shut out the excluded objects."""

    premise: Bits
    excluded: Bits


@dataclass(frozen=True, eq=False)
class ReductConditions:
    context: Context
    decisions: Context | None
    keep: Keep

    @cached_property
    def separations(self) -> list[Separation]:
        context = self.context
        if self.keep == "lattice" or self.decisions is None:
            wanted = [(context.intent(column), context.all_objects) for column in context.columns]
        else:
            outsiders = to_bits(~(self.decisions.crosses | self.decisions.unknown).T)
            if self.keep == "decisions":
                wanted = list(zip(map(context.intent, self.decisions.columns), outsiders, strict=True))
            else:
                dissenters = [union(outsiders[e] for e in members(row)) for row in self.decisions.rows]
                wanted = list(zip(context.rows, dissenters, strict=True))
        return [Separation(premise, others & ~context.extent(premise)) for premise, others in dict.fromkeys(wanted)]

    def breach(self, kept: Bits) -> tuple[Bits, int] | None:
        """Return a premise, and an object that lacks some of it but none of its kept attributes, if there is one."""
        for premise, excluded in self.separations:
            if intruders := self.context.extent(premise & kept) & excluded:
                return premise, lowest(intruders)
        return None

    def spare(self, kept: Bits) -> int | None:
        """Return an attribute that the set can do without, if there is one."""
        return next((m for m in members(kept) if self.breach(kept & ~(1 << m)) is None), None)
