"""Dates and times of day, in a spelling that fits the whole column. `dates` says whether the day comes first."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from fcareport.core.thresholds import moment_of, seconds_of

MONTH_FIRST = ("%m %d %Y", "%m %d %y")
DAY_FIRST = ("%d %m %Y", "%d %m %y")
UNAMBIGUOUS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %m", "%m %Y", "%Y %b", "%b %Y", "%b %y")
"""The spellings of a date, with a space for whatever separates its parts."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_PART = rf"(?:\d{{4}}|\d\d?(?:st|nd|rd|th)?|{_MONTH}[a-z]{{0,6}}\.?)"
_MOMENT = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<date>{_PART}(?:[-/.年月]|,? ){_PART}(?:[-/.月]|,? +){_PART}日?|[12]\d{{3}}[-/][01]\d|[01]?\d/[12]\d{{3}}"
    rf"|{_MONTH}[a-z]*[-, ]+\d+|\d+[-, ]+{_MONTH}[a-z]*)?[t, ]*"
    r"(?:(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?P<zone>[-+]\d\d:?\d\d)?)?",
    re.IGNORECASE,
)


class Dates(NamedTuple):
    seconds: dict[str, Decimal]
    """The number that each text stands for."""
    form: str
    """What they name: a "month", a "day" or a "time". Empty where only their order is certain."""

    def text(self, seconds: Decimal) -> str:
        """Write a date as ISO 8601 does, with no more of the time than it has."""
        moment = moment_of(seconds)
        clock = moment.time().isoformat().removesuffix(":00")
        if self.form == "time":
            return clock
        day = moment.date().isoformat()
        return day[:7] if self.form == "month" and moment.day == 1 else f"{day} {clock}".removesuffix(" 00:00")


def look_like_dates(texts: Collection[str]) -> bool:
    return sum(bool(_MOMENT.fullmatch(text)) for text in texts) * 2 > len(texts)


def readings_of_dates(texts: Collection[str], order: str) -> list[Dates]:
    """Return the ways to read all texts as dates that put them in different orders. `order` is the setting `dates`."""
    parts = {}
    for text in texts:
        if not (found := _MOMENT.fullmatch(text)):
            return []
        parts[text] = found
    clocks = _clocks(parts)
    date_texts = {found["date"] for found in parts.values()}
    if None in date_texts or not date_texts:
        return [Dates(clocks, "time")] if date_texts == {None} else []
    has_points = all("." in text for text in date_texts)  # Only those who put the day first write 1.5.2019.
    spellings = list(UNAMBIGUOUS)
    if order == "month-first" or not (order or has_points):
        spellings += MONTH_FIRST
    if order != "month-first":
        spellings += DAY_FIRST
    readings = []
    for spelling in spellings:
        if days := _days(date_texts, spelling):
            seconds = {text: days[found["date"]] + clocks[text] for text, found in parts.items()}
            readings.append(Dates(seconds, "" if "%y" in spelling else "day" if "%d" in spelling else "month"))
    if len(readings) < 2 or readings[0].seconds == readings[1].seconds:
        return readings[:1]
    first, second = (sorted(parts, key=reading.seconds.__getitem__) for reading in readings[:2])
    return [readings[0]._replace(form="")] if first == second else readings


def _clocks(parts: Mapping[str, re.Match[str]]) -> dict[str, Decimal]:
    """Return the seconds since midnight, in the time zone of the first text."""
    zones = {
        zone: int(zone[:3]) * 60 + int(zone[0] + zone[-2:]) if zone else 0
        for zone in dict.fromkeys(found["zone"] for found in parts.values())
    }
    first_zone, clocks = next(iter(zones.values()), 0), {}
    for text, found in parts.items():
        hour = int(found["hour"] or 0)
        if found["half"]:
            hour = hour % 12 + 12 * (found["half"].lower() == "pm")
        minutes = 60 * hour + int(found["minute"] or 0) - zones[found["zone"]] + first_zone
        clocks[text] = 60 * minutes + Decimal(found["second"] or 0)
    return clocks


def _days(texts: Collection[str], spelling: str) -> dict[str, Decimal]:
    """Return the start of each day, or nothing if the spelling does not fit all."""
    days = {}
    with suppress(ValueError):
        for text in texts:
            days[text] = datetime.strptime(" ".join(re.findall(rf"\d+|{_MONTH}", text.lower())), spelling)
        if "%y" in spelling:
            days = _in_shortest_span(days)
        return {text: seconds_of(day) for text, day in days.items()}
    return {}


def _in_shortest_span(days: dict[str, datetime]) -> dict[str, datetime]:
    """Give years of two digits the centuries that keep them closest together, so that 63 and 99 come before 05."""
    years = sorted({day.year % 100 for day in days.values()})
    _, start = max((later - year, later % 100) for year, later in pairwise([*years, years[0] + 100]))
    century = 2000 if start == years[0] and start < 50 else 1900
    return {text: day.replace(year=century + start + (day.year - start) % 100) for text, day in days.items()}


def roundest_date(below: Decimal, above: Decimal) -> Decimal:
    """Return the latest start of a year, or else of a month, day, hour or minute, with below < start ≤ above."""
    moment = moment_of(above)
    day = datetime(moment.year, moment.month, moment.day)
    hour = day + timedelta(hours=moment.hour)
    starts = (day.replace(month=1, day=1), day.replace(day=1), day, hour, hour + timedelta(minutes=moment.minute))
    return next((start for start in map(seconds_of, starts) if start > below), above)
