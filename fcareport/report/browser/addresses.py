"""Links that name a concept or an implication by its attributes. templates/scripts/address.js reads them.

The attributes are given by their `name_keys`.
"""

from collections.abc import Iterable
from urllib.parse import quote_plus

EMPTY_NAME = "@"


def _listed(keys: Iterable[str]) -> str:
    return ",".join(quote_plus(key) or EMPTY_NAME for key in keys)


def concept_address(intent: Iterable[str]) -> str:
    return f"#concept={_listed(intent)}"


def implication_address(premise: Iterable[str], conclusion: Iterable[str]) -> str:
    return f"#if={_listed(premise)}&then={_listed(conclusion)}"
