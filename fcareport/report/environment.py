"""The Jinja environment: our templates, or the user's where they replace one, in the site's language."""

import re
from collections.abc import Mapping
from functools import partial
from gettext import NullTranslations
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from fcareport.report.counting import COUNTED
from fcareport.report.languages import translations_of
from fcareport.report.spacing import set_spacing
from fcareport.support.about import TEMPLATES, VERSION
from fcareport.support.phrases import Message, Phrase, number_text, percent_text, said, separator

LONGEST_NUMBER = 24
ROUGHLY = Phrase("about %(digits)s × 10^%(exponent)s")


def template_bytes(name: str, overrides: Mapping[str, bytes]) -> bytes:
    return overrides[name] if name in overrides else (TEMPLATES / name).read_bytes()


def make_environment(overrides: Mapping[str, bytes], language: str = "en") -> Environment:
    """A user's templates may come out of someone else's bundle, so they run in Jinja's sandbox."""
    is_foreign = any(name.endswith(".jinja") for name in overrides)
    environment = (SandboxedEnvironment if is_foreign else Environment)(
        loader=FunctionLoader(lambda name: template_bytes(name, overrides).decode("utf-8-sig")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
        bytecode_cache=None if is_foreign else FileSystemBytecodeCache(pattern=f"fcareport-{VERSION}-%s.cache"),
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    translations = translations_of(language, overrides)
    set_spacing(environment, translations)

    def gettext(sentence: str, /, **values: object) -> Markup:
        return _filled(translations, translations.gettext(sentence), values)

    def ngettext(one: str, several: str, count: int, /, **values: object) -> Markup:
        return _filled(translations, translations.ngettext(one, several, count), {"num": count, **values})

    environment.globals |= {"gettext": gettext, "_": gettext, "ngettext": ngettext}
    environment.globals |= {"version": VERSION, "language": language, "translations": translations}
    environment.globals["separator"] = separator(translations)
    environment.filters |= {
        "counted": lambda count, noun: COUNTED[noun](count=int(count)).text(translations),
        "linked": _linked,
        "number": partial(_number, translations),
        "percent": lambda share: percent_text(share, translations),
        "prose": partial(_prose, translations),
        "say": lambda words: said(words, translations),
        "url": quote,
    }
    return environment


def _filled(translations: NullTranslations, sentence: str, values: Mapping[str, object]) -> Markup:
    """The sentence is markup, and the values are escaped. Whole numbers get their digits grouped."""
    shown = {name: _number(translations, value) if type(value) is int else value for name, value in values.items()}
    return Markup(sentence) % shown


def _number(translations: NullTranslations, value: int | None) -> str:
    if value is None:
        return "—"
    digits = str(value)
    if len(digits) <= LONGEST_NUMBER:
        return number_text(int(value), translations)
    return ROUGHLY(digits=f"{digits[0]}.{digits[1:3]}", exponent=str(len(digits) - 1)).text(translations)


def _prose(translations: NullTranslations, message: Phrase | Message | str) -> Markup:
    """A message, with the settings that it quotes set as code."""
    pieces = said(message, translations).split("`")
    return Markup("").join(
        Markup("<code>{}</code>").format(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces)
    )


def _linked(text: str) -> Markup:
    """A web address or a DOI as a link; anything else as text."""
    if doi := re.fullmatch(r"(?:doi:\s*)?(10\.\d+/\S+)", text, re.IGNORECASE):
        return Markup('<a href="https://doi.org/{}">{}</a>').format(quote(doi[1]), text)
    return Markup('<a href="{0}">{0}</a>').format(text) if re.fullmatch(r"https?://\S+", text) else escape(text)
