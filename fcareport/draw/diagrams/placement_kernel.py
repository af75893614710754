"""The compiled search for a place for each label.

A candidate is a row of a table, with the columns named below. A box is a tuple of its centre, half its width and half
its height, and a line a tuple of its two ends. A scene is what the labels must avoid: the nodes' points, the covers,
the nodes' radius, the margin by which a label must be nearest to its own node, and the left and right of the frame.
"""

import math
from typing import TypeAlias

from fcareport.core.compiled import Array, kernel, part
from fcareport.draw.figure import LINE_HEIGHT

Box: TypeAlias = tuple[float, float, float, float]
Line: TypeAlias = tuple[float, float, float, float]
Scene: TypeAlias = tuple[Array, Array, float, float, float, float]

X, Y, HALF_WIDTH, HALF_HEIGHT, HAS_LEADER, IS_ENCLOSED, OWN_COST = range(7)

FAULT = 1_000.0
"""The cost of what must not happen. All other costs are matters of taste, and far smaller."""
CLOSE, CROSSED, HIDDEN_LEADER = 6.0, 1.0, 12.0
CLOSE_WITHIN = 22.0
"""A label that is not this much nearer to its own node than to another pays up to `CLOSE`."""
STRUCK, STRUCK_ENCLOSED = 10.0, 2.0
"""The cost of a line of text that an edge runs through; less for a count in its pill or a marker in its brackets."""
FURTHER_EDGE = 0.2
"""The share of that cost which each further edge through the same line adds."""
WORD_SPACE, LINE_SPACE, ENCLOSED_SPACE = 12.0, 6.0, 2.0
"""What keeps the names of two nodes from being read as one label. Enclosed labels need less."""
ROUNDS, PATIENT_ROUNDS, PATIENT_CLASH, WEAR = 36, 32, 40.0, 6.0
"""Until the patient rounds are over, a clash costs no more than `PATIENT_CLASH`."""


@kernel
def choose_candidates(
    table: Array, starts: Array, nodes: Array, scene: Scene, limit: float,
    known: Array, nearby: Array, chosen: Array, paid: Array,
) -> None:  # fmt: skip
    """Fill in the `chosen` candidate of each label and what it `paid`. `known` and `nearby` are room to work in.

    It stops early once the labels are sure to pay more than `limit` in all.

    At first the labels ignore each other. Then a clash costs twice as much in each round, so that of two labels that
    want one place, the one with the better alternative leaves. A place that stays contested gets dearer by `WEAR`
    each time, which breaks deadlocks, as in the negotiated routing of circuits.
    """
    points, least_total = scene[0], 0.0
    for label in range(len(nodes)):
        chosen[label], paid[label] = starts[label], math.inf
        _improve(table, starts, nodes, scene, known, nearby[:0], chosen, paid, label, 0.0)
        least_total += paid[label]
        if least_total > limit:
            return
    for round_number in range(ROUNDS):
        clash = min(2.0**round_number, PATIENT_CLASH) if round_number < PATIENT_ROUNDS else FAULT
        is_settled = True
        for label in range(len(nodes)):
            before, others = chosen[label], nearby[: _gather_nearby(table, nodes, points, chosen, label, nearby)]
            clashes = _clashes(table, nodes, points, chosen, others, label, before)
            if clashes and clash == PATIENT_CLASH:
                known[before] += WEAR
            paid[label] = known[before] + clash * clashes
            _improve(table, starts, nodes, scene, known, others, chosen, paid, label, clash)
            is_settled &= clashes == 0 and chosen[label] == before
        if is_settled:
            return
    for label in range(len(nodes)):
        others = nearby[: _gather_nearby(table, nodes, points, chosen, label, nearby)]
        paid[label] = known[chosen[label]] + FAULT * _clashes(
            table, nodes, points, chosen, others, label, chosen[label]
        )


@part
def _improve(
    table: Array, starts: Array, nodes: Array, scene: Scene, known: Array, others: Array, chosen: Array, paid: Array,
    label: int, clash: float,
) -> None:  # fmt: skip
    """Moves a label to its cheapest candidate. What a candidate costs by itself is worked out only if needed."""
    for candidate in range(starts[label], starts[label + 1]):
        if table[candidate, OWN_COST] >= paid[label]:
            continue
        if known[candidate] < 0:
            known[candidate] = table[candidate, OWN_COST] + _cost_in(scene, table, candidate, nodes[label])
        if known[candidate] < paid[label]:
            cost = known[candidate] + clash * _clashes(table, nodes, scene[0], chosen, others, label, candidate)
            if cost < paid[label]:
                chosen[label], paid[label] = candidate, cost


