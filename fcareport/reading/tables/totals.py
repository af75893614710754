"""Rows and columns of totals. They are skipped only if they add up. `keep_rows` and the scale `keep` override."""

from collections.abc import Sequence

from fcareport.reading.formats.parts import UNCOMPUTED, Row
from fcareport.reading.questions import question
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.object_names import Column
from fcareport.reading.tables.rows import SAMPLE, Rows
from fcareport.reading.tables.spellings import DASHES, any_number, folded, is_mark, is_value, likely_yeses
from fcareport.reading.tables.summaries import Summary, is_labelled, names_a_statistic, statistics_of
from fcareport.support.phrases import Phrase

MOST_SUMMARIES = 10

TOTALS = Phrase("Skipped as totals: %(places)s.")
NO_TOTALS = Phrase("Read as an object, since it does not hold the totals of the others: %(places)s.")


def skip_total_rows(rows: Rows) -> None:
    """They stand at the start of the table or at its end, where other statistics may stand with them."""
    count = len(rows.cells)
    first = next((i for i in range(max(2, count - MOST_SUMMARIES), count) if _may_be_totals(rows, i)), count)
    start = int(first > 2 and _may_be_totals(rows, 0))
    end = _end_of_objects(rows, start, first)
    if end is None:
        end = count
        while end > 2 and _may_be_totals(rows, end - 1):
            end -= 1
        summaries = [i for i in range(end, count) if _is_total(rows, i, rows.cells[start:end])]
    else:
        summaries = [*range(end, first + 1), *_summaries_after(rows, first, rows.cells[start:end])]
    if start and _is_total(rows, 0, rows.cells[start:end]):
        summaries.insert(0, 0)
    if not summaries:
        _refuse_unlabelled_total(rows)
    rows.skip(summaries, TOTALS)


def _end_of_objects(rows: Rows, start: int, total: int) -> int | None:
    """Where the objects end, if the row `total` sums them up. Rows such as Min and Max may stand between."""
    if total == len(rows.cells):
        return None
    least = total
    while least > start + 2 and rows.may_skip(least - 1) and names_a_statistic(rows.cells[least - 1]):
        least -= 1
    for end in range(max(least, total - MOST_SUMMARIES), total + 1):
        if all(Summary(row, rows.cells[start:end]).fits(statistics_of(row)) for row in rows.cells[end : total + 1]):
            return end
    return None


def _summaries_after(rows: Rows, total: int, body: list[Row]) -> list[int]:
    later = [i for i in range(total + 1, len(rows.cells)) if rows.may_skip(i)]
    odd = [i for i in later if not Summary(rows.cells[i], body).fits(statistics_of(rows.cells[i]))]
    if odd and not rows.is_transposed:
        raise question(
            "this stands below the totals, but does not sum up the table.",
            str(rows.places(odd)),
            *rows.skip_or_keep(odd, "If it is no object"),
        )
    return [i for i in later if i not in odd]


def _refuse_unlabelled_total(rows: Rows) -> None:
    """A last row that adds up under a name of its own, such as World, may be an object as well."""
    last, sample = len(rows.cells) - 1, rows.cells[:-1][:SAMPLE]
    if last < 3 or rows.is_transposed or not rows.may_skip(last) or is_value(rows.cells[last][0]):
        return
    row = rows.cells[last]
    if heading_words.is_series([sample[-1][0], row[0]]) or not Summary(row, sample).exceeds_all():
        return
    if Summary(row, rows.cells[:last]).fits([sum]):
        raise question(
            "this row holds the sums of those above it.",
            str(rows.places([last])),
            *rows.skip_or_keep([last], "If it is a total"),
        )


def _may_be_totals(rows: Rows, at: int) -> bool:
    """It has a label or no name at all, and else figures. After a label, a remark may stand among many of them."""
    row = rows.cells[at]
    if not rows.may_skip(at) or not any(row):
        return False
    words = [cell for cell in row if cell and cell not in (*DASHES, UNCOMPUTED) and any_number(folded(cell)) is None]
    if is_labelled(row):
        has_few_words = len(words) == 1 or (is_labelled(row[:1]) and len(words) * 2 < sum(map(bool, row)))
        return has_few_words and not any(words[0] in other for other in rows.cells[max(0, at - SAMPLE) : at])
    return at == len(rows.cells) - 1 and not row[0] and not words and all(other[0] for other in rows.cells[:at])


def _is_total(rows: Rows, at: int, body: list[Row]) -> bool:
    """Of a row that may be one. Where it is labelled so and adds up in part, the author must decide."""
    row = rows.cells[at]
    summary, statistics = Summary(row, body), statistics_of(row)
    if summary.fits(statistics):
        return True
    if summary.is_possible and is_labelled(row):
        if not rows.is_transposed and (summary.are_marks or summary.fits_in_part(statistics)):
            raise question(
                "this row is named like a total, but not all of it adds up.",
                str(rows.places([at])),
                *rows.skip_or_keep([at], "If it is a total"),
            )
        rows.say(NO_TOTALS(places=rows.places([at])))
    return False


def counts_crosses(last: Column, others: Sequence[Column]) -> bool:
    """Whether a column is headed Total and merely counts the crosses of each row."""
    if not heading_words.TOTALS.fullmatch(folded(last.name)):
        return False
    marks = {text for column in others for text in set(column.cells)}
    if all(not cell or (is_mark(cell) and cell in marks) for cell in set(last.cells)):
        return False
    yes = likely_yeses(marks)
    counts = (sum(cell in yes for cell in row) for row in zip(*(column.cells for column in others), strict=True))
    return all(cell in (str(count), UNCOMPUTED) for cell, count in zip(last.cells, counts, strict=True))
