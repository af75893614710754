"""What a page says, as plain text."""

import re
from html.parser import HTMLParser

BLOCKS = {"p", "h1", "h2", "h3", "h4", "li", "dt", "tr", "summary", "figcaption", "caption", "nav", "pre", "div"}
UNREAD = {"svg", "script", "style", "head"}


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.pieces, self.unread = [], 0

    def handle_starttag(self, tag, attrs):
        self.unread += tag in UNREAD
        self.pieces.append("\n" if tag in BLOCKS else {"td": " | ", "th": " | ", "dd": ": ", "sub": "_"}.get(tag, ""))

    def handle_endtag(self, tag):
        self.unread -= tag in UNREAD
        self.pieces.append("\n" * (tag in BLOCKS))

    def handle_data(self, data):
        if not self.unread:
            self.pieces.append(re.sub(r"\s+", " ", data))


def page_text(html):
    """A line for each paragraph and each table row, with bars between the cells. Diagrams are left out."""
    reader = _Reader()
    reader.feed(html)
    lines = (" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))
    return "\n".join(filter(None, lines)) + "\n"


def table_rows(html, prefix):
    """The cells of the rows whose anchor is the prefix and a number, as text."""
    rows = re.findall(rf'<tr id="{prefix}\d+".*?(?=<tr|</tbody>)', html, re.DOTALL)
    return [[cell.strip() for cell in page_text(row).split("|")[1:]] for row in rows]


def plain_text(html):
    """Return the words of any HTML, with single spaces."""
    pieces = []
    parser = HTMLParser()
    parser.handle_data = pieces.append
    parser.feed(html)
    parser.close()
    return " ".join("".join(pieces).split())
