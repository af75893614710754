"""The canonical basis."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import Any, TypeVar

import numpy as np

from fcareport.analysis.certainty import doubt
from fcareport.analysis.implications import judged_basis
from fcareport.core.bits import Bits, labels_where, sizes, to_bits
from fcareport.methods.certainty import STATUSES, Status
from fcareport.methods.judged_basis import JudgedBasis, in_chunks
from fcareport.reading.formats.write import to_csv
from fcareport.report.browser.data_script import data_script
from fcareport.report.encoding import encoded
from fcareport.report.listing import Field, Free, Labels, Listing, Numbers
from fcareport.report.rule_fields import (
    SUPPORT,
    THE_REST,
    THEN,
    conclusion_field,
    gaps_field,
    premise_field,
    status_field,
)
from fcareport.report.section import BASIS, File, Section
from fcareport.support.phrases import Phrase

Label = TypeVar("Label")
MOST_SCRIPT_BYTES = 10_000_000
TITLES = {
    "implications": BASIS,
    "unsupported": Phrase("Implications of support 0"),
    "by-construction": Phrase("Implications that hold by construction"),
}


def implications(section: Section) -> dict[str, Any]:
    if section.basis() is None:
        section.json["implications"] = None
        return {"judged": None}
    judged, width = judged_basis(section.analysis), len(section.analysis.context.attributes)
    basis = judged.basis
    section.json["implications"] = section.if_short(
        Phrase("The basis in report.json"),
        int(sizes(basis.premises).sum() + sizes(basis.conclusions).sum()) + 8 * len(basis),
        lambda: list(map(encoded, _json(judged))),
    )
    has_scales = bool(section.analysis.background.blocks)
    csv = to_csv(_csv_rows(judged, has_scales))
    section.offer(BASIS, {"CSV": File("implications.csv", csv, may_compress=True)})

    premises: list[Bits] = []
    conclusions: list[Bits] = []
    for _, left, right in in_chunks(basis):
        premises += to_bits(left)
        conclusions += to_bits(right)
    in_browser = len(basis) * (6 + width // 2) <= MOST_SCRIPT_BYTES
    if in_browser:
        sides = [f"{premise:x} {conclusion:x}" for premise, conclusion in zip(premises, conclusions, strict=True)]
        section.include(File("basis.js", data_script(section.report.name, "basis", sides)))

    parts = pairwise([0, judged.supported, judged.observed, len(basis)])
    tables = {
        name: section.listing(_listing(section, name, start, premises[start:end], conclusions[start:end]))
        for name, (start, end) in zip(TITLES, parts, strict=True)
        if end > start or name == "implications"
    }
    return {
        "judged": judged,
        "tables": tables,
        "in_browser": in_browser,
        "has_scales": has_scales,
    }


def _listing(section: Section, name: str, start: int, premises: list[Bits], conclusions: list[Bits]) -> Listing:
    judged, part = judged_basis(section.analysis), slice(start, start + len(premises))
    columns: list[Field] = [premise_field(section, premises)]
    then = conclusion_field(section, premises, conclusions, judged.basis.support[part])
    if name == "unsupported":  # The scripts would spell the sets out.
        columns.append(Labels("then", THEN, [then.html(0)], np.zeros(len(premises), np.uint8)))
    else:
        columns.append(then if name == "implications" else Free("then", THEN, then.html))
    columns.append(Numbers("support", SUPPORT, judged.basis.support[part]))
    if judged.statuses is not None and name != "by-construction":
        codes, deciding = judged.statuses[part], doubt(section.analysis).deciding
        columns.append(status_field(section, codes))
        columns.append(gaps_field(section, codes, lambda row, most: deciding(premises[row], conclusions[row], most)))
    return Listing(name, TITLES[name], "i", columns, len(premises), start + 1, shares_page=True)


def _rows(
    judged: JudgedBasis, labels: Sequence[Label], spells_out_the_rest: bool = True
) -> Iterator[tuple[list[Label], list[Label], int, Status | None]]:
    """Each implication with both sides as lists of labels. There can be 500,000, so they are listed in bulk."""
    for part, premises, conclusions in in_chunks(judged.basis):
        supports = judged.basis.support[part].tolist()
        codes = [] if judged.statuses is None else judged.statuses[part].tolist()
        if not spells_out_the_rest:
            conclusions = conclusions & (judged.basis.support[part, None] > 0)
        sides = labels_where(premises, labels), labels_where(conclusions, labels)
        yield from zip_longest(*sides, supports, [STATUSES[code] for code in codes])


def _json(judged: JudgedBasis) -> Iterator[dict[str, Any]]:
    for i, (premise, conclusion, support, status) in enumerate(_rows(judged, range(len(judged.basis.places)))):
        entry = {
            "premise": premise,
            "conclusion": conclusion,
            "support": support,
            "by_construction": i >= judged.observed,
        }
        yield entry | {"status": status} if status else entry


def _csv_rows(judged: JudgedBasis, has_scales: bool) -> Iterator[Sequence[object]]:
    extra = ["status"] * (judged.statuses is not None) + ["by construction"] * has_scales
    yield ["implication", "premise", "conclusion", "support", *extra]
    the_rest = f"({THE_REST()})"
    rows = _rows(judged, judged.basis.context.attributes, spells_out_the_rest=False)
    for number, (premise, conclusion, support, status) in enumerate(rows, 1):
        row = [number, "; ".join(premise), "; ".join(conclusion) if support else the_rest, support]
        if status:
            row.append(status)
        if has_scales:
            row.append("yes" if number > judged.observed else "no")
        yield row
