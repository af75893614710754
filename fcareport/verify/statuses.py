"""The statuses of implications and rules, and which gaps are worth looking up."""

from collections.abc import Iterable, Iterator, Sequence

from fcareport.schema import AssociationRuleData, DecisionRuleData, ImplicationData
from fcareport.verify.allowed_rows import completions_of, for_other_table, is_allowed
from fcareport.verify.association import association_data, thresholds
from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import Meter, afford, as_set, elements, present, require, require_equal
from fcareport.verify.completions import Completions, scale_patterns
from fcareport.verify.decisions import decision_rules, listed_rules
from fcareport.verify.incidence import Incidence, cells_of
from fcareport.verify.treatments import attribute_origins

ABOUT_UNKNOWN = "about unknown cells"
MOST_LOOKUPS = 20


def _completions(case: Case) -> Completions:
    return completions_of(case, case.original)


def _in_given_attributes(case: Case, rules: Iterable[Rule]) -> list[Rule | None]:
    """Return rules of the working context as rules of the given one.

    A rule becomes `None` if it names an attribute m? that the treatment `extend` added.
    """
    origins, width = attribute_origins(case), case.original.width

    def renumbered(attributes: int) -> int:
        if len(origins) >= width:  # No attribute was dropped.
            return attributes
        return sum(1 << origins[m] for m in elements(attributes))

    return [
        None if (premise | conclusion) >> width else (renumbered(premise), renumbered(conclusion))
        for premise, conclusion in rules
    ]


def _statuses(completions: Completions, rules: list[Rule | None], what: str) -> Iterator[str]:
    afford(completions.cost(rules), f"the statuses of the {what}")
    for rule in rules:
        yield completions.status(*rule) if rule else ABOUT_UNKNOWN


def _require_statuses(
    listed: Sequence[ImplicationData | AssociationRuleData | DecisionRuleData], true: Iterable[str], what: str
) -> None:
    for i, (item, status) in enumerate(zip(listed, true, strict=True)):
        require_equal(item.status, status, f"the status of {what} {i}")


def implication_statuses(case: Case, implications: list[Rule]) -> Iterator[str]:
    """Yield the true status of each of these implications."""
    yield from _statuses(_completions(case), _in_given_attributes(case, implications), "implications")


def check_statuses(case: Case) -> None:
    _require_statuses(case.listed_implications, implication_statuses(case, case.implications), "implication")


def hold_by_construction(case: Case, implications: list[Rule]) -> Iterator[bool]:
    """Yield for each implication whether the scales imply it: an object with only unknown cells cannot break it."""
    working_number: dict[int, int] = {}
    for m, origin in enumerate(attribute_origins(case)):
        working_number.setdefault(origin, m)

    def in_working(attributes: int) -> int:
        return sum(1 << working_number[m] for m in elements(attributes) if m in working_number)

    patterns = {in_working(column): list(map(in_working, values)) for column, values in scale_patterns(case).items()}
    any_object = Completions(Incidence(["?" * case.table.width], case.table.width), patterns)
    afford(any_object.cost(implications) / 4, "which implications hold by construction")
    for premise, conclusion in implications:
        yield not any_object.can_break(premise, conclusion)


def check_by_construction(case: Case) -> None:
    true = hold_by_construction(case, case.implications)
    for i, (item, holds) in enumerate(zip(case.listed_implications, true, strict=True)):
        require_equal(item.by_construction, holds, f"by_construction of implication {i}")


def check_decision_statuses(case: Case) -> None:
    """Check each decision rule as an implication of the table that has the decisions beside the conditions."""
    completions = completions_of(case, case.original.beside(case.given_decision_table))
    rules = decision_rules(case)
    premises = _in_given_attributes(case, [(premise, 0) for premise, _ in rules])
    implications = [
        None if given is None else (given[0], 1 << (case.original.width + decision))
        for given, (_, decision) in zip(premises, rules, strict=True)
    ]
    _require_statuses(listed_rules(case), _statuses(completions, implications, "decision rules"), "decision rule")


