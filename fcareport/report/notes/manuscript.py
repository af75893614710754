"""The text of a Markdown file: its header, its title, and the lines on which things stand."""

import html
import re
from collections import Counter
from pathlib import Path

from fcareport.report.notes.mathematics import with_plain_formulas
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes

_HEADER = re.compile(r"---[ \t]*\n((?:(?:title|report):.*\n)+)---[ \t]*(?:\n|\Z)")
_HEADING = re.compile(
    r"\s*(?:<!--(?s:.*?)-->\s*)*+(?:#(?!#)(?P<marked>.+)|(?P<underlined>.+)\n=+[ \t]*$)", re.MULTILINE
)
_MARKUP = re.compile(r"\\(\W)|\[\^[^\]]*\]|\[([^\]]*)\]\([^)]*\)|</?\w[^<>]*>|[*`]|\b_|_\b|\s#+\s*$")
_NO_PROSE = re.compile(r"(?ms)^(```+|~~~+).*?^\1|<!--.*?-->|(?<!`)`[^`\n]*\]\([^`\n]*`")
"""Code and comments, in which a link is only quoted."""


class Manuscript:
    def __init__(self, text: str) -> None:
        self.text = text
        header = _HEADER.match(self.text)
        self.body = self.text[header.end() :] if header else self.text
        entries = (line.partition(":") for line in (header[1] if header else "").splitlines())
        self.header = {key: value.strip().strip("\"'") for key, _, value in entries}
        self._asked: Counter[tuple[str, str]] = Counter()

    @property
    def heading(self) -> str:
        """The first-level heading that it opens with, as plain text."""
        if not (found := _HEADING.match(self.body)):
            return ""
        typed = with_plain_formulas(found["marked"] or found["underlined"])
        plain = _MARKUP.sub(lambda markup: markup[1] or markup[2] or "", typed)
        return html.unescape(plain).strip()

    def place_of(self, address: str, text: str = "") -> str:
        """The line of a link or an image. Where the same one stands twice, each call gives the next."""
        target = r"\s+".join(map(_as_typed, address.split()))
        end = r"\s*[)>\"'\n]"
        prose = _NO_PROSE.sub(lambda hidden: "\n" * hidden[0].count("\n"), self.text)
        links = re.finditer(rf"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\(\s*<?{target}{end}", prose)
        starts = [link.start() for link in links if _letters(link[1]) == _letters(text)]
        for pattern in (rf"[(<\"':]\s*{target}(?:{end}|\Z)", target):
            starts = starts or [found.start() for found in re.finditer(pattern, prose)]
        if not starts:
            return ""
        start = starts[self._asked[address, text] % len(starts)]
        self._asked[address, text] += 1
        line = prose.count("\n", 0, start) + 1
        return f"line {line}"


def _letters(words: str) -> str:
    """Return the words of a link without markup and spaces, so that they are equal as typed and as shown."""
    return re.sub(r"</?\w[^<>]*>|[\s*_`\\]", "", html.unescape(words))


def _as_typed(word: str) -> str:
    """A pattern that allows Markdown's backslash before any sign."""
    return "".join(letter if letter.isalnum() else r"\\?" + re.escape(letter) for letter in word)


def title_of(path: Path) -> str:
    """Of an author's page. Whatever is wrong with the file is reported when it is rendered."""
    try:
        manuscript = Manuscript(decode(read_bytes(path, MAX_TEXT_BYTES))[0])
    except InputError:
        return path.stem
    return manuscript.header.get("title") or manuscript.heading or path.stem
