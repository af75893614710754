"""Starting or renewing the catalogue of a language: every sentence of the site, with its translation if it has one."""

import ast
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from fcareport.output.archive import write_whole
from fcareport.report.languages import catalogue_name, is_translated, locale_of, read_catalogue
from fcareport.support.about import PACKAGE, TEMPLATES
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, UsageError
from fcareport.support.text import read_bytes

Sentence = str | tuple[str, ...]
"""A sentence, or its singular and plural."""
EXTRACTORS = {"*.jinja": "jinja2.ext:babel_extract", "scripts/*.js": "javascript"}
OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false", "parse_template_string": True}
FIELDS = {"Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding"}
CREDITS = {"Last-Translator": "FULL NAME", "Language-Team": "LL@li.org"}
"""The headers that credit translators, each with a part of Babel's placeholder for it."""


class _TimelessCatalog(Catalog):
    """A catalogue whose header has no dates and no blanks to fill in, so the same sentences give the same bytes."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        fields = super().mime_headers
        *kept, (name, last) = (field for field in fields if _is_kept(*field))
        return [*kept, (name, last + "\n")]

    @mime_headers.setter
    def mime_headers(self, fields: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(fields)


def _is_kept(name: str, text: str) -> bool:
    return name in FIELDS or (name in CREDITS and CREDITS[name] not in text)


def sentences() -> Iterator[tuple[Sentence, str]]:
    """Yield every sentence of the site, with the file that says it."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for sentence in _phrases(path):
            yield sentence, path.relative_to(PACKAGE).as_posix()
    for pattern, extractor in EXTRACTORS.items():
        for path in sorted(TEMPLATES.rglob(pattern)):
            for _, forms, _, _ in extract_from_file(extractor, path, options=OPTIONS):
                sentence = forms if isinstance(forms, str) else tuple(filter(None, forms))
                yield sentence, path.relative_to(TEMPLATES).as_posix()


def _phrases(path: Path) -> Iterator[Sentence]:
    if b"Phrase(" not in (source := path.read_bytes()):
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "Phrase":
            forms = tuple(ast.literal_eval(argument) for argument in node.args)
            yield forms if len(forms) > 1 else forms[0]


def write_catalogue(language: str, folder: Path) -> str:
    """Write FOLDER/locales/LANGUAGE.po with the translations that it has, or else ours. Return what is left to do."""
    path = folder / catalogue_name(language)
    catalogue, template = _earlier(language, path), Catalog()
    for sentence, file in sentences():
        template.add(sentence, locations=[(file, 0)])
    catalogue.update(template, no_fuzzy_matching=True)
    out = io.BytesIO()
    write_po(out, catalogue, width=0, include_lineno=False)
    write_whole(path, out.getvalue())
    missing = len(catalogue) - sum(map(is_translated, catalogue))
    return f"{path}: {missing:,} of {len(catalogue):,} sentences are still to be translated."


def _earlier(language: str, path: Path) -> Catalog:
    try:
        locale = locale_of(language)
    except InputError as error:
        raise UsageError(str(error)) from None
    catalogue = _TimelessCatalog(locale, header_comment=f"# fcareport in {locale.english_name}.", fuzzy=False)
    if source := next(filter(Path.exists, [path, TEMPLATES / catalogue_name(language)]), None):
        try:
            earlier = read_catalogue(read_bytes(source, MAX_FILE_BYTES), locale)
        except InputError as error:
            raise error.inside(str(source)) from None
        for message in earlier:  # The first is the header.
            catalogue[message.id] = message
        catalogue.header_comment, catalogue.obsolete = earlier.header_comment, earlier.obsolete
        catalogue.charset = "utf-8"
    return catalogue
