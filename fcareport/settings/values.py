"""The kinds of value in a settings file. Each parser raises `ValueError` with what it expected."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias

from fcareport.support.messages import quoted, suggestion
from fcareport.support.text import clean

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
"""What a settings file holds. Every scalar is text, so `no` and `01` stay names."""


@dataclass(frozen=True)
class Lines:
    """Numbers of lines, or of rows in a sheet."""

    spans: tuple[range, ...] = ()

    def __contains__(self, number: int) -> bool:
        return any(number in span for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)


ALL_LINES = Lines((range(10**12),))


def as_text(value: Value) -> str:
    if not isinstance(value, str):
        raise ValueError("expected text; put it in quotes if it holds a colon or brackets")
    return " ".join(value.split())


def as_texts(value: Value) -> tuple[str, ...]:
    return tuple(map(as_text, value if isinstance(value, list) else [value]))


def as_names(value: Value) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(clean(item) if isinstance(item, str) else as_text(item) for item in items)


def as_mapping(value: Value, keys: tuple[str, ...] = ()) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise ValueError("expected keys with values, such as {key: value}")
    return {one_of(keys)(key) if keys else clean(key): item for key, item in value.items()}


def one_of(choices: tuple[str, ...]) -> Callable[[Value], str]:
    def parse(value: Value) -> str:
        word = as_text(value).lower()
        if word not in choices:
            raise ValueError(f"{quoted(word)} is not one of {', '.join(choices)}.{suggestion(word, choices)}")
        return word

    return parse


def fraction(text: str) -> Decimal | None:
    """A fraction between 0 and 1 with small terms, to six places, so that a cell and a setting agree on 1/3."""
    terms = re.fullmatch(r"(0|[1-9]\d?|100) ?/ ?([1-9]\d?|100)", text)
    if not terms or int(terms[1]) > int(terms[2]):
        return None
    return round(Decimal(terms[1]) / Decimal(terms[2]), 6).normalize()


def as_number(value: Value) -> Decimal:
    text = as_text(value)
    if (share := fraction(text)) is not None:
        return share
    try:
        number = Decimal(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ArithmeticError:
        number = Decimal("NaN")
    if not number.is_finite() or number < 0 or abs(number.adjusted()) > 30:
        raise ValueError(f"expected a number of at least 0, found {quoted(text)}")
    return number


def as_share(value: Value) -> Decimal:
    if (number := as_number(value)) > 1:
        raise ValueError(f"expected a share between 0 and 1, found {number}")
    return number


def as_count(value: Value) -> int:
    digits = as_text(value).replace("_", "").replace(",", "")
    if not digits.isdecimal() or len(digits) > 12:
        raise ValueError(f"expected a whole number, found {quoted(as_text(value))}")
    return int(digits)


def as_lines(value: Value) -> Lines:
    """Numbers, spans such as 5-9, or `all`."""
    if value == "all":
        return ALL_LINES
    ends = [[as_count(end.strip()) for end in text.split("-", 1)] for text in as_texts(value)]
    return Lines(tuple(range(span[0], span[-1] + 1) for span in ends))


def as_support(value: Value) -> Decimal:
    return number if (number := as_number(value)) <= 1 else Decimal(as_count(value))


def as_switch(value: Value) -> bool:
    return one_of(("true", "false", "yes", "no"))(value) in ("true", "yes")
