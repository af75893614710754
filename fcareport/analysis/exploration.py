"""What a report says of the knowledge and the exploration of its table."""

import numpy as np

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.knowledge import Knowledge, knowledge_of
from fcareport.analysis.once import once
from fcareport.core.bits import Flags
from fcareport.methods.exploration import Question
from fcareport.support.limits import Budget


def explored(analysis: Analysis) -> Knowledge | None:
    """Return the knowledge, if it has the answers of an exploration."""
    knowledge = knowledge_of(analysis.dataset)
    return knowledge if knowledge and (knowledge.answers or knowledge.misfits) else None


@once
def next_question(analysis: Analysis) -> Question | None:
    """Return the question at which the exploration stopped, or `None` if none is left. Raises `LimitReached`."""
    knowledge = explored(analysis)
    return knowledge.exploration.next_question(Budget(analysis.limits)) if knowledge else None


@once
def deduced_cells(analysis: Analysis) -> Flags:
    """Return the cells of the table that were unknown and are forced."""
    cells = np.zeros(analysis.dataset.context.crosses.shape, np.bool_)
    if knowledge := knowledge_of(analysis.dataset):
        for deduction in knowledge.table.deductions:
            cells[deduction.object, deduction.attribute] = True
    return cells


@once
def deduced_working_cells(analysis: Analysis) -> Flags:
    """Return the deduced cells of the working context. A column m? that a completion added has none."""
    treated = analysis.treated
    cells: Flags = deduced_cells(analysis)[list(treated.objects)][:, list(treated.attributes)]
    cells[:, len(analysis.dataset.context.attributes) :] = False
    return cells
