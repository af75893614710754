"""The attribute topology and its path search."""

from dataclasses import dataclass, replace
from itertools import islice

from fcareport.core.bits import members
from fcareport.draw.diagrams.topologies import MOST_EDGE_LABELS, topology_diagram, tree_diagram
from fcareport.methods.topology import MOST_ATTRIBUTES, CentreSearch, Topology, attribute_topology, search_paths
from fcareport.report.figures import Picture, plain_picture
from fcareport.report.names import Naming
from fcareport.report.section import Report, Section
from fcareport.report.tables import matrix

LARGEST_GRAPH, LARGEST_TREE, LARGEST_ADJACENCY = 16, 50, 20
MOST_CENTRES = 12


@dataclass(frozen=True)
class ShownCentre:
    search: CentreSearch
    graph: Picture | None
    tree: Picture | None
    steps: int
    """How many nodes of the tree the page lists."""


def topology(report: Report) -> list[Section]:
    analysis = report.analysis
    found = attribute_topology(analysis.context)
    context, width = found.context, len(found.context.attributes)
    if width > MOST_ATTRIBUTES:
        analysis.cut("The attribute topology", f"not computed above {MOST_ATTRIBUTES:,} different attributes")
        return [
            Section(
                "topology", "Topology", {"topology": None}, {"topology": dict.fromkeys(("top", "centres", "concepts"))}
            )
        ]
    search = search_paths(found, analysis.limits)
    if search.stopped:
        analysis.cut("The path search", f"stopped, because {search.stopped}")
    agrees = None
    if search.concepts is not None and (lattice := analysis.lattice) is not None:
        agrees = search.concepts == dict(zip(lattice.extents, lattice.intents, strict=True))

    # Edges and trees have no room for long names, so such objects go by their number in the purified table.
    is_numbered = any(len(name) > 3 for name in context.objects) or len(set(context.objects)) < len(context.objects)
    short = [str(g) for g in range(1, len(context.objects) + 1)] if is_numbered else context.objects
    keyed = [f"{number}. {name}" for number, name in zip(short, context.objects, strict=True)] if is_numbered else short
    naming = report.naming_of(replace(context, objects=tuple(short)))
    square = Naming(naming.attributes, naming.attributes)

    def graph(attributes: list[int]) -> Picture | None:
        return (
            plain_picture(topology_diagram(found, attributes, short)) if 1 < len(attributes) <= LARGEST_GRAPH else None
        )

    centres, steps_left = [], 2 * analysis.limits.trace
    for item in search.centres[:MOST_CENTRES]:
        tree = (
            plain_picture(tree_diagram(item.tree, context.attributes, short))
            if 1 < item.nodes <= min(LARGEST_TREE, len(item.tree))
            else None
        )
        steps = min(len(item.tree), max(20, steps_left))
        centres.append(ShownCentre(item, graph([item.centre, *item.order]), tree, steps))
        steps_left -= steps
    firsts = [[equal[0] for equal in side.classes] for side in (found.objects, found.attributes)]
    data = {
        "topology": found,
        "search": search,
        "agrees": agrees,
        "local": naming,
        "is_numbered": is_numbered,
        "purified": report.inset(firsts[0], firsts[1], report.naming_of(replace(context, objects=tuple(keyed)))),
        "adjacency": matrix(square, lambda m, n: _adjacency(found, naming, m, n), css="cross sets")
        if width <= LARGEST_ADJACENCY
        else None,
        "incidence": matrix(
            square,
            lambda m, count: (f"<td>{found.incidence(m, n)}".replace("-", "−") for n in range(count)),
            css="cross sets",
        ),
        "graph": graph(list(range(width))),
        "centres": centres,
        "restored": list(islice((search.concepts or {}).items(), analysis.limits.trace)),
        "bounds": {
            "graph": LARGEST_GRAPH,
            "tree": LARGEST_TREE,
            "adjacency": LARGEST_ADJACENCY,
            "labels": MOST_EDGE_LABELS,
        },
    }
    json = {
        "top": [firsts[1][m] for m in found.top],
        "centres": [firsts[1][m] for m in found.centres],
        "concepts": None if search.concepts is None else len(search.concepts),
    }
    return [Section("topology", "Topology", data, {"topology": json})]


def _adjacency(found: Topology, naming: Naming, m: int, count: int) -> list[str]:
    cells = (members(found.adjacency(m, n)) for n in range(count))
    return [f"<td>{naming.objects(cell) if len(cell) <= 12 else f'{len(cell):,} objects'}" for cell in cells]
