"""Scaled and graded tables: that the rows are such as the scales or the window give, and the similar fuzzy concepts."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import Any

from fcareport.schema import GradedData, ScaleData
from fcareport.verify.case import Case
from fcareport.verify.claims import Meter, as_set, elements, is_within, present, require, require_equal, require_same
from fcareport.verify.incidence import POSSIBLE, Incidence, crosses_of, mark
from fcareport.verify.settings import as_fraction, as_list, chosen_scales

NUMBER = r"-?\d+(?:\.\d+)?"
ORDERS = ("ordinal", "downward", "interordinal", "biordinal")
SCALES = ("yes/no", "nominal", *ORDERS, "bins", "groups", "context", "split")


def threshold_of(attribute: str) -> tuple[str, Fraction] | None:
    """Return the sign and the number in a name such as `age ≥ 18`."""
    found = re.search(f" ([≥≤]) ({NUMBER})$", attribute)
    return (found[1], Fraction(found[2])) if found else None


def check_scaling(case: Case) -> None:
    """Check each scale against the settings, against the shape of its kind, and against the rows."""
    chosen = chosen_scales(case)
    for entry, places in case.scaled:
        what = f"the column {entry.column!r}"
        require(entry.scale in SCALES, f"{what} has no known scale")
        if entry.column in chosen:
            _require_chosen(entry, chosen[entry.column], what)
        patterns = entry.patterns if isinstance(entry.patterns, list) else None
        if patterns is not None:
            require(
                all(len(row) == len(places) and not row.strip("X.") for row in patterns), f"{what} has a bad pattern"
            )
            _require_shape(entry.scale, patterns, what)
            _require_all_patterns(entry.scale, patterns, len(places), what)
        kept = [i for i, m in enumerate(places) if m < case.original.width]
        rows = set(case.original.part(range(case.original.height), [places[i] for i in kept]).text) - {"?" * len(kept)}
        if case.report.knowledge:  # It can settle a part of a value. Its own check tries such rows against the scale.
            rows = {row for row in rows if "?" not in row}
        require(not any("?" in row for row in rows), f"{what} has a value that is known in part")
        if len(kept) == len(places):
            _require_shape(entry.scale, list(rows), what)
        allowed = rows if patterns is None else {"".join(row[i] for i in kept) for row in patterns}
        require(rows <= allowed, f"{what}: an object has a pattern that the scale does not allow")


def _require_chosen(entry: ScaleData, scale: dict[str, Any], what: str) -> None:
    """Check that a scale is of the kind that the settings choose, and cut where they say."""
    kind = entry.scale
    require(kind in scale or "keep" in scale, f"the scale of {what} is not that of the settings")
    points = as_list(scale.get(kind, [])) if kind in ("ordinal", "downward") and "names" not in scale else []
    cuts = [threshold_of(name) for name in entry.attributes]
    if points and all(re.fullmatch(NUMBER, point) for point in points) and all(cuts):
        require(
            {cut[1] for cut in cuts if cut} == set(map(Fraction, points)), f"{what} is not cut where the settings say"
        )


def _require_shape(scale: str, rows: list[str], what: str) -> None:
    if scale in ("nominal", "bins"):
        require(all(row.count("X") == 1 for row in rows if row), f"{what}: a value has not exactly one attribute")
    elif scale in ("ordinal", "downward"):
        chain = sorted(map(crosses_of, rows), key=int.bit_count)
        require(all(is_within(low, high) for low, high in pairwise(chain)), f"{what}: the values are not ordered")


def _require_all_patterns(scale: str, patterns: list[str], width: int, what: str) -> None:
    """Check that some pattern has each attribute, and that some pattern tells any two apart."""
    if scale in ("nominal", "bins", "ordinal", "downward"):
        columns = set(Incidence(patterns, width).columns)
        require(len(columns - {0}) == width, f"{what}: a pattern is missing")


def check_graded(case: Case) -> None:
    section, given = present(case.report.graded, "the degrees"), case.given
    low, high = [float(as_fraction(end)) for end in case.settings.get("window", ["0.5", "1"])]
    require_equal(section.window, [low, high], "graded.window, by the settings,")
    degrees = case.unless_cut("the degrees", section.degrees)
    require(all(0 <= degree <= 1 for row in degrees for degree in row if degree), "a degree is not between 0 and 1")
    cut = ["".join("?" if d is None else mark(low <= d <= high) for d in row) for row in degrees]
    require(cut == given.rows, "the rows are not what the window makes of the degrees")
    _check_fuzzy_concepts(case, section, degrees)


def _check_fuzzy_concepts(case: Case, section: GradedData, degrees: list[list[float | None]]) -> None:
    """Check the similar fuzzy concepts. An object's membership is its least known degree in the intent."""
    table, meter = case.original.translated(POSSIBLE), Meter("the similar fuzzy concepts")
    concepts = case.unless_cut(meter.what, section.concepts)
    extents = [as_set(item.extent, table.height, f"similar fuzzy concept {c}") for c, item in enumerate(concepts)]
    require_same(extents, table.extents(meter), "the extents of the similar fuzzy concepts, as bits")
    for c, (extent, item) in enumerate(zip(extents, concepts, strict=True)):
        intent = list(elements(table.intent(extent)))
        require_equal(item.intent, intent, f"the intent of similar fuzzy concept {c}")
        meter.spend(table.width * table.step + extent.bit_count() * (5 + len(intent)))
        known = ([degree for m in intent if (degree := degrees[g][m]) is not None] for g in elements(extent))
        membership = [min(own, default=None if intent else 1) for own in known]
        require_equal(item.membership, membership, f"the membership in similar fuzzy concept {c}")
