"""The association rules and the decision rules."""

from fcareport.analysis import decision, rules
from fcareport.analysis.analysis import Analysis
from fcareport.methods.certainty import STATUSES, RuleRange
from fcareport.report.listings.rule_columns import (
    ARROW,
    THEN,
    conclusion_column,
    gaps_column,
    premise_column,
    status_column,
    support_column,
)
from fcareport.report.tables.columns import ListColumn, Numbers, Shares, Texts, one_name_column
from fcareport.report.tables.listing import Listing
from fcareport.report.tables.names import Names
from fcareport.report.tables.text import DASH
from fcareport.support.phrases import Phrase, share_text

ASSOCIATION_RULES, DECISION_RULES = Phrase("The association rules"), Phrase("The decision rules")


def association_listing(analysis: Analysis) -> Listing:
    """Raises `LimitReached`."""
    result, statuses = rules.association_rules(analysis), rules.rule_statuses(analysis)
    found, names, scales = result.listed, Names(analysis.context.attributes), analysis.background
    premises, supports = [rule.premise for rule in found], [rule.support for rule in found]
    columns: list[ListColumn] = [
        premise_column(names, scales, premises),
        conclusion_column(names, scales, premises, [rule.conclusion for rule in found], supports),
        support_column(supports),
        Shares("confidence", Phrase("Confidence"), [rule.confidence for rule in found], ".3f", field="confidence"),
        Numbers("lift", Phrase("Lift"), [rule.lift for rule in found], ".2f", field="lift"),
    ]
    if result.left_out is not None:
        columns.append(Numbers("left-out", Phrase("Left out"), result.left_out, field="left_out"))
    if statuses is not None:
        ranges = rules.rule_ranges(analysis)
        columns.append(status_column([STATUSES.index(status) for status in statuses]))
        columns.append(
            Texts("range", Phrase("Confidence in any completion"), lambda row: _confidence_range(ranges[row]))
        )
    return Listing("rules", ASSOCIATION_RULES, "r", columns, len(found), total=result.count, has_download=True)


def _confidence_range(found: RuleRange | None) -> str:
    if found is None:
        return DASH
    least, most = (share_text(float(end), ".3f") for end in found.confidence)
    return least if least == most else f"{least}–{most}"


def decision_rule_listing(analysis: Analysis) -> Listing:
    """Raises `LimitReached`."""
    result = decision.decision_rules(analysis)
    found, outcomes = result.found, Names(decision.decision_analysis(analysis).decisions.attributes)
    columns: list[ListColumn] = [
        premise_column(Names(analysis.context.attributes), analysis.background, [rule.premise for rule in found]),
        one_name_column("then", THEN, outcomes, [rule.decision for rule in found], ARROW, field="decision"),
        support_column([rule.support for rule in found]),
    ]
    if result.statuses is not None:
        codes, doubt = [STATUSES.index(status) for status in result.statuses], decision.decision_doubt(analysis)
        columns.append(status_column(codes))
        columns.append(
            gaps_column(
                analysis, codes, lambda row, most: doubt.deciding(found[row].premise, found[row].decision, most)
            )
        )
    return Listing("decision-rules", DECISION_RULES, "r", columns, len(found), shares_page=True, has_download=True)
