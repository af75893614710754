"""What stands out in a large context."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.strong_pairs import StrongPair, strong_pairs

MOST_PAIRS = 3


@once
def strongest_pairs(analysis: Analysis) -> list[StrongPair]:
    """Over the attributes of the table as it was read."""
    dataset = analysis.dataset
    return strong_pairs(dataset.context, [origin.place for origin in dataset.origins], MOST_PAIRS)
