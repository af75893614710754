"""Figures for tests, and what makes one hard to read, measured without the drawing code."""

from itertools import combinations

import numpy as np

from fcareport.core.arrows import arrows
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.draw.diagrams.lattices import lattice_diagram
from fcareport.draw.figure import FAINT_RADIUS, LINE_HEIGHT
from fcareport.draw.look import Look


def figure_of(context, **look):
    return lattice_diagram(concept_lattice(context), arrows(context), Look(**look)).figure


def named(context, names):
    height, width = context.crosses.shape
    return Context.of(names[:height], names[::-1][:width], context.crosses)


def invented_table(seed=0, size=300):
    """Invented birds: scales by column name, in thresholds or in bins, and their three species."""
    rng = np.random.default_rng(seed)
    species, objects = rng.integers(3, size=size), [str(g) for g in range(1, size + 1)]
    columns = {}
    for name, means in (("flipper_length_mm", [190, 196, 215]), ("bill_length_mm", [139, 149, 147])):
        values = rng.normal(np.take(means, species), 6).round()
        columns[name] = {f"{name} ≥ {cut:.0f}": values >= cut for cut in np.quantile(values, [0.25, 0.5, 0.75])}
        for words in (["short", "long"], ["short", "medium", "long"]):
            bins = values.argsort().argsort() * len(words) // size
            columns[name, len(words)] = {f"{name} = {word}": bins == i for i, word in enumerate(words)}
    islands = np.where(species == 0, rng.integers(3, size=size), species - 1)
    columns["island"] = {f"island = {name}": islands == i for i, name in enumerate(["North", "South", "Far West"])}
    columns["species"] = {f"species = {name}": species == i for i, name in enumerate("ABC")}

    def scales(*names):
        chosen = {attribute: column for name in names for attribute, column in columns[name].items()}
        return Context.of(objects, chosen, np.column_stack(list(chosen.values())))

    return scales


def distances(start, end, points):
    along = np.subtract(end, start)
    shares = np.clip((points - start) @ along / (along @ along), 0, 1)
    return np.linalg.norm(points - start - shares[:, None] * along, axis=1)


def gaps(text, points):
    return np.linalg.norm(np.maximum(abs(points - text[:2]) - [text.width / 2, LINE_HEIGHT / 2], 0), axis=1)


def faults(figure):
    points = np.array([node[:2] for node in figure.nodes])
    radii = np.array([FAINT_RADIUS if node.faint else figure.radius for node in figure.nodes])
    is_solid = np.array([not node.faint for node in figure.nodes])
    found = ["same spot"] * (len(points) - len(np.unique(points.round(), axis=0)))
    for edge in figure.edges:
        found += ["downward"] * (points[edge.head, 1] >= points[edge.tail, 1]).item()
        touched = is_solid & (distances(points[edge.tail], points[edge.head], points) < radii)
        found += [f"graze {node}" for node in np.flatnonzero(touched) if node not in edge[:2]]
    for a, b in combinations(figure.texts, 2):
        if abs(a.x - b.x) < (a.width + b.width) / 2 and abs(a.y - b.y) < LINE_HEIGHT - 0.1:
            found.append(f"overlap {a.text} / {b.text}")
    for text in figure.texts:
        if (gaps(text, points) < radii).any():
            found.append(f"on a node: {text.text}")
        if not (text.width / 2 <= text.x <= figure.width - text.width / 2 and 8 <= text.y <= figure.height - 8):
            found.append(f"clipped: {text.text}")
    return found + _misreadings(figure, points)


def _misreadings(figure, points):
    """A label is nearest to its own node, or else a leader that touches no other node leads to it."""
    labels, found = {}, []
    for text in figure.texts:
        if text.node is not None:
            labels.setdefault((text.node, text.role), []).append(text)
    leaders = {(leader.node, leader.role): leader for leader in figure.leaders}
    for (node, role), lines in labels.items():
        if leader := leaders.get((node, role)):
            if (distances(points[node], leader[1:3], points) < figure.radius).sum() > 1:
                found.append(f"leader through a node: {lines[0].text}")
        elif np.min([gaps(line, points) for line in lines], axis=0).argmin() != node:
            found.append(f"nearer to another node: {lines[0].text}")
        if (np.mean([line.y for line in lines]) < points[node, 1]) != (role == "attribute"):
            found.append(f"wrong side: {lines[0].text}")
    return found
