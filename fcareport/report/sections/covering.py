"""Concepts that cover every cross: the Boolean factors and the concept reducts."""

from collections.abc import Iterator
from typing import Any

from fcareport.analysis.omissions import setting_of
from fcareport.analysis.reduction import factorisation, reduction_of_concepts
from fcareport.core.bits import members
from fcareport.methods.boolean_factors import Factorisation
from fcareport.methods.concept_reduction import ConceptReduction
from fcareport.report.asides import aside
from fcareport.report.formulas import Formulas
from fcareport.report.listing import Extents, Listing, Numbers, Sets, Shares
from fcareport.report.names import Names
from fcareport.report.section import Section
from fcareport.report.tables import Table, matrix
from fcareport.support.phrases import Phrase

LEADING_FACTORS = 2
TABLE_BYTES = 40_000
SAMPLE = 10
"""How many concept reducts report.json gives where there are too many to find all."""

FACTORS, CONCEPT_REDUCTS = Phrase("The Boolean factors"), Phrase("The concept reducts")
SOME_FACTORS = Phrase("only the first %(count)s were found, because the limit `%(limit)s` was reached")


def covering(section: Section) -> dict[str, Any]:
    analysis = section.analysis
    found = factorisation(analysis)
    reduction, no_reduction = aside(CONCEPT_REDUCTS, lambda: reduction_of_concepts(analysis))
    if found.stopped:
        section.omit("factors", FACTORS, SOME_FACTORS(count=len(found.factors), limit=setting_of(found.stopped)))
    factors = [{"intent": members(factor.intent), "covered": factor.covered} for factor in found.factors]
    section.json["concept_reduction"] = _reducts_json(reduction) | {"factors": factors, "uncovered": found.uncovered}
    section.counts["factors"] = len(found.factors)

    shares = [covered / found.crosses for covered in found.covered_so_far]
    background = analysis.background
    intents = Sets(
        "intent", Phrase("Intent"), section.naming.attributes, [f.intent for f in found.factors], "", background.shorten
    )
    columns = [
        Extents("extent", Phrase("Extent"), section.naming.objects, analysis.context, intents),
        intents,
        Numbers("covered", Phrase("New crosses"), [factor.covered for factor in found.factors]),
        Shares("share", Phrase("Covered so far"), shares, ".0%"),
    ]
    listing = Listing("factors", FACTORS, "f", columns, len(shares), shares_page=True, has_download=False)
    growth = [(number, step) for number, factor in enumerate(found.factors, 1) for step in factor.growth]
    return {
        "found": found,
        "leading": [
            (f.extent.bit_count(), members(background.shorten(f.intent))) for f in found.factors[:LEADING_FACTORS]
        ],
        "shares": shares,
        "table": section.listing(listing),
        "covered": section.table(_covered_table(section, found), "covered"),
        "growth": growth,
        "reduction": reduction,
        "no_reduction": no_reduction,
    } | (_reducts_shown(section, reduction) if reduction else {})


def _reducts_json(reduction: ConceptReduction | None) -> dict[str, object]:
    if reduction is None:
        return dict.fromkeys(("core", "reducts", "count"))
    function = reduction.function
    listed, count = (function.reducts[:SAMPLE], None) if function.stopped else (function.reducts, len(function.reducts))
    return {"core": members(function.core), "reducts": [*map(members, listed)], "count": count}


def _reducts_shown(section: Section, reduction: ConceptReduction) -> dict[str, Any]:
    function, lattice = reduction.function, section.analysis.whole.lattice
    concepts = Names([f"C{concept}" for concept in range(len(lattice))], section.report.wording)
    core = members(function.core)
    return {
        "lattice": lattice,
        "concepts": concepts,
        "formulas": Formulas(concepts),
        "core": core,
        "used": core + members(function.relative),
        "smallest": min(map(int.bit_count, function.reducts), default=0),
        "limit": setting_of(function.stopped) if function.stopped else "",
    }


def _covered_table(section: Section, found: Factorisation) -> Table:
    """In place of each cross, the numbers of the factors that cover it."""
    context = section.analysis.context

    def cells(g: int, width: int) -> Iterator[str]:
        covering: list[list[str]] = [[] for _ in context.attributes]
        for number, factor in enumerate(found.factors, 1):
            for m in members(factor.intent) if factor.extent >> g & 1 else ():
                covering[m].append(str(number))
        for is_cross, numbers in zip(context.crosses[g, :width].tolist(), covering, strict=False):
            later = f" <small>{' '.join(numbers[1:])}</small>" if len(numbers) > 1 else ""
            yield f"<td><b>{numbers[0]}</b>{later}" if numbers else "<td>×" if is_cross else "<td>"

    return matrix(section.naming, cells, css="cross covered", inset_bytes=TABLE_BYTES)
