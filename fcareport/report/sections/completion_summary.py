"""The page Completion of a short report: what is missing, which columns can be guessed, and the first guesses."""

from fcareport.analysis.completion import QUICK_COLUMNS, QUICK_OBJECTS, column_gaps, first_guesses, quick_errors
from fcareport.methods.completion import GUESSING_METHODS
from fcareport.report.chapter import Variables
from fcareport.report.section import Section
from fcareport.report.sections.completion_errors import columns_trace, completion_data, note_limit
from fcareport.report.sections.guesses import values_trace


def fill_summary(section: Section) -> Variables:
    analysis, context = section.analysis, section.analysis.dataset.context
    errors, in_use = quick_errors(analysis), analysis.settings.completion
    note_limit(section, errors)
    filled = {in_use: analysis.context.crosses} if in_use in GUESSING_METHODS else {}
    sizes: list[int | None] = [None, None]
    if in_use.startswith("downset"):  # Then both lattices are at hand, and `verify` needs their sizes.
        sizes = [len(analysis.completer.fillings.zero), len(analysis.completer.fillings.one)]
    section.json.completion = completion_data(section, filled, errors, sizes, None)

    columns = column_gaps(analysis, errors.columns)
    incomplete = [column for column in columns if column.missing]
    section.show(columns_trace(section, columns[:QUICK_COLUMNS]), with_latex=False)
    section.show(values_trace(section, first_guesses(analysis, incomplete)), with_latex=False)
    return {
        "errors": errors,
        "missing": sum(column.missing for column in incomplete),
        "incomplete_columns": len(incomplete),
        "columns": len(columns),
        "tried_columns": min(QUICK_COLUMNS, len(columns)),
        "tried_incomplete_columns": min(QUICK_COLUMNS, len(incomplete)),
        "guessable_columns": sum(column.is_guessable for column in incomplete),
        "sample": QUICK_OBJECTS if len(context.objects) > QUICK_OBJECTS else None,
    }
