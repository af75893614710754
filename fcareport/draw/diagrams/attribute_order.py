"""Putting attributes that can change places into the order of the table: `size = 1` stands left of `size = 2`."""

from collections.abc import Sequence

from fcareport.core.bits import Bits, Floats, bits_of, members, union

MOST_CONCEPTS, MOST_ATTRIBUTES = 80, 40


def in_attribute_order(points: Floats, intents: Sequence[Bits]) -> Floats:
    """Return the same picture with its nodes dealt out anew. `intents` are those of the nodes, from the top down."""
    attributes = members(union(intents))
    if not 0 < len(intents) <= MOST_CONCEPTS or len(attributes) > MOST_ATTRIBUTES:
        return points
    x_of = {m: next(x for intent, (x, _) in zip(intents, points, strict=True) if intent >> m & 1) for m in attributes}
    takes_place_of: dict[int, int] = {}
    for group in _exchangeable(attributes, set(intents)):
        takes_place_of |= zip(group, sorted(group, key=x_of.__getitem__), strict=True)
    node_of = {intent: node for node, intent in enumerate(intents)}
    return points[[node_of[bits_of(takes_place_of[m] for m in members(intent))] for intent in intents]]


def _exchangeable(attributes: Sequence[int], intents: set[Bits]) -> list[list[int]]:
    """Return the groups of attributes within which any exchange turns intents into intents."""
    groups: list[list[int]] = []
    for m in attributes:
        for group in groups:
            both = bits_of([m, group[0]])
            if all(intent ^ both in intents for intent in intents if (intent & both).bit_count() == 1):
                group.append(m)
                break
        else:
            groups.append([m])
    return groups
