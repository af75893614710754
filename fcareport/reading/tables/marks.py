"""Columns of yes, no and unknown, tick boxes, and tables that only nearly consist of them."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from fcareport.core.bits import where
from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.notices import Notice
from fcareport.reading.questions import cells_line, question, scales_line
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.spellings import BALLOT_CROSSES, DASHES, Meaning, Meanings, any_degree, folded
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Argument, Phrase, Series
from fcareport.support.text import clean

_TWO_BYTES = re.compile(r"[\x80-\u2122]{2}")

SPELLED = {
    Meaning.YES: Phrase("Yes: %(spellings)s."),
    Meaning.NO: Phrase("No: %(spellings)s."),
    Meaning.UNKNOWN: Phrase("Unknown: %(spellings)s."),
}
BLANK = Phrase("blank")
TICK_BOXES = Phrase("Read as tick boxes, where one label means yes and a blank means no: %(columns)s.")
UNKNOWN_BLANKS = Phrase(
    'Unknown: %(count)s blank cell, since no is written out elsewhere. To read it as no, set `cells: {no: [""]}`.',
    'Unknown: %(count)s blank cells, since no is written out elsewhere. To read them as no, set `cells: {no: [""]}`.',
)


def holds_marks(values: Values, meanings: Meanings) -> bool:
    """X beside Y is a code, as in a column of chromosomes or axes."""
    tokens = set(values.tokens)
    return not values.strays(meanings) and not ({"x", "y"} <= tokens and meanings["x"] is meanings["y"])


def mark_column(values: Values, meanings: Meanings, blank_is_unknown: bool) -> ScaledColumn:
    blank = Meaning.UNKNOWN if blank_is_unknown else Meaning.NO
    return _yes_or_no(values, values.origin.label, [meanings.get(token, blank) for token in values.tokens])


def _yes_or_no(values: Values, attribute: str, per_text: list[Meaning]) -> ScaledColumn:
    place = {Meaning.YES: 0, Meaning.NO: 1, Meaning.UNKNOWN: -1}
    value_of = np.array([place[meaning] for meaning in per_text], np.int8)[values.codes]
    scale = Context.of(("yes", "no"), (attribute,), np.array([[True], [False]]))
    return ScaledColumn(values.origin, "yes/no", True, scale, value_of, values.column.cells)


def tick_boxes(columns: Sequence[Values], meanings: Meanings) -> list[Values]:
    """The columns of one label and blanks. A number is a label only where several columns are like that."""
    found = []
    for values in columns:
        labels = {token for token in values.tokens if token and meanings.get(token) is not Meaning.UNKNOWN}
        if len(labels) == 1 and "" in values.tokens and labels.isdisjoint(meanings):
            found.append((values, any_degree(labels.pop())))
    codes = sum(number is not None for _, number in found)
    return [values for values, number in found if number is None or codes > 1]


def refuse_lone_box(boxes: Sequence[Values], columns: Sequence[Values], meanings: Meanings) -> None:
    """Where blanks are missing values in other columns, they may be so in the only tick box too."""
    if len(boxes) == 1 and any("" in v.tokens and v.strays(meanings) for v in columns if v is not boxes[0]):
        (values,), code = boxes, boxes[0].strays(meanings)[0]
        raise question(
            f"{quoted(values.texts[code])} is the only value in its column, beside blanks.",
            values.at(code),
            ("If the column is a tick box", cells_line(yes=[values.texts[code]])),
            ("If the blanks are missing values", scales_line([values.column.name], "nominal")),
        )


def tick_box_column(values: Values, meanings: Meanings) -> ScaledColumn:
    label, name = clean(values.texts[values.strays(meanings)[0]]), values.origin.label
    attribute = name if folded(label) in folded(values.column.name) and len(label) > 1 else f"{name} = {label}"
    per_text = [meanings.get(token, Meaning.YES if token else Meaning.NO) for token in values.tokens]
    return _yes_or_no(values, attribute, per_text)


def meaning_notices(marked: list[Values], blank_is_unknown: Collection[Values], meanings: Meanings) -> list[Notice]:
    spelled: dict[Meaning, set[str]] = {meaning: set() for meaning in Meaning}
    unknown_blanks = 0
    for values in marked:
        for text, token in zip(values.texts, values.tokens, strict=True):
            if not token and values in blank_is_unknown:
                unknown_blanks += values.count(lambda token: not token)
            else:
                spelled[meanings.get(token, Meaning.NO)].add(text)
    notices = [Notice(SPELLED[meaning](spellings=spellings(texts))) for meaning, texts in spelled.items() if texts]
    return [*notices, Notice(UNKNOWN_BLANKS(count=unknown_blanks))] if unknown_blanks else notices


def spellings(texts: Collection[str]) -> Series:
    words: list[Argument] = [quoted(text) for text in sorted(texts) if text]
    return Series((*words, BLANK()) if "" in texts else tuple(words))


def refuse_ambiguous_marks(columns: Sequence[Values], meanings: Meanings, declared: Collection[str]) -> None:
    """Stop at a table that is nearly a cross table, since scaling it would hide the mistake."""
    tokens = {token for values in columns for token in values.tokens}
    straying = [values for values in columns if values.strays(meanings)]
    if any(meanings.get(token) is Meaning.YES for token in tokens):
        marks = sum(values.count(meanings.__contains__) for values in columns)
        _refuse_slip([values for values in straying if not _is_labelled_box(values, meanings)], marks, meanings)
        return
    doubtful = tokens.difference(meanings, [""]) or (tokens & ({"*", "#"} | BALLOT_CROSSES)).difference(declared)
    is_label = len(straying) == 1 and all(len(token) > 2 and token[0].isalpha() for token in doubtful)
    if len(doubtful) == 1 and not is_label:
        raise _only_mark_question(columns, doubtful.pop())


def _refuse_slip(straying: Sequence[Values], marks: int, meanings: Meanings) -> None:
    """A single odd cell in each of a few columns, or one odd sign in several."""
    if not straying:
        return
    odd_cells = [values.count(lambda token: bool(token) and token not in meanings) for values in straying]
    token, *others = {values.tokens[code] for values in straying for code in values.strays(meanings)}
    is_sign = not others and len(straying) > 1 and len(token) == 1 and not token.isdecimal()
    if is_sign or (max(odd_cells) == 1 and len(straying) < marks):
        values, code = straying[0], straying[0].strays(meanings)[0]
        if others:
            _refuse_odd_row(straying, meanings)
        raise question(
            f"{quoted(values.texts[code])} stands in a table of crosses. Correct it if it is a slip.",
            values.at(code),
            *_readings_of(values.texts[code]),
            ("If it is a value of its own", scales_line([other.column.name for other in straying], "nominal")),
        )


def _refuse_odd_row(straying: Sequence[Values], meanings: Meanings) -> None:
    """Different odd cells that all stand in one row are no slips."""
    rows = straying[0].rows
    places = {g for values in straying for g in where(np.isin(values.codes, values.strays(meanings)))}
    if len(places) > 1 or rows.is_transposed or straying[0].column.sources is not None:
        return
    (at,) = places
    line, names = rows.numbers[at], [values.column.name for values in straying]
    readings = [
        ("If it is a heading, a total or a remark", f"skip_rows: [{line}]"),
        ("If the columns hold other values too", scales_line(names, "nominal")),
    ]
    if at < len(rows.cells) - 1:
        readings.insert(1, ("If another table starts here", f"skip_rows: [{line}-{rows.numbers[-1]}]"))
    raise question("this row has other cells than the crosses around it.", rows.at(at), *readings)


def _is_labelled_box(values: Values, meanings: Meanings) -> bool:
    is_word = all(len(set(token)) > 2 and token[0].isalpha() for token in values.tokens if token)
    return is_word and bool(tick_boxes([values], meanings))


def refuse_missing_dash(
    marked: Sequence[Values], gaps: Collection[str], meanings: Meanings, cells: Mapping[str, Sequence[str]]
) -> None:
    """A dot or a dash that is among the `gaps`, the table's missing values, beside another spelling of no."""
    declared = {folded(word) for words in cells.values() for word in words}
    dashes = set(map(folded, gaps)).intersection(DASHES) - declared
    for values in marked if dashes else ():
        nos = [code for code, token in enumerate(values.tokens) if meanings.get(token) is Meaning.NO]
        found = [code for code in nos if values.tokens[code] in dashes]
        if 0 < len(found) < len(nos):
            text = values.texts[found[0]]
            raise question(
                f"{quoted(text)} is a missing value in other columns, and this column has its own word for no.",
                values.at(found[0]),
                ("If it is missing here too", cells_line(unknown=[text])),
                ("If it means no here", cells_line(no=[text])),
            )


