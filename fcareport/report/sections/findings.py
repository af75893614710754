"""The findings of the first page, in words and in report.json."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from fcareport.analysis.findings import findings
from fcareport.analysis.views import finding_views
from fcareport.methods.descriptions.features import Condition, Feature
from fcareport.methods.findings.choice import Finding, Findings, Restatement
from fcareport.report.chapter import Variables
from fcareport.report.listings.descriptions import condition_data, condition_rows
from fcareport.report.outputs import CitedShare
from fcareport.report.section import Section
from fcareport.report.tables.names import attribute_name
from fcareport.report.tables.text import Text, joined, sentence, with_more
from fcareport.schema.findings import EvidenceData, FindingData
from fcareport.support.phrases import Phrase

LEAST_OBJECTS = 30
"""Of a small lattice with fewer objects, nobody expects statistics."""
MOST_RESTATEMENTS, MOST_NAMED_COLUMNS = 5, 8
GROUPED_FROM = 100_000
NARROW_SPACE = "\u202f"
HAS = Phrase("%(attribute)s = yes")
FINDINGS = Phrase("The findings")
NO_ROOM = Phrase("the table is too wide, and %(count)s of its columns were not compared")


class ShownFinding(NamedTuple):
    finding: Finding
    given: Text
    then: Text
    view: str = ""
    """The stem of the view that shows it."""


class ShownRestatement(NamedTuple):
    columns: Text | None
    """All columns of the group, unless the example names them all."""
    twins: ShownFinding | None = None
    target: Text | None = None
    sources: tuple[Text, ...] = ()


def show_findings(section: Section) -> Variables:
    analysis = section.analysis
    result, height = findings(analysis), len(analysis.dataset.context.objects)
    section.json.findings = [
        FindingData(condition_data(f.given), condition_data(f.then), *f.counts, f.p) for f in result.found
    ]
    if result.found:
        section.json.evidence = _evidence(result, height)
    if result.left_out:
        section.omit("findings", FINDINGS, NO_ROOM(count=result.left_out), is_expected=True)
    is_expected = analysis.is_large or height >= LEAST_OBJECTS
    restatements = result.restatements if is_expected else []
    stems = [view.stem if view else "" for view in finding_views(analysis)]
    found = [_shown(section, finding, stem) for finding, stem in zip(result.found, stems, strict=True)]
    for number, shown in enumerate(found, 1):
        given, then, counts = section.say(shown.given), section.say(shown.then), shown.finding.counts
        section.shares += [
            CitedShare(given, then, counts.right, counts.matched, f"finding{number}"),
            CitedShare(f"not {given}", then, counts.others_right, counts.others, f"finding{number}"),
        ]
    return {
        "found": found,
        "restatements": [_shown_restatement(section, group) for group in restatements[:MOST_RESTATEMENTS]],
        "further": len(restatements[MOST_RESTATEMENTS:]),
        "tried": result.tried if is_expected or result.found else 0,
        "copies": height - len(result.evidence),
    }


def _evidence(result: Findings, height: int) -> EvidenceData:
    """Return what it takes to count and test the findings again."""
    copies = np.setdiff1d(np.arange(height), result.evidence).tolist()
    return EvidenceData(result.tried, copies, [(condition_rows(f.given), condition_rows(f.then)) for f in result.found])


def _shown(section: Section, finding: Finding, view: str = "") -> ShownFinding:
    return ShownFinding(finding, _condition_text(section, finding.given), _condition_text(section, finding.then), view)


def _shown_restatement(section: Section, group: Restatement) -> ShownRestatement:
    names = [_column_name(feature) for feature in group.features]
    columns = with_more(joined(names[:MOST_NAMED_COLUMNS], None), len(names) - MOST_NAMED_COLUMNS)
    if isinstance(group.example, Finding):
        return ShownRestatement(columns if len(names) > 2 else None, twins=_shown(section, group.example))
    target, sources = _column_name(group.example.target), tuple(map(_column_name, group.example.sources))
    return ShownRestatement(columns if len(names) > 1 + len(sources) else None, target=target, sources=sources)


def _column_name(feature: Feature) -> Text:
    return attribute_name(feature.origin.label)


def _condition_text(section: Section, condition: Condition) -> Text:
    """Return it for a sentence: a large number has its digits grouped, and a column among others gets "= yes"."""
    feature, value, text = condition.feature, condition.value, condition.text()
    if isinstance(value, Decimal) and abs(value) >= GROUPED_FROM:
        text = text.removesuffix(f"{value:f}") + f"{value:,f}".replace(",", NARROW_SPACE)
    is_whole_column = any(column.origin == feature.origin for column in section.analysis.dataset.scaled)
    if feature.is_plain and is_whole_column:
        text = section.say(sentence(HAS, attribute=text))
    return attribute_name(text)
