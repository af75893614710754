"""One search for the best description of each class: its quality and CPU time, beside pysubgroup's beam search.

usage: python benchmarks/descriptions.py TABLE.csv CLASS_COLUMN [--pysubgroup PYTHON]

pysubgroup needs an older numpy, so it runs in the interpreter that --pysubgroup names, at depth 3 with both
directions of the cuts at the deciles. Both times include listing the conditions, and neither includes reading.
"""

import argparse
import json
import subprocess
import time
from functools import partial
from pathlib import Path


def fastest(search):
    """The result and the least CPU time of several runs."""
    times = []
    while len(times) < 2 or (sum(times) < 0.5 and len(times) < 20):
        start = time.process_time()
        result = search()
        times.append(time.process_time() - start)
    return result, min(times)


def ours(path, column):
    import numpy as np

    from fcareport.core.compiled import OPERATIONS_PER_STEP
    from fcareport.methods.descriptions.candidates import Candidates
    from fcareport.methods.descriptions.classes import matching
    from fcareport.methods.descriptions.features import features_of
    from fcareport.methods.descriptions.search import DescriptionSearch
    from fcareport.reading.dataset import read_datasets
    from fcareport.settings.context import Settings
    from fcareport.support.limits import DEFAULT_LIMITS

    data = read_datasets(path.read_bytes(), "csv", Settings(decision=(column,)))[0][1]
    features = features_of(data)

    def search(inside):
        sides = np.flatnonzero(inside), np.flatnonzero(~inside)
        search = DescriptionSearch(Candidates(features), *sides, DEFAULT_LIMITS.steps * OPERATIONS_PER_STEP)
        matches = matching(search.run(is_leading=True))
        return ((matches & inside).sum() - matches.sum() * inside.mean()) / len(inside)

    classes = zip(data.decisions.attributes, data.decisions.crosses.T, strict=True)
    return {name.removeprefix(f"{column} = "): fastest(partial(search, inside)) for name, inside in classes}


def theirs(path, column):
    import pandas
    import pysubgroup as ps

    table = pandas.read_csv(path)
    names = [name for name in table if table[name].dtype == object and table[name].nunique() > len(table) / 2]

    def search(value):
        selectors = ps.create_selectors(table, nbins=10, intervals_only=False, ignore=[column, *names])
        task = ps.SubgroupDiscoveryTask(table, ps.BinaryTarget(column, value), selectors, ps.WRAccQF(), depth=3)
        return ps.BeamSearch().execute(task).results[0][0]

    return {str(value): fastest(partial(search, value)) for value in table[column].unique()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", type=Path)
    parser.add_argument("column")
    parser.add_argument("--pysubgroup")
    parser.add_argument("--as-peer", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_peer:
        print(json.dumps(theirs(arguments.table, arguments.column)))
    else:
        command = [arguments.pysubgroup, __file__, arguments.table, arguments.column, "--as-peer"]
        peer = json.loads(subprocess.check_output(command)) if arguments.pysubgroup else {}
        print("| class | quality | ms | pysubgroup's quality | ms |\n|---|---|---|---|---|")
        for name, own in ours(arguments.table, arguments.column).items():
            results = [own, peer[name]] if peer else [own]
            print(
                f"| {name} | "
                + " | ".join(f"{quality:.4f} | {1000 * seconds:.1f}" for quality, seconds in results)
                + " |"
            )
