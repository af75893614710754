"""Claims about a study, such as `[12.3%](#mean: error of mine on zoo)`. They are checked against its summaries."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from fcareport.report.notes.claims import ClaimResult
from fcareport.report.notes.numbers import states_count, states_share
from fcareport.report.studies.measures import MEASURES, value_text
from fcareport.schema.study import MeasureData, MeasureName, StudyData
from fcareport.support.messages import InputError, listed, quoted, suggestion
from fcareport.support.phrases import p_text

_TIME_UNIT = re.compile(
    r"[\d.]\s*(µs|μs|ms|s|sec|min|h|(?:micro|milli)?second|minute|hour|微秒|毫秒|秒|分钟|小时)s?(?![a-z])"
)
_SECONDS = {
    **dict.fromkeys(["µs", "μs", "microsecond", "微秒"], Fraction(1, 10**6)),
    **dict.fromkeys(["ms", "millisecond", "毫秒"], Fraction(1, 1000)),
    **dict.fromkeys(["s", "sec", "second", "秒"], Fraction(1)),
    **dict.fromkeys(["min", "minute", "分钟"], Fraction(60)),
    **dict.fromkeys(["h", "hour", "小时"], Fraction(3600)),
}


class Stated(NamedTuple):
    """What a study says about one subject."""

    value: float | None
    """`None` if it has no such result."""
    text: str
    is_time: bool = False


Subjects = Iterator[tuple[str, Stated]]
"""Each subject as it follows "MEASURE of", with what the study says."""


def _means(study: StudyData, name: MeasureName, measure: MeasureData) -> Subjects:
    parts = {"": measure.means} | {f" on {context}": result.means for context, result in measure.contexts.items()}
    for share, means in zip(study.file.hidden, measure.by_hidden, strict=True):
        parts |= {f" at {share:g}": means, f" at {100 * share:g}%": means}
    for where, means in parts.items():
        for method, mean in means.items():
            yield method + where, Stated(mean, "" if mean is None else value_text(name, mean), name == "seconds")


def _ranks(_: StudyData, __: MeasureName, measure: MeasureData) -> Subjects:
    for method in measure.means:
        rank = measure.ranks.get(method)
        yield method, Stated(rank, f"{rank or 0:.2f}")


def _ratios(_: StudyData, __: MeasureName, measure: MeasureData) -> Subjects:
    for (first, one), (second, other) in permutations(measure.means.items(), 2):
        ratio = one / other if one is not None and other else None
        yield f"{first} against {second}", Stated(ratio, f"{ratio or 0:.2f}")


def _p_values(_: StudyData, __: MeasureName, measure: MeasureData) -> Subjects:
    tests = {frozenset((pair.first, pair.second)): pair.adjusted for pair in measure.pairs}
    for first, second in permutations(measure.means, 2):
        p = tests.get(frozenset((first, second)))
        yield f"{first} against {second}", Stated(p, p_text(p or 0))


_NUMBERS: dict[str, Callable[[StudyData, MeasureName, MeasureData], Subjects]] = {
    "mean": _means,
    "rank": _ranks,
    "ratio": _ratios,
    "p": _p_values,
}
STUDY_KINDS = ("count", "better", *_NUMBERS)


def check_study_claim(study: StudyData, kind: str, subject: str, text: str) -> ClaimResult:
    """Return what a claim shows and links to. Raises `InputError` if the study does not bear it out."""
    if kind not in STUDY_KINDS:
        raise InputError(f"a study has no claims of the kind {quoted(kind)}. It has {', '.join(STUDY_KINDS)}.")
    subject = " ".join(subject.split())
    if kind == "count":
        return _count(study, subject, text)
    name, rest = _measure_in(study, subject)
    measure = study.measures[name]
    is_first_measure = name == next(iter(study.measures))
    page = "index" if is_first_measure else MEASURES[name].stem
    subjects = _NUMBERS["p" if kind == "better" else kind](study, name, measure)
    known = {" ".join(key.split()): stated for key, stated in subjects}
    if rest not in known:
        raise InputError(f"the study has no result {quoted(rest)}.{_advice(study, measure, rest, known)}")
    if (stated := known[rest]).value is None:
        raise InputError(f"the study has no {kind} for {quoted(rest)}. See its failed runs.")
    if kind == "better":
        _check_better(measure, rest, stated)
    elif text and not _states(text, stated):
        raise InputError(f"the text says {quoted(text)}, but it is {stated.text}.{_how_read(text, stated)}")
    return ClaimResult(stated.text, f"{page}.html#{'tests' if kind in ('p', 'better') else 'results'}")


def _advice(study: StudyData, measure: MeasureData, subject: str, known: Iterable[str]) -> str:
    """Return why a subject may be unknown."""
    left_out = [item.name for item in study.file.contexts if item.name not in measure.contexts]
    if any(subject.endswith(f" on {name}") for name in left_out):
        return " This measure leaves that context out."
    if " on " in subject and " at " in subject:
        return " Give either `on` or `at`."
    return suggestion(subject, known)


def _how_read(text: str, stated: Stated) -> str:
    """Return how the text was read, if it has the right digits."""
    has_digits = stated.text.rstrip("% ms") in text
    return " The first number in the brackets is checked, with its unit." if has_digits else ""


def _count(study: StudyData, name: str, text: str) -> ClaimResult:
    file = study.file
    counts = {"contexts": len(file.contexts), "methods": len(file.methods), "repeats": file.repeats}
    counts |= {"runs": len(file.runs), "failures": sum(run.ending != "correct" for run in file.runs)}
    if name not in counts:
        raise InputError(f"the study has no count {quoted(name)}. It has {listed(list(counts))}.")
    if text and not states_count(text, counts[name]):
        raise InputError(f"the text says {quoted(text)}, but it is {counts[name]:,}.")
    return ClaimResult(f"{counts[name]:,}", "index.html")


def _measure_in(study: StudyData, subject: str) -> tuple[MeasureName, str]:
    """Return the measure that a subject starts with, and the rest of the subject."""
    names = {MEASURES[name].stem: name for name in study.measures}
    stem, _, rest = subject.partition(" of ")
    if stem not in names:
        raise InputError(f"expected `MEASURE of METHOD`. The study's measures are {listed(list(names)) or 'none'}.")
    return names[stem], rest


def _check_better(measure: MeasureData, subject: str, p: Stated) -> None:
    for pair in measure.pairs:
        worse = pair.second if pair.better == pair.first else pair.first
        if pair.better and subject.split() == f"{pair.better} against {worse}".split():
            return
    raise InputError(f"the tests do not put the first of {quoted(subject)} ahead. The adjusted p is {p.text}.")


def _states(text: str, stated: Stated) -> bool:
    """Return whether the words give the value, to the digits that they have."""
    value, text = Fraction(repr(stated.value)), text.removeprefix("p").strip()
    if stated.text in (text, text.removeprefix("=").strip()):
        return True
    if stated.is_time:
        if not (unit := _TIME_UNIT.search(text)):
            raise InputError(f"{quoted(text)} gives no unit of time, such as ms or s.")
        value /= _SECONDS[unit[1]]
    return states_share(text, value.numerator, value.denominator)
