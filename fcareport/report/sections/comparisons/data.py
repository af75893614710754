"""A comparison as report.json holds it."""

from collections.abc import Sequence

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.comparisons import ComparedView
from fcareport.analysis.findings import original_rows
from fcareport.analysis.groups import Grouping
from fcareport.core.bits import bits_of, members
from fcareport.methods.comparison import Breach
from fcareport.methods.group_shares import Difference
from fcareport.report.sections.comparisons.pairs import ShownPair
from fcareport.schema.comparisons import (
    BreachData,
    ComparedPairData,
    ComparedViewData,
    DifferenceData,
    GroupsData,
    SideData,
)


def groups_data(analysis: Analysis, made: Grouping, differences: Sequence[Difference]) -> GroupsData:
    copies = analysis.dataset.context.all_objects & ~bits_of(original_rows(analysis))
    tested = [DifferenceData(own.attribute, own.group, *own.counts, float(f"{own.p:.6g}")) for own in differences]
    return GroupsData([members(group.objects) for group in made.groups], members(copies), tested)


def pair_data(shown: ShownPair) -> ComparedPairData:
    contexts, whole = (shown.pair.whole.first, shown.pair.whole.second), shown.whole
    first, second = (
        SideData(None if places is None else list(places), context.row_strings())
        for places, context in zip(shown.pair.places, contexts, strict=True)
    )
    counts = (len(whole.kept), len(whole.lost), len(whole.gained)) if whole else None
    views, listed = list(map(_view_data, shown.views)), shown.listed_whole
    broken = list(map(_breach_data, listed.broken)) if listed else None
    new = list(map(_breach_data, listed.new)) if listed else None
    return ComparedPairData(list(contexts[0].attributes), first, second, counts, views, broken, new)


def _view_data(view: ComparedView) -> ComparedViewData:
    own = view.comparison
    kept, lost, gained = (list(map(members, intents)) for intents in (own.kept, own.lost, own.gained))
    broken, new = (list(map(_breach_data, breaches)) for breaches in (own.broken, own.new))
    return ComparedViewData(list(view.attributes), kept, lost, gained, broken, new)


def _breach_data(own: Breach) -> BreachData:
    return BreachData(members(own.premise), members(own.conclusion), own.support, own.counterexamples.bit_count())
