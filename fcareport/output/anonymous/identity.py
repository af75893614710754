"""What is known to identify the authors, and finding it in a text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import permutations
from urllib.parse import unquote

from fcareport.output.anonymous.markup import readings
from fcareport.settings.site import SiteSettings

# Parentheses inside an address come in pairs, and the punctuation after it is not its own.
_IN_ADDRESS = r"[^\s<>\"'`|*()\[\]{}\u3000-\u303f\uff00-\uffef]"
_REST = rf"(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))*(?<![.,;:!?_])"
# Without http:// or www. before them, df.name and scipy.io are more likely code than addresses.
_ENDING = (
    r"com|org|net|edu|gov|git(?:hub|lab)\.io|(?:edu|ac|uni-[a-z]+)\.[a-z]{2}|(?:[a-z]{2}|dev|info|name)(?=/[a-z~@])"
)
_HOST = rf"(?:[a-z\d-]+\.)+(?:{_ENDING})\b"
_LINK = rf"(?:(?:https?|ssh|git|ftp)://|git@|www\.|(?<![\w.@/-])(?![\w.+-]+@){_HOST}){_REST}"
_EMAIL = (
    r"(?:mailto:)?(?:\{[^{}\n]{1,200}\}|(?<![\w.+-])[\w.+-]+)(?:@| ?[\[(]at[\])] ?)"
    r"(?:[\w-]+(?:\.| ?[\[(]dot[\])] ?))+(?!png|jpe?g|gif|svg|webp)[a-z]{2,}\b"
)
_ORCID = r"(?<![\d-])0{3}[09]-\d{4}-\d{4}-\d{3}[\dX](?![\d-])"
ADDRESS = re.compile(rf"(?P<link>{_LINK})|{_EMAIL}|{_ORCID}", re.IGNORECASE)
"""A web address, an e-mail address or an ORCID."""

_ACCOUNT = re.compile(
    r"(?:github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/([\w.-]+)|([\w-]+)\.git(?:hub|lab)\.io"
)
_HOME_FOLDER = re.compile(r"(?<![\w.])(?:/home/|/Users/|[A-Za-z]:[\\/]+Users[\\/]+)[\w.-]+")
"""Its name is a login, whatever that is made from."""
_XML_NAMESPACES = ("w3.org/1998", "w3.org/1999", "w3.org/2000")
"""These stand in every SVG, and are no links."""
_PARTICLES = frozenset({
    "and", "et", "al", "of", "for", "the", "van", "von", "der", "den", "de", "da", "di", "la", "le", "dr", "prof", "jr",
})  # fmt: skip
"""Words in a list of authors that identify nobody."""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def _unaccented(text: str) -> str:
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _bare(address: str) -> str:
    """Return an address in lower case, without its scheme, `www.`, `.git` and final slash."""
    text = re.sub(r"^(?:\w+://)?(?:git@|mailto:)?(?:www\.)?|(?:\.git)?/?$", "", unquote(address).lower())
    return _unaccented(text.replace(":", "/"))


def _word(pattern: str) -> str:
    """Return a pattern for a whole word. Anything but a Latin letter ends it, as in lee_2027.csv or in Chinese."""
    return rf"(?<![a-zA-Z]){pattern}(?![a-zA-Z])"


def _name_patterns(word: str) -> list[str]:
    """Return patterns for one word of a name, also with a genitive s.

    A short word needs its capital: Li and Does may be names, while <li> and does are not.
    """
    capitalised = f"(?-i:{word[0].upper()}){word[1:]}"
    if len(word) == 2:
        return [_word(capitalised)]
    if len(word) == 3:
        return [_word(f"(?:{word}|{capitalised}s)")]
    in_camel_case = f"(?-i:{word.capitalize()}(?![a-z]))"  # NovakLab
    return [_word(f"{word}s?"), in_camel_case]


def _login_patterns(words: list[str]) -> list[str]:
    """Return patterns for a name that is run together in a path or an address: /home/anovak, annnovak.io."""
    pairs = list(permutations(words, 2))
    logins = [first + second for first, second in pairs]
    logins += [first[0] + second for first, second in pairs if len(second) > 2]
    return [_word(pattern) for login in logins for pattern in (rf"(?<=[/\\@~]){login}", rf"{login}(?=\.[a-z]{{2}})")]


def _whole_name_patterns(words: list[str]) -> list[str]:
    """Return patterns for a name of several words, with the surname first or last."""
    orders = (words, words[::-1], words[-1:] + words[:-1]) if len(words) > 1 else ()
    return [_word(r"[\s,._-]*".join(order) + "s?") for order in orders]


def _is_below(address: str, prefixes: Iterable[str]) -> bool:
    return any(re.match(rf"{re.escape(prefix)}(?:$|[/?#])", address) for prefix in prefixes)


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted(set(patterns), key=lambda text: (-len(text), text))) or "(?!)", re.IGNORECASE)


def _spellings(author: str) -> list[list[str]]:
    """Return the words of a name in two spellings: without accents, and with ue for ü."""
    name = re.sub(r"\(.*?\)", " ", ADDRESS.sub(" ", unicodedata.normalize("NFC", readings(author)[-1]).lower()))
    forms = (re.findall(r"[^\W\d_]+", _unaccented(form)) for form in (name, name.translate(_UMLAUTS)))
    return [words for words in forms if words]


def _chinese_forms(name: str) -> list[str]:
    """Return the given name of a Chinese name, and its surname with each usual form of address."""
    if not re.fullmatch("[\u3400-\u9fff]{2,4}", name):
        return []
    surname = name[:-2] or name[0]
    return [name[-2:], *(surname + title for title in ("老师", "教授", "博士", "同学", "先生", "女士"))]


class Identity:
    def __init__(
        self, sites: Sequence[SiteSettings], allowed: Sequence[str], further_authors: Sequence[str] = ()
    ) -> None:
        """`allowed` are the words, phrases and addresses that may stay."""
        authors = [author for site in sites for author in site.authors] + list(further_authors)
        names = [words for author in authors for words in _spellings(author)]
        self.knows_names = bool(names)
        self.paper = _any_of(pattern for site in sites for pattern in _citations(site.paper))
        self._allowed = _any_of(_word(re.escape(_unaccented(text)) + "s?") for text in allowed if text)
        self._allowed_addresses = [*_XML_NAMESPACES, *(_bare(text) for text in allowed if text)]

        given = [*authors, *(site.paper for site in sites)]
        self._own_addresses = {_bare(match[0]) for text in given for match in ADDRESS.finditer(text)}
        self._own_addresses |= {_bare(site.repository) for site in sites if site.repository}
        accounts = {match[1] or match[2] for match in map(_ACCOUNT.match, self._own_addresses) if match}

        single_words = {word for words in names for word in words if len(word) > 1} - _PARTICLES
        single_words |= {form for words in names for form in _chinese_forms("".join(words))}
        patterns = [pattern for word in single_words for pattern in _name_patterns(word)]
        patterns += [pattern for words in names for pattern in _login_patterns(words)]
        patterns += [rf"(?<![\w-]){re.escape(account)}(?![\w-])" for account in accounts if len(account) > 3]
        self._name = _any_of(patterns)
        self._whole_name = _any_of(pattern for words in names for pattern in _whole_name_patterns(words))

    def allows(self, address: str) -> bool:
        """Return whether an address may stay. Allowing a whole host does not allow the paper or repository on it."""
        bare, prefixes = _bare(address), self._allowed_addresses
        if self._is_own(bare):
            prefixes = list(filter(self._is_own, prefixes))
        return _is_below(bare, prefixes)

    def _is_own(self, bare: str) -> bool:
        return _is_below(bare, self._own_addresses) or bool(self.paper.search(bare))

    def traces(self, text: str) -> list[str]:
        """Return what may identify the authors in a text. Allowing each word of a name does not allow all of it."""
        return list(dict.fromkeys(trace for reading in readings(text) for trace in self._traces(reading)))

    def _traces(self, text: str) -> list[str]:
        plain = _unaccented(text)
        whole = [name for name in self._whole_name.findall(plain) if not self._allowed.fullmatch(name)]
        rest = self._allowed.sub(" ", self._whole_name.sub(" ", plain))
        addresses = [match[0] for match in ADDRESS.finditer(text) if not self.allows(match[0])]
        return [*whole, *self._name.findall(rest), *_HOME_FOLDER.findall(rest), *addresses, *self.paper.findall(text)]


def _citations(paper: str) -> list[str]:
    """Return patterns for a paper as it is given, and for its DOI or arXiv number, but not for a longer number."""
    numbers = re.findall(r"10\.\d{4,}/\S*[^\s.,;]|\b\d{4}\.\d{4,5}\b", paper)
    patterns = [rf"(?:(?:doi|arxiv):\s*)?{re.escape(number)}(?:v\d+)?(?![.-]?(?!pdf)\w)" for number in numbers]
    words = paper.rstrip(".").split()
    if len(words) > 2:
        patterns.append(_word(r"\s+".join(map(re.escape, words))))
    return patterns
