"""Names as a figure writes them."""

from collections import Counter
from collections.abc import Sequence
from gettext import NullTranslations

from fcareport.support.phrases import ENGLISH, Phrase

NO_NAME = Phrase("(no name)")
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_LOWERED = str.maketrans("0123456789", SUBSCRIPTS)


def captions(names: Sequence[str], translations: NullTranslations = ENGLISH) -> list[str]:
    """A repeated name carries its position, counted from 1, as a subscript."""
    counts, blank = Counter(names), NO_NAME().text(translations)
    return [
        (name or blank) + (str(position).translate(_LOWERED) if counts[name] > 1 else "")
        for position, name in enumerate(names, 1)
    ]
