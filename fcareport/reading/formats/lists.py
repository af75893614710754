"""Formats that list the attributes of each object: FIMI, Colibri and ConExp's .oal."""

import re

from fcareport.reading.formats.parts import COMMENTS, Relation, context_of_names, item_order
from fcareport.reading.notices import Notice
from fcareport.reading.questions import question
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase

FIMI = Phrase("FIMI")
OAL = Phrase("ConExp object-attribute list")
COLIBRI = Phrase("Colibri")
LISTED = Phrase("Yes: the attributes listed for an object. No: all else.")
NUMBERED = Phrase("The objects are numbered by their lines.")

_WHOLE_ENTRY = re.compile(r"\s*(?:#\d|[^\s#%:;])[^:;]*:[^:;]*;\s*")
_COMMENT = re.compile(r"(?<![^\s;])[#%].*")


def read_fimi(text: str) -> list[Relation]:
    """Read an object from each line, whose items are separated by white space."""
    intents = [(str(number), line.split()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    items = sorted({item for _, names in intents for item in names}, key=item_order)
    return [Relation(FIMI(), context_of_names(intents, items), (Notice(LISTED()), Notice(NUMBERED())))]


def refuse_doubtful_fimi(text: str) -> None:
    """Ask for `format:` if the text may be a table. Any text splits into items, so the extension proves nothing."""
    lines = [(number, line.split()) for number, line in enumerate(text.split("\n", 200)[:200], 1) if line.strip()]
    (start, first), later = lines[0], [items for _, items in lines[1:]]
    words = {item for items in later for item in items}
    is_even = len(later) > 1 and len(set(map(len, later))) == 1 and len(first) > 1
    is_other_kind = all(map(str.isdecimal, words)) and not any(map(str.isdecimal, first))
    twice = next((number for number, items in lines if len(set(items)) < len(items)), None)
    if twice or (words and words.isdisjoint(first) and (is_other_kind or (is_even and not first[0].isdecimal()))):
        raise question(
            "an item stands twice in this line." if twice else "this line looks like a header.",
            f"line {twice or start}",
            ("If each line lists the items of one object", "format: fimi"),
            ("If the file is a table", "format: table"),
        )


def read_oal(text: str) -> list[Relation]:
    """Read `object:attribute;attribute` on each line. As in ConExp, the lines of one object add up."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    entries = [line.partition(":") for line in lines if not line.startswith("%")]
    if not any(colon for _, colon, _ in entries):
        raise InputError("expected lines of the form object:attribute;attribute, but found none.", "line 1")
    intents: dict[str, list[str]] = {}
    for name, _, items in entries:
        intents.setdefault(name.strip(), []).extend(filter(None, map(str.strip, items.split(";"))))
    return [_relation(OAL, list(intents.items()), has_comments=len(entries) < len(lines))]


def read_colibri(text: str) -> list[Relation]:
    """Read `object: attribute attribute ;`, over any number of lines, with comments after `#` or `%`.

    conexp-clj writes an entry on each line, with a tab before each attribute, and any signs or spaces in the names.
    """
    lines = text.split("\n")
    code = [line if _WHOLE_ENTRY.fullmatch(line) else _COMMENT.sub("", line) for line in lines]
    has_tabs = all(re.fullmatch(r"[^:]+:(?:\t[^\t]*[^\t ])*\t?;\s*", line) for line in code if line.strip())
    has_tabs &= any(line.count("\t") > 1 for line in code)
    entries = "\n".join(code).split(";")
    intents, line = [], 1
    for place, entry in enumerate(entries, 1):
        start = line + entry[: len(entry) - len(entry.lstrip())].count("\n")
        line += entry.count("\n")
        if entry.strip():
            name, colon, items = entry.partition(":")
            if not colon:
                raise InputError("expected an entry of the form object: attribute attribute ;", f"line {start}")
            if ":" in items or place == len(entries):
                raise InputError("the entry does not end with a semicolon.", f"line {start}")
            intents.append((name.strip(), list(filter(None, items.split("\t" if has_tabs else None)))))
    if not intents:
        raise InputError("expected entries of the form object: attribute attribute ; but found none.", "line 1")
    return [_relation(COLIBRI, intents, has_comments=code != lines)]


def _relation(description: Phrase, intents: list[tuple[str, list[str]]], has_comments: bool) -> Relation:
    notices = (Notice(LISTED()), Notice(COMMENTS(), withholds=True)) if has_comments else (Notice(LISTED()),)
    return Relation(description(), context_of_names(intents), notices)
