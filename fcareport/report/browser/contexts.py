"""context.js: the contexts that a report's figures and tables stand on. templates/scripts/context.js reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fcareport.core.bits import Bits, Flags, bits_of, to_bits, where
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.report.browser.data_script import data_script, hexadecimal

LONGEST_SET = 4_000
"""Hexadecimal digits. A longer set of objects is only counted."""


@dataclass(frozen=True, eq=False)
class BrowserContext:
    context: Context
    """For another kind of lattice, the derived context."""
    classes: Context | None = None
    """The decisions of the same objects."""
    guessed: Flags | None = None
    """The cells that the source leaves unknown."""


@dataclass(frozen=True, eq=False)
class Incomplete:
    """The context as it was read, against which implications are certain or not."""

    context: Context
    blocks: Sequence[Block]
    origins: Sequence[int]
    """The attribute of this context that each working attribute is. Added attributes come last, and are not listed."""


def context_script(
    report: str,
    working: BrowserContext,
    others: Mapping[str, BrowserContext],
    is_filled: bool = False,
    incomplete: Incomplete | None = None,
) -> str:
    """`others` are keyed by their figures' `data-context`. Guessed cells are blank unless `is_filled`."""
    contexts = {key: _encoded(item, working) for key, item in {**others, "": working}.items()}
    value = {"contexts": contexts, "isFilled": is_filled, "incomplete": incomplete and incomplete_data(incomplete)}
    return data_script(report, "context", value)


def _columns(context: Context) -> dict[str, object]:
    return {"attributes": context.attributes, "columns": hexadecimal(context.columns)}


def _encoded(item: BrowserContext, working: BrowserContext) -> dict[str, object]:
    data = _columns(item.context)
    if item is working or item.context.objects != working.context.objects:
        data["objects"] = item.context.objects
    if item.classes:
        data["classes"] = _columns(item.classes)
    if item.guessed is not None and item.guessed.any():
        data["guessed"] = hexadecimal(to_bits(item.guessed.T))
    return data


def incomplete_data(incomplete: Incomplete) -> dict[str, object]:
    context = incomplete.context
    blocks = [
        hexadecimal([bits_of(attributes), *(bits_of(attributes[i] for i in where(row)) for row in patterns)])
        for attributes, patterns in incomplete.blocks
    ]
    return _columns(context) | {
        "objects": context.objects,
        "unknown": hexadecimal(to_bits(context.unknown.T)),
        "blocks": [{"attributes": attributes, "patterns": patterns} for attributes, *patterns in blocks],
        "origins": [int(m) for m in incomplete.origins],
    }


def objects_reference(context: Context, objects: Bits) -> str:
    """The HTML attribute with which an element that says "152 objects" gives their names on a click."""
    if context.extent(intent := context.intent(objects)) == objects:
        return f' data-extent-of="{intent:x}"'
    return f' data-objects="{objects:x}"' if objects.bit_length() <= 4 * LONGEST_SET else ""
