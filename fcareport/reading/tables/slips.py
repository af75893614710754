"""Asking about tables that are nearly cross tables, where scaling the odd cells would hide a mistake."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from fcareport.core.bits import where
from fcareport.reading.questions import cells_line, question, scales_line
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.marks import Meaning, Meanings, declared_meanings, first_with, strays, tick_boxes

MOST_MARKS = 4
"""A table with more different cells has no garbled marks."""
SHORTEST_LABEL = 3
_TWO_BYTES = re.compile(r"[\x80-\u2122]{2}")


def ask_about_marks(columns: Sequence[Column], meanings: Meanings) -> None:
    odd = {column: codes for column in columns if (codes := strays(column, meanings))}
    texts = {column.texts[code] for column, codes in odd.items() for code in codes}
    tokens = {token for column in columns for token in column.tokens}
    # A sign of two bytes shows as two odd letters where a tiny file's encoding was misjudged.
    if len(columns) > 1 and 1 < len(texts) <= MOST_MARKS and all(map(_TWO_BYTES.fullmatch, texts)):
        first, codes = next(iter(odd.items()))
        as_values = scales_line([column.name for column in columns], "nominal")
        answers = ("For simplified Chinese", "encoding: gbk"), ("If they are right", as_values)
        first.ask(codes[0], "and the other marks look garbled, as if `encoding:` were needed.", *answers)
    elif any(meanings.get(token) is Meaning.YES for token in tokens):
        slips = {column: codes for column, codes in odd.items() if not _is_labelled_box(column, meanings)}
        _ask_about_slips(slips, sum(column.count(meanings) for column in columns))
    elif columns:
        unclear = tokens & ({"*", "#"} | lexicon.BALLOT_CROSSES) - declared_meanings(columns[0].rows).keys()
        doubtful = tokens.difference(meanings, [""]) or unclear
        if len(doubtful) == 1 and not (len(odd) == 1 and _is_label(min(doubtful))):
            column, code = first_with(columns, doubtful)
            hint = "" if min(doubtful).isascii() else " If it is garbled, name the file's `encoding:`, such as gbk."
            finding = f"is the only mark in the table, and its meaning is unclear.{hint}"
            column.ask(code, finding, *_meanings_for([column.texts[code]]))


def _is_label(token: str) -> bool:
    return len(set(token)) >= SHORTEST_LABEL and token[0].isalpha()


def _is_labelled_box(column: Column, meanings: Meanings) -> bool:
    return bool(tick_boxes([column], meanings)) and all(_is_label(token) for token in column.tokens if token)


def _meanings_for(marks: list[str]) -> list[tuple[str, str]]:
    return [(f"If it means {meaning.value}", cells_line(**{meaning.value: marks})) for meaning in Meaning]


def _ask_about_slips(odd: dict[Column, list[int]], marks: int) -> None:
    """Ask about a single odd cell in each of a few columns, or one odd sign in several."""
    tokens = {column.tokens[code] for column, codes in odd.items() for code in codes}
    is_sign = len(odd) > 1 and len(tokens) == 1 and len(min(tokens)) == 1 and not min(tokens).isdecimal()
    are_single = all(sum(column.sizes[code] for code in codes) == 1 for column, codes in odd.items())
    if not odd or not (is_sign or (are_single and len(odd) < marks)):
        return
    first = next(iter(odd))
    rows, as_values = first.rows, scales_line([column.name for column in odd], "nominal")
    places = {g for column, codes in odd.items() for g in where(np.isin(column.codes, codes))}
    if len(tokens) == 1 or len(places) > 1 or rows.is_transposed or first.sources is not None:
        for column, (code, *_) in odd.items():
            answers = [*_meanings_for([column.texts[code]]), ("If it is a value of its own", as_values)]
            column.ask(code, "stands in a table of crosses. Correct it if it is a slip.", *answers)
        return
    at = places.pop()  # Different odd cells that all stand in one row are no slips.
    answers = [("If it is a heading, a total or a remark", f"skip_rows: [{rows.numbers[at]}]")]
    if at < len(rows.cells) - 1:
        answers.append(("If another table starts here", f"skip_rows: [{rows.numbers[at]}-{rows.numbers[-1]}]"))
    answers.append(("If the columns hold other values too", as_values))
    rows.ask(question("this row has other cells than the crosses around it.", rows.at(at), *answers))


def ask_about_dashes(marked: Sequence[Column], gaps: Collection[str], meanings: Meanings) -> None:
    """Ask about a dot or a dash beside another word for no, if it is among the table's missing values, the `gaps`."""
    for column in marked:
        nos = {token for token in column.tokens if meanings.get(token) is Meaning.NO}
        dashes = nos.intersection(gaps, lexicon.DASHES) - declared_meanings(column.rows).keys()
        if dashes and dashes < nos:
            _, code = first_with([column], dashes)
            column.ask(
                code,
                "is a missing value in other columns, and this column has its own word for no.",
                ("If it is missing here too", cells_line(unknown=[column.texts[code]])),
                ("If it means no here", cells_line(no=[column.texts[code]])),
            )
