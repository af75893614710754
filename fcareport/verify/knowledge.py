"""The deduced cells and the protocol of an exploration, replayed from the table as it was before them."""

from collections.abc import Iterator

from fcareport.schema.exploration import DeducedCellData, ExchangeData
from fcareport.verify.allowed_rows import AllowedRows, KnownCells, known_cells, stated_knowledge
from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import Meter, as_index, as_set, elements, present, require, require_equal, require_same
from fcareport.verify.completions import scale_patterns
from fcareport.verify.incidence import BLANKS
from fcareport.verify.settings import as_list


def check_knowledge(case: Case) -> None:
    """Each step must give exactly the cells that it lists, and all steps together the rows of the report."""
    exploration = case.report.exploration
    protocol = exploration.protocol if exploration else []
    replay = _Replay(case, protocol)
    replay.deduce(present(case.report.knowledge, "the knowledge").deduced, "the knowledge")
    for number, exchange in enumerate(protocol, 1):
        replay.answer(exchange, f"answer {number}")
    require(replay.rules == replay.stated, "the implications are not those that were asserted and accepted")
    require(replay.rows == known_cells(case.original), "the rows are not those that the answers give")


def check_open_questions(case: Case) -> None:
    exploration, result = present(case.report.exploration, "the exploration"), _Result(case)
    unanswered = (_sides(case, item) for item in exploration.protocol if item.answer == "unknown")
    true = {rule for rule in unanswered if rule[1].bit_count() == 1 and result.undecided(rule[0]) & rule[1]}
    width = case.original.width
    listed = [
        (as_set(item.premise, width, "a premise"), as_set(item.conclusion, width, "a conclusion"))
        for item in exploration.open
    ]
    require_same(listed, true, "the open questions, as bits")


def check_finished(case: Case) -> None:
    """An exploration is finished if each implication follows, is refuted, or is equivalent to an open question."""
    exploration, result = present(case.report.exploration, "the exploration"), _Result(case)
    finished = present(exploration.finished, "whether the exploration is finished")
    left_open: dict[int, int] = {}
    for item in exploration.open:
        closed = result.closure(sum(1 << m for m in item.premise))
        left_open[closed] = left_open.get(closed, 0) | sum(1 << m for m in item.conclusion)
    has_question = any(result.undecided(closed) & ~left_open.get(closed, 0) for closed in result.closed_sets())
    require_equal(finished, not has_question, "exploration.finished")


def _sides(case: Case, exchange: ExchangeData) -> Rule:
    width = case.original.width
    return as_set(exchange.premise, width, "a premise"), as_set(exchange.conclusion, width, "a conclusion")


