"""Whether the words of a link state a number, to the digits that they give."""

import re
import unicodedata
from fractions import Fraction

from fcareport.support.messages import InputError, quoted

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
_ENGLISH_WORD = re.compile(rf"(?<![a-z-])(?:{'|'.join(_ENGLISH[::-1]).replace('-', '[- ]')}|none|no)(?![a-z-])")
_CHINESE_WORD = re.compile(r"[零一二两三四五六七八九十]+(?=[个种只条项类件张位名头株棵朵辆行列例家份次颗人]|$)|^没有")
"""Numerals also stand in plain words, as in 两栖 or 一共. Only before a measure word are they a number."""
_MULTIPLE = re.compile(r"\b(?:hundred|thousand|million|dozen)|[\d一二两三四五六七八九十] ?[百千万亿]")
_WHOLE = r"\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+"
_COUNT = re.compile(rf"({_WHOLE})([.,]\d|\s*%)?")
_PART_OF_WHOLE = re.compile(rf"\D*?({_WHOLE})\D*?(?:\bof\b|\bin\b|/)\D*?({_WHOLE})")
_WHOLE_THEN_PART = re.compile(rf"\D*?({_WHOLE})\D*?中\D*?({_WHOLE})")
_SHARE = re.compile(r"(\d*[.,](\d+)|\d+)\s*(%|per ?cent)?")


def states_count(text: str, count: int) -> bool:
    """By its first number, which may be a word below a hundred. Raises `InputError` if it has none, or is unclear."""
    text = _plain(text)
    in_digits = _COUNT.search(text)
    if _MULTIPLE.search(text):
        raise _no_number(text)
    if in_english := _ENGLISH_WORD.search(text[: in_digits.start()] if in_digits else text):
        return _WORDS[in_english[0].replace(" ", "-")] == count
    if in_digits:
        return not in_digits[2] and _whole(in_digits[1]) == count
    if len(in_chinese := set(_CHINESE_WORD.findall(text))) == 1 and in_chinese <= _WORDS.keys():
        return _WORDS[in_chinese.pop()] == count
    raise _no_number(text)


def states_share(text: str, part: int, whole: int) -> bool:
    """As 119 of 123, as 0.97 or as 97%. Only an exact 0 or 1 may be written as such."""
    text = _plain(text)
    if not (typed := _SHARE.search(text)):
        raise _no_number(text)
    if not typed[3] and (pair := _PART_OF_WHOLE.match(text)) and pair.end(1) >= typed.end(1):
        return (_whole(pair[1]), _whole(pair[2])) == (part, whole)
    if not typed[3] and "%" not in text and (pair := _WHOLE_THEN_PART.match(text)):
        return (_whole(pair[2]), _whole(pair[1])) == (part, whole)
    unit = Fraction(1, 100 if typed[3] else 1)
    stated, share = Fraction(typed[1].replace(",", ".")) * unit, Fraction(part, whole)
    return stated == share if stated in (0, 1) else 2 * abs(stated - share) <= unit / 10 ** len(typed[2] or "")


def percentage(part: int, whole: int) -> str:
    """In whole percent, or with the decimals that it takes to tell it from none and from all."""
    texts = (f"{part / whole:.{decimals}%}" for decimals in range(12))
    return next(text for text in texts if states_share(text, part, whole))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()[:200]


def _whole(digits: str) -> int:
    return int(re.sub(r"\D", "", digits))


def _no_number(text: str) -> InputError:
    return InputError(f"{quoted(text)} holds no clear number to check. Type it in digits, or leave the brackets empty.")
