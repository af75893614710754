"""Which marks of a table mean yes, no and unknown. A mark's meaning comes from its partner. `cells` overrides."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum

import numpy as np

from fcareport.core.context import Context
from fcareport.reading.column_records import Values
from fcareport.reading.questions import cells_line
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.rows import Rows
from fcareport.reading.tables.spellings import any_degree, folded, is_mark
from fcareport.support.messages import quoted
from fcareport.support.phrases import Argument, Phrase, Series
from fcareport.support.text import clean


class Meaning(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


Meanings = Mapping[str, Meaning]
OPPOSITE = {Meaning.YES: Meaning.NO, Meaning.NO: Meaning.YES}
LEAST_NOS = 3
NOS_PER_YES = 1 / 3
"""No is regularly written out if it stands `LEAST_NOS` times, and this often for each yes."""

O_AND_X = Phrase('Beside O, X is read as no. Confirm that with `cells: {yes: ["O"]}`, or set `cells: {yes: ["X"]}`.')
SPELLED = {
    Meaning.YES: Phrase("Yes: %(spellings)s."),
    Meaning.NO: Phrase("No: %(spellings)s."),
    Meaning.UNKNOWN: Phrase("Unknown: %(spellings)s."),
}
BLANK = Phrase("blank")
UNKNOWN_BLANKS = Phrase(
    'Unknown: %(count)s blank cell, since no is written out elsewhere. To read it as no, set `cells: {no: [""]}`.',
    'Unknown: %(count)s blank cells, since no is written out elsewhere. To read them as no, set `cells: {no: [""]}`.',
)


def declared_meanings(rows: Rows) -> dict[str, Meaning]:
    return {folded(word): Meaning(key) for key, words in rows.settings.cells.items() for word in words}


def meanings_of(columns: Sequence[Column], rows: Rows) -> Meanings:
    """Return the meaning of each folded mark in these columns."""
    declared = declared_meanings(rows)
    meanings = dict.fromkeys(lexicon.YES | lexicon.RARER_YES, Meaning.YES)
    meanings |= dict.fromkeys(lexicon.NO | lexicon.RARER_NO, Meaning.NO)
    meanings |= dict.fromkeys(lexicon.UNKNOWN, Meaning.UNKNOWN)
    marked = [column for column in columns if all(not t or t in declared or is_mark(t) for t in column.tokens)]
    for yes, no in _pairs_in_use(columns, marked):
        first = declared.get(yes) or OPPOSITE.get(declared.get(no, Meaning.NO), Meaning.YES)
        meanings |= {yes: first, no: OPPOSITE.get(first, meanings.get(no, Meaning.NO))}
        if no == "x" and not declared.keys() & {yes, no}:
            _check_o_and_x(marked)
    tokens = _tokens(marked)
    is_cross_declared = any(declared.get(cross) is Meaning.YES for cross in lexicon.CROSSES | lexicon.BALLOT_CROSSES)
    if tokens & lexicon.DISCS or is_cross_declared:
        meanings |= dict.fromkeys(lexicon.CIRCLES, Meaning.NO)
    meanings |= declared
    crosses = tokens & lexicon.CROSSES - declared.keys()
    if crosses and _crosses_mean_no(marked, crosses, meanings, declared):
        meanings |= dict.fromkeys(crosses, Meaning.NO)
    return meanings


def _tokens(columns: Sequence[Column]) -> set[str]:
    return {token for column in columns for token in column.tokens} - lexicon.UNKNOWN - {""}


def _meaning(columns: Sequence[Column], meaning: Meaning, meanings: Meanings) -> set[str]:
    """Return the tokens of these columns that have a meaning."""
    return {token for column in columns for token in column.tokens if meanings.get(token) is meaning}


def _count(columns: Sequence[Column], tokens: Collection[str]) -> int:
    return sum(column.count(tokens) for column in columns)


def _texts(columns: Sequence[Column], tokens: Collection[str]) -> list[str]:
    return sorted({text for column in columns for text in column.texts if folded(text) in tokens})


def first_with(columns: Sequence[Column], tokens: Collection[str]) -> tuple[Column, int]:
    """Return the first column that has one of these tokens, and that token's code."""
    return next((column, code) for column in columns for code, token in enumerate(column.tokens) if token in tokens)


def _pairs_in_use(columns: Sequence[Column], marked: Sequence[Column]) -> list[tuple[str, str]]:
    in_columns, in_table = [_tokens([column]) for column in marked], _tokens(columns) if len(columns) > 1 else set()
    pairs = [pair for pair in lexicon.COLUMN_PAIRS if set(pair) in (*in_columns, in_table)]
    return pairs + [pair for pair in lexicon.TABLE_PAIRS if set(pair) == in_table]


def _check_o_and_x(marked: list[Column]) -> None:
    """Warn or ask about O and X. As capitals they are the East Asian yes and no. Elsewhere, x is yes and o is no."""
    if _texts(marked, ("o", "x")) != ["O", "X"] or _count(marked, [""]) > _count(marked, ["o"]):
        _ask_which_is_yes(marked, {"o"}, {"x"})
    else:
        marked[0].rows.warn(O_AND_X())


