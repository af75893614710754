"""Nested diagrams: a copy of the inner diagram in each node of the outer one."""

from fcareport.core.arrows import arrows
from fcareport.draw.diagrams.lattices import ConceptDiagram, lattice_diagram
from fcareport.draw.figure import RADIUS, Edge, Node, framed
from fcareport.draw.look import PLAIN, Look
from fcareport.methods.nesting import Nesting


def nested_diagram(nesting: Nesting, look: Look = PLAIN) -> ConceptDiagram:
    """The pair (o, i) is node o * len(inner) + i. In an intent, the inner attributes follow the outer ones."""
    outer, inner = (lattice_diagram(side, arrows(side.context)).figure for side in (nesting.outer, nesting.inner))
    nodes = [Node(8 * a.x + b.x, 8 * a.y + b.y) for a in outer.nodes for b in inner.nodes]
    starts = range(0, len(nodes), len(inner.nodes))
    edges = [Edge(start + edge.tail, start + edge.head) for start in starts for edge in inner.edges]
    shift = len(nesting.outer.context.attributes)
    intents = [a | b << shift for a in nesting.outer.intents for b in nesting.inner.intents]
    return ConceptDiagram(framed(nodes, edges, [], [], RADIUS, ("concept", "cover")), intents)
