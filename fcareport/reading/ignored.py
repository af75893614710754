"""Making sure that what the settings ignore is found, and is named in no message."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from fcareport.settings.context import Settings
from fcareport.support.messages import InputError, quoted, suggestion


def resembles(name: str, other: str) -> bool:
    """Return whether `other` differs from `name` only by letter case, punctuation, a typo or further words."""
    first, second = (" ".join(re.findall(r"[^\W_]+", text.casefold())) for text in (name, other))
    is_part = len(first) > 3 and f" {first} " in f" {second} "
    return is_part or bool(get_close_matches(first or name, [second or other], cutoff=0.85))


def _is_copy(name: str, other: str) -> bool:
    """Return whether `other` is `name` in another letter case, or numbered as pandas and R number a repeat."""
    return len(name) > 2 and bool(re.fullmatch(rf"{re.escape(name)}(?:\.+\d+)?", other, re.IGNORECASE))


def suggest_column(name: str, columns: Iterable[str], settings: Settings) -> str:
    public = [column for column in columns if not any(resembles(ignored, column) for ignored in settings.ignored)]
    return suggestion(name, sorted(public))


def refuse_lookalikes(columns: Collection[str], settings: Settings) -> None:
    """Refuse a table that has an ignored column under another spelling, instead of it or as a second copy."""
    for name in settings.ignored:
        is_alike = _is_copy if name in columns else resembles
        if any(is_alike(name, column) for column in columns if column not in settings.scales):
            raise InputError(
                "`scales:` ignores a column that is not there, or not only there: another is spelled almost like it. "
                "Check the name, letter for letter. If both spellings are meant, list the other there too, "
                "with `ignore` or `keep`."
            )


def check_named_columns(columns: Collection[str], settings: Settings) -> None:
    """Refuse settings that name a missing column. A mistyped name may be the one that was to stay private."""
    if settings.ignored.difference(settings.inherited, columns):
        raise InputError("`scales:` ignores a column that is not there. Check its name, letter for letter.")
    for key, names in (("scales", settings.scales), ("names", settings.names)):
        for name in names:
            if name not in columns and name not in settings.inherited:
                raise no_such_column(key, name, columns, settings)


def no_such_column(key: str, name: str, columns: Iterable[str], settings: Settings) -> InputError:
    advice = suggest_column(name, columns, settings)
    return InputError(f"`{key}:` names {quoted(name)}, but there is no such column.{advice}")


def discreet(error: InputError, settings: Settings) -> InputError:
    """Return the error without the ignored names that it quotes. Errors are shown on the site's front page."""
    cause = error.cause
    for name in settings.ignored:
        cause = cause.replace(quoted(name), "(an ignored name)")
    return error if cause == error.cause else InputError(cause, error.where, error.file)
