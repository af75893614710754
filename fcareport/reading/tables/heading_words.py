"""Headings that say what their column is for. Each pattern is for a folded cell."""

import re
from collections.abc import Sequence

NAMES = re.compile(
    r"(?:.*[ _])?(?:names?|objects?|obj|ids?|no\.?|nr\.?|index|label|title|item|#|g)"
    r"|(?:response|record|respondent|t|transaction)_?id|.*[/\\].*|.*(?:名称?|对象|[编序]号)"
)
ROW_NUMBERS = re.compile(r"|unnamed: 0|\.\.\.1")
EARLIER_ROW_NUMBERS = re.compile(r"unnamed: 0(?:\.\d)?|x(?:\.\d)?|index")
ATTRIBUTES = re.compile(
    r"(?:attr(?:ibute?)?|feature|item|tag|merkmale?|target|variable|key|trait)s?(?:[ _]?(?:name|id))?"
    r"|propert(?:y|ies)|属性"
)
VALUES = re.compile(r"values?|val|wert|valeur|valor|degree|(?:属性|取)?值")
TOTALS = re.compile(r"(?:(?:grand |column |row )?totals?|sum|summe|gesamt|count|all|[合总]计):?")
AVERAGES = re.compile(r"(?:mean|average|median|平均值?):?")
STATISTICS = re.compile(
    r"(?:min(?:imum)?|max(?:imum)?|sd|std|st\.? ?dev|n|%|percent(?:age)?|share|最[大小]值|标准差)[.:]?"
)
PERSONAL = re.compile(
    r"(?:.*[ _-])?(?:e?-?mail|address|(?:tele)?phone|(?:sur|first|last|full)?name|comments?|notes?|remarks?)(?:[ _].*)?"
)
ADDRESSES = re.compile(r"(?:.*[ _-])?(?:address|adresse|anschrift|street|home|residence)(?:[ _].*)?|.*[地住]址")


def is_series(headings: Sequence[str]) -> bool:
    """Such as item 1, item 2."""
    stems = {re.sub(r"\d+", "0", heading) for heading in headings}
    return len(set(headings)) > 1 and len(stems) == 1
