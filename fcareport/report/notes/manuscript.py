"""A Markdown file as the author typed it: its header, its title, and the line on which a link stands."""

import html
import re
from collections import Counter
from pathlib import Path

from fcareport.report.notes.header import split_header
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_OPENING_HEADING = re.compile(
    r"\s*(?:<!--(?s:.*?)-->\s*)*+(?:#(?!#)(?P<marked>.+)|(?P<underlined>.+)\n=+[ \t]*$)", re.MULTILINE
)
_SIGN_OF_MARKUP = re.compile(r"[\\*_`$#&<\[]")
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]]*\]")
_CODE_OR_COMMENT = re.compile(r"(?ms)^(```+|~~~+).*?^\1|<!--.*?-->|(?<!`)`[^`\n]*\]\([^`\n]*`")
"""The places where a link is only quoted."""


class Manuscript:
    def __init__(self, text: str) -> None:
        self.text = text
        self.header, self.body = split_header(text)
        self._times_asked: Counter[tuple[str, str]] = Counter()

    @property
    def heading(self) -> str:
        """The first-level heading that the file opens with, as plain text."""
        found = _OPENING_HEADING.match(self.body)
        typed = (found["marked"] or found["underlined"]).strip() if found else ""
        if not _SIGN_OF_MARKUP.search(typed):
            return typed
        # Every build asks for the titles, and one that changes nothing should not have to load Markdown.
        from fcareport.report.notes.dialect import to_plain_text

        return to_plain_text("# " + _FOOTNOTE_MARK.sub("", typed))

    def place_of(self, address: str, words: str = "") -> str:
        """Return the line of a link, an image or a formula, as in "line 3", or "" if it is not found.

        Markdown's tree has no line numbers, so the text is searched. If the same link stands twice, the second call
        gives the second line.
        """
        prose = _CODE_OR_COMMENT.sub(lambda quoted: "\n" * quoted[0].count("\n"), self.text)
        starts = _starts_of(address, words, prose)
        if not starts:
            return ""
        start = starts[self._times_asked[address, words] % len(starts)]
        self._times_asked[address, words] += 1
        line = prose.count("\n", 0, start) + 1
        return f"line {line}"


def _starts_of(address: str, words: str, prose: str) -> list[int]:
    """Return where the links with this address and these words start or, failing that, where the address stands."""
    target = r"\s+".join(map(_with_optional_escapes, address.split()))
    end = r"\s*[)>\"'\n]"
    links = re.finditer(rf"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\(\s*<?{target}{end}", prose)
    return (
        [link.start() for link in links if _without_markup(link[1]) == _without_markup(words)]
        or [found.start() for found in re.finditer(rf"[(<\"':]\s*{target}(?:{end}|\Z)", prose)]
        or [found.start() for found in re.finditer(target, prose)]
    )


def _without_markup(words: str) -> str:
    """Return the words of a link without markup and spaces, so that they are equal as typed and as shown."""
    return re.sub(r"</?\w[^<>]*>|[\s*_`\\]", "", html.unescape(words))


def _with_optional_escapes(word: str) -> str:
    """Return a pattern for a word that allows Markdown's backslash before any sign."""
    return "".join(letter if letter.isalnum() else r"\\?" + re.escape(letter) for letter in word)


def title_of(path: Path) -> str:
    """Return the title of an author's page. Whatever is wrong with the file is reported when it is rendered."""
    try:
        manuscript = Manuscript(decode(read_bytes(path, MAX_TEXT_BYTES))[0])
    except InputError:
        return path.stem
    return manuscript.header.title or manuscript.heading or path.stem
