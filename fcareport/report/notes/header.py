"""The YAML header of a Markdown file, between two lines of `---`."""

import re
from dataclasses import dataclass

import yaml

_KEY = r"[^\W\d][\w.-]*"
_HEADER = re.compile(
    rf"---[ \t]*\n(?:(?:#.*)?\n)*+(?P<entries>{_KEY} *:.*\n(?:(?:{_KEY} *:.*|[ \t#\]}}].*|- .*)?\n)*+)"
    r"(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_START_OF_ENTRY = re.compile(rf"(?m)^(?={_KEY} *:)")
_KEYS_OF_THE_TEXT = ("title", "report")
"""These say what the text is about. Any other key may say who wrote it."""


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    report: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""


def split_header(text: str) -> tuple[FrontMatter, str]:
    """Return the header of a file and the Markdown after it. Keys that fcareport has no use for are passed over."""
    found = _HEADER.match(text)
    if not found:
        return FrontMatter(), text
    entries = _entries(found)
    title, report, date = (" ".join(_texts(entries.get(key, ""))) for key in ("title", "report", "date"))
    authors = _texts(entries.get("author") or entries.get("authors", ""))
    return FrontMatter(title, report, tuple(authors), date), text[found.end() :]


def with_anonymous_header(text: str) -> str:
    """Return a file whose header has only its title and its report. The Markdown keeps its line numbers."""
    found = _HEADER.match(text)
    if not found:
        return text
    kept = "".join(entry for key, entry in _entries(found).items() if key in _KEYS_OF_THE_TEXT)
    header = f"---\n{kept}---\n" if kept else ""
    return header + "\n" * (found[0].count("\n") - header.count("\n")) + text[found.end() :]


def _entries(header: re.Match[str]) -> dict[str, str]:
    """Return the lines of each key, without the lines of comments."""
    lines = re.sub(r"(?m)^[ \t]*#.*\n", "", header["entries"])
    return {entry.partition(":")[0].strip().lower(): entry for entry in _START_OF_ENTRY.split(lines) if entry}


def _texts(entry: str) -> list[str]:
    """Return the text of one key, or each text of its list.

    One line that YAML would refuse or cut short, such as `title: Lecture #1: closures`, is taken as it was typed.
    """
    key, _, typed = (part.strip() for part in entry.partition(":"))
    as_typed = [typed.strip("\"'")] if typed else []
    if not typed or (key in _KEYS_OF_THE_TEXT and "\n" not in typed):
        return as_typed
    try:
        document = yaml.compose(entry, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return as_typed
    if not isinstance(document, yaml.MappingNode):
        return as_typed
    value = document.value[0][1]
    items = value.value if isinstance(value, yaml.SequenceNode) else [value]
    return [text for item in items if (text := _text(item))]


def _text(node: yaml.Node) -> str:
    """Return a plain value, or the `name` of an author who is given with an affiliation."""
    if isinstance(node, yaml.MappingNode):
        node = next((value for key, value in node.value if key.value == "name"), node)
    return " ".join(node.value.split()) if isinstance(node, yaml.ScalarNode) else ""
