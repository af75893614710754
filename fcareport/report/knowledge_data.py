"""The keys `knowledge` and `exploration` of report.json. They say where each cell of `rows` comes from."""

from collections.abc import Iterable

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.exploration import next_question
from fcareport.analysis.knowledge import Knowledge
from fcareport.core.bits import members
from fcareport.methods.deduction import Deduction
from fcareport.methods.exploration import Exchange
from fcareport.methods.theory import Sides
from fcareport.schema.exploration import DeducedCellData, ExchangeData, ExplorationData, KnowledgeData, SidesData
from fcareport.support.limits import LimitReached


def knowledge_data(knowledge: Knowledge) -> KnowledgeData:
    return KnowledgeData(_sides(knowledge.table.theory.implications), _deduced(knowledge, knowledge.first_deductions))


def exploration_data(analysis: Analysis, knowledge: Knowledge) -> ExplorationData:
    try:
        finished = next_question(analysis) is None
    except LimitReached:
        finished = None
    protocol = [_exchange(knowledge, exchange) for exchange in knowledge.exploration.protocol]
    still_open = _sides(knowledge.exploration.open_questions())
    return ExplorationData(len(knowledge.before.objects), protocol, still_open, finished)


def _exchange(knowledge: Knowledge, exchange: Exchange) -> ExchangeData:
    return ExchangeData(
        premise=members(exchange.question.premise),
        conclusion=members(exchange.question.conclusion),
        answer=exchange.outcome.value,
        counterexample=exchange.object,
        has=members(exchange.cells.crosses),
        lacks=members(exchange.cells.blanks),
        deduced=_deduced(knowledge, exchange.deductions),
    )


def _sides(implications: Iterable[Sides]) -> list[SidesData]:
    return [SidesData(members(premise), members(conclusion)) for premise, conclusion in implications]


def _deduced(knowledge: Knowledge, deductions: Iterable[Deduction]) -> list[DeducedCellData]:
    found = []
    for item in deductions:
        (crosses, blanks), used = knowledge.table.proof(item)
        found.append(
            DeducedCellData(item.object, item.attribute, item.is_cross, members(crosses), members(blanks), used)
        )
    return found
