"""The page of one view: its figure, its concepts and its implications."""

from dataclasses import replace
from functools import partial
from itertools import islice

from fcareport.analysis.views import AUTOMATIC, ChosenView
from fcareport.core.lattice import Lattice
from fcareport.report.browser.contexts import BrowserContext
from fcareport.report.chapter import LATTICE, Chapter, Variables
from fcareport.report.figures import concept_picture, look_of
from fcareport.report.listings.rule_columns import conclusion_column, premise_column, status_column, support_column
from fcareport.report.outputs import Picture
from fcareport.report.section import Section
from fcareport.report.sections.composable import add_to_script
from fcareport.report.sections.view_data import add_lattice, view_definition
from fcareport.report.sections.view_kinds import kind_columns, show_kind
from fcareport.report.tables.columns import Extents, ListColumn, Numbers, Sets
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.report.view_figures import named_context, view_diagram, view_look, view_title
from fcareport.support.phrases import Phrase

MOST_ROWS = 1_000
MOST_CLASS_COLUMNS = 6
FIRST_VIEWS = [AUTOMATIC.format(number) for number in (1, 2)]
"""The automatic views that stand on the first page, unless the author has defined some or they show one column."""
VIEW, FIGURE = Phrase("The view %(name)s"), Phrase("The diagram of the view %(name)s")


def view_chapter(view: ChosenView, place: int) -> Chapter:
    return Chapter(
        view.stem,
        "",
        LATTICE,
        place,
        partial(_fill, view),
        settings=view.settings,
        figure=view.stem,
        template="view",
        within="views",
        uses_completion=not view.is_as_read,
    )


def _fill(view: ChosenView, section: Section) -> Variables:
    name, data = view.settings.name, view_definition(view)
    section.json.views = [data]
    decisions = view.analysis.decisions.attributes if view.analysis.decisions else ()
    with_decisions = Names(view.analysis.context.attributes + decisions)
    variables: Variables = {
        "view": view,
        "title": view_title(view, section.report.translations),
        "conditions": with_decisions.series(view.conditions),
        "highlighted": with_decisions(view.highlighted or ()),
        "is_first": name in FIRST_VIEWS and len(view.columns) > 1,
        "picture": None,
    }
    if section.attempt("view", VIEW(name=name), lambda: view.lattice) is None:
        return variables
    picture = section.attempt("view", FIGURE(name=name), lambda: _picture(section, view))
    can_zoom = add_to_script(section, view) or section.analysis.is_large
    variables |= {"picture": picture, "zoom_page": "views.html" if can_zoom else ""}
    add_lattice(section, view, data, is_drawn=picture is not None)
    if (lattice := section.attempt("view", VIEW(name=name), lambda: view.joint_lattice)) is None:
        return variables
    section.counts[f"{view.stem}.concepts"] = len(lattice)
    if not view.kind.is_plain:
        _show_concepts(section, view, lattice, kind_columns(section, view.kind, lattice))
        return variables | show_kind(section, view, data)
    _show_concepts(section, view, lattice, _plain_columns(section, view, lattice, is_drawn=picture is not None))
    return variables | {"by_construction": _show_implications(section, view)}


def _picture(section: Section, view: ChosenView) -> Picture:
    positions = section.report.positions_of(view.stem)
    shown = BrowserContext(view.joint.context, view.classes, kind=view.kind)
    if view.kind.is_plain:
        shown = replace(
            shown,
            guessed=view.analysis.treated.guessed[:, view.shown][view.objects],
            blocks=view.background.blocks,
            attribute_places=view.shown,
            object_places=None if view.has_all_objects else view.objects,
            outer_attributes=len(view.attributes) if view.inner else 0,
        )
    return concept_picture(
        section,
        view.stem,
        view_title(view, section.report.translations),
        shown.context,
        view_look(view, look_of(section, saved=positions.saved)),
        partial(view_diagram, view),
        shown,
        layout_file=positions.file_name,
        least_objects=view.least_objects or None,
        is_nested=bool(view.inner),
    )


def _plain_columns(section: Section, view: ChosenView, lattice: Lattice, is_drawn: bool) -> list[ListColumn]:
    context = named_context(view)
    naming = section.report.naming_of(context, view.stem if is_drawn else "")
    intents = Sets("intent", Phrase("Intent"), naming.attributes, lattice.intents, shorten=view.background.shorten)
    columns = [
        Extents("extent", Phrase("Extent"), naming.objects, context, intents),
        intents,
        support_column(lattice.support),
    ]
    classes = view.classes
    if classes and len(classes.attributes) <= MOST_CLASS_COLUMNS and len(lattice) <= MOST_ROWS:
        for number, (name, objects) in enumerate(zip(classes.attributes, classes.columns, strict=True), 1):
            columns.append(Numbers(f"class{number}", name, [(a & objects).bit_count() for a in lattice.extents]))
    return columns


def _show_concepts(section: Section, view: ChosenView, lattice: Lattice, columns: list[ListColumn]) -> None:
    name, title = f"{view.stem}.concepts", Phrase("The concepts of the view %(name)s")(name=view.settings.name)
    section.show(Listing(name, title, "c", columns, len(lattice), first=0, most_rows=MOST_ROWS, shares_page=True))


def _show_implications(section: Section, view: ChosenView) -> int:
    """Add the implications that the data give, and return the number of those that only restate the scales."""
    title = Phrase("The implications of the view %(name)s")(name=view.settings.name)
    if (judged := section.attempt("implications", title, lambda: view.implications)) is None:
        return 0
    rows, scales, names = list(islice(judged.basis, judged.observed)), view.background, named_context(view).attributes
    premises, supports = [item.premise for item in rows], [item.support for item in rows]
    columns = [
        premise_column(Names(names), scales, premises),
        conclusion_column(Names(names), scales, premises, [item.conclusion for item in rows], supports),
        support_column(supports),
    ]
    if judged.statuses is not None:
        columns.append(status_column(judged.statuses[: len(rows)]))
    name = f"{view.stem}.implications"
    section.show(Listing(name, title, "i", columns, len(rows), most_rows=MOST_ROWS, shares_page=True))
    return len(judged.basis) - len(rows)
