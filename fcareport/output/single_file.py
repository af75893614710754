"""A built site as one HTML file: its pages in a row, with styles, scripts, images and downloads inside."""

import base64
import html
import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from jinja2 import Environment

from fcareport.report.outputs import PageEntry
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError

FRONT_PAGE, SCRIPT, STYLE = "index.html", "assets/fcareport.js", "assets/fcareport.css"
_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
}
# Users' text is escaped, so in our pages a raw < always starts a tag.
_TAG = re.compile(r'<\w+\s(?:[^<>"]|"[^"]*")*>')
_REFERENCE = re.compile(r'(?<=[\s:])(href|src|id|for|list|headers|aria-(?:controls|describedby|labelledby))="([^"]*)"')


@dataclass
class _ContentsLine:
    """A report with its pages, or a page that stands alone."""

    title: str
    anchor: str
    pages: dict[str, str] = field(default_factory=dict)
    """The anchor of each title."""


def single_file(
    files: Mapping[str, bytes], pages: Sequence[PageEntry], environment: Environment, attached: Collection[str]
) -> bytes:
    """Return the front page's frame around the `main` elements of all pages, which are in reading order."""
    anchors = {page.path: f"p{number}" for number, page in enumerate(pages)}

    def main(page: PageEntry) -> str:
        content = _Links(page.path, anchors, files).rewritten(_split(page.path, files)[1])
        place = html.escape(" · ".join(filter(None, [page.report, page.title])))
        return f'<main id="{anchors[page.path]}" data-place="{place}"{content.removeprefix("<main")}'

    before, _, after = _split(FRONT_PAGE, files)
    before = re.sub(r'<script[^<>]* src=[^<>]*></script>\n?|<link rel="stylesheet"[^<>]*>\n?', "", before)
    before, after = map(_Links(FRONT_PAGE, anchors, files).rewritten, (before, after))
    contents = environment.get_template("bundle/contents.html.jinja").render(lines=_contents_lines(pages, anchors))
    before = before.replace("</head>", f"<style>{_style(files)}</style>\n</head>", 1)
    after = after.replace("</body>", _scripts(files, attached) + "</body>", 1)
    return (before + contents + "\n".join(map(main, pages)) + after).encode()


def _split(name: str, files: Mapping[str, bytes]) -> tuple[str, str, str]:
    if not (match := re.fullmatch(r"(?s)(.*?)(<main\b.*</main>)(.*)", files[name].decode())):
        raise InputError("an HTML bundle needs the <main> element that your templates leave out.", file=name)
    return match[1], match[2], match[3]


def _contents_lines(pages: Sequence[PageEntry], anchors: Mapping[str, str]) -> list[_ContentsLine]:
    lines: dict[str, _ContentsLine] = {}
    for page in pages:
        key = posixpath.dirname(page.path) if page.report else page.path
        line = lines.setdefault(key, _ContentsLine(page.report or page.title, anchors[page.path]))
        if page.report:  # The further pages of a long table repeat its title.
            line.pages.setdefault(page.title, anchors[page.path])
    return list(lines.values())


def _embedded(name: str, files: Mapping[str, bytes]) -> str:
    kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
    return f"data:{kind};base64,{base64.b64encode(files[name]).decode()}"


def _style(files: Mapping[str, bytes]) -> str:
    return (files[STYLE] + (TEMPLATES / "bundle/contents.css").read_bytes()).decode().replace("</", "<\\/")


def _scripts(files: Mapping[str, bytes], attached: Collection[str]) -> str:
    """Return our scripts as elements, the data before the script that reads them. An attached one is never run."""
    ours = [name for name in files if name.endswith(".js") and name not in attached]
    names = sorted(ours, key=lambda name: (name == SCRIPT, name))
    scripts = [*(files[name] for name in names), (TEMPLATES / "bundle/contents.js").read_bytes()]
    safe = (re.sub(r"(?i)</(?=script)", r"<\\/", script.decode()) for script in scripts)
    return "".join(f"<script>{script}</script>\n" for script in safe)


@dataclass(frozen=True)
class _Links:
    """Makes the ids of one page unique, and its links lead to places in the file or to data."""

    page: str
    anchors: Mapping[str, str]
    files: Mapping[str, bytes]

    def rewritten(self, text: str) -> str:
        return _TAG.sub(self._tag, text)

    def _tag(self, match: re.Match[str]) -> str:
        tag = _REFERENCE.sub(self._attribute, match[0]).replace('="url(#', f'="url(#{self.anchors[self.page]}--')
        if tag.startswith("<a") and 'href="data:' in tag and 'download="' not in tag:
            address = next(value for name, value in _REFERENCE.findall(match[0]) if name == "href")
            name = html.escape(posixpath.basename(self._target(address)))
            return f'<a download="{name}"' + re.sub(r"\sdownload(?=[\s>])", "", tag[2:])
        return tag

    def _attribute(self, match: re.Match[str]) -> str:
        name, value = match.groups()
        if name in ("href", "src"):
            return f'{name}="{self._address(value)}"'
        ids = " ".join(f"{self.anchors[self.page]}--{item}" for item in value.split())
        return f'{name}="{ids}"'

    def _address(self, address: str) -> str:
        if ":" in address.partition("/")[0].partition("#")[0] or address.startswith("//"):
            return address
        target, fragment = self._target(address), address.partition("#")[2]
        if target in self.anchors:
            return f"#{self.anchors[target]}--{fragment}" if fragment else f"#{self.anchors[target]}"
        return _embedded(target, self.files) if target in self.files else address

    def _target(self, address: str) -> str:
        path = unquote(urlsplit(html.unescape(address)).path)
        if path.endswith("/"):
            path += FRONT_PAGE
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.page), path)) if path else self.page