@part
def _gather_nearby(table: Array, nodes: Array, points: Array, chosen: Array, label: int, nearby: Array) -> int:
    """List in `nearby` the other labels that this one could reach, and return their number."""
    count, node = 0, nodes[label]
    for other in range(len(nodes)):
        x, y, _, _ = _box(table, chosen[other], points, nodes[other])
        if other != label and abs(x - points[node, 0]) < 600 and abs(y - points[node, 1]) < 450:
            nearby[count] = other
            count += 1
    return count


@part
def _clashes(
    table: Array, nodes: Array, points: Array, chosen: Array, others: Array, label: int, candidate: int
) -> int:
    """How many of the other labels this candidate would overlap, or cross with a leader, or be crossed by."""
    count, node = 0, nodes[label]
    box = _box(table, candidate, points, node)
    has_leader, leader = table[candidate, HAS_LEADER] > 0, _leader(points, node, box)
    for other in others:
        theirs = chosen[other]
        their_box = _box(table, theirs, points, nodes[other])
        is_distinct = nodes[other] == node or table[candidate, IS_ENCLOSED] > 0 or table[theirs, IS_ENCLOSED] > 0
        across, down = (ENCLOSED_SPACE, 0.0) if is_distinct else (WORD_SPACE, LINE_SPACE)
        is_clash = _overlap(box, their_box, across, down) or (has_leader and _brushes(leader, their_box))
        if not is_clash and table[theirs, HAS_LEADER] > 0:
            their_leader = _leader(points, nodes[other], their_box)
            is_clash = _brushes(their_leader, box) or (has_leader and _cross(leader, their_leader))
        count += is_clash
    return count


@part
def _cost_in(scene: Scene, table: Array, candidate: int, node: int) -> float:
    """What a candidate costs among the nodes and edges, other labels aside."""
    points, covers, radius, margin, left, right = scene
    box = _box(table, candidate, points, node)
    cost = FAULT if box[0] - box[2] < left or box[0] + box[2] > right else 0.0

    # A leader shows whose label it is, so that the label only has to stand clear of other nodes.
    has_leader = table[candidate, HAS_LEADER] > 0
    own = radius + 4 if has_leader else _gap(box, points[node, 0], points[node, 1])
    nearest = _gap_to_others(box, points, node)
    if nearest < own + margin:
        cost += FAULT * (2 if nearest < radius else 1)
    cost += CLOSE * max(0.0, 1 - (nearest - own) / CLOSE_WITHIN)

    cost += _struck_lines(points, covers, box) * (STRUCK_ENCLOSED if table[candidate, IS_ENCLOSED] > 0 else STRUCK)
    return cost + _leader_cost(scene, node, _leader(points, node, box)) if has_leader else cost


@part
def _gap_to_others(box: Box, points: Array, node: int) -> float:
    """Return the distance from a box to the nearest node other than this one."""
    least = math.inf
    for other in range(len(points)):
        if other != node:
            least = min(least, _squared_gap(box, points[other, 0], points[other, 1]))
    return math.sqrt(least)


@part
def _struck_lines(points: Array, covers: Array, box: Box) -> float:
    """Count the lines of a label that an edge runs through. Each further edge through a line adds a little."""
    top = box[1] - box[3]
    total, already_struck = 0.0, 0  # The latter has a bit for each line.
    for cover in range(len(covers)):
        edge = _edge(points, covers, cover)
        if _runs_through(edge, (box[0], box[1], box[2] + 1, box[3] - 2)):
            for line in range(int(2 * box[3] / LINE_HEIGHT + 0.5)):
                if _runs_through(edge, (box[0], top + (line + 0.5) * LINE_HEIGHT, box[2] + 1, LINE_HEIGHT / 2 - 2)):
                    total += FURTHER_EDGE if already_struck >> line & 1 else 1.0
                    already_struck |= 1 << line
    return total


@part
def _leader_cost(scene: Scene, node: int, leader: Line) -> float:
    """Return what a leader pays for touching another node, crossing edges, or running along one."""
    points, covers, radius, _, _, _ = scene
    middle_x, middle_y = (leader[0] + leader[2]) / 2, (leader[1] + leader[3]) / 2
    # What lies outside this box is too far away to matter, which is quick to test.
    around = middle_x, middle_y, abs(leader[0] - middle_x) + radius + 4, abs(leader[1] - middle_y) + radius + 4
    cost = 0.0
    for other in range(len(points)):
        x, y = points[other, 0], points[other, 1]
        if other != node and _squared_gap(around, x, y) == 0 and _distance(leader, x, y) < radius + 4:
            cost += FAULT
    for cover in range(len(covers)):
        edge = _edge(points, covers, cover)
        if not _runs_through(edge, around):
            continue
        if _distance(edge, middle_x, middle_y) < 4 and _distance(edge, leader[2], leader[3]) < 9:
            cost += HIDDEN_LEADER
        elif _cross(edge, leader):
            cost += CROSSED
    return cost


