"""Node positions saved from the page (NAME.layout.json, format 1).

A position is keyed by the names in its concept's intent and, to survive a change of those, by its own objects.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

import msgspec
import numpy as np

from fcareport.core.bits import Bits, Floats, bits_of
from fcareport.core.context import Context
from fcareport.core.order import Order
from fcareport.core.thresholds import ValueRun, current_name
from fcareport.support.messages import InputError
from fcareport.support.name_keys import name_keys

Coordinate = Annotated[float, msgspec.Meta(ge=-50_000, le=50_000)]
Spots = dict[int, tuple[float, float]]
LEAST_DROP = 8
"""How far a node stays below its upper covers."""
SAME_SPOT, NEW_NODE_GAP = 7, 40
BY_INTENT, BY_OBJECT, BY_CLOSURE = range(3)
"""The ways in which a saved position finds its node, the surest first."""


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


def with_current_names(layout: SavedLayout, thresholds: Sequence[ValueRun]) -> SavedLayout:
    """Return the layout with each threshold under the name of the attribute that now selects the same objects."""

    @cache
    def renamed(key: str) -> str:
        name = re.sub(r"^(?:not |¬ ?)", "", key)
        return key.removesuffix(name) + current_name(name, thresholds)

    nodes = [msgspec.structs.replace(node, intent=list(map(renamed, node.intent))) for node in layout.nodes]
    return msgspec.structs.replace(layout, nodes=nodes)


def saved_spots(layout: SavedLayout | None, context: Context, intents: Sequence[Bits]) -> Spots:
    """Return the saved position of each node that has one.

    A position goes to the node with the same intent, or else to that of one of its objects, or else to the closure
    of those of its attributes that still exist.
    """
    if layout is None:
        return {}
    attributes = {key: m for m, key in enumerate(name_keys(context.attributes))}
    objects = {key: g for g, key in enumerate(name_keys(context.objects))}
    claims = []
    for place, entry in enumerate(layout.nodes):
        intent = bits_of(attributes[key] for key in entry.intent if key in attributes)
        closure = context.intent(context.extent(intent))
        is_unchanged = closure == intent and intent.bit_count() == len(entry.intent)
        claims.append((BY_INTENT if is_unchanged else BY_CLOSURE, place, closure))
        claims += [(BY_OBJECT, place, context.rows[objects[key]]) for key in entry.objects if key in objects]
    nodes = {intent: node for node, intent in enumerate(intents)}
    spots: Spots = {}
    used = set()
    for _, place, intent in sorted(claims):
        if intent in nodes and nodes[intent] not in spots and place not in used:
            spots[nodes[intent]] = layout.nodes[place].x, layout.nodes[place].y
            used.add(place)
    return spots


def positions_at(spots: Spots, order: Order, automatic: Floats) -> Floats:
    """Nodes at their spots, and new nodes among their neighbours. Covers go upward, and no two nodes share a spot."""
    points: Floats = automatic + np.mean([spot - automatic[node] for node, spot in spots.items()], axis=0)
    points[list(spots)] = list(spots.values())
    _place_new_nodes(points, order, set(spots))
    for done, node in enumerate(order.from_top):
        ceiling = points[order.uppers[node], 1].max(initial=-np.inf)
        # A node above its upper cover was saved for another order, and gets an edge of a readable length.
        points[node, 1] = max(points[node, 1], ceiling + (LEAST_DROP if points[node, 1] > ceiling else NEW_NODE_GAP))
        _step_aside(points, node, order.from_top[:done], SAME_SPOT)
    return points


def _place_new_nodes(points: Floats, order: Order, placed: set[int]) -> None:
    for node in [node for node in order.from_top if node not in placed]:
        above = [upper for upper in order.uppers[node] if upper in placed]
        below = [lower for lower in order.lowers[node] if lower in placed]
        if above or below:
            ceiling = points[above, 1].max() if above else points[below, 1].min() - 3 * NEW_NODE_GAP
            floor = points[below, 1].min() if below else ceiling + 3 * NEW_NODE_GAP
            points[node] = points[above + below, 0].mean(), (ceiling + floor) / 2
        _step_aside(points, node, list(placed), NEW_NODE_GAP)
        placed.add(node)


def _step_aside(points: Floats, node: int, others: list[int], gap: float) -> None:
    """Move a node to the right until it is at least `gap` away from the others."""
    while np.linalg.norm(points[others] - points[node], axis=1).min(initial=np.inf) < gap:
        points[node, 0] += NEW_NODE_GAP / 2
