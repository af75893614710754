"""Columns of yes, no and unknown, and tables that only nearly consist of them."""

from collections.abc import Sequence

import numpy as np

from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.notices import Notice
from fcareport.reading.tables.columns import Meanings, Values
from fcareport.reading.tables.spellings import BALLOT_CROSSES, Meaning
from fcareport.support.messages import counted, listed, quoted


def holds_marks(values: Values, meanings: Meanings) -> bool:
    """X beside Y is a code, as in a column of chromosomes or axes."""
    tokens = set(values.tokens)
    return not values.strays(meanings) and not ({"x", "y"} <= tokens and meanings["x"] is meanings["y"])


def mark_column(values: Values, meanings: Meanings, blank_is_unknown: bool) -> ScaledColumn:
    blank = Meaning.UNKNOWN if blank_is_unknown else Meaning.NO
    place = {Meaning.YES: 0, Meaning.NO: 1, Meaning.UNKNOWN: -1}
    value_of = np.array([place[meanings.get(token, blank)] for token in values.tokens], np.int8)[values.codes]
    scale = Context.of(("yes", "no"), (values.column.name,), np.array([[True], [False]]))
    return ScaledColumn(values.origin, "yes/no", True, scale, value_of, values.column.cells)


def meaning_notices(marked: list[Values], blank_is_unknown: set[Values], meanings: Meanings) -> list[Notice]:
    spelled: dict[Meaning, dict[str, None]] = {meaning: {} for meaning in Meaning}
    unknown_blanks = 0
    for values in marked:
        for text, token in zip(values.texts, values.tokens, strict=True):
            if token:
                spelled[meanings[token]][quoted(text)] = None
            elif values in blank_is_unknown:
                unknown_blanks += values.count(lambda token: not token)
            else:
                spelled[Meaning.NO]["blank"] = None
    parts = [f"{meaning.value.title()}: {listed(sorted(texts))}." for meaning, texts in spelled.items() if texts]
    notices = [Notice(" ".join(parts))] if parts else []
    if unknown_blanks:
        advice = 'To read them as no, set `cells: {no: [""]}`.'
        notices.append(
            Notice(f"Unknown: {counted(unknown_blanks, 'blank cell')}, since no is written out elsewhere. {advice}")
        )
    return notices


def refuse_ambiguous_marks(columns: Sequence[Values], meanings: Meanings, declared: bool) -> None:
    """Stop at a table that is nearly a cross table, since scaling it would hide the mistake."""
    tokens = {token for values in columns for token in values.tokens}
    strays = [(values, code) for values in columns for code in values.strays(meanings)]
    stray_tokens = {values.tokens[code] for values, code in strays}
    has_yes = any(meanings.get(token) is Meaning.YES for token in tokens)
    doubtful = stray_tokens or tokens & ({"*", "#"} | BALLOT_CROSSES)
    if not has_yes and len(doubtful) == 1 and (stray_tokens or not declared):
        values, code = next((v, v.tokens.index(t)) for v in columns for t in doubtful if t in v.tokens)
        mark = quoted(values.texts[code])
        advice = f"Set `cells: {{yes: [{mark}]}}`, or `no` or `unknown` in place of `yes`."
        hint = "" if mark.isascii() else " If it is a garbled ×, set `encoding: gbk` or the file's true encoding."
        raise values.error(code, f"is the only mark in the table, and its meaning is unclear. {advice}{hint}")
    if not strays or not has_yes:
        return
    stray_cells = [v.count(lambda token: bool(token) and token not in meanings) for v in dict(strays)]
    marks = sum(values.count(lambda token: token in meanings) for values in columns)
    values, code = strays[0]
    token = values.tokens[code]
    is_slip = max(stray_cells) == 1 and len(stray_cells) < marks
    is_symbol = len(stray_tokens) == 1 and len(stray_cells) > 1 and len(token) == 1 and not token.isdecimal()
    if is_slip or is_symbol:
        raise values.error(
            code,
            "stands in a table of crosses. Correct it, "
            f"give its meaning with `cells: {{yes: [{quoted(values.texts[code])}]}}` "
            f"(or `no`, `unknown`), or scale the column with `scales: {{{quoted(values.column.name)}: nominal}}`. "
            "If the whole row is a heading, set `header:` to the number of the row that names the attributes.",
        )
