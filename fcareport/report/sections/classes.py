"""The best descriptions of each class."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.decision import class_descriptions
from fcareport.methods.descriptions.classes import FOLDS, MOST_VALIDATED, Description
from fcareport.report.chapter import RULES, Chapter, Variables
from fcareport.report.listings.descriptions import (
    DESCRIPTIONS,
    condition_rows,
    description_listing,
    description_text,
    json_value,
)
from fcareport.report.omissions import setting_of
from fcareport.report.section import File, Section
from fcareport.report.tables.data import listing_to_csv, listing_to_records
from fcareport.report.tables.names import Names
from fcareport.schema import ColumnValuesData, DecisionData, DescriptionData
from fcareport.support.phrases import Phrase

MOST_FINDINGS = 5
LEFT_OUT = Phrase("only the %(count)s largest classes are described, because the limit `%(limit)s` was reached")
NOT_EXHAUSTIVE = Phrase("better ones may exist, because the limit `%(limit)s` was reached")
CSV_FIELDS = "decision conditions matched right confidence held_out lift coverage quality chance".split()  # noqa: SIM905


def chapters(analysis: Analysis) -> list[Chapter]:
    chapter = Chapter("classes", Phrase("Classes"), RULES, 10, _fill, rank=-1, uses_completion=False)
    return [chapter] if analysis.dataset.decisions else []


def _fill(section: Section) -> Variables:
    decisions = section.analysis.dataset.decisions
    assert decisions
    result, names = class_descriptions(section.analysis), Names(decisions.attributes)
    if result.stopped:
        limit, count = setting_of(result.stopped), len(result.by_decision)
        reason = LEFT_OUT(count=count, limit=limit) if count < len(names) else NOT_EXHAUSTIVE(limit=limit)
        section.omit("descriptions", DESCRIPTIONS, reason)
    found = list(result)
    listing = description_listing(found, names)
    records = listing_to_records(listing, DescriptionData)
    section.json.decision = DecisionData(descriptions=records, values=_described_columns(section, found))
    if section.json.decision.values is None:
        section.json.decision.evidence = [list(map(condition_rows, d.conditions)) for d in found]
    csv = listing_to_csv(listing, CSV_FIELDS, decision="class", conditions="description", chance="may be chance")
    section.offer(DESCRIPTIONS, {"CSV": File("descriptions.csv", csv)})
    section.show(listing)

    best = [own[0] for own in result.by_decision.values() if own and not own[0].may_be_chance]
    leading = sorted(best, key=lambda description: -description.quality)[:MOST_FINDINGS]
    return {
        "by_decision": result.by_decision,
        "names": names,
        "worded": description_text,
        "leading": sorted(leading, key=lambda description: description.decision),
        "further": len(best) - len(leading),
        "has_outsiders": (~decisions.crosses & ~decisions.unknown).any(axis=0),
        "folds": FOLDS,
        "sample": MOST_VALIDATED if len(decisions.objects) > MOST_VALIDATED else None,
        "has_unknown_classes": not decisions.is_complete,
    }


def _described_columns(section: Section, found: list[Description]) -> dict[str, ColumnValuesData] | None:
    """Return the columns that the descriptions use, so that these can be counted again.

    Return `None` if two have one name, or if no page shows their values.
    """
    features = list(dict.fromkeys(condition.feature for description in found for condition in description.conditions))
    if len({feature.origin.name for feature in features}) < len(features):
        return None
    if not all(feature.is_plain for feature in features) and not _are_values_shown(section):
        return None
    return section.if_short(
        Phrase("The values of the described columns in report.json"),
        sum(len(feature.values) + len(feature.value_of) for feature in features),
        lambda: {f.origin.name: ColumnValuesData([*map(json_value, f.values)], f.value_of.tolist()) for f in features},
    )


def _are_values_shown(section: Section) -> bool:
    """Return whether the report has a page with the table's values, and room on it for all rows."""
    dataset = section.analysis.dataset
    page, width = ("graded", len(dataset.context.attributes)) if dataset.degrees else ("scaling", len(dataset.scaled))
    most_cells = section.report.value_cells
    return f"{page}.html" in section.report.pages and len(dataset.context.objects) * width <= most_cells
