"""Checks that a user's translation has the placeholders and the tags of its English sentence."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fcareport.support.messages import InputError, quoted

if TYPE_CHECKING:
    from babel.messages import Message

COUNTS = {"%(count)s", "%(num)s"}
"""A plural form may leave these out, as "one object" does."""
PLACEHOLDER = re.compile(r"%%|%(?:\(\w*\)?)?[a-z]?")
TAG = re.compile(r"<[^<>]*>?")


def forms_of(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return the singular and plural forms of a catalogue's text. Most texts have only one."""
    return (text,) if isinstance(text, str) else tuple(text or [""])


def checked(message: "Message") -> "Message":
    """Return the message. Raises `InputError` if its translation would break a page, or add markup to it."""
    english = forms_of(message.id)
    for translation in forms_of(message.string):
        if fault := _placeholder_fault(english, translation) or _markup_fault(english, translation):
            raise InputError(f"the translation of {quoted(english[0])} {fault}.", f"line {message.lineno}")
    return message


def _placeholder_fault(english: tuple[str, ...], translation: str) -> str:
    """Return what is wrong with the placeholders of a translation, or "" if nothing is."""
    offered = [_placeholders(form) for form in english]
    used = _placeholders(translation)
    optional = COUNTS if len(english) > 1 else set()
    if unknown := used.difference(*offered):
        return f"has `{min(unknown)}`, which is no placeholder of that sentence. Write a percent sign as %%"
    if missing := set.intersection(*offered) - used - optional:
        return f"lacks the placeholder `{min(missing)}`"
    return ""


def _placeholders(text: str) -> set[str]:
    return set(PLACEHOLDER.findall(text)) - {"%%"}


def _markup_fault(english: tuple[str, ...], translation: str) -> str:
    """Return what is wrong with the tags and quotation marks of a translation, or "" if nothing is."""
    tags, expected = TAG.findall(translation), [sorted(TAG.findall(text)) for text in english]
    if sorted(tags) not in expected or not _is_nested(tags):
        wanted = "".join(TAG.findall(english[-1]))
        return f"must have just the tags `{wanted}`, each closed in turn" if wanted else "must have no tag and no <"
    if translation.count("`") % 2:
        return "has a backtick without its partner"
    if '"' in TAG.sub("", translation) and '"' not in TAG.sub("", english[0]):
        return "has a straight quotation mark, which HTML may misread. Use curved ones, such as “ and ”"
    return ""


def _is_nested(tags: list[str]) -> bool:
    """Return whether each closing tag closes the tag that was opened last."""
    closing: list[str] = []
    for tag in tags:
        if not tag.startswith("</"):
            closing.append(re.sub(r"<(\w*).*", r"</\1>", tag))
        elif not closing or closing.pop() != tag:
            return False
    return True