@kernel
def clearance(points: Array, covers: Array) -> float:
    """The largest radius at which the nodes touch neither each other nor an edge that is not theirs."""
    least = math.inf
    for node in range(len(points)):
        x, y = points[node, 0], points[node, 1]
        for other in range(node):
            least = min(least, _gap((x, y, 0.0, 0.0), points[other, 0], points[other, 1]) / 2)
        for cover in range(len(covers)):
            if covers[cover, 0] != node and covers[cover, 1] != node:
                least = min(least, _distance(_edge(points, covers, cover), x, y))
    return least


@kernel
def mark_struck(boxes: Array, lines: Array, struck: Array) -> None:
    for i in range(len(boxes)):
        box = boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3]
        for j in range(len(lines)):
            struck[i, j] = _runs_through((lines[j, 0], lines[j, 1], lines[j, 2], lines[j, 3]), box)


@part
def _runs_through(line: Line, box: Box) -> bool:
    """Whether a line meets a box: it does unless a gap shows across, down, or at right angles to the line."""
    half_x, half_y = (line[2] - line[0]) / 2, (line[3] - line[1]) / 2
    x, y = box[0] - line[0] - half_x, box[1] - line[1] - half_y
    return (
        abs(x) < box[2] + abs(half_x)
        and abs(y) < box[3] + abs(half_y)
        and abs(x * half_y - y * half_x) < box[2] * abs(half_y) + box[3] * abs(half_x)
    )


@part
def _brushes(line: Line, box: Box) -> bool:
    return _runs_through(line, (box[0], box[1], box[2] + 3, box[3]))


@part
def _box(table: Array, candidate: int, points: Array, node: int) -> Box:
    x, y = points[node, 0] + table[candidate, X], points[node, 1] + table[candidate, Y]
    return x, y, table[candidate, HALF_WIDTH], table[candidate, HALF_HEIGHT]


@part
def _edge(points: Array, covers: Array, cover: int) -> Line:
    lower, upper = covers[cover, 0], covers[cover, 1]
    return points[lower, 0], points[lower, 1], points[upper, 0], points[upper, 1]


@part
def _leader(points: Array, node: int, box: Box) -> Line:
    """Return the line from the node to the nearest point of the box."""
    x, y = points[node, 0], points[node, 1]
    return x, y, min(max(x, box[0] - box[2]), box[0] + box[2]), min(max(y, box[1] - box[3]), box[1] + box[3])


@part
def _gap(box: Box, x: float, y: float) -> float:
    """Return the distance from a box to a point."""
    return math.sqrt(_squared_gap(box, x, y))


@part
def _squared_gap(box: Box, x: float, y: float) -> float:
    across, down = max(0.0, abs(x - box[0]) - box[2]), max(0.0, abs(y - box[1]) - box[3])
    return across * across + down * down


@part
def _distance(line: Line, x: float, y: float) -> float:
    """Return the distance from a line to a point."""
    dx, dy, u, v = line[2] - line[0], line[3] - line[1], x - line[0], y - line[1]
    share = min(1.0, max(0.0, (u * dx + v * dy) / (dx * dx + dy * dy)))
    return math.sqrt((u - share * dx) ** 2 + (v - share * dy) ** 2)


@part
def _overlap(box: Box, other: Box, across: float, down: float) -> bool:
    """Whether two boxes come closer than `across` and `down`."""
    return abs(box[0] - other[0]) < box[2] + other[2] + across and abs(box[1] - other[1]) < box[3] + other[3] + down


@part
def _cross(line: Line, other: Line) -> bool:
    return _separates(line, other) and _separates(other, line)


@part
def _separates(line: Line, other: Line) -> bool:
    """Whether the ends of the other line lie on different sides of this one."""
    dx, dy = line[2] - line[0], line[3] - line[1]
    first = dx * (other[1] - line[1]) - dy * (other[0] - line[0])
    second = dx * (other[3] - line[1]) - dy * (other[2] - line[0])
    return first * second < 0
