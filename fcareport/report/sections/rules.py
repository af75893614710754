"""Association rules."""

from collections.abc import Iterator, Sequence
from itertools import starmap, zip_longest
from typing import Any

from markupsafe import escape

from fcareport.analysis.rules import association_rules, least_support, rule_ranges, rule_statuses
from fcareport.core.bits import labels_of, members
from fcareport.methods.association import AssociationRule
from fcareport.methods.certainty import STATUSES, RuleRange, Status
from fcareport.reading.formats.write import to_csv
from fcareport.report.encoding import encoded
from fcareport.report.listing import Field, Free, Listing, Numbers, Shares
from fcareport.report.rule_fields import SUPPORT, conclusion_field, premise_field, status_field
from fcareport.report.section import File, Section
from fcareport.support.phrases import Phrase, share_text

MOST_IN_JSON = 5_000
RULES = Phrase("The association rules")


def rules(section: Section) -> dict[str, Any]:
    analysis = section.analysis
    least = least_support(analysis)
    if (result := section.attempt("rules", RULES, lambda: association_rules(analysis))) is None:
        section.json["association"] = None
        return {"least": least, "table": None}
    found, statuses = result.first, rule_statuses(analysis)
    if result.count > len(found):
        reason = Phrase("only the first `limits: {implications: %(most)s}` are written")
        section.omit("rules", RULES, reason(most=str(analysis.limits.implications)))
    if len(found) > MOST_IN_JSON:
        reason = Phrase("listed only up to %(count)s; see the download")
        section.omit("json", Phrase("Association rules in report.json"), reason(count=MOST_IN_JSON))
    section.json["association"] = {
        "min_support": least,
        "min_confidence": float(analysis.settings.min_confidence),
        "count": result.count,
        **({} if result.left_out is None else {"unknown_cells": int(analysis.known.unknown.sum())}),
        "rules": list(starmap(_json, zip_longest(found, statuses or []))) if len(found) <= MOST_IN_JSON else None,
    }
    section.counts["rules"] = result.count
    csv = File("rules.csv", to_csv(_csv_rows(found, statuses, analysis.context.attributes)), may_compress=True)
    section.offer(RULES, {"CSV": csv})
    premises = [rule.premise for rule in found]
    columns: list[Field] = [
        premise_field(section, premises),
        conclusion_field(section, premises, [rule.conclusion for rule in found]),
        Numbers("support", SUPPORT, [rule.support for rule in found]),
        Shares("confidence", Phrase("Confidence"), [rule.confidence for rule in found], ".3f"),
    ]
    if result.left_out is not None:
        columns.append(Numbers("left-out", Phrase("Left out"), result.left_out))
    if statuses is not None:
        ranges = rule_ranges(analysis)
        columns.append(status_field(section, list(map(STATUSES.index, statuses))))
        columns.append(Free("range", Phrase("Confidence in any completion"), lambda row: _span(ranges[row])))
    listing = Listing("rules", RULES, "r", columns, len(found), total=result.count)
    return {"least": least, "table": section.listing(listing), "statuses": statuses}


def _span(found: RuleRange | None) -> str:
    return escape("–".join(dict.fromkeys(share_text(float(end), ".3f") for end in found.confidence))) if found else "—"


def _json(rule: AssociationRule, status: Status | None) -> object:
    entry: dict[str, object] = {"premise": members(rule.premise), "conclusion": members(rule.conclusion)}
    entry |= {"support": rule.support, "confidence": rule.confidence}
    return encoded(entry | {"status": status} if status else entry)


def _csv_rows(
    found: list[AssociationRule], statuses: list[Status] | None, names: Sequence[str]
) -> Iterator[Sequence[object]]:
    yield ["premise", "conclusion", "support", "confidence"] + ["status"] * (statuses is not None)
    premises = map("; ".join, labels_of([rule.premise for rule in found], names))
    conclusions = map("; ".join, labels_of([rule.conclusion for rule in found], names))
    for rule, *sides, status in zip_longest(found, premises, conclusions, statuses or []):
        yield [*sides, rule.support, round(rule.confidence, 6), *([status] if status else [])]
