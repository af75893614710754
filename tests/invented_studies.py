"""Study files with invented runs, so that a test knows what the summaries must be."""

import json


def invented_study(results, task="completion", hidden=(0.1,), **changes):
    """`results[method][context]` has an entry for each repeat: the error, size or seconds, or how the run failed."""
    contexts = list(next(iter(results.values())))
    shares = list(hidden) if task == "completion" else []
    runs = [
        {"context": context, "method": method, "repeat": repeat, "seed": repeat, "hidden": share} | _run(task, result)
        for method, own in results.items()
        for context in contexts
        for repeat, result in enumerate(own[context])
        for share in shares or [None]
    ]
    sizes = {"attributes": 5, "crosses": 20, "unknown": 0, "keeps": "decisions" if task == "reduction" else None}
    file = {
        "format": 1,
        "task": task,
        "seed": 0,
        "repeats": 1 + max((run["repeat"] for run in runs), default=0),
        "hidden": shares,
        "timeout": 60,
        "versions": {"Python": "3.11"},
        "machine": {"system": "Invented", "processor": "none", "cores": 1},
        "methods": [{"name": method, "baseline": None} for method in results],
        "contexts": [{"name": name, "objects": 10 + i, "concepts": 5 + i} | sizes for i, name in enumerate(contexts)],
        "examples": [],
        "runs": runs,
    }
    return json.dumps(file | changes)


def _run(task, result):
    if result == "wrong":
        return {"ending": "wrong", "seconds": 1, "witness": {"fault": "missing intent", "attributes": ["a"]}}
    if isinstance(result, str):
        return {"ending": result}
    if task == "completion":
        return {"ending": "correct", "seconds": 0.5, "error": result, "value_error": result, "similarity": 1 - result}
    return {"ending": "correct"} | ({"seconds": result} if task == "concepts" else {"seconds": 1, "size": result})


def steady(count, *repeats):
    """The same results on each of so many contexts."""
    return {f"c{i}": list(repeats) for i in range(count)}
