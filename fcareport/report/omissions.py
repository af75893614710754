"""What a limit kept out of a report, and the sentence that says so."""

from dataclasses import dataclass

from fcareport.support.limits import LimitReached, Limits
from fcareport.support.phrases import Message, Phrase

OMISSION = Phrase("%(subject)s: %(reason)s.")
LIMIT_REACHED = Phrase("not computed, because the limit `%(limit)s` was reached")
TOO_MANY_CONCEPTS = Phrase("not computed above %(count)s concepts")


@dataclass(frozen=True)
class Omission:
    code: str
    """What a template asks for, to show it in its place. Several omissions may share one."""
    subject: Phrase | Message
    reason: Phrase | Message
    is_expected: bool = False
    """Whether real data nearly always reach this limit. Then only its own page says so, and not the first page too."""

    @property
    def message(self) -> Message:
        subject, reason = (words() if isinstance(words, Phrase) else words for words in (self.subject, self.reason))
        return OMISSION(subject=subject, reason=reason)


def limit_reason(limit: LimitReached, chosen: Limits) -> Message:
    """Return why a result is missing. A setting is named only if it is what stopped the work."""
    if limit.setting == "concepts" and limit.value < chosen.concepts:
        return TOO_MANY_CONCEPTS(count=limit.value)
    return LIMIT_REACHED(limit=setting_of(limit))


def setting_of(limit: LimitReached) -> str:
    """Return the limit as a settings file gives it."""
    return f"limits: {{{limit.setting}: {limit.value}}}"
