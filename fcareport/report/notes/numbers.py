"""Reads the number in the words of a claim, in English or Chinese, and compares it with the true one."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from operator import eq, ge, gt, le, lt

from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import share_text

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = _SMALL.split() + [
    tens + ones for tens in _TENS.split() for ones in ("", *(f"-{word}" for word in _SMALL.split()[1:10]))
]
_CHINESE = [*"零一二三四五六七八九"] + [
    f"{tens}十{ones}" for tens in ("", *"二三四五六七八九") for ones in ("", *"一二三四五六七八九")
]
_WORDS = {word: value for words in (_ENGLISH, _CHINESE) for value, word in enumerate(words)}
_WORDS |= {"no": 0, "none": 0, "两": 2, "没有": 0}
_NUMERAL = rf"(?<![a-z-])(?:{'|'.join(_ENGLISH[::-1]).replace('-', '[- ]')}|none|no)(?![a-z-])"
_ENGLISH_WORD = re.compile(_NUMERAL)
_CHINESE_WORD = re.compile(r"[零一二两三四五六七八九十]+(?=[个种只条项类件张位名头株棵朵辆行列例家份次颗人]|$)|^没有")
"""Numerals also stand in plain words, as in 两栖 or 一共. Only before a measure word are they a number."""
_MULTIPLE_OR_FRACTION = re.compile(
    rf"\b(?:hundred|thousand|million|dozen)|[\d一二两三四五六七八九十] ?[百千万亿]"
    rf"|{_NUMERAL} (?:half|(?:third|quarter|fourth|fifth|tenth)s?)\b"
)
_SHARE_IN_WORDS = re.compile(
    rf"(?P<first>{_NUMERAL}) (?:per ?cent|(?:out of|of|in) (?:the )?(?P<second>{_NUMERAL}))"
    rf"|百分之(?P<chinese>{'|'.join(_CHINESE[::-1])})(?![点〇零一二三四五六七八九十百])"
)
Relation = Callable[[Fraction | int, Fraction | int], bool]
_BOUNDS: dict[str, Relation] = {
    **dict.fromkeys(["more than", "over", "above", ">", "超过", "多于"], gt),
    **dict.fromkeys(["less than", "fewer than", "under", "below", "<", "不到", "少于"], lt),
    **dict.fromkeys(["at least", "no less than", "no fewer than", "≥", "至少"], ge),
    **dict.fromkeys(["at most", "no more than", "≤", "至多", "最多", "不超过"], le),
}
_BOUND = re.compile(rf"^(?:just |well |far )?({'|'.join(_BOUNDS)})(?![a-z])")
_CLOSING_BOUNDS: dict[str, Relation] = {
    **dict.fromkeys(["or more", "以上"], ge),
    **dict.fromkeys(["or fewer", "or less", "以下", "以内"], le),
}
_NO_MORE = re.compile(r"\b(?:only|exactly|precisely|merely|just(?! over| above| more)|alone)\b|只有|仅|恰好|正好")
_KNOWN = re.compile(r"\bknown\b|已知")
_WHOLE = r"\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+"
_COUNT = re.compile(rf"({_WHOLE})([.,]\d|\s*%)?")
_PART_OF_WHOLE = re.compile(rf"\D*?({_WHOLE})\D*?(?:\bof\b|\bin\b|/)\D*?({_WHOLE})")
_WHOLE_THEN_PART = re.compile(rf"\D*?({_WHOLE})\D*?中\D*?({_WHOLE})")
_SHARE = re.compile(r"(\d*[.,](\d+)|\d+)\s*(%|per ?cent)?")
_RESTATED = re.compile(r"\d[^()]*\(([\d.,]+ ?%|[\d,]+ (?:out )?of (?:the )?[\d,]+)\)")


def states_count(text: str, count: int) -> bool:
    """Return whether the text's first number is this count. It may be a word below a hundred.

    Raises `InputError` if the text has no clear number.
    """
    text = _normalised(text)
    in_digits, relation = _COUNT.search(text), _bound(text) or eq
    if _MULTIPLE_OR_FRACTION.search(text):
        raise _no_number(text)
    words = _BOUND.sub(" ", text[: in_digits.start()] if in_digits else text)  # "No more than" is no zero.
    if in_english := _ENGLISH_WORD.search(words):
        return relation(count, _value_of_word(in_english[0]))
    if in_digits:
        return not in_digits[2] and relation(count, _integer(in_digits[1]))
    if len(in_chinese := set(_CHINESE_WORD.findall(text))) == 1 and in_chinese <= _WORDS.keys():
        return relation(count, _WORDS[in_chinese.pop()])
    raise _no_number(text)


def states_share(text: str, part: int, whole: int) -> bool:
    """Return whether the text gives this share, as 119 of 123, 0.97 or 97%. A second form in parentheses counts too."""
    text = _normalised(text)
    if not re.search(r"\d", text) and not _MULTIPLE_OR_FRACTION.search(text):
        text = _SHARE_IN_WORDS.sub(_share_in_digits, text)
    again = _RESTATED.search(text)
    return _is_share(text, part, whole) and (not again or _is_share(again[1], part, whole))


def rules_out_more(text: str) -> bool:
    """Return whether the words deny a higher number, as "at most" and "only" do."""
    text = _normalised(text)
    return _bound(text) in (lt, le) or bool(_NO_MORE.search(text))


def says_all(text: str) -> bool:
    """Return whether the words state 100% as such, and not as a count like "3 of 3" or a bound like "over 90%"."""
    if not text:
        return False
    fits_any_whole = states_share(text, 1, 1) and states_share(text, 2, 2)
    return fits_any_whole and not states_share(text, 9_999, 10_000)


def speaks_of_the_known(text: str) -> bool:
    """Return whether the words limit themselves to what is known, as in "no known case"."""
    return bool(_KNOWN.search(_normalised(text)))


def _is_share(text: str, part: int, whole: int) -> bool:
    """Return whether one form of a share is right to its digits. Only an exact 0 or 1 may be written as such."""
    if not (typed := _SHARE.search(text)):
        raise _no_number(text)
    relation = _bound(text)
    if not typed[3] and (pair := _PART_OF_WHOLE.match(text)) and pair.end(1) >= typed.end(1):
        return (relation or eq)(part, _integer(pair[1])) and _integer(pair[2]) == whole
    if not typed[3] and "%" not in text and (pair := _WHOLE_THEN_PART.match(text)):
        return (relation or eq)(part, _integer(pair[2])) and _integer(pair[1]) == whole
    unit = Fraction(1, 100 if typed[3] else 1)
    stated, share = Fraction(typed[1].replace(",", ".")) * unit, Fraction(part, whole)
    if relation or stated in (0, 1):
        return bool((relation or eq)(share, stated))
    return 2 * abs(stated - share) <= unit / Fraction(10) ** len(typed[2] or "")


def _bound(text: str) -> Relation | None:
    """Return the comparison for a bound that opens or closes the text, as "more than" and "or more" do."""
    if bound := _BOUND.match(text):
        return _BOUNDS[bound[1]]
    return next((relation for words, relation in _CLOSING_BOUNDS.items() if text.endswith(words)), None)


def _value_of_word(word: str) -> int:
    return _WORDS[word.replace(" ", "-")]


def _share_in_digits(found: re.Match[str]) -> str:
    if found["chinese"]:
        return f"{_value_of_word(found['chinese'])}%"
    first = _value_of_word(found["first"])
    return f"{first} of {_value_of_word(found['second'])}" if found["second"] else f"{first}%"


def percentage(part: int, whole: int) -> str:
    """Return a share in whole percent, or with the decimals that it takes to tell it from 0% and from 100%."""
    texts = (share_text(part / whole, f".{decimals}%") for decimals in range(12))
    return next(text for text in texts if text[0].isdigit())


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()[:200]


def _integer(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))


def _no_number(text: str) -> InputError:
    return InputError(f"{quoted(text)} holds no clear number to check. Type it in digits, or leave the brackets empty.")
