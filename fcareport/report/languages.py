"""The catalogues that translate the generated text: templates/locales/LANGUAGE.po."""

import io
import json
from collections.abc import Mapping
from gettext import GNUTranslations, NullTranslations
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.phrases import ENGLISH

if TYPE_CHECKING:
    from babel.messages import Catalog

IN_SCRIPTS = "script"
"""The comment that marks a catalogue's messages for the browser."""
PLURAL_TABLE = 200


def _catalogue(language: str, overrides: Mapping[str, bytes]) -> "Catalog":
    """Ours, with the user's messages over it."""
    from babel import UnknownLocaleError  # An English site has no need to load Babel.
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileError, read_po

    name = f"locales/{language}.po"
    ours = {path.stem: path for path in (TEMPLATES / "locales").glob("*.po")}
    files = [ours[language].read_bytes()] if language in ours else []
    files += [overrides[name]] if name in overrides else []
    if not files:
        theirs = [PurePosixPath(path).stem for path in overrides if path.startswith("locales/")]
        raise InputError(
            f"`site_language`: there is no catalogue for {quoted(language)}. Choose one of "
            f"{listed(sorted({'en', *ours, *theirs}))}, or add templates/{name}.",
            file="fcareport.yaml",
        )
    try:
        catalogue = Catalog(locale=language.replace("-", "_"), fuzzy=False)
        if catalogue.locale is None:
            raise UnknownLocaleError(language)
        for data in files:
            for message in read_po(io.BytesIO(data), abort_invalid=True):
                forms = [message.string] if isinstance(message.string, str) else message.string or [""]
                if message.id and all(forms) and not message.fuzzy:
                    del catalogue[message.id]
                    catalogue[message.id] = message
    except (PoFileError, UnknownLocaleError, ValueError) as error:
        raise InputError(f"the catalogue cannot be used: {error}.", file=f"templates/{name}") from None
    return catalogue


def translations_of(language: str, overrides: Mapping[str, bytes]) -> NullTranslations:
    if language == "en":
        return ENGLISH
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), _catalogue(language, overrides))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def translations_script(language: str, overrides: Mapping[str, bytes]) -> str:
    """The messages of the scripts. Plural rules go as a table, so that a catalogue adds no code to the site."""
    if language == "en":
        return ""
    from gettext import c2py

    catalogue = _catalogue(language, overrides)
    messages = {
        message.id if isinstance(message.id, str) else message.id[0]: (
            [message.string] if isinstance(message.string, str) else message.string
        )
        for message in catalogue
        if IN_SCRIPTS in message.auto_comments
    }
    plurals = list(map(c2py(catalogue.plural_expr), range(PLURAL_TABLE)))
    data = json.dumps({"language": language, "messages": messages, "plurals": plurals}, ensure_ascii=False)
    return "(window.fcareport ??= {}).translations = " + data.replace("<", "\\u003c") + ";\n"
