"""What can happen in the completions of a table, where a missing value ranges over the patterns of its scale.

Each object's gaps are filled on their own, and each gap is one column. So it is enough to know, column by column,
which objects can have a set of attributes and which can fail to.
"""

from collections.abc import Iterator, Sequence

from fcareport.verify.case import Case
from fcareport.verify.claims import elements, is_within
from fcareport.verify.incidence import UNKNOWN, Incidence

Patterns = dict[int, list[int]]
"""The attributes of each scaled column, with the sets of them that its scale allows."""


def scale_patterns(case: Case) -> Patterns:
    """Among the conditions. A column with one attribute is a free cell, as are all in a graded table."""
    found: Patterns = {}
    for entry, places in case.scaled:
        kept = [(i, m) for i, m in enumerate(places) if m < case.original.width]
        if entry.get("patterns") is not None and len(kept) > 1 and "graded" not in case.report:
            allowed = {sum(1 << m for i, m in kept if pattern[i] == "X") for pattern in entry["patterns"]}
            found[sum(1 << m for _, m in kept)] = sorted(allowed)
    return found


class Completions:
    def __init__(self, table: Incidence, patterns: Patterns) -> None:
        self.table, self.unknown, self.patterns = table, table.translated(UNKNOWN), patterns
        self.column_of = {m: column for column in patterns for m in elements(column)}
        self._outcomes: dict[tuple[int, int, int], int] = {}

    def columns(self, attributes: int) -> Iterator[int]:
        while attributes:
            m = attributes.bit_length() - 1
            yield (column := self.column_of.get(m, 1 << m))
            attributes &= ~column

    def values(self, column: int) -> list[int]:
        return self.patterns.get(column, [0, column])

    def _able(self, column: int, having: int, lacking: int) -> int:
        """The objects that in this column can have all of one set and, unless it is empty, not all of the other."""
        key = column, having, lacking = column, having & column, lacking & column
        if key not in self._outcomes:
            missing = self.unknown.columns[column.bit_length() - 1]
            known = self.table.extent(having) & ~missing & ~(lacking and self.table.extent(lacking))
            can = any(is_within(having, v) and not (lacking and is_within(lacking, v)) for v in self.values(column))
            self._outcomes[key] = known | missing * can
        return self._outcomes[key]

    def can_have(self, attributes: int) -> int:
        objects = self.table.everyone
        for column in self.columns(attributes):
            if not (objects := objects & self._able(column, attributes, 0)):
                break
        return objects

    def must_have(self, attributes: int) -> int:
        return self.table.everyone & ~self.can_break(0, attributes)

    def can_break(self, premise: int, conclusion: int) -> int:
        holders, objects = self.can_have(premise), 0
        for column in self.columns(conclusion if holders else 0):
            if (objects := objects | holders & self._able(column, premise, conclusion)) == holders:
                break
        return objects

    def must_break(self, premise: int, conclusion: int) -> int:
        holders = self.must_have(premise)
        return holders and holders & ~self.can_have(conclusion)

    def status(self, premise: int, conclusion: int) -> str:
        if not self.can_break(premise, conclusion):
            return "certain"
        return "refuted" if self.must_break(premise, conclusion) else "depends"

    def cost(self, pairs: Sequence[tuple[int, int] | None]) -> float:
        return sum(p.bit_count() + c.bit_count() / 2 + 5 for p, c in filter(None, pairs)) * (8 + 2 * self.table.step)