def refuse_garbled_marks(columns: Sequence[Values], meanings: Meanings) -> None:
    """A sign of two bytes shows as two odd letters where a tiny file's encoding was misjudged."""
    texts = {values.texts[code] for values in columns for code in values.strays(meanings)}
    if len(columns) > 1 and 1 < len(texts) < 5 and all(map(_TWO_BYTES.fullmatch, texts)):
        values = next(values for values in columns if values.strays(meanings))
        code = values.strays(meanings)[0]
        raise question(
            f"{quoted(values.texts[code])} and the other marks look garbled, as if `encoding:` were needed.",
            values.at(code),
            ("For simplified Chinese", "encoding: gbk"),
            ("If they are right", scales_line([values.column.name for values in columns], "nominal")),
        )


def _readings_of(mark: str) -> list[tuple[str, str]]:
    return [(f"If it means {meaning.value}", cells_line(**{meaning.value: [mark]})) for meaning in Meaning]


def _only_mark_question(columns: Sequence[Values], token: str) -> InputError:
    values = next(values for values in columns if token in values.tokens)
    mark = values.texts[code := values.tokens.index(token)]
    hint = "" if mark.isascii() else " If it is a garbled sign, name the file's `encoding:`, such as gbk."
    return question(
        f"{quoted(mark)} is the only mark in the table, and its meaning is unclear.{hint}",
        values.at(code),
        *_readings_of(mark),
    )
