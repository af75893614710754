"""How alike two lattices on the same attributes are."""

from collections.abc import Set

from fcareport.core.bits import Bits


def lattice_similarity(first: Set[Bits], second: Set[Bits]) -> float:
    """Return the number of intents that both lattices have over the number that either has."""
    kept = len(first & second)
    return kept / (len(first) + len(second) - kept)
