"""Several answers in one cell. The scales `split` and `nominal` override."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from fcareport.core.context import Context
from fcareport.reading.column_records import Values
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.levels import word_order
from fcareport.reading.tables.readings import PROOF, SIGN
from fcareport.reading.tables.scaling import check_width
from fcareport.reading.tables.spellings import is_headed, word_key
from fcareport.support.text import clean

SEPARATORS = (";", "|", "；", "、", "\n", ",", "，")
IN_PROSE = ",，\n "
"""These separators are also common inside a single value."""
LONGEST_ANSWER = 200
_BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}", re.DOTALL)


def _answers(text: str, separator: str) -> list[str]:
    """Split a cell. A list may be written as Python prints it, and a separator in parentheses belongs to its answer."""
    if separator == " ":
        text = " ".join(text.split())
    if listed := _BRACKETED.fullmatch(text):
        text = listed[listed.lastindex or 0]
    parts = re.findall(rf"(?s)(?:\([^()]*\)|(?!{re.escape(separator)}).)+", text)
    answers = (part.strip() for part in (parts if len(separator) == 1 else text.split(separator)))
    return [answer.strip("'\"") if listed else answer for answer in answers if answer and answer not in lexicon.DASHES]


def are_word_lists(heading: str, texts: Collection[str]) -> bool:
    """Return whether texts under a heading such as Items have several words, most of which occur in other texts."""
    if not (is_headed(heading, lexicon.ATTRIBUTES) and heading.lower().endswith("s")):
        return False
    lists = [set(text.split()) for text in texts]
    company = Counter(word for words in lists for word in words)
    combined = {word for words in lists if len(words) > 1 for word in words}
    return bool(combined) and sum(company[word] > 1 for word in combined) * 2 >= len(combined)


def may_be_numbered_answers(texts: Collection[str]) -> bool:
    """Return whether 1,3 and 2,3 may be answers from a list 1, 2, 3 as well as decimals."""
    if not all(re.fullmatch(r"[1-9](?:,[1-9])?", text) for text in texts):
        return False
    pairs, digits = [text for text in texts if "," in text], set("".join(texts)) - {","}
    return len(pairs) > 1 and all(text[0] < text[2] for text in pairs) and max(digits) == str(len(digits))


def score_answers(column: Column) -> tuple[str, int]:
    """Return what may separate several answers in the cells, and the score of that. Answers recur in other company."""
    texts = column.known.values()
    joined = re.sub(r"(?<=\d),(?=\d{3}\b)", "", "\0".join(texts))  # The comma in $25,000 separates nothing.
    separator = next((sign for sign in SEPARATORS if sign in joined), " " if are_word_lists(column.name, texts) else "")
    if not separator or not column.words or column.is_declared_nominal:
        return "", 0
    lists = [set(map(word_key, _answers(text, separator))) for text in texts]
    company = Counter(answer for answers in lists for answer in answers)
    combined = {answer for answers in lists if len(answers) > 1 for answer in answers}
    if not combined or max(map(len, company)) > LONGEST_ANSWER:
        return "", 0
    recurring = sum(company[answer] > 1 for answer in combined)
    is_special, lengths_differ = separator not in IN_PROSE, len(set(map(len, lists))) > 1
    most_recur = recurring * 2 + is_special > len(combined) and recurring * 3 > len(company)
    if most_recur and (is_special or lengths_differ):
        return separator, PROOF
    return separator, SIGN * (is_special or column.is_headed(lexicon.ATTRIBUTES) or (recurring > 0 and lengths_differ))


def split_column(column: Column, separator: str) -> tuple[Values, Context]:
    """Return the combinations of answers that occur, and the scale that gives each its answers."""
    labels: dict[str, str] = {}
    combinations: dict[frozenset[str], int] = {}
    places = []
    for text, is_missing in zip(column.texts, column.is_missing, strict=True):
        if is_missing and (text or "" in column.rows.settings.cells.get("unknown", ())):
            places.append(-1)
            continue
        answers = {word_key(answer): answer for answer in _answers(text, separator)}
        for key, answer in answers.items():
            labels.setdefault(key, clean(answer))
        places.append(combinations.setdefault(frozenset(answers), len(combinations)))
    check_width(column, len(labels), len(column.cells))
    rank = {key: m for m, key in enumerate(sorted(labels, key=word_order))}
    crosses = np.zeros((len(combinations), len(rank)), np.bool_)
    for row, keys in zip(crosses, combinations, strict=True):
        row[[rank[key] for key in keys]] = True
    names = ["; ".join(labels[key] for key in sorted(keys, key=rank.__getitem__)) or "∅" for keys in combinations]
    scale = Context.of(names, (f"{column.label}: {labels[key]}" for key in rank), crosses)
    return Values(names, np.array(places, np.int64)[column.codes]), scale
