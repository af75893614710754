"""The different values of a column in their natural order: numbers, dates or words."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal

import numpy as np

from fcareport.reading.column_records import Values
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.spellings import any_number, word_key
from fcareport.settings.scales import ORDERED
from fcareport.support.messages import quoted, suggestion
from fcareport.support.phrases import Phrase, Series
from fcareport.support.text import clean

MERGED = Phrase("In the column %(column)s, words that differ only in letter case or spacing count as one.")
UNGROUPED = Phrase("In the column %(column)s, these values belong to no group: %(values)s.")


def ranked(column: Column, numbers: Mapping[int, Decimal], write: Callable[[Decimal], str]) -> Values:
    """Return the values of a column from the number of each text that has one."""
    levels = sorted(set(numbers.values()))
    rank = {number: i for i, number in enumerate(levels)}
    places = [rank[numbers[code]] if code in numbers else -1 for code in range(len(column.texts))]
    return Values(list(map(write, levels)), np.array(places, np.int64)[column.codes], levels, True)


def word_order(word: str) -> tuple[bool, Decimal, str, str]:
    """Return the key that sorts numbers by size, and then words by the alphabet."""
    value = any_number(word)
    return value is None, value or Decimal(0), word.casefold(), word


def _natural_order(words: Collection[str]) -> tuple[list[str], bool]:
    """Return words in their order, and whether it is one of size or time and not of the alphabet."""
    ordered = sorted(words, key=word_order)
    for names in (lexicon.WEEKDAYS, lexicon.MONTHS):
        places = {name[:length]: i for i, name in enumerate(names) for length in range(3, len(name) + 1)}
        if places.keys() >= set(words):
            return sorted(ordered, key=places.__getitem__), True
    bands = {word: band for word in ordered if (band := lexicon.BAND.fullmatch(word))}
    if len(bands) * 2 <= len(words) or all(any_number(word) is not None for word in bands):
        return ordered, False

    def start(word: str) -> tuple[Decimal, int]:
        band = bands[word]
        return Decimal(band["start"].replace(",", "")), bool(band["above"]) - bool(band["below"])

    return [*sorted(bands, key=start), *(word for word in ordered if word not in bands)], len(bands) == len(words)


def word_values(column: Column) -> Values:
    """Return the words that the column's scale lists, and then the others."""
    listed = {word_key(point): point for point in (column.scale.points if column.scale else ())}
    keys = [
        None if is_missing and word_key(text) not in listed else word_key(text)
        for text, is_missing in zip(column.texts, column.is_missing, strict=True)
    ]
    spelled = [(key, clean(text)) for key, text in zip(keys, column.texts, strict=True) if key is not None]
    labels = dict(reversed(spelled)) | listed
    if any(labels[key] != text for key, text in spelled):
        column.rows.say(MERGED(column=quoted(column.label)))
    others, is_ordered = _natural_order(labels.keys() - listed.keys())
    if listed and others:
        unlisted = [code for code, key in enumerate(keys) if key is not None and key not in listed]
        _check_unlisted(column, unlisted, [listed[key] for key in sorted(listed.keys() - set(keys))])
    if column.scale and listed:
        is_ordered = column.scale.kind in ORDERED
    rank = {key: i for i, key in enumerate([*listed, *others])}
    places = [-1 if key is None else rank[key] for key in keys]
    return Values([labels[key] for key in rank], np.array(places, np.int64)[column.codes], None, is_ordered)


def _check_unlisted(column: Column, unlisted: list[int], unused: list[str]) -> None:
    """Refuse values that a scale does not list, except in groups. If those list one that is not there, warn."""
    name = quoted(column.label)
    if not column.scale or column.scale.kind != "groups":
        hint = suggestion(column.texts[unlisted[0]], unused)
        raise column.error(unlisted[0], f"is not among the values that `scales:` lists for {name}.{hint}")
    tell = column.rows.warn if unused else column.rows.say
    tell(UNGROUPED(column=name, values=Series(tuple(quoted(column.texts[code]) for code in unlisted))))
