"""Several answers in one cell. The scales `split` and `nominal` override."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from fcareport.core.context import Context
from fcareport.core.scales import ScaledColumn
from fcareport.reading.questions import literal, question, scales_line
from fcareport.reading.tables import heading_words
from fcareport.reading.tables.columns import Values
from fcareport.reading.tables.free_text import is_free_text
from fcareport.reading.tables.levels import word_order
from fcareport.reading.tables.scaling import check_width
from fcareport.reading.tables.spellings import DASHES, Meaning, Meanings, any_number, folded, word_key
from fcareport.support.messages import quoted
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

SEPARATORS = (";", "|", "；", "、", "\n", ",", "，")
_BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}", re.DOTALL)

SPLIT = Phrase("Several answers in a cell give one attribute each, and a blank cell gives none: %(columns)s.")


def _answers(text: str, separator: str) -> list[str]:
    """A list may be written as Python prints it. A separator in parentheses belongs to its answer."""
    if separator == " ":
        text = " ".join(text.split())
    listed = _BRACKETED.fullmatch(text)
    parts = (
        re.findall(
            rf"(?:\([^()]*\)|(?!{re.escape(separator)}).)+",
            listed[listed.lastindex or 0] if listed else text,
            re.DOTALL,
        )
        if len(separator) == 1
        else text.split(separator)
    )
    answers = (part.strip().strip("'\"") if listed else part.strip() for part in parts)
    return [answer for answer in answers if answer and answer not in DASHES]


def are_word_lists(heading: str, texts: Collection[str]) -> bool:
    """Under a heading such as Items: whether some texts have several words, most of which occur in other texts too."""
    if not (heading_words.ATTRIBUTES.fullmatch(folded(heading)) and folded(heading).endswith("s")):
        return False
    lists = [set(text.split()) for text in texts]
    company = Counter(word for words in lists for word in words)
    combined = {word for words in lists if len(words) > 1 for word in words}
    return bool(combined) and sum(company[word] > 1 for word in combined) * 2 >= len(combined)


def _are_numbered_answers(texts: Collection[str]) -> bool:
    """Whether 1,3 and 2,3 may be answers from a list 1, 2, 3 rather than decimals."""
    if not all(re.fullmatch(r"[1-9](?:,[1-9])?", text) for text in texts):
        return False
    pairs, digits = [text for text in texts if "," in text], set("".join(texts)) - {","}
    return len(pairs) > 1 and all(text[0] < text[2] for text in pairs) and max(digits) == str(len(digits))


def separator_of_answers(values: Values, meanings: Meanings) -> str:
    """What separates the answers in a column's cells, or "" if each holds one. Answers recur in other company."""
    joined = "".join(values.texts)
    spaces = " " if are_word_lists(values.column.name, values.texts) else ""
    separator = next((sign for sign in SEPARATORS if sign in joined), spaces)
    counts = values.known_counts(meanings) if separator else {}
    are_numbers = all(any_number(folded(text)) is not None for text in counts)
    if are_numbers and not _are_numbered_answers(counts):
        return ""
    lists = [set(map(word_key, _answers(text, separator))) for text in counts]
    company = Counter(answer for answers in lists for answer in answers)
    combined = {answer for answers in lists if len(answers) > 1 for answer in answers}
    recurring = sum(company[answer] > 1 for answer in combined)
    lengths = set(map(len, lists))
    is_common = separator in ",，\n "
    if not combined or any(len(answer) > 200 for answer in company):
        return ""
    if (
        not are_numbers
        and recurring * 2 >= len(combined) + is_common
        and recurring * 3 > len(company)
        and (len(lengths) > 1 or not is_common)
    ):
        return separator
    is_headed = heading_words.ATTRIBUTES.fullmatch(folded(values.column.name))
    is_plausible = not is_common or is_headed or recurring * 2 > len(combined) or (recurring and len(lengths) > 1)
    if is_plausible and (recurring * 2 > len(combined) or not is_free_text(values.column.name, counts)):
        raise question(
            f"the cells of the column {quoted(values.column.name)} may hold several answers.",
            values.at(next(code for code, text in enumerate(values.texts) if len(_answers(text, separator)) > 1)),
            ("If they do", scales_line([values.column.name], f"{{split: {literal(separator)}}}")),
            ("If each cell is one value", scales_line([values.column.name], "ordinal" if are_numbers else "nominal")),
            ("To leave the column out", scales_line([values.column.name], "ignore")),
        )
    return ""


def split_column(values: Values, separator: str, is_default: bool, meanings: Meanings) -> ScaledColumn:
    """The values of the scale are the combinations of answers that occur."""
    labels: dict[str, str] = {}
    combinations: dict[frozenset[str], int] = {}
    places = []
    for text, token in zip(values.texts, values.tokens, strict=True):
        if meanings.get(token) is Meaning.UNKNOWN:
            places.append(-1)
            continue
        answers = {word_key(answer): answer for answer in _answers(text, separator)}
        for key, answer in answers.items():
            labels.setdefault(key, clean(answer))
        places.append(combinations.setdefault(frozenset(answers), len(combinations)))
    check_width(values, len(labels), len(values.codes))
    rank = {key: m for m, key in enumerate(sorted(labels, key=word_order))}
    crosses = np.zeros((len(combinations), len(rank)), np.bool_)
    for row, keys in zip(crosses, combinations, strict=True):
        row[[rank[key] for key in keys]] = True
    names = ("; ".join(labels[key] for key in sorted(keys, key=rank.__getitem__)) or "∅" for keys in combinations)
    scale = Context.of(names, (f"{values.origin.label}: {labels[key]}" for key in rank), crosses)
    value_of = np.array(places, np.int64)[values.codes]
    return ScaledColumn(values.origin, "split", is_default, scale, value_of, values.column.cells)
