"""One view: its figure, its concepts and its implications."""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from fcareport.analysis.views import AUTOMATIC, ChosenView
from fcareport.core.bits import Bits, members
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice
from fcareport.methods.kinds import Fuzzy, KindConcept
from fcareport.report.browser.contexts import BrowserContext
from fcareport.report.encoding import index_pairs
from fcareport.report.figures import concept_picture, look_of
from fcareport.report.listing import Extents, Field, Listing, Numbers, Sets
from fcareport.report.names import Names, Naming
from fcareport.report.products import Picture
from fcareport.report.rule_fields import IF, SUPPORT, conclusion_field, status_field
from fcareport.report.section import Section
from fcareport.report.sections.views import add_to_script
from fcareport.report.tables import Table
from fcareport.report.view_figures import captioned, view_diagram, view_look, view_title
from fcareport.report.view_kinds import kind_columns, kind_data
from fcareport.support.limits import LISTED_CONCEPTS
from fcareport.support.phrases import Phrase

MOST_WITH_EXTENTS = 1_000
MOST_ROWS = 1_000
MOST_CLASS_COLUMNS = 6
FIRST_VIEWS = [AUTOMATIC.format(number) for number in (1, 2)]
"""The automatic views that stand on the first page, unless the author has defined some."""
VIEW = Phrase("The view %(name)s")
FIGURE = Phrase("The diagram of the view %(name)s")


def view(chosen: ChosenView, section: Section) -> dict[str, Any]:
    name, title = chosen.settings.name, view_title(chosen, section.report.translations)
    entry: dict[str, object] = {
        "name": name,
        "automatic": chosen.is_automatic,
        "lattice": chosen.settings.lattice,
        "attributes": chosen.attributes,
        "objects": None if chosen.has_all_objects else chosen.objects,
        "min_support": chosen.least_objects,
        "concepts": None,
        "covers": None,
    }
    section.json["views"] = [entry]
    data: dict[str, Any] = {"view": chosen, "title": title, "picture": None, "concepts": None, "implications": None}
    decisions = chosen.analysis.decisions.attributes if chosen.analysis.decisions else ()
    with_decisions = Names(chosen.analysis.context.attributes + decisions, section.report.wording)
    data |= {
        "conditions": with_decisions.series(chosen.conditions),
        "highlighted": with_decisions(chosen.highlighted or ()),
    }
    data["is_first"] = name in FIRST_VIEWS
    if section.attempt("view", VIEW(name=name), lambda: chosen.lattice) is None:
        return data
    data["picture"] = section.attempt("view", FIGURE(name=name), lambda: _picture(section, chosen, title))
    data["zoom_page"] = "views.html" if add_to_script(section, chosen) or section.analysis.is_large else ""
    entry |= _json(section, chosen, with_pairs=data["picture"] is not None)
    if (lattice := section.attempt("view", VIEW(name=name), lambda: chosen.joint_lattice)) is None:
        return data
    section.counts[f"{chosen.stem}.concepts"] = len(lattice)
    if not chosen.kind.is_plain:
        data["concepts"] = _concepts(section, chosen, lattice, kind_columns(section, chosen.kind, lattice))
        return data | kind_data(section, chosen)
    named = captioned(chosen, section.report.translations)
    naming = section.report.naming_of(named, chosen.stem if data["picture"] else None)
    data["concepts"] = _concepts(section, chosen, lattice, _plain_columns(section, chosen, lattice, named, naming))
    return data | _implications(section, chosen, naming)


def _picture(section: Section, chosen: ChosenView, title: str) -> Picture:
    analysis, positions = chosen.analysis, section.report.positions_of(chosen.stem)
    look = view_look(chosen, look_of(section, saved=positions.saved))
    shown = BrowserContext(chosen.joint.context, chosen.classes, kind=chosen.kind)
    if chosen.kind.is_plain:
        shown = replace(
            shown,
            guessed=analysis.treated.guessed[:, chosen.shown][chosen.objects],
            blocks=chosen.background.blocks,
            attribute_places=chosen.shown,
            object_places=None if chosen.has_all_objects else chosen.objects,
            outer_attributes=len(chosen.attributes) if chosen.inner else 0,
        )
    return concept_picture(
        section, chosen.stem, title, shown.context, look, lambda look: view_diagram(chosen, look), shown,
        layout_file=positions.file_name, least_objects=chosen.least_objects or None, is_nested=bool(chosen.inner),
    )  # fmt: skip


