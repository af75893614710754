"""The attribute topology and its path search."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from fcareport.analysis import topology as results
from fcareport.analysis.omissions import setting_of
from fcareport.core.bits import members
from fcareport.draw.diagrams.topologies import MOST_EDGE_LABELS, topology_diagram, tree_diagram
from fcareport.methods.topology import MOST_ATTRIBUTES, CentreSearch, Topology
from fcareport.report.counting import COUNTED
from fcareport.report.figures import plain_picture
from fcareport.report.names import Naming
from fcareport.report.products import Picture
from fcareport.report.section import Section
from fcareport.report.tables import Table, matrix
from fcareport.support.phrases import Phrase

LARGEST_GRAPH, LARGEST_TREE, LARGEST_ADJACENCY = 16, 50, 20
MOST_CENTRES = 12
MOST_IN_CELL = 12
TOO_WIDE = Phrase("not computed above %(count)s different attributes")
STOPPED = Phrase("stopped, because the limit `%(limit)s` was reached")


@dataclass(frozen=True)
class ShownCentre:
    search: CentreSearch
    graph: Picture | None
    tree: Picture | None
    steps: int
    """How many nodes of the tree the page lists."""


def topology(section: Section) -> dict[str, Any]:
    analysis, report = section.analysis, section.report
    found = results.topology(analysis)
    context, width = found.context, len(found.context.attributes)
    if width > MOST_ATTRIBUTES:
        section.omit("topology", Phrase("The attribute topology"), TOO_WIDE(count=MOST_ATTRIBUTES))
        section.json["topology"] = dict.fromkeys(("top", "centres", "concepts"))
        return {"topology": None}
    search = results.path_search(analysis)
    if search.stopped:
        section.omit("topology", Phrase("The path search"), STOPPED(limit=setting_of(search.stopped)))
    objects, attributes = ([equal[0] for equal in side.classes] for side in (found.objects, found.attributes))
    section.json["topology"] = {
        "top": [attributes[m] for m in found.top],
        "centres": [attributes[m] for m in found.centres],
        "concepts": None if search.concepts is None else len(search.concepts),
    }

    # Edges and trees have no room for long names, so such objects go by their number in the purified table.
    names = [section.naming.objects.captions[g] for g in objects]
    is_numbered = any(len(name) > 3 for name in names)
    short = [str(number) for number in range(1, len(names) + 1)] if is_numbered else names
    keyed = [f"{number}. {name}" for number, name in zip(short, names, strict=True)] if is_numbered else names
    context = replace(context, attributes=tuple(section.naming.attributes.captions[m] for m in attributes))
    local = report.naming_of(replace(context, objects=tuple(short)))
    graph = _graph(section, "topology", found, list(range(width)), local)
    return {
        "topology": found,
        "search": search,
        "agrees": results.search_finds_the_lattice(analysis),
        "local": local,
        "is_numbered": is_numbered,
        "purified": report.inset(objects, attributes, report.naming_of(replace(context, objects=tuple(keyed)))),
        "adjacency": _adjacency(section, found, local) if width <= LARGEST_ADJACENCY else None,
        "incidence": _incidence(found, local),
        "graph": graph,
        "has_edge_labels": graph is not None and len(section.figures["topology"].figure.edges) <= MOST_EDGE_LABELS,
        "centres": _centres(section, found, search.centres[:MOST_CENTRES], local),
        "restored": list(islice((search.concepts or {}).items(), analysis.limits.trace)),
        "bounds": {"graph": LARGEST_GRAPH, "tree": LARGEST_TREE, "adjacency": LARGEST_ADJACENCY},
    }


def _graph(section: Section, stem: str, found: Topology, attributes: list[int], local: Naming) -> Picture | None:
    if not 1 < len(attributes) <= LARGEST_GRAPH:
        return None
    names, objects = local.attributes.texts, local.objects.texts
    return plain_picture(
        section, stem, lambda look: topology_diagram(found, attributes, objects, replace(look, attribute_names=names))
    )


def _centres(section: Section, found: Topology, searches: list[CentreSearch], local: Naming) -> list[ShownCentre]:
    centres, steps_left = [], 2 * section.analysis.limits.trace
    for number, item in enumerate(searches, 1):
        tree = None
        if 1 < item.nodes <= min(LARGEST_TREE, len(item.tree)):
            draw = partial(tree_diagram, item.tree, local.attributes.texts, local.objects.texts)
            tree = plain_picture(section, f"search-tree-{number}", draw)
        graph = _graph(section, f"sub-topology-{number}", found, [item.centre, *item.order], local)
        centres.append(ShownCentre(item, graph, tree, min(len(item.tree), max(20, steps_left))))
        steps_left -= centres[-1].steps
    return centres


def _adjacency(section: Section, found: Topology, local: Naming) -> Table:
    def cell(m: int, n: int) -> str:
        shared = members(found.adjacency(m, n))
        return (
            local.objects(shared) if len(shared) <= MOST_IN_CELL else section.say(COUNTED["object"](count=len(shared)))
        )

    square = Naming(local.attributes, local.attributes)
    return section.table(
        matrix(square, lambda m, count: (f"<td>{cell(m, n)}" for n in range(count)), css="cross sets"), "adjacency"
    )


def _incidence(found: Topology, local: Naming) -> Table:
    cells = {-1: "<td>−1", 0: "<td>0", 1: "<td>1"}
    square = Naming(local.attributes, local.attributes)
    return matrix(square, lambda m, count: (cells[found.incidence(m, n)] for n in range(count)), css="cross sets")
