"""The Jinja environment: our templates, or the user's where they replace one, in the site's language."""

import re
from collections.abc import Container, Mapping
from functools import partial
from gettext import NullTranslations
from typing import cast, get_args
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape
from msgspec import Struct

from fcareport.report.counting import COUNTED
from fcareport.report.languages import translations_of
from fcareport.report.spacing import set_spacing
from fcareport.report.tables.html import HtmlWriter, download_name
from fcareport.report.tables.text import Text
from fcareport.support.about import TEMPLATES, VERSION
from fcareport.support.phrases import Message, Phrase, number_text, percent_text, said, separator

LONGEST_NUMBER = 24
ROUGHLY = Phrase("about %(digits)s × 10^%(exponent)s")
_TYPED_TEXT = tuple(kind for kind in get_args(Text) if issubclass(kind, Struct))
_LINK_TO_PAGE = re.compile(r'<a href="([\w-]+\.html)[^"]*">(.*?)</a>')
"""As it stands in the source of one of our sentences."""


def template_bytes(name: str, overrides: Mapping[str, bytes]) -> bytes:
    return overrides[name] if name in overrides else (TEMPLATES / name).read_bytes()


def translations_in(environment: Environment) -> NullTranslations:
    return cast(NullTranslations, environment.globals["translations"])


def make_environment(overrides: Mapping[str, bytes], language: str = "en") -> Environment:
    """A user's templates may come out of someone else's bundle, so they run in Jinja's sandbox."""
    is_foreign = any(name.endswith(".jinja") for name in overrides)
    translations = translations_of(language, overrides)
    environment = (SandboxedEnvironment if is_foreign else Environment)(
        loader=FunctionLoader(lambda name: template_bytes(name, overrides).decode("utf-8-sig")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
        finalize=partial(_as_html, translations),
        bytecode_cache=None if is_foreign else FileSystemBytecodeCache(pattern=f"fcareport-{VERSION}-%s.cache"),
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    set_spacing(environment, translations)

    @pass_context
    def gettext(context: Context, sentence: str, /, **values: object) -> Markup:
        return _filled(translations, translations.gettext(sentence), values, context.get("pages"))

    @pass_context
    def ngettext(context: Context, one: str, several: str, count: int, /, **values: object) -> Markup:
        sentence = translations.ngettext(one, several, count)
        return _filled(translations, sentence, {"num": count, **values}, context.get("pages"))

    environment.globals |= {"gettext": gettext, "_": gettext, "ngettext": ngettext, "download_name": download_name}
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


def _as_html(translations: NullTranslations, value: object) -> object:
    """Return names, sets and other typed text as HTML. Jinja escapes any other value."""
    return Markup(HtmlWriter(translations).write(cast(Text, value))) if isinstance(value, _TYPED_TEXT) else value


def _filled(
    translations: NullTranslations, sentence: str, values: Mapping[str, object], pages: Container[str] | None
) -> Markup:
    """Fill a sentence, which is markup, with escaped values. Its links to pages that the report lacks become words."""
    if pages is not None and "<a " in sentence:
        sentence = _LINK_TO_PAGE.sub(lambda link: link[0] if link[1] in pages else link[2], sentence)
    shown = {
        name: _number(translations, value) if type(value) is int else _as_html(translations, value)
        for name, value in values.items()
    }
    return Markup(sentence) % shown


def _number(translations: NullTranslations, value: int | None) -> str:
    if value is None:
        return "—"
    digits = str(value)
    if len(digits) <= LONGEST_NUMBER:
        return number_text(int(value), translations)
    return ROUGHLY(digits=f"{digits[0]}.{digits[1:3]}", exponent=str(len(digits) - 1)).text(translations)


def _prose(translations: NullTranslations, message: Phrase | Message | str) -> Markup:
    """Return a message with the settings that it quotes in backticks set as code."""
    pieces = said(message, translations).split("`")
    return Markup("").join(
        Markup("<code>{}</code>").format(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces)
    )


def _linked(text: str) -> Markup:
    """Return a web address or a DOI as a link, and anything else as text."""
    if doi := re.fullmatch(r"(?:doi:\s*)?(10\.\d+/\S+)", text, re.IGNORECASE):
        return Markup('<a href="https://doi.org/{}">{}</a>').format(quote(doi[1]), text)
    return Markup('<a href="{0}">{0}</a>').format(text) if re.fullmatch(r"https?://\S+", text) else escape(text)
