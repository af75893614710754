"""What fcareport tells a user about an input: errors, warnings and notes."""

import json
from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class InputError(ValueError):
    """An input that cannot be used. The message says where, what was found and what to do."""

    def __init__(self, cause: str, where: str = "", file: str = "") -> None:
        super().__init__(cause, where, file)
        self.cause, self.where, self.file = cause, where, file

    def __str__(self) -> str:
        return located(self.file, self.where, self.cause)

    def inside(self, file: str, part: str = "") -> "InputError":
        """The same error with its file named, unless it already names one."""
        return self if self.file else InputError(self.cause, ", ".join(filter(None, [part, self.where])), file)


class UsageError(ValueError):
    """A command that cannot be carried out as asked, such as building into someone else's folder."""


def located(file: str, where: str, text: str) -> str:
    """Return the text with the file and the place in it in front, as far as these are given."""
    place = ", ".join(filter(None, [file, where]))
    return f"{place}: {text}" if place else text


def quoted(text: str, longest: int = 60) -> str:
    """User text in a message, in quotes that are also valid in a settings file."""
    return json.dumps(text if len(text) <= longest else text[:longest] + "…", ensure_ascii=False)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as "1 object" or "1,200 objects"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 12) -> str:
    """Return the first `most` items with commas between them, and say how many are left out."""
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def braced(names: Sequence[str], most: int = 12) -> str:
    """Return names written as a set."""
    return f"{{{listed(names, most)}}}" if names else "∅"


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return the sentence " Did you mean …?" with the most similar known word, or nothing if none is similar."""
    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5)
    return f" Did you mean {quoted(by_lower_case[nearest[0]])}?" if nearest else ""
