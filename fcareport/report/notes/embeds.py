"""The figures and tables of reports as they stand in a note, numbered in the order of the text."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from fcareport.report.assembly import Frame, Products
from fcareport.report.notes.library import Standpoint
from fcareport.support.messages import InputError, quoted, suggestion
from fcareport.support.phrases import Phrase, said

FIGURE, TABLE = ".svg", ".table"
_NUMBERED = {FIGURE: Phrase("Figure %(number)s"), TABLE: Phrase("Table %(number)s")}
_ROWS = re.compile(r"\s*rows\s*[:=]\s*([1-9]\d{0,5})\s*")


@dataclass(frozen=True)
class Embed:
    html: str
    anchor: str
    label: str
    """Such as "Figure 2"."""


class Embeds:
    def __init__(self, standpoint: Standpoint) -> None:
        self.standpoint, self.frame = standpoint, standpoint.library.frame
        self._shown: dict[tuple[str, str] | None, Embed] = {}
        self._numbers: Counter[str] = Counter()

    def find(self, path: str) -> Embed | None:
        """Where the note first shows this."""
        return self._shown.get(self.standpoint.in_report(path))

    def add(self, address: str, caption: Markup) -> Embed:
        """Raises `InputError` if there is no such figure or table."""
        path, _, option = map(unquote, address.partition("#"))
        if not (found := self.standpoint.in_report(path)):
            folder = posixpath.basename(posixpath.dirname(path))
            advice = suggestion(folder, self.standpoint.library.all_reports())
            advice = advice or " For a figure or a table of a report, put that report's folder before its name."
            raise InputError(f"there is no such file, and it is in no report.{advice}")
        (report, file), embed = found, Embed(caption, "", "")
        stem, kind = posixpath.splitext(file)
        if self.frame and (products := self.standpoint.library.products(report)):
            names = products.pictures if kind == FIGURE else products.tables
            if stem not in names:
                known = [name + kind for name in names]
                advice = suggestion(file, known) or f" It has {', '.join(known) or 'none'}."
                raise InputError(
                    f"there is no such file, and the report {quoted(report)} has none of that name.{advice}"
                )
            embed = self._numbered(self.frame, products, stem, kind, option, caption)
        self._shown.setdefault(found, embed)
        return embed

    def _numbered(self, frame: Frame, products: Products, stem: str, kind: str, option: str, caption: Markup) -> Embed:
        report, number = products.profile.name, self._numbers[kind] + 1
        folder = self.standpoint.way_to(f"{report}/index.html").removesuffix("index.html")
        translations: Any = frame.environment.globals["translations"]
        label = said(_NUMBERED[kind](number=number), translations)
        parts: Any = frame.environment.get_template("parts/embed.html.jinja").module
        if kind == FIGURE:
            anchor = f"figure-{number}"
            picture = products.pictures[stem]
            width = re.search(r'<svg [^<>]*?width="(\d+)', picture.svg)
            html = parts.figure(anchor, label, caption, picture, folder, width[1] if width else 0)
        else:
            anchor, page = f"table-{number}", folder + _page_of(stem, products)
            table, is_cut = _first_rows(products.tables[stem], option)
            is_cut |= 'class="cut"' in table
            html = parts.table(anchor, label, caption, Markup(_moved(table, folder, page)), report, page * is_cut)
        self._numbers[kind] = number
        return Embed(str(html).strip(), anchor, label)


def _page_of(table: str, products: Products) -> str:
    owner = next(product for product in products.sections if table in product.tables)
    return f"{owner.pages[0].name}.html"


def _first_rows(table: str, option: str) -> tuple[str, bool]:
    """The table as far as `#rows: 5` asks for it, and whether that leaves rows out."""
    if not option:
        return table, False
    if not (wanted := _ROWS.fullmatch(option)):
        raise InputError(f"expected a number of rows such as `#rows: 5`, found {quoted(option)}.")
    starts = [row.start() for row in re.finditer(r"(?m)^<tr\b", table)]
    if len(starts) <= int(wanted[1]):
        return table, False
    return table[: starts[int(wanted[1])]].replace("scroll long", "scroll") + "</tbody></table></div></div>", True


def _moved(table: str, folder: str, page: str) -> str:
    """Its links lead back to the report, and its rows leave their anchors there."""
    table = re.sub(r'(<\w+) id="[^"]*"', r"\1", table)
    return re.sub(r'<a href="(#?)', lambda link: f'<a href="{page + "#" if link[1] else folder}', table)
