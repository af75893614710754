"""What can stand in a cell or in a sentence: words, numbers, names, sets and links.

These values are plain data without markup, and in no language yet. A writer escapes and translates them.
"""

from collections.abc import Iterable
from typing import Literal, Union

from msgspec import Struct

from fcareport.support.phrases import AND_MORE, Message, Phrase, Series


class Name(Struct, frozen=True, cache_hash=True, tag=True):
    """The name of an object or an attribute."""

    text: str
    position: int = 0
    """Where the name occurs more than once, its place, counted from 1. It is written as a subscript."""


class NameList(Struct, frozen=True, tag=True):
    names: tuple[Name, ...]
    are_objects: bool
    form: Literal["set", "series", "letters"]
    """Written as {a, b}, as a, b or as ab."""
    more: int = 0
    """How many further names are left out."""


class ObjectCount(Struct, frozen=True, tag=True):
    """A set of many objects, which is written as "152 objects"."""

    count: int
    reference: tuple[tuple[str, str], ...]
    """The keys and values by which a page's script finds their names."""


class Styled(Struct, frozen=True, tag=True):
    style: Literal["b", "code", "mark", "small"]
    content: "Text"


class Link(Struct, frozen=True, tag=True):
    content: "Text"
    file: str = ""
    """A file of the same report. Without one, the link leads to another row of its own table."""
    anchor: str = ""
    is_download: bool = False


class Sentence(Struct, frozen=True, tag=True):
    """A `Phrase` with its arguments."""

    singular: str
    plural: str
    arguments: tuple[tuple[str, "Text"], ...]


class Joined(Struct, frozen=True, tag=True):
    items: tuple["Text", ...]
    separator: str | None = ""
    """`None` stands for the comma of the site's language."""


Text = Union[str, int, Name, NameList, ObjectCount, Styled, Link, Sentence, Joined]  # noqa: UP007 (It is recursive.)
Words = Text | Phrase | Message | Series

DASH = "—"
MORE = Phrase("and %(count)s more")


def as_text(words: Words) -> Text:
    """Return phrases and messages as text, and text as it is."""
    if isinstance(words, Phrase):
        return sentence(words)
    if isinstance(words, Message):
        return sentence(words.phrase, **words.arguments)
    if isinstance(words, Series):
        shown, rest = joined(words.items[: words.most], None), len(words.items) - words.most
        return sentence(AND_MORE, items=shown, count=rest) if rest > 0 else shown
    return words


def sentence(phrase: Phrase, /, **arguments: Words) -> Sentence:
    """Return a phrase whose places hold names, sets or other text. The argument `count` chooses the plural."""
    return Sentence(phrase.singular, phrase.plural, tuple((name, as_text(item)) for name, item in arguments.items()))


def joined(items: Iterable[Words], separator: str | None = "") -> Joined:
    return Joined(tuple(map(as_text, items)), separator)


def styled(style: Literal["b", "code", "mark", "small"], content: Words) -> Styled:
    return Styled(style, as_text(content))


def with_more(shown: Words, left_out: int) -> Text:
    """Return the text followed by "and 3 more", if anything is left out."""
    if left_out <= 0:
        return as_text(shown)
    return joined([shown, styled("small", MORE(count=left_out))], " ")


def or_dash(number: int | None) -> Text:
    """Return the number, or a dash if a limit kept it from being counted."""
    return DASH if number is None else int(number)
