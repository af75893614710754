"""The settings of comparisons."""

import re
from dataclasses import dataclass

from fcareport.settings.values import Value, as_mapping, as_text, one_of
from fcareport.support.messages import quoted
from fcareport.support.text import clean

KINDS = ("by", "with", "completion")


@dataclass(frozen=True)
class ComparisonSettings:
    name: str
    kind: str
    """The key that says what is compared: one of `KINDS`."""
    subject: str
    """Its value: a column or an attribute, another context, or a completion."""
    title: str = ""


def _comparison(name: str, value: Value, completions: tuple[str, ...]) -> ComparisonSettings:
    entries = as_mapping(value, (*KINDS, "title"))
    title = as_text(entries.pop("title", ""))
    if len(entries) != 1:
        raise ValueError("expected exactly one of `by`, `with` and `completion`, such as {by: sex}")
    ((kind, given),) = entries.items()
    subject = one_of(completions)(given) if kind == "completion" else clean(as_text(given))
    if not subject:
        raise ValueError(f"`{kind}` is empty")
    return ComparisonSettings(name, kind, subject, title)


def as_comparisons(value: Value, completions: tuple[str, ...]) -> tuple[ComparisonSettings, ...]:
    """Parse the key `comparisons`. The names become parts of file names."""
    entries = as_mapping(value)
    for name in entries:
        if not re.fullmatch(r"\w[\w-]{0,59}", name):
            raise ValueError(f"{quoted(name)} may hold only letters, digits, - and _. Put other text in `title`")
    if len({name.casefold() for name in entries}) < len(entries):
        raise ValueError("two names differ only in letter case, so their files would collide")
    return tuple(_comparison(name, item, completions) for name, item in entries.items())
