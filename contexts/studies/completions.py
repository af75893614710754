"""Compares the completions of Shi, He and Wei with three others. Run it with Python, and then build the site."""

from pathlib import Path

import fcareport

HERE = Path(__file__).parent
FILES = {
    "elements": "examples/elements.csv",
    "numbers": "examples/numbers.cxt",
    "planets": "examples/planets.csv",
    "quadrilaterals": "examples/quadrilaterals.csv",
    "vertebrates": "examples/vertebrates.csv",
    "Liu": "papers/decision-example.csv",
    "living beings": "papers/living-beings-extended.csv",
    "SHW": "papers/shi-example-1.csv",
}


def nearest_row(context):
    """Fill each unknown cell from the most similar object for which that cell is known."""
    signs = 2 * context.crosses - 1 + context.unknown  # 1 for a cross, -1 for a blank and 0 for an unknown cell
    likeness = signs @ signs.T
    crosses = context.crosses.copy()
    for g, m in zip(*context.unknown.nonzero(), strict=True):
        (known,) = signs[:, m].nonzero()
        crosses[g, m] = len(known) > 0 and context.crosses[known[likeness[g, known].argmax()], m]
    return crosses


contexts = {name: fcareport.read(HERE.parent / file) for name, file in FILES.items()}
for seed in range(1, 5):
    contexts[f"Dirichlet {seed}"] = fcareport.random_context(30, 10, seed=seed, model="dirichlet")

methods = {
    "SHW join": "downset-join",
    "SHW meet": "downset-meet",
    "all 0": "zero",
    "nearest row": nearest_row,
    "recommended": "recommended",
}
study = fcareport.study("completion", contexts, methods, hidden=[0.05, 0.15, 0.3], repeats=10)
study.write(
    HERE / "completions.study.json",
    title="How good are the paper's completions?",
    description="The two routes of Shi, He and Wei against three other methods, on eight tables and four random ones.",
)
