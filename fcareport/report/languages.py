"""The catalogues that translate the generated text: templates/locales/LANGUAGE.po."""

import io
import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from gettext import NullTranslations, c2py
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError, listed, quoted
from fcareport.support.phrases import ENGLISH

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog, Message

PLURAL_TABLE = 200
COUNTS = {"%(count)s", "%(num)s"}
"""A plural form may leave these out, as "one object" does."""
PLACEHOLDER = re.compile(r"%%|%(?:\(\w*\)?)?[a-z]?")
TAG = re.compile(r"<[^<>]*>?")
SAID_IN_SCRIPT = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")')


class Translations(NullTranslations):
    """A sentence that is not translated stays English."""

    def __init__(self, locale: "Locale", forms: Mapping[str, tuple[str, ...]], plurals: list[int]) -> None:
        super().__init__()
        self.forms, self.plurals = forms, plurals
        self.facts = {"language": str(locale), "separator": locale.list_patterns["standard"]["middle"].format("", "")}

    def info(self) -> dict[str, str]:
        return self.facts

    def gettext(self, message: str) -> str:
        return self.forms.get(message, [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if not (forms := self.forms.get(msgid1)):
            return super().ngettext(msgid1, msgid2, n)
        return forms[min(self.plurals[n if n < PLURAL_TABLE else 100 + n % 100], len(forms) - 1)]


def translations_of(language: str, overrides: Mapping[str, bytes]) -> NullTranslations:
    """Ours, with the user's sentences over them."""
    name = catalogue_name(language)
    ours = {path.stem for path in (TEMPLATES / "locales").glob("*.po")}
    if language in ours or name in overrides:
        return _translations(
            language, (TEMPLATES / name).read_bytes() if language in ours else b"", overrides.get(name)
        )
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
        forms = {_forms(message.id)[0]: _forms(message.string) for message in messages}
        return Translations(locale, forms, _plural_table(catalogue))
    except InputError as error:
        raise error.inside(f"templates/{catalogue_name(language)}") from None


def translations_script(language: str, overrides: Mapping[str, bytes]) -> str:
    """The sentences of the scripts. Plural rules go as a table, so that a catalogue adds no code to the site."""
    translations = translations_of(language, overrides)
    if not isinstance(translations, Translations):
        return ""
    scripts = "\n".join(path.read_text("utf-8") for path in (TEMPLATES / "scripts").glob("*.js"))
    said = sorted(translations.forms.keys() & map(json.loads, SAID_IN_SCRIPT.findall(scripts)))
    data = {
        "language": language,
        "separator": translations.facts["separator"],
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
    try:
        return [max(0, form) for form in map(c2py(catalogue.plural_expr), range(PLURAL_TABLE))]
    except (ValueError, ZeroDivisionError):
        raise InputError(f"the rule {quoted(catalogue.plural_expr)} of Plural-Forms cannot be used.") from None


def _forms(text: str | Iterable[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or [""])


def is_translated(message: "Message") -> bool:
    return bool(message.id) and all(_forms(message.string)) and not message.fuzzy


def checked(message: "Message") -> "Message":
    """Refuses a translation that would break a page, or add markup of its own to it."""
    english = _forms(message.id)
    for translation in _forms(message.string):
        if fault := _placeholder_fault(english, translation) or _markup_fault(english, translation):
            raise InputError(f"the translation of {quoted(english[0])} {fault}.", f"line {message.lineno}")
    return message


def _placeholder_fault(english: tuple[str, ...], translation: str) -> str:
    *offered, used = (set(PLACEHOLDER.findall(text)) - {"%%"} for text in (*english, translation))
    if unknown := used.difference(*offered):
        return f"has `{min(unknown)}`, which is no placeholder of that sentence. Write a percent sign as %%"
    if missing := set.intersection(*offered) - used - (COUNTS if len(english) > 1 else set()):
        return f"lacks the placeholder `{min(missing)}`"
    return ""


def _markup_fault(english: tuple[str, ...], translation: str) -> str:
    tags, expected = TAG.findall(translation), [sorted(TAG.findall(text)) for text in english]
    if sorted(tags) not in expected or not _is_nested(tags):
        wanted = "".join(TAG.findall(english[-1]))
        return f"must have just the tags `{wanted}`, each closed in turn" if wanted else "must have no tag and no <"
    if translation.count("`") % 2:
        return "has a backtick without its partner"
    if '"' in TAG.sub("", translation) and '"' not in TAG.sub("", english[0]):
        return "has a straight quotation mark, which HTML may misread. Use curved ones, such as “ and ”"
    return ""


def _is_nested(tags: list[str]) -> bool:
    closing: list[str] = []
    for tag in tags:
        if not tag.startswith("</"):
            closing.append(re.sub(r"<(\w*).*", r"</\1>", tag))
        elif not closing or closing.pop() != tag:
            return False
    return True
