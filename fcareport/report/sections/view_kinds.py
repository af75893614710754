"""What a page says of a lattice that is of another kind than the concept lattice."""

from collections.abc import Callable

from fcareport.analysis.reduction import kind_discernibility
from fcareport.analysis.views import ChosenView
from fcareport.core.bits import Bits, members
from fcareport.core.lattice import Lattice
from fcareport.methods.discernibility import Discernibility, concept_matrix
from fcareport.methods.kinds import Fuzzy, Kind, degree_text
from fcareport.report.chapter import Variables
from fcareport.report.formulas import discernibility_listing, show_derivation
from fcareport.report.report import is_small_table
from fcareport.report.section import Section
from fcareport.report.tables.columns import ListColumn, Sets
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.matrix import cross_matrix
from fcareport.report.tables.names import Names
from fcareport.report.tables.trace import Trace
from fcareport.schema import ViewData
from fcareport.support.phrases import Phrase

OBJECTS, ATTRIBUTES = Phrase("Objects"), Phrase("Attributes")
HEADS = {
    "property-oriented": {"extent": OBJECTS, "intent": Phrase("Some of them have")},
    "object-oriented": {"extent": OBJECTS, "intent": Phrase("Only they have")},
    "three-way": {"extent": OBJECTS, "intent": Phrase("All have"), "negative": Phrase("All lack")},
    "attribute-three-way": {
        "intent": ATTRIBUTES,
        "extent": Phrase("Have all of them"),
        "negative": Phrase("Have none of them"),
    },
    "approximate": {"extent": OBJECTS, "intent": Phrase("Surely share"), "possible": Phrase("Possibly share")},
}
"""For each kind without degrees, the fields of a `KindConcept` that it lists."""
REDUCTS = Phrase("The reducts of the view %(name)s")
MATRIX = Phrase("The discernibility matrix of the view %(name)s")


def kind_columns(
    section: Section, kind: Kind, lattice: Lattice, shorten: Callable[[Bits], Bits] | None = None
) -> list[ListColumn]:
    """Return the columns of a list of concepts. `shorten` chooses what is shown of a set of attributes."""
    if isinstance(kind, Fuzzy):
        derived = section.report.naming_of(kind.context)
        return [
            Sets("extent", OBJECTS, derived.objects, lattice.extents, shorten=kind.highest),
            Sets("intent", ATTRIBUTES, derived.attributes, lattice.intents, shorten=kind.highest),
        ]
    naming, concepts = section.report.naming_of(kind.table), list(map(kind.read, lattice.extents, lattice.intents))

    def column(key: str, head: Phrase) -> Sets:
        sets = [getattr(concept, key) for concept in concepts]
        if key == "extent" or (key == "negative" and kind.negates_objects):
            return Sets(key, head, naming.objects, sets)
        return Sets(key, head, naming.attributes, sets, shorten=shorten)

    return [column(key, head) for key, head in HEADS[kind.name].items()]


def show_kind(section: Section, view: ChosenView, data: ViewData) -> Variables:
    """Add the derived context and the reducts. Return the variables of templates/parts/kinds.html.jinja."""
    kind, names = view.kind, Names(view.kind.table.attributes)
    if is_small_table(kind.upright):
        section.show(cross_matrix(f"{view.stem}.derived", Phrase("The derived context"), kind.upright))
    subject = REDUCTS(name=view.settings.name)
    function = section.attempt("reducts", subject, lambda: kind_discernibility(kind, view.outer), is_expected=True)
    data.reducts, derivation = None, None
    if function:
        if not function.stopped:
            data.reducts = [[view.attributes[m] for m in members(reduct)] for reduct in function.reducts]
        section.show(_reducts_trace(view, function, names))
        _show_matrix(section, view, names)
        derivation = show_derivation(section, f"{view.stem}.discernibility", "f", function, names)
    return {"step": degree_text(kind.chain[1]) if isinstance(kind, Fuzzy) else "", "derivation": derivation}


def _reducts_trace(view: ChosenView, function: Discernibility, names: Names) -> Trace:
    title, rows = REDUCTS(name=view.settings.name), ([names(reduct)] for reduct in function.reducts)
    total = None if function.stopped else len(function.reducts)
    return Trace(f"{view.stem}.reducts", title, "reduct", [NUMBER, Phrase("Reduct")], rows, total, "reduct")


def _show_matrix(section: Section, view: ChosenView, names: Names) -> None:
    title, outer = MATRIX(name=view.settings.name), view.outer
    cells = section.attempt(
        "matrix", title, lambda: concept_matrix(view.kind, outer.lattice, outer.limits), is_expected=True
    )
    if cells is not None:
        heads = [str(concept) for concept in range(len(cells) - 1)]
        section.show(discernibility_listing(f"{view.stem}.discernibility", title, names, cells, heads, first=0))
