"""A built site as one HTML file: its pages in a row, with styles, scripts, images and downloads inside."""

import base64
import html
import posixpath
import re
from collections.abc import Mapping
from urllib.parse import unquote, urlsplit

_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
}
# Users' text is escaped, so in our pages a raw < always starts a tag.
_TAG_WITH_REFERENCE = re.compile(r"<\w+ (?:[^<>]* )?(?:id|href|src)=[^<>]*>")
_REFERENCE = re.compile(r' (id|href|src)="([^"]*)"')


def single_file(files: Mapping[str, bytes]) -> bytes:
    pages = {name: data.decode() for name, data in files.items() if name.endswith(".html")}
    order = _reading_order(pages)
    ids = {name: f"p{number}" for number, name in enumerate(order)}
    data = [name for name in sorted(files) if name.endswith(("/context.js", "/basis.js"))]
    scripts = "".join(f"<script>{files[name].decode()}</script>\n" for name in [*data, "assets/fcareport.js"])

    before, _, after = _split(pages["index.html"])
    before = re.sub(r"<script[^<>]*></script>\n?", "", before)
    before = _relinked(re.sub(r'<link rel="stylesheet"[^<>]*>', "<style></style>", before), "index.html", ids, files)
    style = (
        files["assets/fcareport.css"].decode() + "main + main { margin-top: 4rem; border-top: 3px double var(--rule); }"
    )
    mains = (
        _relinked(_split(pages[name])[1], name, ids, files).replace("<main", f'<main id="{ids[name]}"', 1)
        for name in order
    )
    after = after.replace("</body>", scripts + "</body>")
    return (before.replace("<style>", f"<style>{style}", 1) + "\n".join(mains) + after).encode()


def _split(page: str) -> tuple[str, str, str]:
    start, end = page.index("<main"), page.rindex("</main>") + len("</main>")
    return page[:start], page[start:end], page[end:]


def _target(page: str, address: str) -> str:
    path = unquote(urlsplit(html.unescape(address)).path)
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page


def _reading_order(pages: Mapping[str, str]) -> list[str]:
    """The front page, each report in the order of its menu with the continuations of its tables, and the guide."""

    def links(page: str, text: str) -> list[str]:
        return [
            name for address in re.findall(r'<a href="([^":#]+)"', text) if (name := _target(page, address)) in pages
        ]

    order = ["index.html"]
    for overview in links("index.html", "".join(re.findall(r'<th scope="row">.*', pages["index.html"]))):
        for page in links(overview, "".join(re.findall(r'<nav class="pages".*?</nav>', pages[overview], re.DOTALL))):
            order += [page, *links(page, "".join(re.findall(r'<p class="pager">.*?</p>', pages[page], re.DOTALL)))]
    return list(dict.fromkeys([*order, *sorted(pages)]))


def _relinked(text: str, page: str, ids: Mapping[str, str], files: Mapping[str, bytes]) -> str:
    def rewritten(match: re.Match[str]) -> str:
        attribute, value = match.groups()
        if attribute == "id":
            return f' id="{ids[page]}--{value}"'
        target, fragment = _target(page, value), value.partition("#")[2]
        if ":" in value.partition("/")[0] or value.startswith("//") or target not in files:
            return match[0]
        if target in ids:
            return f' href="#{ids[target]}{"--" * bool(fragment)}{fragment}"'
        kind = _TYPES.get(target.rpartition(".")[2], "application/octet-stream")
        name = f' download="{html.escape(posixpath.basename(target))}"' * (attribute == "href")
        return f'{name} {attribute}="data:{kind};base64,{base64.b64encode(files[target]).decode()}"'

    return _TAG_WITH_REFERENCE.sub(lambda tag: _REFERENCE.sub(rewritten, tag[0].replace('" download>', '">')), text)
