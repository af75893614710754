"""What the text in a cell means: yes, no, unknown or a number."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum


class Meaning(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


CROSSES = frozenset(["x", "×"])
TICKS = frozenset(["✓", "✔", "√", "☑", "✅"])
BALLOT_CROSSES = frozenset(["✗", "✘", "✕", "✖", "❌"])
SPREADSHEET_ERRORS = frozenset(["#n/a", "#div/0!", "#ref!", "#value!", "#name?", "#num!", "#null!"])
YES = frozenset(["1", "true", "yes", "y", "是", "wahr", "vrai", "ja", "oui"]) | CROSSES | TICKS
NO = (
    frozenset([".", "-", "–", "—", "0", "false", "no", "n", "否", "falsch", "faux", "nein", "non", "☐"])
    | BALLOT_CROSSES
)
UNKNOWN = frozenset(["?", "#", "*", "na", "n/a", "nan", "null"]) | SPREADSHEET_ERRORS
SPELLINGS = YES | NO | UNKNOWN

_WHOLE = re.compile(r"([01])(?:[.,]0{1,2}|\.0+|(?:[.,]0+)?e[-+]?0+)")
_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?"),
}


def normalised(cell: str) -> str:
    """In one letter case, with plain digits and signs."""
    return unicodedata.normalize("NFKC", cell).casefold().replace("\ufe0f", "").replace("−", "-").strip()


def folded(cell: str) -> str:
    """The form in which spellings are compared, with 1.0 as 1."""
    text = normalised(cell)
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def is_spelling(cell: str) -> bool:
    return folded(cell) in SPELLINGS


def vocabulary(tokens: set[str], declared: Mapping[str, Iterable[str]]) -> dict[str, Meaning]:
    """The meaning of each spelling in a table that holds these folded tokens. Beside ticks, a cross means no."""
    meanings = dict.fromkeys(YES, Meaning.YES) | dict.fromkeys(NO, Meaning.NO) | dict.fromkeys(UNKNOWN, Meaning.UNKNOWN)
    if "+" in tokens and tokens & {"-", "–"}:
        meanings["+"] = Meaning.YES
    if tokens & TICKS:
        meanings |= dict.fromkeys(CROSSES, Meaning.NO)
    return meanings | {folded(word): Meaning(key) for key, words in declared.items() for word in words}


def number(token: str, decimal: str) -> Decimal | None:
    """A folded token as the decimal that was typed, given the decimal mark; `None` if it is no number."""
    text = token.removesuffix("%").strip()
    if _GROUPED[decimal].fullmatch(text):
        text = re.sub(f"[^-+0-9{decimal}]", "", text)
    if decimal == ",":
        text = "" if "." in text else text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        return None
    return Decimal(text).scaleb(-2) if token.endswith("%") else Decimal(text)


def any_number(token: str) -> Decimal | None:
    """The number under whichever decimal mark fits."""
    with_point = number(token, ".")
    return number(token, ",") if with_point is None else with_point


def needed_marks(tokens: Iterable[str]) -> set[str]:
    """The decimal marks without which some of these tokens are no numbers."""
    readings = ([mark for mark in ".," if number(token, mark) is not None] for token in tokens if not token.isdecimal())
    return {marks[0] for marks in readings if len(marks) == 1}


def plain(value: Decimal) -> str:
    """A number without padding zeros, and without an exponent where that is short enough."""
    return f"{value.normalize():f}" if abs(value.adjusted()) < 16 else str(value.normalize())