class _Replay:
    def __init__(self, case: Case, protocol: list[ExchangeData]) -> None:
        self.case, self.table, self.meter = case, case.original, Meter("the deduced cells and the exploration")
        self.patterns, self.stated = scale_patterns(case), stated_knowledge(case)
        asserted = len(as_list(case.settings.get("knowledge", [])))
        self.rules = self.stated[:asserted]
        require(len(self.rules) == asserted, "an implication of the setting `knowledge` is missing")
        self.allowed = AllowedRows(self.patterns, list(self.rules), self.meter)
        self.rows = self._rows_before(protocol)

    def _rows_before(self, protocol: list[ExchangeData]) -> list[KnownCells]:
        """Return the table without the objects and the cells that the knowledge and the answers added."""
        report, table, rows = self.case.report, self.table, known_cells(self.table)
        deduced = [*present(report.knowledge, "the knowledge").deduced, *(c for e in protocol for c in e.deduced)]
        added = [(cell.object, [cell.attribute]) for cell in deduced]
        added += [(e.counterexample, sorted(e.has + e.lacks)) for e in protocol if e.counterexample is not None]
        for g, attributes in added:
            crosses, blanks = rows[as_index(g, table.height, "an object")]
            kept = ~as_set(attributes, table.width, f"what was added to object {g}")
            rows[g] = KnownCells(crosses & kept, blanks & kept)
        return rows[: report.exploration.objects_before] if report.exploration else rows

    def answer(self, exchange: ExchangeData, what: str) -> None:
        premise, conclusion = _sides(self.case, exchange)
        g = exchange.counterexample
        require((g is not None) == (exchange.answer == "no"), f"{what}: only a no has a counterexample, and each does")
        if exchange.answer == "yes":
            self.rules.append((premise, conclusion))
            self.allowed = AllowedRows(self.patterns, list(self.rules), self.meter)
            self.deduce(exchange.deduced, what)
        elif g is not None:
            if g == len(self.rows):
                self.rows.append(KnownCells(0, 0))
            given = (as_set(side, self.table.width, f"the cells of {what}") for side in (exchange.has, exchange.lacks))
            self.rows[g] = self.rows[as_index(g, len(self.rows), f"the counterexample of {what}")].plus(*given)
            self.deduce(exchange.deduced, what, only=g)
            row = self.rows[g]
            refutes = not premise & ~row.crosses and not self.allowed.can_fill(row.plus(conclusion))
            require(refutes, f"{what}: object {g} is no counterexample")
        else:
            require(not exchange.deduced, f"{what}: a cell is deduced from an open question")

    def deduce(self, listed: list[DeducedCellData], what: str, only: int | None = None) -> None:
        """Check the listed cells, each against the cells known before it, and fill them in."""
        forced = []
        for g in range(len(self.rows)) if only is None else [only]:
            row = self.rows[g]
            self.meter.spend(10)
            require(self.allowed.can_fill(row), f"{what}: object {g} breaks the implications")
            crosses, blanks = self.allowed.forced(row, self.table.everything & ~row.crosses & ~row.blanks)
            forced += [(g, m, bool(crosses >> m & 1)) for m in elements(crosses | blanks)]
        require_same([(c.object, c.attribute, c.cross) for c in listed], forced, f"the cells that {what} forces")
        for cell in listed:
            value = KnownCells(1 << cell.attribute, 0) if cell.cross else KnownCells(0, 1 << cell.attribute)
            self._require_proof(cell, value, f"the proof for object {cell.object} and attribute {cell.attribute}")
            self.rows[cell.object] = self.rows[cell.object].plus(*value)

    def _require_proof(self, cell: DeducedCellData, value: KnownCells, what: str) -> None:
        start = KnownCells(*(as_set(side, self.table.width, what) for side in (cell.has, cell.lacks)))
        require(self.rows[cell.object].plus(*start) == self.rows[cell.object], f"{what} uses a cell that is not known")
        rules = [self.rules[as_index(place, len(self.rules), f"an implication in {what}")] for place in cell.by]
        other_value = start.plus(crosses=value.blanks, blanks=value.crosses)
        require(not AllowedRows(self.patterns, rules, self.meter).can_fill(other_value), f"{what} does not prove it")


class _Result:
    """The table and the implications at the end of an exploration."""

    def __init__(self, case: Case) -> None:
        self.table, self.meter = case.original, Meter("which questions the exploration has left")
        self.lacking = case.original.translated(BLANKS).columns
        self.allowed = AllowedRows(scale_patterns(case), stated_knowledge(case), self.meter)

    def closure(self, attributes: int) -> int:
        others = elements(self.table.everything & ~attributes)
        return attributes | sum(1 << m for m in others if not self.allowed.can_fill(KnownCells(attributes, 1 << m)))

    def undecided(self, premise: int) -> int:
        """Return the attributes that neither follow from the premise nor are refuted by an object."""
        holders = self.table.extent(premise)
        unrefuted = (m for m, lacking in enumerate(self.lacking) if not holders & lacking)
        return sum(1 << m for m in unrefuted if self.allowed.can_fill(KnownCells(premise, 1 << m)))

    def closed_sets(self) -> Iterator[int]:
        """Yield every closed set. Each but the least is the closure of a smaller one with one more attribute."""
        waiting = [self.closure(0)]
        seen = set(waiting)
        while waiting:
            yield (closed := waiting.pop())
            self.meter.spend(20 * self.table.width**2)
            larger = {self.closure(closed | 1 << m) for m in elements(self.table.everything & ~closed)}
            waiting += sorted(larger - seen)
            seen |= larger
