"""The best descriptions of each class."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from markupsafe import Markup, escape

from fcareport.analysis.decision import class_descriptions
from fcareport.analysis.omissions import setting_of
from fcareport.methods.descriptions.classes import FOLDS, MOST_VALIDATED, Description
from fcareport.methods.descriptions.features import Condition
from fcareport.reading.formats.write import to_csv
from fcareport.report.listing import Free, Labels, Listing, Numbers, Shares
from fcareport.report.names import Names
from fcareport.report.section import File, Section
from fcareport.support.phrases import Phrase, share_text

MOST_FINDINGS = 5
DESCRIPTIONS = Phrase("The descriptions of the classes")
LEFT_OUT = Phrase("only the %(count)s largest classes are described, because the limit `%(limit)s` was reached")
NOT_EXHAUSTIVE = Phrase("better ones may exist, because the limit `%(limit)s` was reached")
AGAINST = Phrase("%(share)s vs %(base)s")
MAY_BE_CHANCE = Phrase("%(figures)s, may be chance")
LACKS = Phrase("%(attribute)s = no")
ANY_VALUE = Phrase("a known value of %(column)s")
CONJUNCTIONS = {2: Phrase("%(first)s and %(second)s"), 3: Phrase("%(first)s, %(second)s and %(third)s")}


class _Prose(Free):
    css = "prose"


def classes(section: Section) -> dict[str, Any] | None:
    if (decisions := section.analysis.dataset.decisions) is None:
        return None
    result, names = class_descriptions(section.analysis), section.report.naming_of(decisions).attributes
    if result.stopped:
        limit, count = setting_of(result.stopped), len(result.by_decision)
        reason = LEFT_OUT(count=count, limit=limit) if count < len(names) else NOT_EXHAUSTIVE(limit=limit)
        section.omit("descriptions", DESCRIPTIONS, reason)
    found = list(result)
    section.json["decision"] = {"descriptions": list(map(_json, found)), "values": _values(section, found)}
    section.offer(DESCRIPTIONS, {"CSV": File("descriptions.csv", to_csv(_csv_rows(found, decisions.attributes)))})

    best = [own[0] for own in result.by_decision.values() if own]
    leading = sorted(best, key=lambda description: (description.may_be_chance, -description.quality))[:MOST_FINDINGS]
    return {
        "by_decision": result.by_decision,
        "names": names,
        "worded": lambda description: _worded(section, description),
        "leading": sorted(leading, key=lambda description: description.decision),
        "further": len(best) - len(leading),
        "has_outsiders": (~decisions.crosses & ~decisions.unknown).any(axis=0),
        "table": section.listing(_listing(section, found, names)),
        "folds": FOLDS,
        "sample": MOST_VALIDATED if len(decisions.objects) > MOST_VALIDATED else None,
        "has_unknown_classes": not decisions.is_complete,
    }


def _listing(section: Section, found: list[Description], names: Names) -> Listing:
    def held_out(row: int) -> str:
        description = found[row]
        confidence, base_rate = description.held_out.confidence, share_text(description.base_rate, ".0%")
        words = AGAINST(share="—" if confidence is None else share_text(confidence, ".0%"), base=base_rate)
        return escape(section.say(MAY_BE_CHANCE(figures=words) if description.may_be_chance else words))

    columns = [
        Labels("class", Phrase("Class"), [names.one(e) for e in range(len(names))], [d.decision for d in found]),
        _Prose("description", Phrase("Description"), lambda row: _worded(section, found[row])),
        Numbers("matched", Phrase("Matched"), [d.matched for d in found]),
        Numbers("right", Phrase("In the class"), [d.right for d in found]),
        Shares("confidence", Phrase("Confidence"), [d.confidence for d in found], ".0%"),
        Free("held-out", Phrase("Held out"), held_out),
        Numbers("lift", Phrase("Lift"), [d.lift for d in found], ".2f"),
        Shares("coverage", Phrase("Coverage"), [d.coverage for d in found], ".0%"),
        Numbers("quality", Phrase("Quality"), [d.quality for d in found], ".4f"),
    ]
    return Listing("descriptions", DESCRIPTIONS, "d", columns, len(found))


def _worded(section: Section, description: Description) -> Markup:
    def one(condition: Condition) -> Markup:
        label, text = condition.feature.origin.label, condition.text()
        if condition.is_lack:
            text = section.say(LACKS(attribute=label))
        elif condition.is_any_value:
            text = section.say(ANY_VALUE(column=label))
        return Names([text], section.report.wording).one(0)

    parts = list(map(one, description.conditions))
    if len(parts) == 1:
        return parts[0]
    pattern = escape(section.report.translations.gettext(CONJUNCTIONS[len(parts)].singular))
    return pattern % dict(zip(("first", "second", "third"), parts, strict=False))


def _plain(value: str | Decimal) -> str | float:
    if isinstance(value, str):
        return value
    return int(value) if value == value.to_integral_value() and abs(value) < 2**53 else float(value)


def _json(description: Description) -> dict[str, object]:
    return {
        "decision": description.decision,
        "conditions": [[c.feature.origin.name, c.operator, _plain(c.value)] for c in description.conditions],
        "matched": description.matched,
        "right": description.right,
        "held_out": description.held_out.confidence,
        "chance": description.may_be_chance,
    }


def _values(section: Section, found: list[Description]) -> dict[str, Any] | None:
    """The columns that the descriptions use, so that these can be counted again. `None` if two have one name."""
    features = list(dict.fromkeys(condition.feature for description in found for condition in description.conditions))
    if len({feature.origin.name for feature in features}) < len(features):
        return None
    return section.if_short(
        Phrase("The values of the described columns in report.json"),
        sum(len(feature.values) + len(feature.value_of) for feature in features),
        lambda: {f.origin.name: {"values": list(map(_plain, f.values)), "of": f.value_of.tolist()} for f in features},
    )


def _csv_rows(found: list[Description], names: Sequence[str]) -> Iterator[Sequence[object]]:
    figures = ["matched", "right", "confidence", "held out", "lift", "coverage", "quality"]
    yield ["class", "description", *figures, "may be chance"]
    for d in found:
        text = "; ".join(condition.text() for condition in d.conditions)
        shares = (d.confidence, d.held_out.confidence, d.lift, d.coverage, d.quality)
        rounded = ("" if share is None else round(share, 6) for share in shares)
        yield [names[d.decision], text, d.matched, d.right, *rounded, "yes" if d.may_be_chance else "no"]
