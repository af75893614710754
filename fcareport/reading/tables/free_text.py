"""Columns with another word for nearly every object, such as addresses. They are never published unasked."""

import re
from collections.abc import Collection, Mapping

from fcareport.reading.tables import heading_words
from fcareport.reading.tables.spellings import folded

_E_MAIL = re.compile(r"\S@\S+\.\w")
_ADDRESS = re.compile(_E_MAIL.pattern + r"|://|^www\.")
_PHRASE = re.compile(r"\S+(?:\s+\S+){2}|\d+\w? [^\W\d]{4}|[^\W\d]{4}\.? \d|\d[\d /()-]{7}|[\u4e00-\u9fff]{8}")
_STREET = re.compile(
    r"\b\d+\w?,? (?:[A-Z][\w.'-]* ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Way|Place|Court|Close|Blvd)\b"
    r"|(?i:stra(?:ss|ß)e|str\.|weg|gasse|allee|platz|straat) \d|\d,? (?:rue|avenue|boulevard) |[路街巷]\d+号"
)


def _most(texts: Collection[str], pattern: re.Pattern[str]) -> bool:
    return sum(bool(pattern.search(text)) for text in texts) * 2 > len(texts)


def are_e_mail_addresses(texts: Collection[str]) -> bool:
    return _most(texts, _E_MAIL)


def are_home_addresses(heading: str, texts: Collection[str]) -> bool:
    """For the names of objects the heading must say so too, since 10 Downing Street may well name one."""
    return bool(heading_words.ADDRESSES.fullmatch(folded(heading))) and _most(texts, _STREET)


def is_personal(texts: Collection[str]) -> bool:
    """Whether most are e-mail or web addresses, or sentences."""
    return _most(texts, _ADDRESS) or sum(len(text.split()) > 6 for text in texts) * 2 > len(texts)


def is_free_text(heading: str, counts: Mapping[str, int]) -> bool:
    """From how often each word of a column occurs. The more its words or its heading suggest it, the fewer suffice."""
    cells, singles = sum(counts.values()), [text for text, count in counts.items() if count == 1]
    if _most(counts, _ADDRESS) or (len(counts) > 7 and len(counts) >= 0.75 * cells) or len(singles) == cells > 5:
        return True
    # The members of a household share their address.
    if are_home_addresses(heading, counts) or (len(counts) > 3 and _most(counts, _STREET)):
        return True
    is_headed, has_phrases = bool(heading_words.PERSONAL.fullmatch(folded(heading))), _most(singles, _PHRASE)
    # A filler such as "none" may stand in most cells.
    others = cells - max(counts.values(), default=0)
    needed = 1 if is_headed and has_phrases else 3
    return (is_headed or has_phrases) and len(singles) >= max(needed, 0.75 * others)
