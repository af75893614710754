"""Whether the words of a link state a number, to the digits that they give."""

import re
import unicodedata
from fractions import Fraction

from fcareport.support.messages import InputError, quoted

_ENGLISH = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_WORDS = {word: value for words in (_ENGLISH, "零一二三四五六七八九十") for value, word in enumerate(words)}
_WORDS |= {"no": 0, "none": 0, "两": 2}
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*(?: (?:hundred|thousand|million|dozen))?|[零一二两三四五六七八九十百千万]+")
_WHOLE = r"\d{1,3}(?:[,. ]\d{3})+(?!\d)|\d+"
_COUNT = re.compile(rf"({_WHOLE})([.,]\d|\s*%)?")
_PART_OF_WHOLE = re.compile(rf"\D*?({_WHOLE})\D*?(?:\bof\b|\bin\b|/)\D*?({_WHOLE})")
_SHARE = re.compile(r"(\d*[.,](\d+)|\d+)\s*(%|per ?cent)?")


def states_count(text: str, count: int) -> bool:
    """By its first number, which may be a word up to twelve. Raises `InputError` if it has none."""
    text = _plain(text)
    in_words = next((word for word in _WORD.finditer(text) if word[0] in _WORDS), None)
    in_digits = _COUNT.search(text)
    if in_words and not (in_digits and in_digits.start() < in_words.start()):
        return _WORDS[in_words[0]] == count
    if not in_digits:
        raise _no_number(text)
    return not in_digits[2] and _whole(in_digits[1]) == count


def states_share(text: str, part: int, whole: int) -> bool:
    """As 119 of 123, as 0.97 or as 97%. Only an exact 0 or 1 may be written as such."""
    text = _plain(text)
    if not (typed := _SHARE.search(text)):
        raise _no_number(text)
    if not typed[3] and (pair := _PART_OF_WHOLE.match(text)) and pair.end(1) >= typed.end(1):
        return (_whole(pair[1]), _whole(pair[2])) == (part, whole)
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
    return InputError(f"{quoted(text)} holds no number to check. Type it in digits, or leave the brackets empty.")
