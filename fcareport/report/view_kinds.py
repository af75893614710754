"""What a page says of a lattice that is of another kind than the concept lattice."""

from collections.abc import Callable
from typing import Any

from fcareport.analysis.reduction import kind_discernibility
from fcareport.analysis.views import ChosenView
from fcareport.core.bits import Bits, members
from fcareport.core.lattice import Lattice
from fcareport.methods.discernibility import concept_matrix
from fcareport.methods.kinds import Fuzzy, Kind, degree_text
from fcareport.report.asides import aside
from fcareport.report.formulas import Formulas, matrix_listing
from fcareport.report.listing import Field, Sets
from fcareport.report.report import REPEATED_CELLS
from fcareport.report.section import Section
from fcareport.report.tables import Marks, Table, matrix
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


def kind_columns(section: Section, kind: Kind, lattice: Lattice, shorten: Callable[[Bits], Bits] = int) -> list[Field]:
    """The columns of a list of concepts. `shorten` chooses what is shown of a set of attributes."""
    if isinstance(kind, Fuzzy):
        derived = section.report.naming_of(kind.context)
        return [
            Sets("extent", OBJECTS, derived.objects, lattice.extents, shortened=kind.highest),
            Sets("intent", ATTRIBUTES, derived.attributes, lattice.intents, shortened=kind.highest),
        ]
    naming, concepts = section.report.naming_of(kind.table), list(map(kind.read, lattice.extents, lattice.intents))

    def column(key: str, head: Phrase) -> Sets:
        sets = [getattr(concept, key) for concept in concepts]
        if key == "extent" or (key == "negative" and kind.negates_objects):
            return Sets(key, head, naming.objects, sets)
        return Sets(key, head, naming.attributes, sets, shortened=shorten)

    return [column(key, head) for key, head in HEADS[kind.name].items()]


def kind_data(section: Section, chosen: ChosenView) -> dict[str, Any]:
    """For templates/parts/kinds.html.jinja. It also adds the reducts to the view's entry in report.json."""
    kind, subject = chosen.kind, REDUCTS(name=chosen.settings.name)
    function, no_function = aside(subject, lambda: kind_discernibility(kind, chosen.outer))
    is_whole = function is not None and not function.stopped
    reducts = [[chosen.attributes[m] for m in members(reduct)] for reduct in function.reducts] if function else []
    section.json["views"][0]["reducts"] = reducts if is_whole else None
    formulas, derived = Formulas(section.report.naming_of(kind.table).attributes), kind.upright
    is_small = 0 < derived.crosses.size <= REPEATED_CELLS
    return {
        "derived": matrix(section.report.naming_of(derived), Marks.of(derived).html) if is_small else None,
        "step": degree_text(kind.chain[1]) if isinstance(kind, Fuzzy) else "",
        "function": function,
        "no_function": no_function,
        "formulas": formulas,
        "matrix": _matrix(section, chosen, formulas),
    }


def _matrix(section: Section, chosen: ChosenView, formulas: Formulas) -> Table | None:
    view, title = chosen.outer, MATRIX(name=chosen.settings.name)
    cells, _ = aside(title, lambda: concept_matrix(chosen.kind, view.lattice, view.limits))
    if cells is None:
        return None
    heads = [str(concept) for concept in range(len(cells) - 1)]
    return section.listing(matrix_listing(f"{chosen.stem}.discernibility", title, formulas, cells, heads, first=0))
