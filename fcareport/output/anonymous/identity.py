"""What is known to identify the authors, and finding it in a text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from urllib.parse import unquote

from fcareport.output.anonymous.markup import readings
from fcareport.settings.site import SiteSettings

# Parentheses inside an address come in pairs, and the punctuation after it is not its own.
_IN_ADDRESS = r"[^\s<>\"'`|*()\[\]{}\u3000-\u303f\uff00-\uffef]"
_REST = rf"(?:{_IN_ADDRESS}|\({_IN_ADDRESS}*\))*(?<![.,;:!?_])"
_HOST = r"(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|info|io|me|dev|name|[a-z]{2}(?=/)|(?:edu|ac|uni-[a-z]+)\.[a-z]{2})\b"
_LINK = rf"(?:(?:https?|ssh|git|ftp)://|git@|www\.|(?<![\w.@/-])(?![\w.+-]+@){_HOST}){_REST}"
_EMAIL = (
    r"(?:mailto:)?(?:\{[^{}\n]{1,200}\}|(?<![\w.+-])[\w.+-]+)(?:@| ?[\[(]at[\])] ?)"
    r"(?:[\w-]+(?:\.| ?[\[(]dot[\])] ?))+(?!png|jpe?g|gif|svg|webp)[a-z]{2,}\b"
)
_ORCID = r"(?<![\d-])0{3}[09]-\d{4}-\d{4}-\d{3}[\dX](?![\d-])"
ADDRESS = re.compile(rf"(?P<link>{_LINK})|{_EMAIL}|{_ORCID}", re.IGNORECASE)
"""A web address, an e-mail address or an ORCID."""

_ACCOUNT = re.compile(
    r"(?:github\.com|\w+\.githubusercontent\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/([\w.-]+)(/.)?"
    r"|([\w-]+)\.git(?:hub|lab)\.io(/.)?"
)
_PROFILE = re.compile(
    r"(?:[\w-]+\.)?(?:orcid\.org|scholar\.google\.[a-z.]+/citations|researchgate\.net/profile|linkedin\.com|dblp\.org/pid"
    r"|twitter\.com|x\.com/|bsky\.app|academia\.edu|sites\.google\.com)"
)
_PERSONAL = re.compile(r"/[~@]|(?:^|/)(?:people|persons?|personal|staff|faculty|members?|profiles?|homepages?)[/.]")
_HOME_PAGE = re.compile(r"home ?page|(?:my|our|personal) (?:web ?)?(?:site|page)|主页", re.IGNORECASE)
_NO_NAMES = frozenset(
    [
        "and",
        "et",
        "al",
        "of",
        "for",
        "the",
        "van",
        "von",
        "der",
        "den",
        "de",
        "da",
        "di",
        "la",
        "le",
        "dr",
        "prof",
        "jr",
    ]
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def _unaccented(text: str) -> str:
    return text if text.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _bare(address: str) -> str:
    """What two spellings of an address have in common."""
    text = re.sub(r"^(?:\w+://)?(?:git@|mailto:)?(?:www\.)?|(?:\.git)?/?$", "", unquote(address).lower())
    return _unaccented(text.replace(":", "/"))


def _word(pattern: str) -> str:
    """Digits and underscores also end a word, as in lee_2027.csv. Chinese has no gaps between words."""
    return rf"(?<![a-zA-Z]){pattern}(?![a-zA-Z])"


def _name_pattern(word: str) -> str:
    """Also with a genitive s. A short word needs its capital: Li and Does may be names, and <li> and does are none."""
    capitalised = f"(?-i:{word[0].upper()}){word[1:]}"
    return _word(f"{word}s?" if len(word) > 3 else f"(?:{word}|{capitalised}s)" if len(word) > 2 else capitalised)


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted(set(patterns), key=lambda text: (-len(text), text))) or "(?!)", re.IGNORECASE)


def _spellings(author: str) -> list[list[str]]:
    """The words of a name without accents, and with ue for ü."""
    name = re.sub(r"\(.*?\)", " ", ADDRESS.sub(" ", unicodedata.normalize("NFC", readings(author)[-1]).lower()))
    forms = (re.findall(r"[^\W\d_]+", _unaccented(form)) for form in (name, name.translate(_UMLAUTS)))
    return [words for words in forms if words]


def _chinese_forms(name: str) -> list[str]:
    """A Chinese name is written as one word: its given name, and its surname with a form of address."""
    if not re.fullmatch("[\u3400-\u9fff]{2,4}", name):
        return []
    surname = name[:-2] or name[0]
    return [name[-2:], *(surname + title for title in ("老师", "教授", "博士", "同学", "先生", "女士"))]


class Identity:
    def __init__(self, sites: Sequence[SiteSettings], allowed: Sequence[str]) -> None:
        """`allowed` are the words, phrases and addresses that may stay."""
        authors = [author for site in sites for author in site.authors]
        names = [words for author in authors for words in _spellings(author)]
        self.knows_names = bool(names)
        self.knows_repository = any(site.repository for site in sites)
        self._words = {word for words in names for word in words if len(word) > 1} - _NO_NAMES
        self._words |= {form for words in names for form in _chinese_forms("".join(words))}
        self._joined = {a + b for words in names for a in words for b in words if a != b}
        self._joined |= {a[0] + b for words in names for a in words for b in words if a != b and len(b) > 2}
        orders = [order for words in names for order in (words, words[::-1], words[-1:] + words[:-1])]
        self._whole_name = _any_of(_word(r"[\s,._-]*".join(order) + "s?") for order in orders if len(order) > 1)
        self._allowed = _any_of(_word(re.escape(_unaccented(text)) + "s?") for text in allowed if text)
        self._allowed_addresses = [_bare(text) for text in allowed if ADDRESS.fullmatch(text)]

        given = [*authors, *(site.paper for site in sites)]
        self._own = {_bare(match[0]) for text in given for match in ADDRESS.finditer(text)}
        self._own |= {_bare(site.repository) for site in sites if site.repository}
        self._accounts = {match[1] or match[3] for address in self._own if (match := _ACCOUNT.match(address))}
        self._name = _any_of(
            [
                *map(_name_pattern, self._words),
                *(f"(?-i:{word.capitalize()}(?![a-z]))" for word in self._words if len(word) > 3),  # NovakLab
                *(_word(rf"(?<=[/\\@~]){joined}") for joined in self._joined),  # /home/anovak
                *(rf"(?<![\w-]){re.escape(account)}(?![\w-])" for account in self._accounts if len(account) > 3),
            ]
        )
        self.paper = _any_of(pattern for site in sites for pattern in _citations(site.paper))

    def owns(self, address: str, around: str = "") -> bool:
        """Whether a match of `ADDRESS` may lead to the authors. `around` is what a link says, or what precedes it."""
        bare, match = _bare(address), ADDRESS.fullmatch(address)
        if any(f"{bare}/".startswith(f"{allowed}/") for allowed in self._allowed_addresses):
            return False
        if (match and not match["link"]) or address.lower().startswith("mailto:") or self.paper.search(bare):
            return True
        if any(re.match(rf"{re.escape(own)}(?![\w-])", bare) for own in self._own) or self._is_named(bare):
            return True
        if account := _ACCOUNT.match(bare):
            is_project = bool(account[2] or account[4])
            return not self.knows_repository or not is_project or (account[1] or account[3]) in self._accounts
        is_personal = _PERSONAL.search(bare) and not re.search(r"\.(?:pdf|ps|zip|csv|cxt)$", bare)
        return bool(_PROFILE.match(bare) or is_personal or _HOME_PAGE.search(around))

    def _is_named(self, address: str) -> bool:
        """An address runs the words of a name together: lee.org, annlee.org, /~alee."""
        rest = self._allowed.sub(" ", address)
        pieces = set(re.findall(r"[^\W\d_]+", rest))
        words = {word for word in self._words if len(word) > 2}
        return bool(pieces & (words | self._joined)) or any(len(word) > 4 and word in rest for word in words)

    def traces(self, text: str) -> list[str]:
        """What identifies the authors in a text. Allowing each word of a name does not allow the whole name."""
        return list(dict.fromkeys(trace for reading in readings(text) for trace in self._traces(reading)))

    def _traces(self, text: str) -> list[str]:
        plain = _unaccented(text)
        whole = [name for name in self._whole_name.findall(plain) if not self._allowed.fullmatch(name)]
        rest = self._allowed.sub(" ", self._whole_name.sub(" ", plain))
        addresses = [match[0] for match in ADDRESS.finditer(text) if self.owns(match[0])]
        return [*whole, *self._name.findall(rest), *addresses, *self.paper.findall(text)]


def _citations(paper: str) -> list[str]:
    """Patterns for a paper as it is given, and for its DOI or arXiv number, but not for a longer one."""
    numbers = re.findall(r"10\.\d{4,}/\S*[^\s.,;]|\b\d{4}\.\d{4,5}\b", paper)
    patterns = [rf"(?:(?:doi|arxiv):\s*)?{re.escape(number)}(?:v\d+)?(?![.-]?(?!pdf)\w)" for number in numbers]
    words = paper.rstrip(".").split()
    return patterns + [_word(r"\s+".join(map(re.escape, words)))] * (len(words) > 2)
