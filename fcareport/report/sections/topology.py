"""The attribute topology and its path search."""

from dataclasses import dataclass, replace
from functools import partial

from fcareport.analysis import topology as results
from fcareport.analysis.analysis import Analysis
from fcareport.core.bits import Bits, members
from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.topologies import MOST_EDGE_LABELS, topology_diagram, tree_diagram
from fcareport.methods.topology import MOST_ATTRIBUTES, CentreSearch, PathEnd, Topology
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.counting import COUNTED
from fcareport.report.figures import plain_picture
from fcareport.report.omissions import setting_of
from fcareport.report.outputs import Picture
from fcareport.report.section import Section
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import Matrix
from fcareport.report.tables.names import Names, Naming
from fcareport.report.tables.table import Cell
from fcareport.report.tables.text import Words, as_text, joined, sentence, styled
from fcareport.report.tables.trace import STEP, Trace
from fcareport.schema import TopologyData
from fcareport.support.phrases import Phrase

LARGEST_GRAPH, LARGEST_TREE, LARGEST_ADJACENCY = 16, 50, 20
MOST_CENTRES, FEWEST_STEPS, MOST_IN_CELL, LONGEST_ON_EDGE = 12, 20, 12, 3
TOO_WIDE = Phrase("not computed above %(count)s different attributes")
STOPPED = Phrase("stopped, because the limit `%(limit)s` was reached")
ROLES = {"top": Phrase("top"), "transitional": Phrase("transitional"), "bottom": Phrase("bottom")}
INCIDENCE = {-1: Cell("−1"), 0: Cell("0"), 1: Cell("1")}
EARLIER_CENTRE = Phrase("dropped: these objects also have the earlier centre %(centre)s")


@dataclass(frozen=True)
class ShownCentre:
    search: CentreSearch
    graph: Picture | None
    tree: Picture | None


def chapters(analysis: Analysis) -> list[Chapter]:
    return [Chapter("topology", Phrase("Topology"), LATTICE, 50, _fill)]


def _fill(section: Section) -> Variables:
    analysis = section.analysis
    found = results.topology(analysis)
    width = len(found.context.attributes)
    if width > MOST_ATTRIBUTES:
        section.omit("topology", Phrase("The attribute topology"), TOO_WIDE(count=MOST_ATTRIBUTES))
        section.json.topology = TopologyData()
        return {"topology": None}
    search = results.path_search(analysis)
    if search.stopped:
        section.omit("topology", Phrase("The path search"), STOPPED(limit=setting_of(search.stopped)))
    objects = [equal[0] for equal in found.objects.classes]
    attributes = [equal[0] for equal in found.attributes.classes]
    section.json.topology = TopologyData(
        top=[attributes[m] for m in found.top],
        centres=[attributes[m] for m in found.centres],
        concepts=None if search.concepts is None else len(search.concepts),
    )
    local, is_numbered = _show_purified(section, objects, attributes)
    _show_matrices(section, found, local)
    section.show(_classes_trace(found, local.attributes))
    if search.concepts is not None:
        section.show(_restored_trace(search.concepts, section.naming))
    graph = _graph(section, "topology", found, list(range(width)), local)
    return {
        "topology": found,
        "search": search,
        "agrees": results.search_finds_the_lattice(analysis),
        "local": local,
        "is_numbered": is_numbered,
        "graph": graph,
        "has_edge_labels": graph is not None and len(section.figures["topology"].figure.edges) <= MOST_EDGE_LABELS,
        "centres": _show_centres(section, found, search.centres[:MOST_CENTRES], local),
        "bounds": {"graph": LARGEST_GRAPH, "tree": LARGEST_TREE, "adjacency": LARGEST_ADJACENCY},
    }


def _show_purified(section: Section, objects: list[int], attributes: list[int]) -> tuple[Naming, bool]:
    """Add the purified table. Return its names, and whether its objects go by their numbers in it.

    They do if any has a long name, for which edges and trees have no room.
    """
    purified, translations = section.report.part(objects, attributes), section.report.translations
    names = captions(purified.objects, translations)
    attribute_names = Names(captions(purified.attributes, translations))
    matrix = section.report.part_matrix("purified", Phrase("The purified context"), objects, attributes)
    is_numbered = any(len(name) > LONGEST_ON_EDGE for name in names)
    if is_numbered:
        numbered = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        matrix = replace(matrix, naming=Naming(Names(numbered, are_objects=True), attribute_names))
        names = [str(number) for number in range(1, len(names) + 1)]
    section.show(matrix)
    local = section.report.naming_of(replace(purified, objects=tuple(names)))
    return Naming(local.objects, attribute_names), is_numbered


