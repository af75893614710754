"""The contexts that a report's figures and tables stand on, for templates/scripts/context.js."""

from collections.abc import Sequence
from dataclasses import dataclass

from fcareport.core.bits import Flags, bits_of, to_bits, where
from fcareport.core.context import Context
from fcareport.core.scales import Block
from fcareport.methods.kinds import Ancestor, Kind
from fcareport.methods.theory import Sides
from fcareport.report.browser.data_script import data_script, hexadecimal


@dataclass(frozen=True, eq=False)
class BrowserContext:
    context: Context
    """For another kind of lattice, the derived context."""
    classes: Context | None = None
    """The decisions of the same objects."""
    guessed: Flags | None = None
    """The cells that the source leaves unknown."""
    blocks: Sequence[Block] = ()
    kind: Kind | None = None
    """What reads the concepts of a derived context back."""
    attribute_places: Sequence[int] | None = None
    """For a part of the working context, where its attributes stand there. Repeated names show that position."""
    object_places: Sequence[int] | None = None
    outer_attributes: int = 0
    """In the context of a nested diagram, how many of the attributes are the outer ones. They come first."""


@dataclass(frozen=True, eq=False)
class Incomplete:
    """The context as it was read, against which implications are certain or not."""

    context: Context
    blocks: Sequence[Block]
    origins: Sequence[int]
    """The attribute of this context that each working attribute is. Added attributes come last, and are not listed."""
    knowledge: Sequence[Sides] = ()
    """The implications that every completion respects."""


def context_script(
    report: str,
    working: BrowserContext,
    is_filled: bool = False,
    incomplete: Incomplete | None = None,
) -> str:
    """context.js. Guessed cells are blank unless `is_filled`."""
    value = {
        "working": script_context(working, working),
        "isFilled": is_filled,
        "incomplete": incomplete and incomplete_data(incomplete),
    }
    return data_script(report, "context", value)


def script_context(item: BrowserContext, working: BrowserContext) -> dict[str, object]:
    """Without objects of its own, a context has those of the working one."""
    data = _columns(item.context, item.blocks)
    if item.object_places is not None:
        data["objectPlaces"] = [int(g) for g in item.object_places]
    elif item is working or item.context.objects != working.context.objects:
        data["objects"] = item.context.objects
    if item.attribute_places is not None:
        data["attributePlaces"] = [int(m) for m in item.attribute_places]
    if item.outer_attributes:
        data["outerAttributes"] = item.outer_attributes
    if item.classes:
        data["classes"] = _columns(item.classes) | _guessed(item.classes.unknown)
    if item.guessed is not None:
        data |= _guessed(item.guessed)
    if item.kind and not item.kind.is_plain:
        data["kind"] = _kind(item.kind)
    return data


def incomplete_data(incomplete: Incomplete) -> dict[str, object]:
    context = incomplete.context
    return _columns(context, incomplete.blocks) | {
        "objects": context.objects,
        "unknown": hexadecimal(to_bits(context.unknown.T)),
        "origins": [int(m) for m in incomplete.origins],
        "knowledge": [hexadecimal(sides) for sides in incomplete.knowledge],
    }


def _columns(context: Context, blocks: Sequence[Block] = ()) -> dict[str, object]:
    scales = [
        {
            "attributes": f"{bits_of(attributes):x}",
            "patterns": hexadecimal(bits_of(attributes[i] for i in where(pattern)) for pattern in patterns),
        }
        for attributes, patterns in blocks
    ]
    return {"attributes": context.attributes, "columns": hexadecimal(context.columns), "blocks": scales}


def _guessed(cells: Flags) -> dict[str, object]:
    return {"guessed": hexadecimal(to_bits(cells.T))} if cells.any() else {}


def _kind(kind: Kind) -> dict[str, object]:
    def side(names: Sequence[str], origins: Sequence[Ancestor]) -> dict[str, object]:
        return {"names": names, "origins": [(int(source), mode, float(degree)) for source, mode, degree in origins]}

    return {
        "name": kind.name,
        "objects": side(kind.table.objects, kind.object_origins),
        "attributes": side(kind.table.attributes, kind.attribute_origins),
    }
