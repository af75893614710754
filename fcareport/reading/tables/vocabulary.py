"""Which marks of a table mean yes and which mean no. A mark's meaning comes from its partner. `cells` overrides."""

from collections.abc import Collection, Mapping, Sequence

from fcareport.reading.questions import cells_line, question
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.spellings import (
    BALLOT_CROSSES,
    CIRCLES,
    CODE_PAIRS,
    CROSSES,
    DISCS,
    NO,
    OTHER_NO,
    OTHER_YES,
    TABLE_PAIRS,
    TICKS,
    UNKNOWN,
    YES,
    Meaning,
    Meanings,
    folded,
    is_mark,
)
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase

O_AND_X = Phrase('Beside O, X is read as no. Confirm that with `cells: {yes: ["O"]}`, or set `cells: {yes: ["X"]}`.')
OPPOSITE = {Meaning.YES: Meaning.NO, Meaning.NO: Meaning.YES}


def vocabulary(columns: Sequence[Values], cells: Mapping[str, Sequence[str]]) -> Meanings:
    """The meaning of each folded spelling in these columns."""
    declared = {folded(word): Meaning(key) for key, words in cells.items() for word in words}
    meanings = _as(Meaning.YES, YES | OTHER_YES) | _as(Meaning.NO, NO | OTHER_NO) | _as(Meaning.UNKNOWN, UNKNOWN)
    marked = [values for values in columns if all(not t or t in declared or is_mark(t) for t in values.tokens)]
    used = [set(values.tokens) - UNKNOWN - {""} for values in marked]
    tokens = set().union(*used)
    everything = {token for values in columns for token in values.tokens} - UNKNOWN - {""}
    for yes, no in (*CODE_PAIRS, *TABLE_PAIRS):
        if (everything == {yes, no} and len(columns) > 1) or ((yes, no) in CODE_PAIRS and {yes, no} in used):
            first = declared.get(yes) or OPPOSITE.get(declared.get(no, Meaning.NO), Meaning.YES)
            meanings |= {yes: first, no: OPPOSITE.get(first, meanings.get(no, Meaning.NO))}
            if no == "x" and not declared.keys() & {yes, no}:
                _check_o_and_x(marked)
    if tokens & DISCS:
        meanings |= _as(Meaning.NO, CIRCLES)
    meanings |= declared
    crosses = tokens & CROSSES - declared.keys()
    if crosses and _crosses_mean_no(marked, crosses, tokens, meanings, declared):
        meanings |= _as(Meaning.NO, crosses)
    if tokens & CIRCLES and any(declared.get(cross) is Meaning.YES for cross in CROSSES | BALLOT_CROSSES):
        meanings |= _as(Meaning.NO, CIRCLES - declared.keys())
    return meanings


def _as(meaning: Meaning, tokens: Collection[str]) -> dict[str, Meaning]:
    return dict.fromkeys(tokens, meaning)


def _count(columns: Sequence[Values], tokens: Collection[str]) -> int:
    return sum(values.count(tokens.__contains__) for values in columns)


def _texts(columns: Sequence[Values], tokens: Collection[str]) -> list[str]:
    found = (zip(values.texts, values.tokens, strict=True) for values in columns)
    return sorted({text for pairs in found for text, token in pairs if token in tokens})


def _check_o_and_x(marked: list[Values]) -> None:
    """Capital O and X are the East Asian pair. Elsewhere, people write x for yes and o for no."""
    if _texts(marked, ("o", "x")) != ["O", "X"] or _count(marked, ("",)) > _count(marked, ("o",)):
        raise _partner_question(marked, {"o"}, {"x"})
    marked[0].rows.warn(O_AND_X())


def _crosses_mean_no(
    marked: list[Values], crosses: set[str], tokens: set[str], meanings: Meanings, declared: Meanings
) -> bool:
    """Beside a tick or a circle; and beside a declared yes, if nothing else could mean no."""
    yeses = {token for token in tokens - CROSSES if meanings.get(token) is Meaning.YES}
    blanks = _count(marked, ("",))
    if partners := yeses & (TICKS | CIRCLES):
        if blanks > min(_count(marked, partners), _count(marked, crosses)) and not partners & declared.keys():
            raise _partner_question(marked, partners, crosses)
        return True
    has_no = blanks or any(meanings.get(token) is Meaning.NO for token in tokens)
    return bool(yeses & declared.keys()) and not has_no


def _partner_question(marked: list[Values], partners: set[str], crosses: set[str]) -> InputError:
    values, code = next((v, code) for v in marked for code, token in enumerate(v.tokens) if token in partners)
    first, second = _texts(marked, partners), _texts(marked, crosses)
    return question(
        f"{quoted(first[0])} and {quoted(second[0])} both occur, and either may mean yes.",
        values.at(code),
        ("If only the first does", cells_line(yes=first, no=second)),
        ("If only the second does", cells_line(yes=second, no=first)),
        ("If both do", cells_line(yes=first + second)),
    )