def association_statuses(case: Case, rules: list[Rule]) -> Iterator[str]:
    """Yield the true status of each of these association rules.

    In the worst completion every object that can break a rule does. In the best, every object that can confirm it does.
    """
    least, confidence = thresholds(case)
    completions, given_rules = _completions(case), _in_given_attributes(case, rules)
    afford(3 * completions.cost(given_rules), "the statuses of the association rules")

    def reaches_thresholds(confirming: int, breaking: int) -> bool:
        support = confirming.bit_count()
        return support >= least and support >= confidence * (support + breaking.bit_count())

    def status(premise: int, conclusion: int) -> str:
        both = premise | conclusion
        if reaches_thresholds(completions.must_have(both), completions.can_break(premise, conclusion)):
            return "certain"
        if reaches_thresholds(completions.can_have(both), completions.must_break(premise, conclusion)):
            return "depends"
        return "refuted"

    for rule in given_rules:
        yield status(*rule) if rule else ABOUT_UNKNOWN


def check_association_statuses(case: Case) -> None:
    listed = present(association_data(case).rules, "the association rules")
    true = association_statuses(case, [case.sides(item, "an association rule") for item in listed])
    _require_statuses(listed, true, "association rule")


class _Doubts:
    """The implications that depend on the unknown cells, and what looking up a gap would settle.

    An answer settles an implication if it makes its object break it, or clears the only object that could.
    """

    def __init__(self, case: Case) -> None:
        self.case, self.completions, self.meter = case, _completions(case), Meter("the lookups")
        rules = list(filter(None, _in_given_attributes(case, case.implications)))
        self.meter.spend(self.completions.cost(rules))
        doubted = [rule for rule in rules if self.completions.status(*rule) == "depends"]
        self.suspects = {rule: self.completions.can_break(*rule) for rule in doubted}
        """For each doubted implication, the objects that can break it."""

    def gaps(self) -> list[tuple[int, int]]:
        """Return the object and the column of each missing value."""
        rows = enumerate(self.case.unknown.rows)
        return [(g, column) for g, unknown in rows for column in sorted(self.completions.columns(unknown))]

    def settled(self, g: int, column: int) -> tuple[int, int]:
        """Return the least and the most implications that an answer for this gap settles."""
        table, answers = self.case.original, self.completions.values(column)
        # Knowledge carries an answer over to the other gaps of its row.
        reach = table.everything if self.case.report.knowledge else column
        affected = [
            (premise, conclusion)
            for (premise, conclusion), suspects in self.suspects.items()
            if suspects >> g & 1 and (premise | conclusion) & reach
        ]
        cost = 2 * self.completions.cost(affected) + 20 * table.width
        self.meter.spend(len(self.suspects) * table.step + len(answers) * cost)
        counts = [self._count_settled(g, alone, affected) for alone in self._answered_rows(g, column)]
        return min(counts), max(counts)

    def _answered_rows(self, g: int, column: int) -> Iterator[Completions]:
        """Yield the completions of the object's row alone, for each answer that the gap can have."""
        table = self.case.original
        for answer in self.completions.values(column):
            cells = zip(table.text[g], cells_of(column, table.width), cells_of(answer, table.width), strict=True)
            row = "".join(new if asked == "X" else old for old, asked, new in cells)
            keeps_known_cells = all(old in ("?", new) for old, new in zip(table.text[g], row, strict=True))
            alone = for_other_table(self.completions, Incidence([row], table.width))
            if keeps_known_cells and is_allowed(alone):
                yield alone

    def _count_settled(self, g: int, alone: Completions, affected: list[Rule]) -> int:
        count = 0
        for rule in affected:
            status = alone.status(*rule)
            if status == "refuted" or (status == "certain" and self.suspects[rule] == 1 << g):
                count += 1
        return count


def check_lookups(case: Case) -> None:
    listed = present(case.report.lookups, "the lookups")
    doubts = _Doubts(case)
    gaps = doubts.gaps()
    stated = [(item.object, as_set(item.attributes, case.original.width, "a lookup")) for item in listed]
    for item, gap in zip(listed, stated, strict=True):
        require(gap in gaps, f"the lookup of object {item.object} is no gap of the table")
        what = f"what the lookup of object {item.object} settles"
        require_equal((item.least, item.most), doubts.settled(*gap), what)
    useful = {}
    for gap in gaps:
        least, most = doubts.settled(*gap)
        if most:
            useful[gap] = most, least
    ranked = sorted(useful, key=lambda gap: useful[gap], reverse=True)
    require(stated == ranked[:MOST_LOOKUPS], "the lookups are not the best gaps in their order")
