"""What the text in a cell means: yes, no, unknown or a number."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from enum import Enum
from functools import lru_cache

from fcareport.settings.values import fraction


class Meaning(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


Meanings = Mapping[str, Meaning]

DASHES = (".", "-", "–", "—")
CROSSES = frozenset(["x", "×"])
TICKS = frozenset(["✓", "✔", "√", "☑", "✅"])
BALLOT_CROSSES = frozenset(["✗", "✘", "✕", "✖", "❌"])
CIRCLES = frozenset(["○", "◯", "〇", "⭕"])
DISCS = frozenset(["●", "•", "■", "☒"])
SPREADSHEET_ERRORS = frozenset(["#n/a", "#div/0!", "#ref!", "#value!", "#name?", "#num!", "#null!", "#error!"])
YES = frozenset(["1", "+", "true", "yes", "y", "是", "wahr", "vrai", "ja", "oui"]) | CROSSES | TICKS | CIRCLES | DISCS
NO = frozenset([*DASHES, "0", "false", "no", "n", "否", "falsch", "faux", "nein", "non", "☐", "□"]) | BALLOT_CROSSES
UNKNOWN = frozenset(["?", "#", "*", "na", "n/a", "nan", "null", "<na>", "<null>"]) | SPREADSHEET_ERRORS
SPELLINGS = YES | NO | UNKNOWN
"""What is hardly ever a heading."""

OTHER_YES = frozenset(
    [
        "checked",
        "selected",
        "sí",
        "sì",
        "si",
        "sim",
        "verdadero",
        "vero",
        "verdadeiro",
        "tak",
        "ano",
        "igen",
        "evet",
        "kyllä",
        "ναι",
        "да",
        "так",
        "истина",
        "有",
        "对",
        "はい",
        "あり",
        "예",
        "네",
    ]
)
OTHER_NO = frozenset(
    [
        *[
            "unchecked",
            "unselected",
            "não",
            "falso",
            "nee",
            "nej",
            "nie",
            "ne",
            "nem",
            "hayır",
            "ei",
            "όχι",
            "нет",
            "ні",
            "ложь",
            "无",
            "無",
            "没有",
            "错",
            "いいえ",
            "なし",
            "아니요",
            "아니오",
        ],
        "not selected",
    ]
)
CODE_PAIRS = (("t", "f"), ("o", "x"))
"""Yes and no, where some column holds just these two."""
TABLE_PAIRS = (("j", "n"), ("s", "n"), ("o", "n"), ("v", "f"), ("w", "f"), ("present", "absent"))
"""Yes and no, where the whole table holds just these two."""
_MARKS = SPELLINGS | OTHER_YES | OTHER_NO | {code for pair in CODE_PAIRS for code in pair}

_WHOLE = re.compile(r"([01])(?:[.,]0{1,2}|\.0+|(?:[.,]0+)?e[-+]?0+)")
_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d+)?"),
}


def normalised(cell: str) -> str:
    """In one letter case, with plain digits and signs."""
    return (
        unicodedata.normalize("NFKC", cell).casefold().replace("\ufe0f", "").replace("−", "-").replace("⁄", "/").strip()
    )


@lru_cache(maxsize=4096)
def folded(cell: str) -> str:
    """The form in which spellings are compared, with 1.0 as 1."""
    text = normalised(cell)
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def word_key(text: str) -> str:
    """Equal for equal words. Letter case tells only short codes apart."""
    word = " ".join(text.replace("\0", " ").split())
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded(word)) if len(word) > 2 else word


def first_spellings(names: Iterable[str]) -> dict[str, str]:
    """For each name, the first one that is the same word."""
    first: dict[str, str] = {}
    return {name: first.setdefault(word_key(name), name) for name in dict.fromkeys(names)}


def is_spelling(cell: str) -> bool:
    return folded(cell) in SPELLINGS


def is_mark(cell: str) -> bool:
    """Whether a cell means yes, no or unknown in some company."""
    return folded(cell) in _MARKS


def likely_yeses(cells: Collection[str]) -> set[str]:
    """The cells that mean yes in each other's company, as far as that shows before the table is understood."""
    tokens = set(map(folded, cells))
    ranks = (DISCS, TICKS | CIRCLES | {"o"}, YES | OTHER_YES | {"t"})
    best = next((rank for rank in ranks if rank & tokens), frozenset())
    return {cell for cell in cells if folded(cell) in best}


def is_value(cell: str) -> bool:
    return is_mark(cell) or any_degree(folded(cell)) is not None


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


def any_degree(token: str) -> Decimal | None:
    """A number, or a fraction between 0 and 1."""
    return fraction(token) if "/" in token else any_number(token)


def needed_marks(tokens: Iterable[str]) -> set[str]:
    """The decimal marks without which some of these tokens are no numbers."""
    readings = ([mark for mark in ".," if number(token, mark) is not None] for token in tokens if not token.isdecimal())
    return {marks[0] for marks in readings if len(marks) == 1}


def plain(value: Decimal) -> str:
    """A number without padding zeros, and without an exponent where that is short enough."""
    return f"{value.normalize():f}" if abs(value.adjusted()) < 16 else str(value.normalize())
