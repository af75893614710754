"""Text without markup, in the site's language. The writers of HTML and LaTeX build on this."""

from gettext import NullTranslations

from fcareport.report.counting import COUNTED
from fcareport.report.spacing import WIDE_PUNCTUATION
from fcareport.report.tables.text import (
    MORE,
    Joined,
    Link,
    Name,
    NameList,
    ObjectCount,
    Sentence,
    Styled,
    Text,
    as_text,
)
from fcareport.support.phrases import ENGLISH, Phrase, number_text, separator
from fcareport.support.text import SUBSCRIPTS

LONGEST_IN_SET = 150
"""Letters of a name within a set."""
NO_NAME = Phrase("(no name)")
_AS_SUBSCRIPT = str.maketrans("0123456789", SUBSCRIPTS)


class PlainWriter:
    def __init__(self, translations: NullTranslations = ENGLISH) -> None:
        self.translations = translations
        self._members: dict[Name, str] = {}

    def write(self, text: Text) -> str:
        match text:
            case str():
                return self.words(text)
            case int():
                return number_text(text, self.translations)
            case NameList():
                return self.name_list(text)
            case Name():
                return self.name(text)
            case ObjectCount():
                return self.object_count(text)
            case Styled():
                return self.styled(text)
            case Link():
                return self.link(text)
            case Sentence():
                return self._sentence(text)
            case Joined():
                return self._joined(text)

    # A writer of markup overrides these.

    def words(self, text: str) -> str:
        return text

    def subscript(self, position: int) -> str:
        return str(position).translate(_AS_SUBSCRIPT)

    def delimited(self, name: str) -> str:
        """Return a name that holds a comma or a brace, with its start and end marked."""
        return f"“{name}”"

    def styled(self, text: Styled) -> str:
        return self.write(text.content)

    def link(self, link: Link) -> str:
        return self.write(link.content)

    def object_count(self, objects: ObjectCount) -> str:
        return self.write(as_text(COUNTED["object"](count=objects.count)))

    def name_list(self, names: NameList) -> str:
        between = {"set": ", ", "series": separator(self.translations), "letters": ""}[names.form]
        written = between.join([self._members.get(name) or self._member(name) for name in names.names])
        if names.more:
            written += " " + self.styled(Styled("small", as_text(MORE(count=names.more))))
        return f"{{{written}}}" if names.form == "set" else written

    def name(self, name: Name) -> str:
        written = self.words(name.text) if name.text else self.write(as_text(NO_NAME))
        return written + self.subscript(name.position) if name.position else written

    def _member(self, name: Name) -> str:
        """Return a name as it stands within a set, and remember that."""
        is_long = len(name.text) > LONGEST_IN_SET
        written = self.name(Name(name.text[:LONGEST_IN_SET] + "…", name.position) if is_long else name)
        if any(sign in name.text for sign in ",{}"):
            written = self.delimited(written)
        self._members[name] = written
        return written

    def _sentence(self, sentence: Sentence) -> str:
        arguments = dict(sentence.arguments)
        count = arguments.get("count")
        if sentence.plural and isinstance(count, int):
            pattern = self.translations.ngettext(sentence.singular, sentence.plural, count)
        else:
            pattern = self.translations.gettext(sentence.singular)
        return self.words(pattern) % {name: self.write(value) for name, value in arguments.items()}

    def _joined(self, text: Joined) -> str:
        between = separator(self.translations) if text.separator is None else self.words(text.separator)
        written = ""
        for place, item in enumerate(text.items):
            has_its_own_space = between == " " and written.endswith(WIDE_PUNCTUATION)
            if place and not has_its_own_space:
                written += between
            written += self.write(item)
        return written
