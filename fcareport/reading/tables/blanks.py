"""Whether a blank among marks means no or unknown. `cells` overrides, with "" for the blank cell."""

from collections.abc import Collection, Sequence

from fcareport.reading.questions import cells_line, question
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.spellings import Meaning, Meanings
from fcareport.support.messages import quoted


def unknown_blanks(
    marked: Sequence[Values], is_cross_table: bool, decisions: Collection[str], meanings: Meanings
) -> set[Values]:
    """The columns whose blanks are unknown, because no is regularly written out."""
    if "" in meanings:
        return set()
    writing = [values for values in marked if _tokens([values], Meaning.NO, meanings)]
    groups = [[values] for values in writing]
    conditions = [values for values in writing if values.column.name not in decisions]
    if is_cross_table and conditions:
        # A column of X and blanks is not made unknown by a neighbour that has its own words, such as yes and no.
        own = _tokens(conditions, Meaning.YES, meanings)
        alike = [values for values in marked if not own or _tokens([values], Meaning.YES, meanings) <= own]
        groups = [alike, *([values] for values in set(writing).difference(alike))]
    if is_cross_table or not _is_regular(writing, meanings):
        for group in sorted(groups, key=lambda group: group[0].origin.place):
            _refuse_stray_no(group, meanings)
    return {values for group in groups for values in group}


def _tokens(columns: Sequence[Values], meaning: Meaning, meanings: Meanings) -> set[str]:
    return {token for values in columns for token in values.tokens if meanings.get(token) is meaning}


def _is_regular(columns: Sequence[Values], meanings: Meanings) -> bool:
    """No is written at least as often as it is left out, or often enough beside yes to be no slip."""
    yes, no, blank = (
        sum(values.count(tokens.__contains__) for values in columns)
        for tokens in (_tokens(columns, Meaning.YES, meanings), _tokens(columns, Meaning.NO, meanings), {""})
    )
    return no >= blank or (no > 2 and no * 3 >= yes)


def _refuse_stray_no(columns: Sequence[Values], meanings: Meanings) -> None:
    if _is_regular(columns, meanings):
        return
    nos = _tokens(columns, Meaning.NO, meanings)
    values, code = next((v, code) for v in columns for code, token in enumerate(v.tokens) if token in nos)
    raise question(
        f"{quoted(values.texts[code])} means no, but far more cells are left blank.",
        values.at(code),
        ("If a blank means no too", cells_line(no=[""])),
        ("If a blank means unknown", cells_line(unknown=[""])),
    )
