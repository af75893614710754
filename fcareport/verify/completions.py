"""What can happen in the completions of a table, where a missing value ranges over the patterns of its scale.

Each object's gaps are filled on their own, and each gap is one column. So it is enough to know, column by column,
which objects can have a set of attributes and which can fail to. A column is given as the set of its attributes.
"""

from collections.abc import Iterator, Sequence

from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import elements, is_within
from fcareport.verify.incidence import UNKNOWN, Incidence

Patterns = dict[int, list[int]]
"""For each scaled column, the sets of its attributes that its scale allows."""


def scale_patterns(case: Case) -> Patterns:
    """Return the patterns of the conditions. Left out are cells that can take any value.

    Such are the cells of a column with one attribute, and all cells of a graded table.
    """
    found: Patterns = {}
    for entry, places in case.scaled:
        conditions = [(i, m) for i, m in enumerate(places) if m < case.original.width]
        if isinstance(entry.patterns, list) and len(conditions) > 1 and not case.report.graded:
            column = sum(1 << m for _, m in conditions)
            allowed = {sum(1 << m for i, m in conditions if pattern[i] == "X") for pattern in entry.patterns}
            found[column] = sorted(allowed)
    return found


class Completions:
    """All ways to fill the gaps of a table. "Can" means in some of them, and "must" in all."""

    def __init__(self, table: Incidence, patterns: Patterns) -> None:
        self.table, self.unknown, self.patterns = table, table.translated(UNKNOWN), patterns
        self.column_of = {m: column for column in patterns for m in elements(column)}
        self._known_answers: dict[tuple[int, int, int], int] = {}

    def columns(self, attributes: int) -> Iterator[int]:
        """Yield the columns that these attributes come from."""
        while attributes:
            m = attributes.bit_length() - 1
            column = self.column_of.get(m, 1 << m)
            yield column
            attributes &= ~column

    def values(self, column: int) -> list[int]:
        """Return the sets of attributes that can fill a gap in this column."""
        return self.patterns.get(column, [0, column])

    def _can_in_column(self, column: int, having: int, lacking: int) -> int:
        """Return the objects that, within one column, can have all of `having` and yet miss some of `lacking`.

        If the column holds nothing of `lacking`, only `having` counts.
        """
        having, lacking = having & column, lacking & column
        question = column, having, lacking
        if question not in self._known_answers:
            with_gap = self.unknown.columns[column.bit_length() - 1]
            objects = self.table.extent(having) & ~with_gap
            fitting = [value for value in self.values(column) if is_within(having, value)]
            if lacking:
                objects &= ~self.table.extent(lacking)
                fitting = [value for value in fitting if not is_within(lacking, value)]
            self._known_answers[question] = objects | with_gap if fitting else objects
        return self._known_answers[question]

    def can_have(self, attributes: int) -> int:
        """Return the objects that have all these attributes in some completion."""
        objects = self.table.everyone
        for column in self.columns(attributes):
            objects &= self._can_in_column(column, attributes, 0)
            if not objects:
                break
        return objects

    def must_have(self, attributes: int) -> int:
        """Return the objects that have all these attributes in every completion."""
        return self.table.everyone & ~self.can_break(0, attributes)

    def can_break(self, premise: int, conclusion: int) -> int:
        """Return the objects that have the premise without the conclusion in some completion."""
        holders, breakers = self.can_have(premise), 0
        for column in self.columns(conclusion):
            if breakers == holders:
                break
            breakers |= holders & self._can_in_column(column, premise, conclusion)
        return breakers

    def must_break(self, premise: int, conclusion: int) -> int:
        """Return the objects that have the premise without the conclusion in every completion."""
        holders = self.must_have(premise)
        return holders & ~self.can_have(conclusion) if holders else 0

    def status(self, premise: int, conclusion: int) -> str:
        """Return whether an implication holds in every completion, in none, or in some."""
        if not self.can_break(premise, conclusion):
            return "certain"
        return "refuted" if self.must_break(premise, conclusion) else "depends"

    def cost(self, rules: Sequence[Rule | None]) -> float:
        """Return what it costs to find the status of these rules."""
        steps = sum(premise.bit_count() + conclusion.bit_count() / 2 + 5 for premise, conclusion in filter(None, rules))
        return steps * (8 + 2 * self.table.step)
