"""A report's pages and its report.json, put together from the products of its sections. Nothing is computed here."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from fcareport.report.browser.data_script import data_script
from fcareport.report.products import Cut, Download, Page, PageEntry, Picture, Product, Profile
from fcareport.report.provenance import bibtex
from fcareport.settings.site import SiteSettings
from fcareport.support.about import versions
from fcareport.support.phrases import Phrase, said

FORMAT = 1
JOINED_KEYS = ("views", "decision")
_SLOT = re.compile(r'<slot name="(\w+)"></slot>')
"""In a section's page, the place of a fragment that other sections give."""
ALL_RESULTS = Phrase("All results")


@dataclass(frozen=True)
class Frame:
    """What every page of a site shows."""

    environment: Environment
    site: SiteSettings
    own_pages: tuple[PageEntry, ...]

    def render(self, template: str, path: str, **data: Any) -> str:
        """For the page at this path in the site."""
        shared = {"site": self.site, "own_pages": self.own_pages, "root": "../" * path.count("/")}
        return self.environment.get_template(f"{template}.html.jinja").render(shared | data)

    def say(self, phrase: Phrase) -> str:
        return said(phrase, self.environment.globals["translations"])  # type: ignore[arg-type]


@dataclass(frozen=True)
class Products:
    """All that the sections of one report gave."""

    profile: Profile
    sections: list[Product]

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        return {picture.stem: picture for product in self.sections for picture in product.pictures}

    @cached_property
    def tables(self) -> dict[str, str]:
        return {name: html for product in self.sections for name, html in product.tables.items()}

    @cached_property
    def counts(self) -> dict[str, int]:
        return {name: count for product in self.sections for name, count in product.counts.items()}

    @property
    def cuts(self) -> list[Cut]:
        return list(dict.fromkeys(cut for product in self.sections for cut in product.cuts))

    @property
    def references(self) -> list[str]:
        return sorted({key for product in self.sections for key in product.references})

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(warning for product in self.sections for warning in product.warnings))

    def fragment(self, name: str) -> Markup:
        sections = sorted(self.sections, key=lambda product: product.rank)
        return Markup("\n".join(filter(None, (product.fragments.get(name) for product in sections))))


def report_pages(products: Products, notes: Markup, frame: Frame) -> dict[PageEntry, str]:
    """In reading order."""
    profile = products.profile
    overview, *others = chain.from_iterable(product.pages for product in products.sections)
    pages = [_first_page(overview, products, notes, frame), *others]
    hidden = [product.hidden for product in products.sections if product.hidden]
    if profile.completion and all(page.name != "completion" for page in pages):  # Only decisions are unknown.
        hidden.append("completion")
    groups: dict[str, list[Page]] = {}
    for page in pages:
        groups.setdefault(page.group, []).extend([] if page.within else [page])
    rendered = {}
    for page in pages:
        path = f"{profile.name}/{page.name}.html"
        page = msgspec.structs.replace(page, body=_SLOT.sub(lambda slot: products.fragment(slot[1]), page.body))
        html = frame.render("report", path, profile=profile, page=page, groups=groups)
        rendered[PageEntry(path, page.title, profile.title)] = _without_links_to(hidden, html)
    return rendered


def _first_page(overview: Page, products: Products, notes: Markup, frame: Frame) -> Page:
    profile = products.profile
    everything = Download(frame.say(ALL_RESULTS), {"report.json": "report.json"}, profile.name)
    body = frame.render(
        "pages/index",
        f"{profile.name}/index.html",
        profile=profile,
        body=Markup(overview.body),
        notes=notes,
        fragment=products.fragment,
        cuts=products.cuts,
        downloads=[everything, *(download for product in products.sections for download in product.downloads)],
        references=products.references,
        versions=versions(),
        bibtex=bibtex(profile.name, profile.title, profile.checksum, frame.site),
    )
    return msgspec.structs.replace(overview, body=body)


def _without_links_to(pages: list[str], html: str) -> str:
    """Links to the pages that `sections:` leaves out become plain words."""
    if not pages:
        return html
    return re.sub(rf'(?s)<a href="(?:{"|".join(map(re.escape, pages))})\.html[^"]*">(.*?)</a>', r"\1", html)


def report_json(products: Products) -> bytes:
    """One key to a line."""
    last = {"limits": msgspec.json.encode([cut.english for cut in products.cuts])}
    last["provenance"] = products.profile.provenance.encode()
    values = _merged([{"format": b"%d" % FORMAT}, *(product.json for product in products.sections), last])
    return b"{\n" + b",\n".join(b'"%s":%s' % (key.encode(), value) for key, value in values.items()) + b"\n}\n"


def shared_scripts(products: Products) -> dict[str, bytes]:
    """The data scripts that several sections fill, by their path in the site."""
    name, files = products.profile.name, {}
    for stem in dict.fromkeys(stem for product in products.sections for stem in product.scripts):
        values = _merged(product.scripts.get(stem, {}) for product in products.sections)
        script = data_script(name, stem, {key: msgspec.Raw(value) for key, value in values.items()})
        files[f"{name}/{stem}.js"] = script.encode()
    return files


def _merged(parts: Iterable[Mapping[str, bytes]]) -> dict[str, bytes]:
    """The lists or the objects that sections give under one of the `JOINED_KEYS` are joined."""
    values: dict[str, bytes] = {}
    for part in parts:
        for key, value in part.items():
            if key in values:
                if key not in JOINED_KEYS:
                    raise ValueError(f"two sections give the key {key}")
                value = value[:1] + b",".join(filter(None, [values[key][1:-1], value[1:-1]])) + value[-1:]
            values[key] = value
    return values
