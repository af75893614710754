"""Names as a figure writes them."""

from collections.abc import Sequence
from gettext import NullTranslations

from fcareport.support.phrases import ENGLISH, Phrase
from fcareport.support.text import subscripts

NO_NAME = Phrase("(no name)")


def captions(names: Sequence[str], translations: NullTranslations = ENGLISH) -> list[str]:
    """Return the names to write: an empty one says so, and a repeated one has its position as a subscript."""
    blank = NO_NAME().text(translations)
    return [(name or blank) + mark for name, mark in zip(names, subscripts(names), strict=True)]
