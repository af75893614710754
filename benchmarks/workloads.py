"""Generated inputs. All of them are invented data."""

import random

import numpy as np

from fcareport import Context

RANDOM = [(100, 30, 0.25), (200, 40, 0.25), (1000, 50, 0.15), (5000, 100, 0.05)]


def named(crosses):
    height, width = np.shape(crosses)
    return Context.of((f"g{i}" for i in range(height)), (f"m{j}" for j in range(width)), np.array(crosses, bool))


def standard(seed):
    """Random contexts, named by their size, and the contranominal scale whose lattice is a 16-cube."""
    for height, width, density in RANDOM:
        rng = random.Random(seed)
        yield f"r{height}x{width}", named([[rng.random() < density for _ in range(width)] for _ in range(height)])
    yield "contra16", named(~np.eye(16, dtype=bool))


def uniform(height, width, density, seed):
    return named(np.random.default_rng(seed).random((height, width)) < density)


def shapes(seed):
    """Each shape at a usual size, and with ten times the cells."""
    for name, sizes in {
        "tall": [(10_000, 15, 0.3), (100_000, 15, 0.3)],
        "wide": [(12, 300, 0.3), (12, 3_000, 0.3)],
        "dense": [(100, 18, 0.7), (1_000, 18, 0.7)],
        "sparse": [(350, 350, 0.006), (1_100, 1_100, 0.002)],
    }.items():
        for height, width, density in sizes:
            yield f"{name} {height:,} × {width:,}", uniform(height, width, density, seed)


def many_valued(height, columns, seed, missing=0.0):
    """CSV text: columns of five words each, and a class that mostly follows from three of them."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(5, size=(height, columns))
    cells = np.where(rng.random(codes.shape) < missing, "", np.array(list("abcde"))[codes])
    classes = np.where((codes[:, :3].sum(axis=1) > 6) ^ (rng.random(height) < 0.02), "high", "low")
    rows = (f"g{g},{','.join(row)},{label}" for g, (row, label) in enumerate(zip(cells, classes, strict=True)))
    return "\n".join([f",{','.join(f'c{j}' for j in range(columns))},class", *rows])
