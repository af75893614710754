"""How often each completion is wrong: hide 5% of the known cells, complete, and count.

usage: python benchmarks/completion.py PATH... [--exclude PATTERN] [--trials N] [--fit]

A PATH is a context or a folder of them. --fit prints the weights that a logistic regression gives the evidence of the
recommended completion on these contexts, from other draws than those that are measured.
"""

import argparse
from pathlib import Path

import numpy as np

from fcareport.methods.completion import FILLING_METHODS
from fcareport.methods.completion_error import hide_values, measure_errors
from fcareport.methods.recommended import WEIGHTS, gather_evidence
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.support.limits import DEFAULT_LIMITS


def contexts(paths, exclude):
    for path in paths:
        for source in find_sources(path).sources:
            if not (exclude and source.path.match(exclude)):
                yield from ((part.name, part.content.context) for part in load(source).parts)


def fit(named):
    values, truth, weights = [], [], []
    for _, context in named:
        for damaged, hidden in hide_values(context, 40, first_seed=1000):
            evidence, is_hidden = gather_evidence(damaged.crosses, damaged.unknown), hidden[damaged.unknown]
            values.append(np.column_stack([evidence[key][is_hidden] for key in WEIGHTS]))
            truth.append(context.crosses[hidden])
            weights.append(np.full(hidden.sum(), 1 / hidden.sum()))
    x, y, w = np.vstack(values), np.concatenate(truth), np.concatenate(weights)
    fitted = np.zeros(len(WEIGHTS))
    for _ in range(25):  # Newton's method, with a slight ridge
        p = 1 / (1 + np.exp(-x @ fitted))
        fitted += np.linalg.solve((x.T * w * p * (1 - p)) @ x + np.eye(len(fitted)), x.T @ (w * (y - p)) - fitted)
    print(dict(zip(WEIGHTS, fitted.round(2).tolist(), strict=True)))


def table(named, trials):
    print("| context | " + " | ".join(FILLING_METHODS) + " |\n" + "|---" * (len(FILLING_METHODS) + 1) + "|")
    rows = []
    for name, context in named:
        rows.append(
            [np.nan if e is None else e for e in measure_errors(context, trials, DEFAULT_LIMITS).shares.values()]
        )
        print(f"| {name} | " + " | ".join(f"{error:.1%}" for error in rows[-1]) + " |")
    print(f"| mean of {len(rows)} | " + " | ".join(f"{error:.1%}" for error in np.nanmean(rows, axis=0)) + " |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--exclude", default="")
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    found = contexts(arguments.paths, arguments.exclude)
    fit(found) if arguments.fit else table(found, arguments.trials)
