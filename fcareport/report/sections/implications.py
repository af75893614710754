"""The canonical basis. The page lists it in three parts, and its downloads have it whole."""

import numpy as np
from msgspec.structs import replace

from fcareport.analysis.analysis import Analysis
from fcareport.core.bits import sizes
from fcareport.report.browser.data_script import data_script
from fcareport.report.chapter import RULES, Chapter, Variables
from fcareport.report.listings.implications import BASIS, BasisColumns
from fcareport.report.listings.rule_columns import THEN
from fcareport.report.section import File, Section
from fcareport.report.tables.columns import Labels, Texts
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.text import Words
from fcareport.schema import ImplicationData
from fcareport.support.phrases import Phrase

MOST_SCRIPT_BYTES, SHORT_SCRIPT_BYTES = 10_000_000, 300_000
UNSUPPORTED, BY_CONSTRUCTION = Phrase("Implications of support 0"), Phrase("Implications that hold by construction")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("implications", Phrase("Implications"), RULES, 20, _fill)]


def _fill(section: Section) -> Variables:
    if section.basis() is None:
        section.json.implications = None
        return {"judged": None}
    columns, has_scales = BasisColumns(section.analysis), bool(section.analysis.background.blocks)
    basis = columns.judged.basis
    whole = columns.whole_listing(section.rows_to_write(BASIS, len(basis)))
    section.json.implications = section.if_short(
        Phrase("The basis in report.json"),
        int(sizes(basis.premises).sum() + sizes(basis.conclusions).sum()) + 8 * len(basis),
        lambda: listing_to_records(columns.whole_listing(), ImplicationData),
    )
    fields = [column.field for column in whole.columns if has_scales or column.field != "by_construction"]
    section.offer(BASIS, {"CSV": File("implications.csv", listing_to_csv(whole, fields), may_compress=True)})
    _show_parts(section, columns, whole)
    return {"judged": columns.judged, "in_browser": _include_script(section, columns), "has_scales": has_scales}


def _show_parts(section: Section, columns: BasisColumns, whole: Listing) -> None:
    """Each part is listed up to the length of `whole`, which a short report cuts."""
    judged, total = columns.judged, len(columns.judged.basis)

    def part(name: str, title: Words, start: int, end: int) -> Listing:
        rows = slice(start, min(end, start + whole.length))
        premise, conclusion, support = columns.implication_columns(rows)
        length, statuses = rows.stop - start, columns.status_columns(rows)
        # Only in the first part can the scripts write a conclusion from its set.
        if name == "unsupported":
            conclusion = Labels("then", THEN, [conclusion.cell(0)], np.zeros(length, np.uint8))
        elif name == "by-construction":
            conclusion, statuses = Texts("then", THEN, conclusion.cell), []
        own = [premise, conclusion, support, *statuses]
        return Listing(
            name, title, "i", own, length, first=start + 1, total=end - start, shares_page=True, has_download=True
        )

    table = whole.table()
    if table.rows:
        section.offer_as_latex(BASIS, "implications", [table])
    section.show(part("implications", BASIS, 0, judged.supported), with_latex=False)
    if judged.supported < total:  # A note gets the whole basis too. The scripts have rows only for the parts.
        section.embeds["implications"] = replace(table, kind="trace")
    if judged.supported < judged.observed:
        section.show(part("unsupported", UNSUPPORTED, judged.supported, judged.observed))
    if judged.observed < total:
        section.show(part("by-construction", BY_CONSTRUCTION, judged.observed, total))


def _include_script(section: Section, columns: BasisColumns) -> bool:
    """Add basis.js, from which a page derives an implication. Return `False` if it would be too large."""
    premises, conclusions = columns.sides
    hexadecimal_digits = len(section.analysis.context.attributes) // 2
    if len(premises) * (6 + hexadecimal_digits) > (
        SHORT_SCRIPT_BYTES if section.report.is_short else MOST_SCRIPT_BYTES
    ):
        return False
    sides = [f"{premise:x} {conclusion:x}" for premise, conclusion in zip(premises, conclusions, strict=True)]
    section.include(File("basis.js", data_script(section.report.name, "basis", sides)))
    return True
