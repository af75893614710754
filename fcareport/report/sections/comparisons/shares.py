"""The shares of attributes in the groups of a comparison."""

from collections.abc import Sequence

from fcareport.analysis.findings import original_rows
from fcareport.analysis.groups import Group, Grouping, whole_table
from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.core.scales import Origin
from fcareport.methods.group_shares import Difference
from fcareport.report.chapter import Variables
from fcareport.report.section import Section
from fcareport.report.sections.comparisons.pairs import MOST_ROWS
from fcareport.report.tables.listing import NUMBER
from fcareport.report.tables.names import Names
from fcareport.report.tables.table import Heading, number_heading
from fcareport.report.tables.text import DASH, Text, Words, joined, sentence, styled
from fcareport.report.tables.trace import Trace
from fcareport.support.phrases import Phrase, p_text, percent_text

MOST_LEADING = 5
NOT, PART = Phrase("not %(name)s"), Phrase("%(part)s of %(size)s")
YES, NO, REST = Phrase("%(attribute)s = yes"), Phrase("%(attribute)s = no"), Phrase("the rest")
TITLE, CHANCE = Phrase("The shares in each group"), Phrase("may be chance")


def group_names(section: Section, groups: Sequence[Group]) -> list[str]:
    """Return what the page calls each group. Two groups that one attribute makes are not called "a" and "not a"."""
    if [len(group.has) for group in groups] == [1, 0]:
        (name,) = groups[0].has
        if any(column.label == name for column in section.analysis.dataset.scaled):
            return [section.say(YES(attribute=name)), section.say(NO(attribute=name))]
        return [name, section.say(REST)]
    cuts = {threshold.attribute for threshold in section.analysis.dataset.thresholds}

    def opposite(name: str) -> Words:
        return name.replace(" ≥ ", " < ") if name in cuts and name.count(" ≥ ") == 1 else NOT(name=name)

    return [section.say(joined([*own.has, *map(opposite, own.lacks)], None)) for own in groups]


def show_shares(section: Section, made: Grouping, names: Sequence[str], differences: Sequence[Difference]) -> Variables:
    """Add the table of shares, and return the largest difference of each of a few columns."""
    table, origins = whole_table(section.analysis.dataset)
    attributes = Names(table.attributes)
    largest: dict[int, Difference] = {}
    for own in differences:
        largest.setdefault(own.attribute, own)
    rows = (
        [attributes.one(m), *(_share(section, table, m, group.objects) for group in made.groups), _p(own)]
        for m, own in largest.items()
    )
    headings: list[Words | Heading] = [
        Phrase("Attribute"),
        *map(number_heading, names),
        number_heading(Phrase("Adjusted p")),
    ]
    name = f"{section.chapter.name}.shares"
    section.show(Trace(name, TITLE, "share", [NUMBER, *headings], rows, len(largest), "row", most_rows=MOST_ROWS))
    sizes = [group.objects.bit_count() for group in made.groups]
    return {
        "group_names": names,
        "group_sizes": joined([f"{name} ({size:,})" for name, size in zip(names, sizes, strict=True)], "; "),
        "ungrouped": len(table.objects) - sum(sizes),
        "leading": [(attributes.one(own.attribute), own) for own in _leading(table, origins, differences)],
        "tried": len(differences),
        "copies": len(table.objects) - len(original_rows(section.analysis)),
    }


def _leading(table: Context, origins: Sequence[Origin], differences: Sequence[Difference]) -> list[Difference]:
    """Return the first differences that pass the test, each of another column and of other objects."""
    chosen: list[Difference] = []
    for own in differences:
        m, earlier = own.attribute, [other.attribute for other in chosen]
        is_repeat = any(origins[m] == origins[n] or table.columns[m] == table.columns[n] for n in earlier)
        if not (own.is_chance or is_repeat) and len(chosen) < MOST_LEADING:
            chosen.append(own)
    return chosen


def _share(section: Section, table: Context, m: int, group: Bits) -> Text:
    known = group & table.known(1 << m)
    part, size = (known & table.columns[m]).bit_count(), known.bit_count()
    if not size:
        return DASH
    percent = percent_text(part / size, section.report.translations)
    return joined([percent, styled("small", sentence(PART, part=part, size=size))], " ")


def _p(difference: Difference) -> Words:
    return CHANCE if difference.is_chance else p_text(difference.p)
