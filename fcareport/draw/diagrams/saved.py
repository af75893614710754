"""Node positions saved from the page (NAME.layout.json, format 1).

A position is keyed by the names in its concept's intent and, to survive a change of those, by its own objects.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np

from fcareport.core.bits import Floats, bits_of
from fcareport.core.lattice import Lattice
from fcareport.support.messages import InputError

Coordinate = Annotated[float, msgspec.Meta(ge=-50_000, le=50_000)]
LEAST_DROP, NEW_NODE_GAP = 8, 40


class SavedNode(msgspec.Struct, frozen=True):
    intent: list[str]
    x: Coordinate
    y: Coordinate
    objects: list[str] = []


class SavedLayout(msgspec.Struct, frozen=True):
    format: Literal[1]
    nodes: list[SavedNode]


def parse_layout(text: str) -> SavedLayout:
    try:
        return msgspec.json.decode(text, type=SavedLayout)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is no saved layout ({error}). Save it again from the page, or delete it.") from None


def name_keys(names: Sequence[str]) -> list[str]:
    """A repeated name is told apart by its count: a, a (2), a (3)."""
    seen: Counter[str] = Counter()
    keys = []
    for name in names:
        seen[name] += 1
        keys.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return keys


def saved_positions(layout: SavedLayout, lattice: Lattice, automatic: Floats) -> Floats:
    """Saved positions where a concept has one. New concepts go among their neighbours, and every cover stays upward."""
    matched = _match(layout, lattice)
    if not matched:
        return automatic
    points, covers = automatic.copy(), lattice.sorted_covers.tolist()
    points += np.mean([(node.x, node.y) - automatic[c] for c, node in matched.items()], axis=0)
    for c, node in matched.items():
        points[c] = node.x, node.y
    placed = set(matched)
    for c in sorted(set(range(len(lattice))) - placed):
        above = [upper for lower, upper in covers if lower == c and upper in placed]
        below = [lower for lower, upper in covers if upper == c and lower in placed]
        if above or below:
            low = points[above, 1].max() if above else points[below, 1].min() - 3 * NEW_NODE_GAP
            high = points[below, 1].min() if below else low + 3 * NEW_NODE_GAP
            points[c] = points[above + below, 0].mean(), (low + high) / 2
        while np.linalg.norm(points[list(placed)] - points[c], axis=1).min() < NEW_NODE_GAP:
            points[c, 0] += NEW_NODE_GAP / 2
        placed.add(c)
    for lower, upper in covers:
        if points[lower, 1] < points[upper, 1] + LEAST_DROP:
            points[lower, 1] = points[upper, 1] + NEW_NODE_GAP
    return points


def _match(layout: SavedLayout, lattice: Lattice) -> dict[int, SavedNode]:
    """Unchanged intents claim their concept first, then own objects, then the closure of what is left of an intent."""
    context = lattice.context
    attributes = {key: m for m, key in enumerate(name_keys(context.attributes))}
    objects = {key: g for g, key in enumerate(name_keys(context.objects))}
    claims = []
    for place, node in enumerate(layout.nodes):
        intent = bits_of(attributes[key] for key in node.intent if key in attributes)
        closure = context.intent(context.extent(intent))
        claims.append((0 if closure == intent and intent.bit_count() == len(node.intent) else 2, place, closure))
        claims += [(1, place, context.rows[objects[key]]) for key in node.objects if key in objects]
    matched: dict[int, SavedNode] = {}
    used = set()
    for _, place, intent in sorted(claims):
        if (concept := lattice.with_intent(intent)) is not None and concept not in matched and place not in used:
            matched[concept] = layout.nodes[place]
            used.add(place)
    return matched
