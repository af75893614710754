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
from fcareport.report.tables.columns import Column, Labels, Texts
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.text import Words
from fcareport.schema import ImplicationData
from fcareport.support.phrases import Phrase

MOST_SCRIPT_BYTES = 10_000_000
UNSUPPORTED, BY_CONSTRUCTION = Phrase("Implications of support 0"), Phrase("Implications that hold by construction")


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("implications", Phrase("Implications"), RULES, 20, _fill)]


def _fill(section: Section) -> Variables:
    if section.basis() is None:
        section.json.implications = None
        return {"judged": None}
    columns, has_scales = BasisColumns(section.analysis), bool(section.analysis.background.blocks)
    basis, whole = columns.judged.basis, columns.whole_listing()
    section.json.implications = section.if_short(
        Phrase("The basis in report.json"),
        int(sizes(basis.premises).sum() + sizes(basis.conclusions).sum()) + 8 * len(basis),
        lambda: listing_to_records(whole, ImplicationData),
    )
    fields = [column.field for column in whole.columns if has_scales or column.field != "by_construction"]
    section.offer(BASIS, {"CSV": File("implications.csv", listing_to_csv(whole, fields), may_compress=True)})
    _show_parts(section, columns, whole)
    return {"judged": columns.judged, "in_browser": _include_script(section, columns), "has_scales": has_scales}


def _show_parts(section: Section, columns: BasisColumns, whole: Listing) -> None:
    judged, table = columns.judged, whole.table()
    supported, unsupported = slice(0, judged.supported), slice(judged.supported, judged.observed)
    by_construction = slice(judged.observed, whole.length)
    if table.rows:
        section.offer_as_latex(BASIS, "implications", [table])
    first_columns = columns.implication_columns(supported) + columns.status_columns(supported)
    section.show(_part("implications", BASIS, supported, first_columns), with_latex=False)
    if judged.supported < whole.length:  # A note gets the whole basis too. The scripts have rows only for the parts.
        section.embeds["implications"] = replace(table, kind="trace")
    # In the other two parts, the scripts could not write a conclusion from its set.
    if judged.supported < judged.observed:
        premise, conclusion, support = columns.implication_columns(unsupported)
        the_rest = Labels("then", THEN, [conclusion.cell(0)], np.zeros(judged.observed - judged.supported, np.uint8))
        own = [premise, the_rest, support, *columns.status_columns(unsupported)]
        section.show(_part("unsupported", UNSUPPORTED, unsupported, own))
    if judged.observed < whole.length:
        premise, conclusion, support = columns.implication_columns(by_construction)
        own = [premise, Texts("then", THEN, conclusion.cell), support]
        section.show(_part("by-construction", BY_CONSTRUCTION, by_construction, own))


def _part(name: str, title: Words, rows: slice, columns: list[Column]) -> Listing:
    length = rows.stop - rows.start
    return Listing(name, title, "i", columns, length, first=rows.start + 1, shares_page=True, has_download=True)


def _include_script(section: Section, columns: BasisColumns) -> bool:
    """Add basis.js, from which a page derives an implication. Return `False` if it would be too large."""
    premises, conclusions = columns.sides
    hexadecimal_digits = len(section.analysis.context.attributes) // 2
    if len(premises) * (6 + hexadecimal_digits) > MOST_SCRIPT_BYTES:
        return False
    sides = [f"{premise:x} {conclusion:x}" for premise, conclusion in zip(premises, conclusions, strict=True)]
    section.include(File("basis.js", data_script(section.report.name, "basis", sides)))
    return True
