"""The table of a site's contexts, with which papers in this field introduce their data."""

from collections.abc import Sequence
from gettext import NullTranslations

from fcareport.report.outputs import Files, ReportSummary
from fcareport.report.tables.numbers_table import Entry, Field, NumbersTable, count_entry, share_entry
from fcareport.support.phrases import Phrase

CONTEXTS = Phrase("The contexts")
COMPLETED = Phrase("The contexts. Where cells are unknown, the figures are those after the report's completion.")
CONTEXT = Field("context", Phrase("Context"), "")
SIZE_FIELDS = [
    Field("objects", Phrase("Objects")),
    Field("attributes", Phrase("Attributes")),
    Field("density", Phrase("Density")),
]
CONCEPTS = Field("concepts", Phrase("Concepts"))
_COUNTS = [CONCEPTS, Field("implications", Phrase("Implications")), Field("reducts", Phrase("Reducts"))]


def site_table_files(contexts: Sequence[ReportSummary], translations: NullTranslations) -> Files:
    """Return the table as LaTeX and CSV. A count is missing if it is past a limit."""
    title = COMPLETED if any(report.profile.completion for report in contexts) else CONTEXTS
    table = NumbersTable("contexts", title, [CONTEXT, *SIZE_FIELDS, *_COUNTS], list(map(_row, contexts)))
    return {f"assets/{name}": data for name, data in table.files(translations).items()}


def _row(report: ReportSummary) -> list[Entry]:
    profile, counts = report.profile, report.counts
    return [
        Entry(profile.title, profile.name),
        count_entry(profile.objects),
        count_entry(profile.attributes),
        share_entry(counts["crosses"], profile.objects * profile.attributes),
        *(count_entry(counts.get(field.name)) for field in _COUNTS),
    ]
