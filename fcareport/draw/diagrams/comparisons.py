"""Two lattices in one diagram. A node's fill says which of them has it, and its label gives both counts."""

from dataclasses import replace

from fcareport.draw.diagrams.captions import captions
from fcareport.draw.diagrams.key import LegendItem
from fcareport.draw.diagrams.lattices import own_names
from fcareport.draw.diagrams.line_diagram import Inscription, Sketch, line_diagram
from fcareport.draw.figure import INK, WHITE, Figure, Wedge
from fcareport.draw.look import Look
from fcareport.methods.comparison import ContextComparison, Fate
from fcareport.support.limits import LimitReached
from fcareport.support.phrases import Phrase

FILLS = {Fate.KEPT: WHITE, Fate.LOST: INK["object"], Fate.GAINED: "#e8962e", Fate.NEITHER: INK["faint"]}
"""White, black and a middle tone stay apart in greyscale. A node of neither lattice is also small."""
MEANINGS = {
    Fate.KEPT: Phrase("kept: in both"),
    Fate.LOST: Phrase("lost: only in %(first)s"),
    Fate.GAINED: Phrase("gained: only in %(second)s"),
    Fate.NEITHER: Phrase("in neither alone"),
}
COUNTS = Phrase("objects in %(first)s | in %(second)s")
KNOWN_COUNTS = Phrase("known objects in %(first)s | in %(second)s")


def comparison_diagram(comparison: ContextComparison, first: str, second: str, look: Look) -> Figure:
    """Draw the lattice of both contexts together. `first` and `second` are their names. Raises `LimitReached`."""
    lattice, context, words = comparison.lattice, comparison.together, look.translations
    if len(lattice) > comparison.limits.drawn:
        raise LimitReached("drawn", comparison.limits)
    names = own_names(context.columns, captions(context.attributes, words))
    fates = [comparison.fate(intent) for intent in lattice.intents]
    inscriptions = [
        Inscription(
            names.get(extent, ()), (), "{:,} | {:,}".format(*comparison.counts(intent)), (Wedge(FILLS[fate], 1),)
        )
        for extent, intent, fate in zip(lattice.extents, lattice.intents, fates, strict=True)
    ]
    legend = [
        LegendItem(MEANINGS[fate](first=first, second=second).text(words), FILLS[fate], faint=fate is Fate.NEITHER)
        for fate in Fate
        if fate in fates
    ]
    counts = COUNTS if context.is_complete else KNOWN_COUNTS
    legend.append(LegendItem(counts(first=first, second=second).text(words), sign="m | n"))
    figure = line_diagram(Sketch(lattice.order, inscriptions, legend=legend, intents=lattice.intents), look)

    def marked(drawn: Figure) -> Figure:
        nodes = [node._replace(faint=fate is Fate.NEITHER) for node, fate in zip(drawn.nodes, fates, strict=True)]
        return replace(drawn, nodes=nodes, for_screen=drawn.for_screen and marked(drawn.for_screen))

    return marked(figure)
