"""The files that a site has once: the front page, the guide and the assets."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from fcareport.project.attachments import Attachment
from fcareport.report.assembly import Frame
from fcareport.report.browser.scripts import site_script
from fcareport.report.environment import template_bytes
from fcareport.report.languages import translations_script
from fcareport.report.products import Entry, PageEntry
from fcareport.support.about import TEMPLATES
from fcareport.support.phrases import Phrase

GUIDE = Phrase("How to read these pages")


def front_pages(
    entries: Sequence[Entry],
    errors: Sequence[str],
    notes: Markup,
    texts: Mapping[PageEntry, str],
    attachments: Sequence[Attachment],
    frame: Frame,
) -> dict[PageEntry, str]:
    """`texts` are those of the author's pages, for the search."""
    groups = [(folder, list(members)) for folder, members in groupby(entries, lambda entry: entry.profile.folder)]
    references = {key for entry in entries for key in entry.references}
    front = frame.render(
        "pages/front", "index.html", notes=notes, groups=groups, errors=errors, texts=texts, attachments=attachments
    )
    guide = frame.render("pages/guide", "guide.html", references=references)
    return {PageEntry("index.html", frame.site.title): front, PageEntry("guide.html", frame.say(GUIDE)): guide}


def assets(overrides: Mapping[str, bytes], language: str) -> dict[str, bytes]:
    def joined(names: list[str]) -> bytes:
        return b"\n".join(template_bytes(name, overrides) for name in names)

    words = translations_script(language, overrides).encode()
    return {
        "assets/fcareport.css": joined([*_own("styles"), "assets/fcareport.css"]),
        "assets/fcareport.js": words + site_script(overrides),
    }


def _own(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.name}" for path in (TEMPLATES / folder).glob("[!.]*"))
