"""Starting or renewing the catalogue of a language: every sentence of the site, with its translation if there is one."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from fcareport.output.archive import write_whole
from fcareport.report.languages import IN_SCRIPTS
from fcareport.support.about import PACKAGE, TEMPLATES
from fcareport.support.messages import UsageError, quoted

Key = str | tuple[str, ...]
"""A sentence, or its singular and plural."""


def sentences() -> Iterator[tuple[Key, str]]:
    """Each with the file that says it."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "Phrase":
                forms = tuple(ast.literal_eval(argument) for argument in node.args)
                yield forms if len(forms) > 1 else forms[0], path.relative_to(PACKAGE).as_posix()
    options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false", "parse_template_string": True}
    for pattern, method in (("*.jinja", "jinja2.ext:babel_extract"), ("scripts/*.js", "javascript")):
        for path in sorted(TEMPLATES.rglob(pattern)):
            for _, message, _, _ in extract_from_file(method, path, options=options):
                key = message if isinstance(message, str) else tuple(filter(None, message))
                yield key, path.relative_to(TEMPLATES).as_posix()


def write_catalogue(language: str, folder: Path) -> str:
    """Into FOLDER/locales/LANGUAGE.po. Translations that it has already are kept. Says what is left to do."""
    path = folder / "locales" / f"{language}.po"
    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise UsageError(f"{quoted(language)} is no known language. Give a code such as de or pt-BR.") from None
    template = Catalog()
    for key, file in sentences():
        template.add(key, locations=[(file, 0)], auto_comments=[IN_SCRIPTS] * file.startswith("scripts/"))
    catalogue = Catalog(locale, project="fcareport", header_comment="", fuzzy=False)
    if path.exists():
        catalogue = read_po(io.BytesIO(path.read_bytes()), locale)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write_po(out := io.BytesIO(), catalogue, width=0, include_lineno=False, omit_header=False)
    write_whole(path, out.getvalue())
    missing = sum(not all(message.string if message.pluralizable else [message.string]) for message in catalogue)  # type: ignore[arg-type]
    return f"{path}: {missing:,} of {len(catalogue):,} sentences are still to be translated."
