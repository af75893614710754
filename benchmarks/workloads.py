"""Generated inputs. All of them are invented data."""

import random

import numpy as np

from fcareport import Context

RANDOM = [(12, 1500, 0.3), (200, 40, 0.25), (1000, 50, 0.15), (5000, 100, 0.05)]


def named(crosses, unknown=False):
    height, width = np.shape(crosses)
    rows = list(map("".join, np.where(unknown, "?", np.where(crosses, "X", ".")).tolist()))
    return Context.from_rows([f"g{i}" for i in range(height)], [f"m{j}" for j in range(width)], rows)


def standard(seed):
    """Random contexts, named by their size, the contranominal scale whose lattice is a 16-cube, and a scaled table."""
    for height, width, density in RANDOM:
        rng = random.Random(seed)
        yield f"r{height}x{width}", named([[rng.random() < density for _ in range(width)] for _ in range(height)])
    yield "contra16", named(~np.eye(16, dtype=bool))
    yield "scaled180x39", measurements(180, 13, seed)


def measurements(height, columns, seed):
    """Correlated numbers, each column cut at its quartiles."""
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(height, 3)) @ rng.normal(size=(3, columns)) + rng.normal(size=(height, columns))
    return named((values[:, :, None] >= np.quantile(values, [0.25, 0.5, 0.75], axis=0).T).reshape(height, -1))


def uniform(height, width, density, seed):
    return named(np.random.default_rng(seed).random((height, width)) < density)


def with_gaps(context, share, seed):
    return named(context.crosses, np.random.default_rng([seed, 1]).random(context.crosses.shape) < share)


def shapes(seed):
    """Each shape at a usual size, and with ten times the cells."""
    for name, sizes in {
        "tall": [(10_000, 15, 0.3), (100_000, 15, 0.3)],
        "wide": [(30, 100, 0.3), (30, 1_000, 0.3)],
        "dense": [(100, 18, 0.7), (1_000, 18, 0.7)],
        "sparse": [(350, 350, 0.006), (1_100, 1_100, 0.002)],
    }.items():
        for height, width, density in sizes:
            yield f"{name} {height:,} × {width:,}", uniform(height, width, density, seed)
    yield "5% unknown, 2,000 × 60", with_gaps(uniform(2_000, 60, 0.15, seed), 0.05, seed)


def many_valued(height, columns, seed, missing=0.0):
    """CSV text: columns of five words each, and a class that mostly follows from three of them."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(5, size=(height, columns))
    cells = np.where(rng.random(codes.shape) < missing, "", np.array(list("abcde"))[codes])
    classes = np.where((codes[:, :3].sum(axis=1) > 6) ^ (rng.random(height) < 0.02), "high", "low")
    rows = (f"g{g},{','.join(row)},{label}" for g, (row, label) in enumerate(zip(cells, classes, strict=True)))
    return "\n".join([f",{','.join(f'c{j}' for j in range(columns))},class", *rows])
