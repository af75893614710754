"""From a section to its product: the bodies of its pages, its files, and its part of report.json."""

from dataclasses import replace
from typing import Any

import msgspec

from fcareport.report.browser.listings import listing_files
from fcareport.report.contents import Chapter
from fcareport.report.products import Cut, Page, Product
from fcareport.report.report import Report
from fcareport.report.section import Section
from fcareport.report.tables import Table

LARGEST_BODY = 1_900_000
EMBEDDED_ROWS = 60
FRAGMENTS = ("summary", "findings", "lead", "views", "own_views", "first_views", "more", "gallery")
"""Macros of a section's template that go onto the pages which several sections share."""


def produce(report: Report, chapter: Chapter, is_shown: bool) -> tuple[Product, dict[str, bytes]]:
    """A section that is not shown still gives its results and downloads."""
    section = Section(chapter.name, report)
    data = chapter.fill(section)
    product = Product(rank=chapter.rank, json=_encoded(section.json))
    product.scripts = {stem: _encoded(values) for stem, values in section.scripts.items()}
    if data is not None and is_shown:
        _write_pages(product, section, chapter, data)
    elif data is not None:
        product.hidden = section.page

    files = dict(section.files)
    for listing in section.listings if is_shown else ():
        files |= listing_files(report, listing)
    for stem, drawn in section.figures.items():
        files |= drawn.files
        product.pictures.append(drawn.picture)
        if missing := drawn.missing_letters:
            advice = "Install a font that has them, such as Noto Sans CJK, and build into an empty folder."
            product.warnings.append(f"{stem}.pdf and {stem}.png lack a font for {missing[:12]}. {advice}")
    product.cuts = [Cut(section.say(omission.message), str(omission.message)) for omission in section.omissions]
    product.downloads, product.counts, product.references = section.downloads, section.counts, section.references
    return product, files


def _encoded(values: dict[str, Any]) -> dict[str, bytes]:
    return {key: msgspec.json.encode(value) for key, value in values.items()}


def _write_pages(product: Product, section: Section, chapter: Chapter, data: dict[str, Any]) -> None:
    report, title = section.report, section.say(data.get("title") or chapter.title)
    data = {"section": section, "analysis": section.analysis, "naming": section.naming} | data
    module = _rendered(report, chapter.template or chapter.name, data)
    product.fragments = {name: str(getattr(module, name)()).strip() for name in FRAGMENTS if hasattr(module, name)}
    first = Page(
        section.page, title, section.say(chapter.group), str(module).strip(), chapter.within, chapter.uses_completion
    )
    product.pages.append(first)
    parts: Any = report.environment.get_template("parts/table.html.jinja").module
    for name, table in section.tables.items():
        product.tables[name] = str(parts.table(_first_rows(table)))
        for page in range(1, len(table.pages)):
            body = str(_rendered(report, "continued", data | {"table": table, "page": page, "title": title}))
            within = first.within or first.name
            product.pages.append(
                msgspec.structs.replace(first, name=f"{table.name}-{page + 1}", body=body, within=within)
            )


def _rendered(report: Report, template: str, data: dict[str, Any]) -> object:
    """A page that comes out too large is written again with shorter sets."""
    wording, usual = report.wording, report.wording.allowance
    page = report.environment.get_template(f"pages/{template}.html.jinja")
    while len(str(module := page.make_module(data)).encode()) > LARGEST_BODY and wording.allowance:
        wording.allowance //= 4
    wording.allowance = usual
    return module


def _first_rows(table: Table) -> Table:
    return replace(
        table, pages=[table.pages[0][:EMBEDDED_ROWS]], css=table.css.replace(" sortable", ""), has_download=False
    )