def _crosses_mean_no(marked: list[Column], crosses: set[str], meanings: Meanings, declared: Meanings) -> bool:
    """Return whether crosses stand beside a tick or a circle, or beside a declared yes with nothing else for no."""
    yeses, blanks = _meaning(marked, Meaning.YES, meanings) - lexicon.CROSSES, _count(marked, [""])
    if partners := yeses & (lexicon.TICKS | lexicon.CIRCLES):
        if blanks > min(_count(marked, partners), _count(marked, crosses)) and not partners & declared.keys():
            _ask_which_is_yes(marked, partners, crosses)
        return True
    return bool(yeses & declared.keys()) and not blanks and not _meaning(marked, Meaning.NO, meanings)


def _ask_which_is_yes(marked: list[Column], partners: set[str], crosses: set[str]) -> None:
    column, code = first_with(marked, partners)
    first, second = _texts(marked, partners), _texts(marked, crosses)
    column.ask(
        code,
        f"and {quoted(second[0])} both occur, and either may mean yes.",
        ("If only the first does", cells_line(yes=first, no=second)),
        ("If only the second does", cells_line(yes=second, no=first)),
        ("If both do", cells_line(yes=first + second)),
    )


def strays(column: Column, meanings: Meanings) -> list[int]:
    """Return the codes of the texts that are neither missing nor a spelling of yes or no."""
    found = enumerate(zip(column.tokens, column.is_missing, strict=True))
    return [code for code, (token, is_missing) in found if not is_missing and meanings.get(token) not in OPPOSITE]


def holds_marks(column: Column, meanings: Meanings) -> bool:
    """Return whether a column has only marks. X beside Y is a code, as in a column of chromosomes or axes."""
    return not strays(column, meanings) and not ({"x", "y"} <= set(column.tokens) and meanings["x"] is meanings["y"])


def tick_boxes(columns: Sequence[Column], meanings: Meanings) -> list[Column]:
    """Return the columns of one label and blanks. A number is a label only where several columns are like that.

    A single such column is none if other columns have blanks for missing values, since its own may be missing too.
    """
    labels = {}
    for column in (column for column in columns if "" in column.tokens):
        own = {token for token, is_missing in zip(column.tokens, column.is_missing, strict=True) if not is_missing}
        if len(own) == 1 and own.isdisjoint(meanings):
            labels[column] = own.pop()
    numbers = {column for column, label in labels.items() if any_degree(label) is not None}
    boxes = [column for column in labels if column not in numbers or len(numbers) > 1]
    has_gaps = len(boxes) == 1 and any("" in c.tokens and strays(c, meanings) for c in columns if c is not boxes[0])
    return [] if has_gaps else boxes


def unknown_blanks(marked: Sequence[Column], is_cross_table: bool, meanings: Meanings) -> set[Column]:
    """Return the columns whose blanks are unknown, because no is written out. Ask if a cross table rarely does so."""
    writing = [column for column in marked if _meaning([column], Meaning.NO, meanings)] if "" not in meanings else []
    conditions = [column for column in writing if not column.is_decision]
    if not is_cross_table or not conditions:
        return set(writing)
    # A column of X and blanks is not made unknown by a neighbour that has its own words, such as yes and no.
    own = _meaning(conditions, Meaning.YES, meanings)
    alike = [column for column in marked if not own or _meaning([column], Meaning.YES, meanings) <= own]
    nos = _meaning(alike, Meaning.NO, meanings)
    yes, no, blank = (_count(alike, tokens) for tokens in (_meaning(alike, Meaning.YES, meanings), nos, [""]))
    if no < blank and no < max(LEAST_NOS, NOS_PER_YES * yes):
        column, code = first_with(alike, nos)
        answers = ("If a blank means no too", cells_line(no=[""])), ("If it means unknown", cells_line(unknown=[""]))
        column.ask(code, "means no, but far more cells are left blank.", *answers)
    return {*alike, *writing}


def mark_column(column: Column, meanings: Meanings, blank_is_unknown: bool) -> tuple[Values, Context]:
    """Return the values and the scale of a column of marks, or of a tick box, whose label means yes."""
    attribute = column.label
    if labels := strays(column, meanings):
        label = clean(column.texts[labels[0]])
        attribute += "" if folded(label) in folded(column.name) and len(label) > 1 else f" = {label}"
    blank = Meaning.UNKNOWN if blank_is_unknown else Meaning.NO
    place = {Meaning.YES: 0, Meaning.NO: 1, Meaning.UNKNOWN: -1}
    places = [place[meanings.get(token, Meaning.YES if token else blank)] for token in column.tokens]
    scale = Context.of(("yes", "no"), (attribute,), np.array([[True], [False]]))
    return Values(scale.objects, np.array(places, np.int8)[column.codes]), scale


def say_meanings(marked: Sequence[Column], blank_is_unknown: Collection[Column], meanings: Meanings) -> None:
    texts = {text for column in marked for text in column.texts if text or column not in blank_is_unknown}
    for meaning, phrase in SPELLED.items():
        if own := {text for text in texts if meanings.get(folded(text), Meaning.NO) is meaning}:
            marked[0].rows.say(phrase(spellings=spellings(own)))
    if count := _count(list(blank_is_unknown), [""]):
        marked[0].rows.say(UNKNOWN_BLANKS(count=count))


def spellings(texts: Collection[str]) -> Series:
    words: list[Argument] = [quoted(text) for text in sorted(texts) if text]
    return Series((*words, BLANK()) if "" in texts else tuple(words))
