"""Links that name a concept, an implication or some objects by their attributes.

templates/scripts/address.js reads them. The attributes are given by their `name_keys`.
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


def objects_address(attributes: Iterable[str]) -> str:
    """Return the address of a panel that counts and names the objects with these attributes or classes."""
    return f"#having={_listed(attributes)}"


def rule_address(premise: Iterable[str], conclusion: Iterable[str]) -> str:
    """Return the address of a panel with a rule's confidence and exceptions. Either side may name classes."""
    return f"{objects_address(premise)}&also={_listed(conclusion)}"
