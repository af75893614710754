"""Finds the links in authors' texts that lead to no file of the new site, or to no place on their page."""

from collections.abc import Iterable
from html.parser import HTMLParser

from fcareport.commands.page_updates import PageGroup
from fcareport.output.store import Store
from fcareport.support.messages import suggestion


def warn_of_dead_links(groups: Iterable[PageGroup], store: Store) -> None:
    """Add a warning to its group for each dead link. All files must be in the store by now."""
    anchors: dict[str, list[str]] = {}
    for group in groups:
        group.warnings += [warning for file, warning in group.written.links.items() if file not in store.files]
        for page, anchor, warning in group.written.anchor_links:
            if page not in store.files:
                continue
            if page not in anchors:
                anchors[page] = _anchors_of(page, store)
            if anchor not in anchors[page]:
                group.warnings.append(warning + suggestion(anchor, anchors[page]))
        group.warnings = list(dict.fromkeys(group.warnings))


class _AnchorCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.anchors: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors += [value for name, value in attrs if value and (name == "id" or (tag, name) == ("a", "name"))]


def _anchors_of(page: str, store: Store) -> list[str]:
    file = store.site.staged.get(page, store.site.folder / page)
    collector = _AnchorCollector()
    collector.feed(file.read_text("utf-8", errors="replace"))
    return collector.anchors
