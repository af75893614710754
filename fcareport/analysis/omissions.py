"""What a limit kept out of a report."""

from dataclasses import dataclass

from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Message, Phrase

OMISSION = Phrase("%(subject)s: %(reason)s.")
LIMIT_REACHED = Phrase("not computed, because the limit `%(limit)s` was reached")


@dataclass(frozen=True)
class Omission:
    code: str
    """What a template asks for to show it in its place. Several omissions may share one."""
    subject: Message
    reason: Message

    @property
    def message(self) -> Message:
        return OMISSION(subject=self.subject, reason=self.reason)


def setting_of(limit: LimitReached) -> str:
    """The limit as a settings file gives it."""
    return f"limits: {{{limit.setting}: {limit.value}}}"
