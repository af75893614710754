"""The catalogues that translate the generated text: templates/locales/LANGUAGE.po."""

import io
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from gettext import NullTranslations, c2py
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from fcareport.report.translation_checks import checked, forms_of
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.phrases import ENGLISH

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

PLURAL_TABLE = 200
"""Plural forms are listed for the numbers below this. A larger number has the form of 100 plus its last two digits."""
SAID_IN_SCRIPT = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")')


class Translations(NullTranslations):
    """The sentences of one language. One that is not translated stays English."""

    def __init__(self, locale: "Locale", forms: Mapping[str, tuple[str, ...]], plurals: list[int]) -> None:
        super().__init__()
        self.forms, self.plurals = forms, plurals
        self.language = str(locale)
        self.separator = locale.list_patterns["standard"]["middle"].format("", "")
        """What stands between the items of a list."""

    def info(self) -> dict[str, str]:
        return {"language": self.language, "separator": self.separator}

    def gettext(self, message: str) -> str:
        return self.forms.get(message, [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if not (forms := self.forms.get(msgid1)):
            return super().ngettext(msgid1, msgid2, n)
        listed_number = n if n < PLURAL_TABLE else 100 + n % 100
        return forms[min(self.plurals[listed_number], len(forms) - 1)]


def translations_of(language: str, overrides: Mapping[str, bytes]) -> NullTranslations:
    """Return a language's sentences. A user's catalogue among the `overrides` goes before the built-in one."""
    name = catalogue_name(language)
    ours = {path.stem for path in (TEMPLATES / "locales").glob("*.po")}
    if language in ours or name in overrides:
        built_in = (TEMPLATES / name).read_bytes() if language in ours else b""
        return _translations(language, built_in, overrides.get(name))
    if language == "en":
        return ENGLISH
    theirs = [PurePosixPath(path).stem for path in overrides if path.startswith("locales/")]
    raise InputError(
        f"`site_language`: there is no catalogue for {quoted(language)}. Choose one of "
        f"{listed(sorted({'en', *ours, *theirs}))}, or start one with `fcareport catalogue {language}`.",
        file="fcareport.yaml",
    )


@lru_cache(maxsize=2)
def _translations(language: str, ours: bytes, theirs: bytes | None) -> Translations:
    try:
        locale = locale_of(language)
        catalogue = read_catalogue(ours, locale)
        messages = list(filter(is_translated, catalogue))
        if theirs is not None:
            catalogue = read_catalogue(theirs, locale)
            messages += map(checked, filter(is_translated, catalogue))
        forms = {forms_of(message.id)[0]: forms_of(message.string) for message in messages}
        return Translations(locale, forms, _plural_table(catalogue))
    except InputError as error:
        raise error.inside(f"templates/{catalogue_name(language)}") from None


def translations_script(language: str, overrides: Mapping[str, bytes]) -> str:
    """Return a script with the translated sentences of the other scripts, or "" for English.

    The plural rule is written as a table of numbers, so that a catalogue cannot add code to the site.
    """
    translations = translations_of(language, overrides)
    if not isinstance(translations, Translations):
        return ""
    scripts = "\n".join(path.read_text("utf-8") for path in (TEMPLATES / "scripts").glob("*.js"))
    said = sorted(translations.forms.keys() & map(json.loads, SAID_IN_SCRIPT.findall(scripts)))
    data = {
        "language": language,
        "separator": translations.separator,
        "messages": {sentence: translations.forms[sentence] for sentence in said},
        "plurals": translations.plurals,
    }
    text = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return f"(window.fcareport ??= {{}}).translations = {text};\n"


def catalogue_name(language: str) -> str:
    return f"locales/{language}.po"


def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError  # An English site has no need to load Babel.

    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        raise InputError(f"{quoted(language)} is no known language. Give a code such as de or pt-BR.") from None


def read_catalogue(data: bytes, locale: "Locale") -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        return read_po(io.StringIO(data.decode("utf-8-sig"), newline=None), locale, abort_invalid=True)
    except UnicodeDecodeError:
        raise InputError("the catalogue cannot be read. Save it as UTF-8.") from None
    except PoFileError as error:
        raise InputError(
            f"{quoted(error.line)} is not in the form of a .po file.", f"line {error.lineno + 1}"
        ) from None
    except (ValueError, LookupError) as error:
        raise InputError(f"the catalogue cannot be read: {error}.") from None


def _plural_table(catalogue: "Catalog") -> list[int]:
    """Return which plural form each number below `PLURAL_TABLE` takes."""
    try:
        return [max(0, form) for form in map(c2py(catalogue.plural_expr), range(PLURAL_TABLE))]
    except (ValueError, ZeroDivisionError):
        raise InputError(f"the rule {quoted(catalogue.plural_expr)} of Plural-Forms cannot be used.") from None


def is_translated(message: "Message") -> bool:
    return bool(message.id) and all(forms_of(message.string)) and not message.fuzzy
