"""Each feature alone, through the Python API."""

from functools import partial

import workloads
from timing import print_table, time_call

import fcareport
from fcareport.draw.diagrams.line_diagram import remembered_layout


def calls(folder, height, width, density, columns, seed):
    context = workloads.uniform(height, width, density, seed)
    gaps = workloads.with_gaps(context, 0.05, seed)
    drawn = workloads.uniform(*((12, 8, 0.4) if height < 100 else (50, 14, 0.4)), seed)
    folder.mkdir()
    for name in ("a.cxt", "a.csv"):
        context.write(folder / name)
    context.to_dataframe().astype(int).to_excel(folder / "a.xlsx")
    (folder / "values.csv").write_text(workloads.many_valued(height, columns, seed))
    decided, lattice = fcareport.read(folder / "values.csv", decision="class"), fcareport.concept_lattice(drawn)

    (folder / "gaps.csv").write_text(workloads.many_valued(height, columns, seed, missing=0.05))
    missing, other = fcareport.read(folder / "gaps.csv"), workloads.uniform(height, width, density, seed + 1)
    rows = [set(context.intent([name])) for name in context.objects]

    def expert(implication):
        premise, conclusion = set(implication.premise), set(implication.conclusion)
        return next(((f"g{g}", row) for g, row in enumerate(rows) if premise <= row and not conclusion <= row), True)

    def drawn_view(given, **keys):
        return fcareport.view(given, **keys).to_svg()

    return {
        "read .cxt": partial(fcareport.read, folder / "a.cxt"),
        "read CSV": partial(fcareport.read, folder / "a.csv"),
        "read xlsx": partial(fcareport.read, folder / "a.xlsx"),
        "read and scale": partial(fcareport.read, folder / "values.csv"),
        "concepts with stability": lambda: fcareport.concept_lattice(context).to_dataframe(),
        "association rules": partial(fcareport.association_rules, context, 0.01, 0.2),
        "arrow table": partial(fcareport.arrows, context),
        "topology search": partial(fcareport.topology_concepts, context),
        "reducts": partial(fcareport.reducts, context),
        "Boolean factors": partial(fcareport.boolean_factors, context),
        "concept reducts": partial(fcareport.concept_reducts, drawn),
        "discernibility": partial(fcareport.discernibility, drawn),
        "laws of the lattice": partial(fcareport.structure, context),
        "completion, recommended": partial(fcareport.complete, gaps),
        "completion of many values": partial(fcareport.complete, missing),
        "completion from down-sets": partial(fcareport.complete, gaps, "downset-join"),
        "statuses of implications": partial(fcareport.implication_statuses, gaps),
        "approximate concepts": partial(fcareport.approximate_concepts, gaps),
        "cells worth looking up": partial(fcareport.worth_looking_up, gaps),
        "exploration, to its end": partial(fcareport.explore, context.select([]), expert),
        "comparison": lambda: len(fcareport.compare(context, other).broken),
        "study, 2 methods × 10 runs": partial(
            fcareport.study, "completion", {"a": context}, {"a": "recommended", "b": "majority"}, progress=False
        ),
        "class descriptions": partial(fcareport.class_descriptions, decided),
        "column reducts": partial(fcareport.column_reducts, decided),
        "decision rules": partial(fcareport.decision_rules, decided),
        "automatic views": partial(fcareport.automatic_views, decided),
        "nested diagram": partial(drawn_view, decided, attributes=["c0"], inner=["c1"]),
        "three-way diagram": partial(drawn_view, context, attributes=["m0", "m1", "m2"], lattice="three-way"),
        "layout and labels": lambda: (
            remembered_layout.cache_clear(),
            fcareport.concept_lattice(drawn).to_dot(),
        ),
        **{kind: getattr(lattice, f"to_{kind.lower()}") for kind in ("SVG", "PDF", "PNG", "TikZ")},
    }


def cell(call):
    def attempt():
        try:
            call()
        except fcareport.LimitReached:
            return -1
        return 0

    timing = time_call(lambda: attempt)
    return "over 60 s" if timing is None else f"{timing}, to a limit" if timing.result else timing


def features(options, scratch):
    small = calls(scratch / "small", 20, 10, 0.4, 4, options.seed)
    large = calls(scratch / "large", 8_000, 20, 0.2, 24, options.seed)
    rows = ((name, cell(small[name]), cell(large[name])) for name in small)
    print_table("Features through the API", ["feature", "small", "large"], rows)
