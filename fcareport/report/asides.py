"""Results that real data is expected to outgrow. Past its limit such a result takes one line, on its own page only."""

from collections.abc import Callable
from typing import TypeVar

from fcareport.analysis.omissions import LIMIT_REACHED, OMISSION, setting_of
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Message, Phrase

Result = TypeVar("Result")


def aside(subject: Phrase | Message, compute: Callable[[], Result]) -> tuple[Result | None, Message | None]:
    """The result, or else the line that says why there is none."""
    try:
        return compute(), None
    except LimitReached as limit:
        return None, not_computed(subject, limit)


def not_computed(subject: Phrase | Message, limit: LimitReached) -> Message:
    return OMISSION(
        subject=subject() if isinstance(subject, Phrase) else subject, reason=LIMIT_REACHED(limit=setting_of(limit))
    )
