"""How often each completion is wrong: hide known values, complete, and count.

usage: python benchmarks/completion.py PATH... [--exclude PATTERN] [--trials N] [--trees | --confidence | --fit]

A PATH is a context or a folder of them. By default, 5% of the values are hidden and each method's wrong cells counted.

--trees       hides 10%, and compares the wrong values and the CPU time of `recommended` with those of scikit-learn's
              extra trees, 100 for each column. It needs the extra `peers`.
--confidence  hides 10%, and counts how many guesses of each confidence are right.
--fit         prints the weights that a logistic regression gives the evidence on cross tables, from other draws than
              those that are measured.
"""

import argparse
import sys
import time
import warnings
from pathlib import Path

import numpy as np

from fcareport.methods.completion import FILLING_METHODS, Completer
from fcareport.methods.completion_error import commonest_values, hide_values, measure_errors, value_error
from fcareport.methods.guessing.columns import columns_of, raw_columns
from fcareport.methods.guessing.evidence import WEIGHTS, gather_evidence
from fcareport.methods.recommended import recommend
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.support.limits import DEFAULT_LIMITS
from fcareport.support.messages import InputError

SHARE = 0.1
ENOUGH_VALUES = 2_000
"""With --trees and --confidence, a table gets no further trial once so many values were hidden."""


def completers(paths, exclude):
    sources = (source for path in paths for source in find_sources(path).sources)
    for source in sources:
        for part in [] if exclude and source.path.match(exclude) else load(source).parts:
            if isinstance(dataset := part.content, InputError):
                print(f"skipped: {dataset}", file=sys.stderr)
            else:
                raw = raw_columns(dataset.column_records, dataset.origins)
                yield part.name, Completer(dataset.context, DEFAULT_LIMITS, dataset.blocks, raw=raw)


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_headings(*headings):
    print_row(*headings)
    print("|---" * len(headings) + "|")


def fit(named):
    values, truth, weights = [], [], []
    for _, completer in named:
        for damaged, hidden in hide_values(completer.context, 40, first_seed=1000):
            evidence, is_hidden = gather_evidence(damaged.crosses, damaged.unknown), hidden[damaged.unknown]
            values.append(np.column_stack([evidence[key][is_hidden] for key in WEIGHTS]))
            truth.append(completer.context.crosses[hidden])
            weights.append(np.full(hidden.sum(), 1 / hidden.sum()))
    x, y, w = np.vstack(values), np.concatenate(truth), np.concatenate(weights)
    fitted = np.zeros(len(WEIGHTS))
    for _ in range(25):  # Newton's method, with a slight ridge
        p = 1 / (1 + np.exp(-x @ fitted))
        fitted += np.linalg.solve((x.T * w * p * (1 - p)) @ x + np.eye(len(fitted)), x.T @ (w * (y - p)) - fitted)
    print(dict(zip(WEIGHTS, fitted.round(2).tolist(), strict=True)))


def compare_methods(named, trials):
    print_headings("context", *FILLING_METHODS)
    rows = []
    for name, completer in named:
        errors = measure_errors(completer, hide_values(completer.context, trials, completer.scales))
        rows.append([np.nan if share is None else share for share in errors.shares.values()])
        print_row(name, *(f"{error:.1%}" for error in rows[-1]))
    print_row(f"mean of {len(rows)}", *(f"{error:.1%}" for error in np.nanmean(rows, axis=0)))


def draws(completer, trials):
    values = len(completer.context.objects) * len(columns_of(completer.context, completer.scales))
    trials = min(trials, int(np.ceil(ENOUGH_VALUES / (SHARE * values))))
    return list(hide_values(completer.context, trials, completer.scales, share=SHARE))


def by_commonest(completer, _damaged, _hidden):
    return commonest_values(completer.context, completer.scales)


def by_recommended(completer, damaged, _hidden):
    return recommend(damaged, completer.scales, completer.raw).values


def by_trees(completer, damaged, hidden):
    """Predict each column from the others: raw numbers with the median for a gap, and an indicator for each word."""
    from sklearn.ensemble import ExtraTreesClassifier

    warnings.filterwarnings("ignore", "The number of unique classes")
    columns = columns_of(damaged, completer.scales, completer.raw)
    raw = {tuple(column.attributes): column.numbers() for column in completer.raw}

    def features(column):
        if column.numbers is None:
            return column.value_of[:, None] == np.flatnonzero(column.counts)
        numbers = raw[tuple(column.attributes)]
        return np.where(column.is_known, numbers, np.median(numbers[column.is_known]))[:, None]

    parts, crosses = list(map(features, columns)), damaged.crosses.copy()
    for place, column in enumerate(columns):
        asked = hidden[:, column.attributes[0]]
        if asked.any() and column.is_known.any():
            others = np.hstack(parts[:place] + parts[place + 1 :])
            trees = ExtraTreesClassifier(100, random_state=0)
            trees.fit(others[column.is_known], column.value_of[column.is_known])
            crosses[np.ix_(asked, column.attributes)] = column.patterns[trees.predict(others[asked])]
    return crosses


def error_and_seconds(method, completer, trials):
    """Return the share of wrong values and the CPU time, each as the mean of the trials."""
    results = []
    for damaged, hidden in draws(completer, trials):
        start = time.process_time()
        crosses = method(completer, damaged, hidden)
        seconds = time.process_time() - start
        results.append([value_error(completer.context.crosses, crosses, hidden, completer.scales), seconds])
    return np.mean(results, axis=0)


def compare_with_trees(named, trials):
    def show(name, results):
        (commonest, _), (trees, their_time), (ours, our_time) = results
        print_row(name, f"{commonest:.1%}", f"{trees:.1%}", f"{ours:.1%}", f"{their_time:.2f} s", f"{our_time:.2f} s")

    print_headings("table", "commonest value", "extra trees", "recommended", "time of trees", "time of recommended")
    rows = []
    for name, completer in named:
        rows.append([error_and_seconds(way, completer, trials) for way in (by_commonest, by_trees, by_recommended)])
        show(name, rows[-1])
    show(f"mean of {len(rows)}", np.mean(rows, axis=0))


def check_confidence(named, trials):
    confidences, are_right = [], []
    for _, completer in named:
        for damaged, hidden in draws(completer, trials):
            for column, objects, chances in recommend(damaged, completer.scales, completer.raw, hidden).guesses:
                truth = completer.context.crosses[np.ix_(objects, column.attributes)]
                confidences += chances.max(axis=1).tolist()
                are_right += (column.patterns[chances.argmax(axis=1)] == truth).all(axis=1).tolist()
    confidences, are_right = np.array(confidences), np.array(are_right)
    print_headings("confidence", "values", "right")
    for tenth in np.unique(confidences.round(1)):
        own = confidences.round(1) == tenth
        print_row(f"{confidences[own].mean():.0%}", f"{own.sum():,}", f"{are_right[own].mean():.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--exclude", default="")
    parser.add_argument("--trials", type=int, default=20)
    mode = parser.add_mutually_exclusive_group()
    for flag, run in (("--trees", compare_with_trees), ("--confidence", check_confidence)):
        mode.add_argument(flag, dest="run", action="store_const", const=run, default=compare_methods)
    mode.add_argument("--fit", action="store_true")
    arguments = parser.parse_args()
    found = completers(arguments.paths, arguments.exclude)
    fit(found) if arguments.fit else arguments.run(found, arguments.trials)
