"""What the text in a single cell means: yes, no, unknown, a number or a word."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from fcareport.reading.formats.write import from_text
from fcareport.reading.tables import lexicon
from fcareport.settings.values import fraction
from fcareport.support.text import clean

LONGEST_CODE = 2
"""Letter case tells words apart only up to this length, as in Aa and aa."""

_SPELLINGS = lexicon.YES | lexicon.NO | lexicon.UNKNOWN
_MARKS = _SPELLINGS | lexicon.RARER_YES | lexicon.RARER_NO | set(chain(*lexicon.COLUMN_PAIRS))
_ZERO_OR_ONE = re.compile(r"([01])(?:[.,]0{1,2}|\.0+|(?:[.,]0+)?e[-+]?0+)")
_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?"),
}


def normalised(cell: str) -> str:
    """Return the text in lower case, with plain digits and signs."""
    text = unicodedata.normalize("NFKC", cell).casefold()
    return text.replace("\ufe0f", "").replace("−", "-").replace("⁄", "/").strip()


@lru_cache(maxsize=4096)
def folded(cell: str) -> str:
    """Return the form in which marks are compared: normalised, and with 1.0 as 1."""
    text = normalised(cell)
    return whole[1] if (whole := _ZERO_OR_ONE.fullmatch(text)) else text


def word_key(text: str) -> str:
    """Return a key that is equal for texts that differ only in letter case or spacing."""
    word = " ".join(text.replace("\0", " ").split())
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded(word)) if len(word) > LONGEST_CODE else word


def as_name(cell: str) -> str:
    return from_text(clean(cell))


def is_headed(heading: str, pattern: re.Pattern[str]) -> bool:
    """Return whether a heading fits a pattern of the lexicon. `pageId` and `page_id` are read as `page id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading)
    return bool(pattern.fullmatch(folded(spaced)))


def is_series(names: Sequence[str]) -> bool:
    """Return whether names differ only in a number, as item 1 and item 2 do."""
    return len(set(names)) > 1 and len({re.sub(r"\d+", "0", name) for name in names}) == 1


def most_match(texts: Collection[str], pattern: re.Pattern[str]) -> bool:
    return sum(bool(pattern.search(text)) for text in texts) * 2 > len(texts)


def is_spelling(cell: str) -> bool:
    """Return whether a cell is a common spelling of yes, no or unknown, and so hardly ever a heading."""
    return folded(cell) in _SPELLINGS


def is_mark(cell: str) -> bool:
    """Return whether a cell means yes, no or unknown in some company."""
    return folded(cell) in _MARKS


def is_value(cell: str) -> bool:
    return is_mark(cell) or any_degree(folded(cell)) is not None


def is_fractional(cell: str) -> bool:
    value = any_degree(folded(cell))
    return value is not None and value != value.to_integral_value()


def number(token: str, decimal: str) -> Decimal | None:
    """Return the number in a normalised text under this decimal mark, or `None` if there is none."""
    text = token.removesuffix("%").strip()
    if _GROUPED[decimal].fullmatch(text):
        text = re.sub(f"[^-+0-9{decimal}]", "", text)
    if decimal == ",":
        text = "" if "." in text else text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        return None
    return Decimal(text).scaleb(-2) if token.endswith("%") else Decimal(text)


def any_number(token: str) -> Decimal | None:
    """Return the number under whichever decimal mark fits."""
    with_point = number(token, ".")
    return number(token, ",") if with_point is None else with_point


def any_degree(token: str) -> Decimal | None:
    """Return a number, or a fraction between 0 and 1."""
    return fraction(token) if "/" in token else any_number(token)


def plain(value: Decimal) -> str:
    """Write a number without padding zeros, and without an exponent where that is short enough."""
    return f"{value.normalize():f}" if abs(value.adjusted()) < 16 else str(value.normalize())
