"""Messages as data: a phrase, which is their code, and its arguments. They become words only when they are shown."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_HALF_UP, Decimal, localcontext
from gettext import NullTranslations

ENGLISH = NullTranslations()


@dataclass(frozen=True)
class Phrase:
    """A whole sentence with places such as %(name)s. Declare it once as a constant, where the catalogues find it.

    With a plural, the argument `count` chooses the form.
    """

    singular: str
    plural: str = ""

    def __call__(self, **arguments: "Argument") -> "Message":
        return Message(self, arguments)


@dataclass(frozen=True)
class Series:
    """An argument that is a list, of which only the first items are named."""

    items: "tuple[Argument, ...]"
    most: int = 12


@dataclass(frozen=True)
class Message:
    phrase: Phrase
    arguments: "Mapping[str, Argument]"

    def __str__(self) -> str:
        return self.text(ENGLISH)

    def text(self, translations: NullTranslations) -> str:
        singular, plural, count = self.phrase.singular, self.phrase.plural, self.arguments.get("count")
        if plural and isinstance(count, int):
            sentence = translations.ngettext(singular, plural, count)
        else:
            sentence = translations.gettext(singular)
        return sentence % {name: _words(argument, translations) for name, argument in self.arguments.items()}


Argument = str | int | Message | Series
LEAST_P = 0.001
AND_MORE = Phrase("%(items)s and %(count)s more")


def _words(argument: Argument, translations: NullTranslations) -> str:
    if isinstance(argument, Series):
        shown = separator(translations).join(_words(item, translations) for item in argument.items[: argument.most])
        rest = len(argument.items) - argument.most
        return AND_MORE(items=shown, count=rest).text(translations) if rest > 0 else shown
    if isinstance(argument, Message):
        return argument.text(translations)
    return number_text(argument, translations) if isinstance(argument, int) else argument


def separator(translations: NullTranslations) -> str:
    """What stands between the items of a list in a sentence."""
    return translations.info().get("separator", ", ")


def number_text(number: int, translations: NullTranslations) -> str:
    """With the digits grouped as the language does it."""
    if not (language := translations.info().get("language")) or 0 <= number < 1000:
        return f"{number:,}"
    from babel.numbers import format_decimal  # An English site has no need to load Babel.

    with localcontext(prec=MAX_PREC):  # Babel fails on a number longer than the precision.
        return format_decimal(number, locale=language)


def share_text(share: float, form: str) -> str:
    """Return a share in a format such as ".3f" or ".0%". A half is rounded up, but nothing to none or to all."""
    step = Decimal(10) ** -decimals_of(form)
    rounded = Decimal(str(share)).quantize(step, ROUND_HALF_UP)
    if rounded == 0 and share > 0:
        return f"<{step:{form}}"
    return f">{1 - step:{form}}" if rounded == 1 and share < 1 else format(rounded, form)


def p_text(p: float) -> str:
    """Return a p-value, rounded up so that it never looks stronger than it is."""
    return f"<{LEAST_P}" if p < LEAST_P else f"{math.ceil(round(p * 1000, 6)) / 1000:.3f}"


def decimals_of(form: str) -> int:
    """How many decimals of a number such a format shows."""
    return int(form[1:-1]) + 2 * form.endswith("%")


def percent_text(share: float, translations: NullTranslations) -> str:
    text = share_text(share, ".0%")
    if not (language := translations.info().get("language")):
        return text
    from babel.numbers import format_percent

    digits = text.strip("<>%")
    return text.partition(digits)[0] + format_percent(Decimal(digits) / 100, locale=language)


def said(words: Phrase | Argument, translations: NullTranslations) -> str:
    return _words(words() if isinstance(words, Phrase) else words, translations)