def _json(section: Section, chosen: ChosenView, with_pairs: bool) -> dict[str, object]:
    found: dict[str, object] = {"steps": chosen.kind.steps} if isinstance(chosen.kind, Fuzzy) else {}
    subject = Phrase("The view %(name)s in report.json")(name=chosen.settings.name)
    has_extents = len(chosen.objects) <= MOST_WITH_EXTENTS

    def listed(lattice: Lattice, attributes: list[int]) -> dict[str, object]:
        concepts = map(chosen.kind.read, lattice.extents, lattice.intents)
        return {
            "concepts": [_concept_json(chosen, concept, attributes, has_extents) for concept in concepts],
            "covers": index_pairs(lattice.sorted_covers),
        }

    if len(chosen.lattice) > LISTED_CONCEPTS:
        section.omit("json", subject, Phrase("listed only up to %(count)s concepts")(count=LISTED_CONCEPTS))
    else:
        entries = len(chosen.lattice) * (len(chosen.attributes) + has_extents * len(chosen.objects))
        found |= section.if_short(subject, entries, lambda: listed(chosen.lattice, chosen.attributes)) or {}
    if chosen.inner_attributes is not None:
        found |= {"inner": {"attributes": chosen.inner_attributes, "concepts": None, "covers": None}, "pairs": None}
        if with_pairs and (nesting := chosen.nesting):
            found["inner"] = {"attributes": chosen.inner_attributes} | listed(nesting.inner, chosen.inner_attributes)
            found["pairs"] = [
                (o, i, int(count), bool(nesting.is_concept[o, i])) for (o, i), count in np.ndenumerate(nesting.counts)
            ]
    return found


def _concept_json(chosen: ChosenView, concept: KindConcept, attributes: list[int], has_extents: bool) -> object:
    """With the indices of the context that the view stands on."""

    def side(places: list[int], bits: Bits, degrees: list[Any] | None = None) -> object:
        return [places[i] for i in members(bits)] if degrees is None else list(map(float, degrees))

    found = {"intent": side(attributes, concept.intent, concept.intent_degrees), "count": concept.extent.bit_count()}
    if has_extents:
        found["extent"] = side(chosen.objects, concept.extent, concept.extent_degrees)
    if concept.negative is not None:
        found["negative"] = side(chosen.objects if chosen.kind.negates_objects else attributes, concept.negative)
    if concept.possible is not None:
        found["possible"] = side(attributes, concept.possible)
    return found


def _plain_columns(
    section: Section, chosen: ChosenView, lattice: Lattice, named: Context, naming: Naming
) -> list[Field]:
    intents = Sets("intent", Phrase("Intent"), naming.attributes, lattice.intents, shortened=chosen.background.shorten)
    return [
        Extents("extent", Phrase("Extent"), naming.objects, named, intents),
        intents,
        Numbers("support", Phrase("Support"), lattice.support),
        *(_class_columns(section, lattice, chosen.classes.columns) if chosen.classes else ()),
    ]


def _concepts(section: Section, chosen: ChosenView, lattice: Lattice, columns: list[Field]) -> Table:
    title = Phrase("The concepts of the view %(name)s")(name=chosen.settings.name)
    name = f"{chosen.stem}.concepts"
    return section.listing(
        Listing(name, title, "c", columns, len(lattice), 0, MOST_ROWS, shares_page=True, has_download=False)
    )


def _class_columns(section: Section, lattice: Lattice, classes: list[Bits]) -> list[Field]:
    decisions = section.analysis.decisions
    if decisions is None or len(classes) > MOST_CLASS_COLUMNS or len(lattice) > MOST_ROWS:
        return []
    return [
        Numbers(f"class{e + 1}", name, [(extent & objects).bit_count() for extent in lattice.extents])
        for e, (name, objects) in enumerate(zip(decisions.attributes, classes, strict=True))
    ]


def _implications(section: Section, chosen: ChosenView, naming: Naming) -> dict[str, Any]:
    title = Phrase("The implications of the view %(name)s")(name=chosen.settings.name)
    if (judged := section.attempt("implications", title, lambda: chosen.implications)) is None:
        return {}
    rows, scales = list(islice(judged.basis, judged.observed)), chosen.background
    premises, conclusions = [item.premise for item in rows], [item.conclusion for item in rows]
    supports = [item.support for item in rows]
    columns: list[Field] = [
        Sets("if", IF, naming.attributes, premises, shortened=scales.shorten),
        conclusion_field(section, premises, conclusions, supports, naming.attributes, scales),
        Numbers("support", SUPPORT, supports),
    ]
    if judged.statuses is not None:
        columns.append(status_field(section, judged.statuses[: len(rows)]))
    name = f"{chosen.stem}.implications"
    listing = Listing(name, title, "i", columns, len(rows), most_rows=MOST_ROWS, shares_page=True, has_download=False)
    return {"implications": section.listing(listing), "by_construction": len(judged.basis) - len(rows)}
