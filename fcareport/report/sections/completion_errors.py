"""The measured errors on the page Completion and in report.json."""

from collections.abc import Sequence

import numpy as np
from msgspec import UNSET

from fcareport.analysis.completion import ColumnGaps, column_name
from fcareport.core.bits import Flags
from fcareport.methods.completion import FILLING_METHODS
from fcareport.methods.completion_error import COMMONEST, Errors, Rate
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import attribute_name
from fcareport.report.tables.table import Heading, number_heading
from fcareport.report.tables.text import DASH, Words, styled
from fcareport.report.tables.trace import Trace
from fcareport.schema.completion import ColumnErrorData, CompletionData, FillingData
from fcareport.support.phrases import Phrase, share_text


def note_limit(section: Section, errors: Errors) -> None:
    """Record an omission if a limit kept some method from being measured."""
    if limit := errors.stopped:
        reason = Phrase("not measured, since a trial exceeds %(count)s (%(setting)s)")
        subject = Phrase("The error of the down-set routes")
        section.omit("completion", subject, reason(count=limit.value, setting=limit.setting))


def rate_text(rate: Rate) -> str:
    return f"{share_text(rate.share, '.0%')}\u00a0±\u00a0{max(1, round(100 * rate.margin))}"


def columns_trace(section: Section, columns: Sequence[ColumnGaps]) -> Trace:
    def row(column: ColumnGaps) -> list[Words]:
        name = attribute_name(column_name(section.analysis.dataset, column.attributes))
        if column.error is None:
            return [name, column.missing, DASH, DASH, DASH]
        verdict = styled("b", Phrase("yes")) if column.is_guessable else Phrase("not clearly")
        return [name, column.missing, verdict, rate_text(column.error.recommended), rate_text(column.error.commonest)]

    headings: list[Words | Heading] = [NUMBER, Phrase("Column"), number_heading(Phrase("Missing")), Phrase("Guessable")]
    headings += map(number_heading, [Phrase("Wrong guesses"), Phrase("Commonest value wrong")])
    title = Phrase("Which columns can be guessed")
    return Trace("guessable", title, "column", headings, map(row, columns), len(columns), "column")


def completion_data(
    section: Section, filled: dict[str, Flags], errors: Errors, fillings: list[int | None], survivors: int | None
) -> CompletionData:
    """`filled` has the crosses of each method whose cells are to be listed."""
    dataset = section.analysis.dataset
    places, unknown = np.argwhere(dataset.context.unknown), dataset.context.unknown
    cells = section.if_short(
        Phrase("The completed cells in report.json"),
        3 * len(places) * len(filled),
        lambda: {method: np.column_stack([places, crosses[unknown]]).tolist() for method, crosses in filled.items()},
    )
    methods = {method: FillingData((cells or {}).get(method), errors.shares[method]) for method in FILLING_METHODS}
    data = CompletionData(fillings, methods, errors.trials, list(errors.best), survivors)
    if dataset.scaled:
        for method, own in methods.items():
            own.value_error, own.margin = errors.by_value.get(method, (None, UNSET))
        data.commonest = errors.by_value[COMMONEST].share if errors.trials else None
        data.columns = [
            ColumnErrorData(own.attributes, *own.recommended, own.commonest.share, own.is_guessable)
            for own in errors.columns
        ]
    return data
