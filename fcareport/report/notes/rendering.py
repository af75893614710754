"""From a Markdown file to its HTML, with its images, figures, tables, links and claims."""

import base64
import html
import os
import posixpath
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from markupsafe import Markup, escape

from fcareport.project.paths import IMAGES, extension_of, label_of
from fcareport.report.notes.claims import KINDS, Claim, Finding, claim_in
from fcareport.report.notes.dialect import BEFORE_CLAIM, EMBED, to_html
from fcareport.report.notes.embeds import FIGURE, TABLE, Embeds
from fcareport.report.notes.library import Library, LinkResolver
from fcareport.report.notes.manuscript import Manuscript
from fcareport.report.notes.mathematics import TypedFormulas
from fcareport.report.notes.study_claims import STUDY_KINDS, study_finding
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES
from fcareport.support.messages import InputError, listed, located, quoted, suggestion
from fcareport.support.phrases import ENGLISH
from fcareport.support.text import decode, read_bytes

MAX_IMAGE_BYTES, MAX_SVG_BYTES = 20_000_000, 300_000
# In cleaned HTML every < starts a tag, and every attribute stands in double quotes.
_LINK = re.compile(r'(?s)<a ([^<>]*?)href="([^"]*)"([^<>]*)>(.*?)</a>')
_EMBED = re.compile(rf'(?s)<{EMBED} title="([^"]*)">(.*?)</{EMBED}>')
_HEADING = re.compile(r"(?s)\A\s*<h1\b.*?</h1>")
PAGES_OF_COUNTS = {"reducts": "reduction", "concepts": "concepts", "covers": "concepts", "implications": "implications"}
"""The first page gives these counts, but other pages list what they count."""
_ID = re.compile(r'(<\w+ id=")([^"]*)"')
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z\d+.-]*:|/")