def _show_matrices(section: Section, found: Topology, local: Naming) -> None:
    def adjacency(m: int, width: int) -> list[Cell]:
        shared = [members(found.adjacency(m, n)) for n in range(width)]
        return [
            Cell(local.objects(own) if len(own) <= MOST_IN_CELL else as_text(COUNTED["object"](count=len(own))))
            for own in shared
        ]

    def incidence(m: int, width: int) -> list[Cell]:
        return [INCIDENCE[found.incidence(m, n)] for n in range(width)]

    square = Naming(local.attributes, local.attributes)
    if len(local.attributes) <= LARGEST_ADJACENCY:
        section.show(Matrix("adjacency", Phrase("Adjacency matrix"), square, adjacency, style="sets"))
    section.show(Matrix("incidence", Phrase("Incidence matrix"), square, incidence, style="sets"))


def _classes_trace(found: Topology, names: Names) -> Trace:
    def row(m: int) -> list[Words]:
        classes = [ROLES[found.role(m)]]
        if found.is_multiple(m):
            classes.append(Phrase("multiple"))
        if found.is_minimal(m):
            classes.append(Phrase("minimal"))
        return [names.one(m), names.series(found.hosts[m]), found.out_degree(m), joined(classes, ", ")]

    headings = [NUMBER, Phrase("Attribute"), Phrase("Companion of"), Phrase("Outgoing edges"), Phrase("Class")]
    rows, title = map(row, range(len(names))), Phrase("Classes of attributes")
    return Trace("attribute-classes", title, "class", headings, rows, len(names), "attribute")


def _restored_trace(concepts: dict[Bits, Bits], naming: Naming) -> Trace:
    headings = [NUMBER, Phrase("Extent"), Phrase("Intent")]
    rows = ([naming.objects(extent), naming.attributes(intent)] for extent, intent in concepts.items())
    return Trace("restored", Phrase("The restored concepts"), "restored", headings, rows, len(concepts), "concept")


def _graph(section: Section, stem: str, found: Topology, attributes: list[int], local: Naming) -> Picture | None:
    if not 1 < len(attributes) <= LARGEST_GRAPH:
        return None
    names, objects = local.attributes.texts, local.objects.texts
    return plain_picture(
        section, stem, lambda look: topology_diagram(found, attributes, objects, replace(look, attribute_names=names))
    )


def _show_centres(section: Section, found: Topology, searches: list[CentreSearch], local: Naming) -> list[ShownCentre]:
    """Add the search from each centre. All of them together list about twice as many steps as one trace may."""
    centres, steps_left = [], 2 * section.analysis.limits.trace
    for number, search in enumerate(searches, 1):
        tree = None
        if 1 < search.nodes <= min(LARGEST_TREE, len(search.tree)):
            draw = partial(tree_diagram, search.tree, local.attributes.texts, local.objects.texts)
            tree = plain_picture(section, f"search-tree-{number}", draw)
        graph = _graph(section, f"sub-topology-{number}", found, [search.centre, *search.order], local)
        centres.append(ShownCentre(search, graph, tree))
        steps = min(len(search.tree), max(FEWEST_STEPS, steps_left))
        section.show(_search_trace(number, search, steps, local))
        steps_left -= steps
    return centres


def _search_trace(number: int, search: CentreSearch, steps: int, local: Naming) -> Trace:
    def row(end: PathEnd) -> list[Words]:
        start: Words = Phrase("centre")
        if end.parent is not None:
            name = local.attributes.one(end.attribute)
            start = sentence(Phrase("%(step)s, add %(name)s"), step=end.parent + 1, name=name)
        return [start, local.attributes(end.path), local.objects(end.extent), _outcome(end, steps, local.attributes)]

    headings = [STEP, Phrase("From"), Phrase("Attributes"), Phrase("Extent"), Phrase("Outcome")]
    title = sentence(Phrase("Centre %(name)s"), name=local.attributes.one(search.centre))
    rows = map(row, search.tree)
    return Trace(f"search-{number}", title, f"centre{number}-", headings, rows, search.nodes, most_rows=steps)


def _outcome(end: PathEnd, steps: int, names: Names) -> Words:
    if not end.extent:
        return Phrase("no objects")
    if end.outcome == "concept" or end.cause is None:
        return styled("b", Phrase("concept"))
    if end.outcome == "false intent" and end.cause < steps:
        return Phrase("false intent: step %(step)s has the same extent")(step=end.cause + 1)
    if end.outcome == "false intent":
        return Phrase("false intent: a later step has the same extent")
    if end.outcome == "seen":
        return Phrase("stop: same extent as step %(step)s")(step=end.cause + 1)
    return sentence(EARLIER_CENTRE, centre=names.one(end.cause))
