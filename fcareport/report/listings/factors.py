"""The Boolean factors."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.reduction import factorisation
from fcareport.report.tables.columns import Extents, Numbers, Sets, Shares
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Naming
from fcareport.support.phrases import Phrase

FACTORS = Phrase("The Boolean factors")


def factor_listing(analysis: Analysis, naming: Naming) -> Listing:
    found = factorisation(analysis)
    sets, shares = [factor.intent for factor in found.factors], [n / found.crosses for n in found.covered_so_far]
    intents = Sets(
        "intent", Phrase("Intent"), naming.attributes, sets, shorten=analysis.background.shorten, field="intent"
    )
    columns = [
        Extents("extent", Phrase("Extent"), naming.objects, analysis.context, intents, field="extent"),
        intents,
        Numbers("covered", Phrase("New crosses"), [factor.covered for factor in found.factors], field="covered"),
        Shares("share", Phrase("Covered so far"), shares, ".0%", field="share"),
    ]
    return Listing("factors", FACTORS, "f", columns, len(shares), shares_page=True)