@dataclass
class Notes:
    html: Markup = field(default_factory=Markup)
    """Empty if there are errors."""
    heading: Markup = field(default_factory=Markup)
    """Of an author's page, the first-level heading that it opens with."""
    text: str = ""
    """The author's words, for the search."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Images, named by their content."""
    read: dict[str, str] = field(default_factory=dict)
    """The checksum of each file that was asked for, by its path from the source folder; empty if it was unreadable."""
    links: dict[str, str] = field(default_factory=dict)
    """The warning for each file that it links to, should the site lack that."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def images(self) -> list[str]:
        return list(self.read)[1:]


def render_notes(
    path: Path, root: Path, page: str = "", library: Library | None = None, is_whole: bool = False
) -> Notes:
    """For this page of the site. Unless the text `is_whole` page, its anchors get a prefix that sets them apart."""
    library, folder = library or Library(), posixpath.dirname(page)
    resolver = LinkResolver(library, label_of(path, root), page, folder if library.has_report(folder) else "")
    return _Rendering(Path(os.path.normpath(root)), resolver, is_whole).run()


def plain_text(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", markup)).split())


class _Rendering:
    def __init__(self, root: Path, resolver: LinkResolver, is_whole: bool) -> None:
        self.root, self.resolver, self.is_whole = root, resolver, is_whole
        self.label, self.library = resolver.label, resolver.library
        self.notes, self.manuscript, self.embeds = Notes(), Manuscript(""), Embeds(resolver)
        self.anchors: dict[str, str] = {}

    def run(self) -> Notes:
        notes, formulas = self.notes, TypedFormulas()
        try:
            self.manuscript = Manuscript(decode(self._read(self.root / self.label, MAX_TEXT_BYTES))[0])
            page = to_html(self.manuscript.body, formulas, self._is_generated, self._image)
        except InputError as error:
            notes.errors.append(str(error.inside(self.label)))
            return notes
        except RecursionError:
            notes.errors.append(located(self.label, "", "the Markdown is nested too deeply."))
            return notes
        for formula, fault in formulas.faults:
            notes.warnings.append(self._about(formula, "", f"the formula {quoted(formula)} {fault}."))
        if self._has_its_report():
            page = self._with_results(_ID.sub(self._anchor, page))
        if notes.errors:
            notes.files, notes.links, notes.text = {}, {}, ""
            return notes
        if self.is_whole and (heading := _HEADING.match(page)):
            notes.heading, page = Markup(heading[0]), page[heading.end() :]
        notes.html = Markup(re.sub(r"<(/?)h1\b", r"<\1h2", page))
        return notes

    def _about(self, address: str, text: str, message: str) -> str:
        return located(self.label, self.manuscript.place_of(address, text), message)

    def _has_its_report(self) -> bool:
        if name := self.manuscript.header.get("report"):
            try:
                self.resolver.report = self.resolver.report_named(name)
            except InputError as error:
                self.notes.errors.append(self._about(name, "", error.cause))
        return not self.notes.errors

    def _anchor(self, found: re.Match[str]) -> str:
        anchor = self.anchors[html.unescape(found[2])] = found[2] if self.is_whole else f"notes-{found[2]}"
        return f'{found[1]}{anchor}"'

    def _with_results(self, page: str) -> str:
        """All figures are numbered before any link is read. Their own links are no business of the author's."""
        frames: list[tuple[str, str]] = []

        def numbered(found: re.Match[str]) -> str:
            address = html.unescape(found[1])
            try:
                embed = self.embeds.add(address, Markup("\0"))
            except InputError as error:
                self._leave_out(address, error.cause)
                return found[2]
            self.anchors[embed.anchor] = embed.anchor
            before, _, after = embed.html.rpartition("\0")
            frames.append((before.replace("\0", ""), after))
            return f"\0{found[2]}\0"

        pieces = _LINK.sub(self._link, _EMBED.sub(numbered, page)).split("\0")
        self.notes.text = plain_text(_HEADING.sub("", " ".join(pieces)))
        for (before, after), place in zip(frames, range(1, len(pieces), 2), strict=True):
            pieces[place] = before + pieces[place] + after
        return "".join(pieces)

    # Images

    def _read(self, file: Path, most: int) -> bytes:
        self.notes.read[label_of(file, self.root)] = ""
        data = read_bytes(file, MAX_FILE_BYTES)
        self.notes.read[label_of(file, self.root)] = checksum(data)
        if len(data) > most:
            raise InputError(f"the file has {len(data):,} bytes, more than the limit of {most:,}.")
        return data

    def _file(self, address: str) -> Path | None:
        """If the address stays inside the source folder."""
        path = unquote(re.split(r"[?#]", address)[0])
        if _ELSEWHERE.match(address) or "\0" in path:
            return None
        file = Path(os.path.normpath(self.root / self.label / ".." / path))
        is_inside = file.is_relative_to(self.root) and Path(os.path.realpath(file)).is_relative_to(self.root.resolve())
        return file if is_inside else None

    def _is_generated(self, address: str) -> bool:
        """A real image goes before a generated figure of the same name, also one that is put there later."""
        path = address.partition("#")[0]
        if _ELSEWHERE.match(address) or not path.endswith((FIGURE, TABLE)):
            return False
        if (file := self._file(address)) and path.endswith(FIGURE):
            self.notes.read.setdefault(label_of(file, self.root), "")
            return not os.path.isfile(file)  # noqa: PTH113 (Path.is_file raises for a name that is too long.)
        return True

    def _image(self, address: str) -> str | None:
        try:
            if not (file := self._file(address)) or extension_of(file) not in IMAGES:
                raise InputError("it is no image inside the source folder. Copy it there.")
            if extension_of(file) == "svg":  # As a file of its own, an SVG could be opened directly and run scripts.
                return "data:image/svg+xml;base64," + base64.b64encode(self._read(file, MAX_SVG_BYTES)).decode()
            data = self._read(file, MAX_IMAGE_BYTES)
        except InputError as error:
            self._leave_out(address, error.cause)
            return None
        name = f"assets/image-{checksum(data)[:16]}.{extension_of(file)}"
        self.notes.files[name] = data
        return self.resolver.way_to(name)

    def _leave_out(self, address: str, cause: str) -> None:
        noun = "table" if address.partition("#")[0].endswith(TABLE) else "image"
        self.notes.warnings.append(self._about(address, "", f"the {noun} {quoted(address)} is left out: {cause}"))

    # Links

    def _link(self, link: re.Match[str]) -> str:
        address, words = html.unescape(link[2]), link[4]
        typed = address.removeprefix(BEFORE_CLAIM)
        if claim := claim_in(unquote(typed)):
            try:
                return self._claim(*claim, words)
            except InputError as error:
                self.notes.errors.append(self._about(typed, plain_text(words), error.cause))
                return words
        if _ELSEWHERE.match(address):
            return link[0]
        path, _, fragment = address.partition("#")
        if not words and (embed := self.embeds.find(unquote(path))):
            return Markup('<a href="#{}">{}</a>').format(embed.anchor, embed.label)
        if path:
            href = escape(self._way_to_file(address, plain_text(words)))
        elif unquote(fragment) in self.anchors:
            href = Markup("#" + self.anchors[unquote(fragment)])
        else:
            # A note may point to the report around it, whose anchors have no spaces.
            if fragment and (" " in unquote(fragment) or (self.is_whole and "=" not in fragment)):
                advice = suggestion(fragment, self.anchors)
                self.notes.warnings.append(
                    self._about(address, "", f"the page has no heading {quoted(address)}.{advice}")
                )
            return link[0]
        return f'<a {link[1]}href="{href}"{link[3]}>{words}</a>'

    def _way_to_file(self, address: str, text: str) -> str:
        path, rest = re.findall(r"(?s)([^?#]*)(.*)", address)[0]
        if not path:
            return address
        target = self.resolver.target(unquote(path))
        if not text and path.endswith((FIGURE, TABLE)):
            problem = f"{quoted(path)} has no number, since this text does not show it."
            self.notes.warnings.append(self._about(address, text, problem))
        elif target not in self.notes.links:
            advice = " To publish a Markdown file, list it under `pages:`." * path.lower().endswith(".md")
            problem = f"the link {quoted(address)} leads to no file of the site.{advice}"
            self.notes.links[target] = self._about(address, text, problem)
        return self.resolver.way_to(target) + str(rest)

    def _claim(self, path: str, kind: str, subject: str, words: str) -> str:
        if kind not in KINDS and kind not in STUDY_KINDS:
            advice = suggestion(kind, [*KINDS, *STUDY_KINDS]) or f" The kinds are {', '.join(KINDS)}."
            raise InputError(f"there is no kind of claim {quoted(kind)}.{advice}")
        report = self.resolver.report_named(path)
        if study := self.library.study(report):
            return self._claim_link(report, study_finding(study, kind, subject, plain_text(words)), words)
        if kind not in KINDS:
            raise InputError(f"{quoted(kind)} is a claim about a study, but {quoted(report)} is a context.")
        facts, output, frame = self.library.facts(report), self.library.output(report), self.library.frame
        if facts is None or (kind == "count" and output is None):
            return words
        text, translations = plain_text(words), frame.translations if frame else ENGLISH
        is_completed = output and output.profile.completion not in ("", "zero")
        working = facts.completed if is_completed else facts.given
        finding = KINDS[kind](Claim(subject, text, facts.given, working, partial(self._count, report), translations))
        return self._claim_link(report, finding, words)

    def _claim_link(self, report: str, finding: Finding, words: str) -> str:
        output = self.library.output(report)
        pages = output.page_files if output else ()
        file, mark, fragment = finding.link.partition("#")
        href = self.resolver.way_to(f"{report}/{file if file in pages else 'index.html'}") + mark + fragment
        caveat = f" <small>{escape(finding.caveat)}</small>" if finding.caveat else ""
        return (
            f'<a class="claim" href="{escape(href)}">{words if plain_text(words) else escape(finding.text)}</a>{caveat}'
        )

    def _count(self, report: str, name: str) -> tuple[int, str]:
        """Return a count of a report, and the page that has its evidence."""
        found = self.library.section_with(report, name, lambda section: section.counts)
        if isinstance(found, list):
            advice = suggestion(name, found) or f" It has {listed(sorted(found), 30)}."
            raise InputError(f"the report has no count {quoted(name)}.{advice}")
        own_page = found.pages[0].name if found.pages else "index"
        return found.counts[name], f"{PAGES_OF_COUNTS.get(name, own_page)}.html"
