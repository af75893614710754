"""Random cross tables: independent crosses, and the Dirichlet model of Felde and Hanika (2019)."""

import numpy as np

from fcareport.core.bits import Flags

CONCENTRATION = 0.1
"""The Dirichlet parameter of each row size. A small one makes the contexts differ widely."""


def independent_crosses(objects: int, attributes: int, density: float, seed: int) -> Flags:
    """Return a table in which each cell is a cross with the probability `density`."""
    return np.random.default_rng(seed).random((objects, attributes)) < density


def dirichlet_crosses(objects: int, attributes: int, seed: int) -> Flags:
    """Return a table for which a distribution of row sizes is drawn first, and then each row's size and crosses."""
    generator = np.random.default_rng(seed)
    chances = generator.dirichlet(np.full(attributes + 1, CONCENTRATION))
    sizes = generator.choice(attributes + 1, objects, p=chances)
    return generator.permuted(np.arange(attributes) < sizes[:, None], axis=1)
