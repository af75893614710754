"""Cuts between numbers. A threshold is known by the objects that it selects, however its number is written."""

import operator
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1)
_SIGNS = {"≥": operator.ge, ">": operator.gt, "≤": operator.le, "<": operator.lt}


def roundest(*gaps: tuple[Decimal, Decimal]) -> Decimal:
    """Return the roundest number t with low < t ≤ high for one of these gaps (low, high).

    Between two neighbouring values of a column, `column ≥ t` then selects the same objects as `column ≥ high`.
    Of equally round numbers, it takes the one nearest to the middle of the first gap that has any.
    """
    for step in _falling_steps(max(abs(end) for gap in gaps for end in gap)):
        for low, high in gaps:
            nearest = ((low + high) / 2 / step).to_integral_value() * step
            for cut in (nearest, nearest + step):
                if low < cut <= high:
                    return cut or Decimal(0)
    return gaps[0][1]


def _falling_steps(largest: Decimal) -> Iterator[Decimal]:
    """Yield … 100, 50, 10, 5, 1, 0.5 …, as far as the precision of decimals goes."""
    for exponent in range(largest.adjusted() + 1, largest.adjusted() - 25, -1):
        yield from (Decimal(5).scaleb(exponent), Decimal(1).scaleb(exponent))


def seconds_of(moment: datetime) -> Decimal:
    """Return the number that stands for a date: the seconds since 1970. A time of day counts from midnight."""
    return Decimal((moment - _EPOCH) // timedelta(microseconds=1)) / 1_000_000


def moment_of(seconds: Decimal) -> datetime:
    return _EPOCH + timedelta(microseconds=int(seconds * 1_000_000))


def position(text: str) -> Decimal | None:
    """Return the number that a cut stands for, given as 4.5, 2020-06, 2020-06-01, 2020-06-01 13:08 or 13:08."""
    text = "".join(text.split())
    if re.fullmatch(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,4})?", text):
        return Decimal(text)
    parts = re.fullmatch(r"(?:(\d{4}-\d\d)(-\d\d)?T?)?(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?", text)
    if not text or not parts:
        return None
    try:
        return seconds_of(datetime.fromisoformat(f"{parts[1] or '1970-01'}{parts[2] or '-01'} {parts[3] or '00:00'}"))
    except ValueError:
        return None


class ValueRun(NamedTuple):
    """An attribute that holds for a run of its column's values, with the values at both ends of that run."""

    attribute: str
    column: str
    below: str
    """The greatest value below the run, or "" if there is none."""
    least: str
    greatest: str
    above: str

    def is_named_by(self, name: str) -> bool:
        """Return whether a name such as `mass ≥ 4738.2682` or `10 ≤ mass < 50` selects this very run."""
        column = re.escape(_typed(self.column))
        parts = re.fullmatch(rf"(?:([^≥>≤<]+)([≤<]))?{column}([≥>≤<])([^≥>≤<]+)", _typed(name))
        if not parts:
            return False
        start, end = position(parts[1] or "0"), position(parts[4])

        def selects(text: str) -> bool:
            value = position(text)
            if value is None or start is None or end is None:
                return False
            return bool((not parts[1] or _SIGNS[parts[2]](start, value)) and _SIGNS[parts[3]](value, end))

        return selects(self.least) and selects(self.greatest) and not selects(self.below) and not selects(self.above)


def _typed(name: str) -> str:
    return "".join(name.split()).replace(">=", "≥").replace("<=", "≤")


def current_name(name: str, thresholds: Iterable[ValueRun]) -> str:
    """Return the attribute that selects the same objects as the threshold `name`, or else `name` itself."""
    if not set(name) & set(_SIGNS):
        return name
    thresholds = list(thresholds)
    if any(_typed(threshold.attribute) == _typed(name) for threshold in thresholds):
        return name
    return next((threshold.attribute for threshold in thresholds if threshold.is_named_by(name)), name)
