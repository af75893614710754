"""Links that name a concept or an implication by its attributes. templates/scripts/address.js reads them."""

from collections.abc import Sequence
from urllib.parse import quote_plus

from fcareport.core.bits import Bits, members
from fcareport.draw.diagrams.saved import name_keys

EMPTY_NAME = "@"


def _listed(attributes: Sequence[str], chosen: Bits) -> str:
    keys = name_keys(attributes)
    return ",".join(quote_plus(keys[m]) or EMPTY_NAME for m in members(chosen))


def concept_address(attributes: Sequence[str], intent: Bits, figure: str = "") -> str:
    """Without a figure's name, the page shows the concept in its main diagram or its list of concepts."""
    return f"#concept={_listed(attributes, intent)}" + (f"&in={quote_plus(figure)}" if figure else "")


def implication_address(attributes: Sequence[str], premise: Bits, conclusion: Bits) -> str:
    return f"#if={_listed(attributes, premise)}&then={_listed(attributes, conclusion)}"
