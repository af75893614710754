"""The rows that the scales and the knowledge allow, and the completions that have only such rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import Meter, as_set, elements, is_within
from fcareport.verify.completions import Completions, Patterns, scale_patterns
from fcareport.verify.incidence import BLANKS, POSSIBLE, Incidence


class KnownCells(NamedTuple):
    crosses: int
    blanks: int

    def plus(self, crosses: int = 0, blanks: int = 0) -> "KnownCells":
        return KnownCells(self.crosses | crosses, self.blanks | blanks)


def known_cells(table: Incidence) -> list[KnownCells]:
    return list(map(KnownCells, table.rows, table.translated(BLANKS).rows))


def stated_knowledge(case: Case) -> list[Rule]:
    width = case.original.width
    return [
        (as_set(item.premise, width, "a premise"), as_set(item.conclusion, width, "a conclusion"))
        for item in (case.report.knowledge.implications if case.report.knowledge else ())
    ]


class AllowedRows:
    """Decides whether a row can be filled, by applying the rules and trying each value of a column in turn."""

    def __init__(self, patterns: Patterns, rules: Sequence[Rule], meter: Meter) -> None:
        self.patterns, self.rules, self.meter = patterns, rules, meter
        self.mentioned = 0
        for premise, conclusion in rules:
            self.mentioned |= premise | conclusion
        self._answers: dict[KnownCells, bool] = {}

    def can_fill(self, cells: KnownCells) -> bool:
        if cells not in self._answers:
            self._answers[cells] = self._try_values(self._apply_rules(cells))
        return self._answers[cells]

    def can_break(self, cells: KnownCells, premise: int, conclusion: int) -> bool:
        return any(self.can_fill(cells.plus(premise, 1 << m)) for m in elements(conclusion))

    def forced(self, cells: KnownCells, attributes: int) -> KnownCells:
        """Return those of these attributes that the row has in every filling, and those that it has in none."""
        crosses = sum(1 << m for m in elements(attributes) if not self.can_fill(cells.plus(blanks=1 << m)))
        blanks = sum(1 << m for m in elements(attributes) if not self.can_fill(cells.plus(crosses=1 << m)))
        return KnownCells(crosses, blanks)

    def _apply_rules(self, cells: KnownCells) -> KnownCells:
        crosses, before = cells.crosses, -1
        while crosses != before and not crosses & cells.blanks:
            self.meter.spend(20 + len(self.rules))
            before = crosses
            for premise, conclusion in self.rules:
                if premise & crosses == premise:
                    crosses |= conclusion
        return cells.plus(crosses)

    def _try_values(self, cells: KnownCells) -> bool:
        """A column needs no trial if no rule mentions it, or if its crosses so far are one of its values."""
        if cells.crosses & cells.blanks:
            return False
        choices = []
        for column, values in self.patterns.items():
            self.meter.spend(5 + 3 * len(values))
            fitting = [v for v in values if is_within(cells.crosses & column, v) and not v & cells.blanks]
            if not fitting or (column & self.mentioned and cells.crosses & column not in fitting):
                choices.append([cells.plus(value, column & ~value) for value in fitting])
        choices.sort(key=len)
        return not choices or any(map(self.can_fill, choices[0]))


class InformedCompletions(Completions):
    """The completions that respect the knowledge. It ties the gaps of a row together, so each row is tried whole."""

    def __init__(self, table: Incidence, allowed: AllowedRows) -> None:
        super().__init__(table, allowed.patterns)
        self.allowed, self.cells = allowed, known_cells(table)
        self.incomplete = sum(1 << g for g, row in enumerate(self.unknown.rows) if row)
        self._plain, self._possible = Completions(table, allowed.patterns), table.translated(POSSIBLE)

    def can_have(self, attributes: int) -> int:
        tried = self._passing(attributes, lambda cells: self.allowed.can_fill(cells.plus(attributes)))
        return self._plain.can_have(attributes) & ~self.incomplete | tried

    def can_break(self, premise: int, conclusion: int) -> int:
        tried = self._passing(
            premise, lambda cells: self.allowed.can_break(cells, premise, conclusion & ~cells.crosses)
        )
        return self._plain.can_break(premise, conclusion) & ~self.incomplete | tried

    def must_break(self, premise: int, conclusion: int) -> int:
        def breaks(cells: KnownCells) -> bool:
            has_premise = not self.allowed.can_break(cells, 0, premise & ~cells.crosses)
            return has_premise and not self.allowed.can_fill(cells.plus(conclusion))

        return self._plain.must_break(premise, conclusion) & ~self.incomplete | self._passing(premise, breaks)

    def _passing(self, attributes: int, test: Callable[[KnownCells], bool]) -> int:
        """Return the incomplete objects that lack none of the attributes and pass the test."""
        candidates = self.incomplete & self._possible.extent(attributes)
        self.allowed.meter.spend(attributes.bit_count() * self.table.step + 5 * candidates.bit_count())
        return sum(1 << g for g in elements(candidates) if test(self.cells[g]))


def completions_of(case: Case, table: Incidence) -> Completions:
    """Return the completions of a table whose first attributes are those of the report."""
    if not case.report.knowledge:
        return Completions(table, scale_patterns(case))
    meter = Meter("the completions that respect the knowledge")
    return InformedCompletions(table, AllowedRows(scale_patterns(case), stated_knowledge(case), meter))


def for_other_table(completions: Completions, table: Incidence) -> Completions:
    """Return the completions of a table with the same attributes, scales and knowledge."""
    if isinstance(completions, InformedCompletions):
        return InformedCompletions(table, completions.allowed)
    return Completions(table, completions.patterns)


def is_allowed(completions: Completions) -> bool:
    """Return whether each row of the table can respect the knowledge."""
    return not isinstance(completions, InformedCompletions) or all(map(completions.allowed.can_fill, completions.cells))
