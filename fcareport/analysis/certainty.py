"""What holds whatever the unknown cells are."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.knowledge import known_implications
from fcareport.analysis.once import once
from fcareport.methods.certainty import Certainty, Doubt


@once
def certainty(analysis: Analysis) -> Certainty:
    """Of the table before completion."""
    return Certainty(analysis.dataset.context, analysis.dataset.blocks, known_implications(analysis.dataset))


@once
def doubt(analysis: Analysis) -> Doubt:
    return Doubt(certainty(analysis), analysis.treated.attributes)
