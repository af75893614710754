"""What is known about words, headings and particular tools. This is data: teach the reader a new word here.

Everything is written in the form that `spellings.folded` gives, and headings as `spellings.is_headed` spells them.
"""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Cells
DASHES = _words(". - – —")
CROSSES = _words("x ×")
TICKS = _words("✓ ✔ √ ☑ ✅")
BALLOT_CROSSES = _words("✗ ✘ ✕ ✖ ❌")
CIRCLES = _words("○ ◯ 〇 ⭕")
DISCS = _words("● • ■ ☒")
YES = _words("1 + true yes y 是 wahr vrai ja oui") | CROSSES | TICKS | CIRCLES | DISCS
NO = _words("0 false no n 否 falsch faux nein non ☐ □") | DASHES | BALLOT_CROSSES
UNKNOWN = _words("? # * na n/a nan null <na> <null> #n/a #div/0! #ref! #value! #name? #num! #null! #error!")
NO_NUMBER = DASHES | _words(".. ... -- unknown missing n.a. n.d.")
"""These are missing values among numbers and dates, and words among words."""
RARER_YES = _words(
    "checked selected sí sì si sim verdadero vero verdadeiro tak ano igen evet kyllä ναι да так истина "
    "有 对 はい あり 예 네"
)
RARER_NO = _words(
    "unchecked unselected não falso nee nej nie ne nem hayır ei όχι нет ні ложь 无 無 没有 错 いいえ なし 아니요 아니오"
) | {"not selected"}
COLUMN_PAIRS = (("t", "f"), ("o", "x"))
"""Yes and no, where some column holds just these two."""
TABLE_PAIRS = (("j", "n"), ("s", "n"), ("o", "n"), ("v", "f"), ("w", "f"), ("present", "absent"))
"""Yes and no, where the whole table holds just these two."""
CODES_LIKE_NA = {"NA": re.compile(r"[A-Z]{2}"), "Na": re.compile(r"[A-Z][a-z]?")}
"""Namibia among countries, and sodium among elements."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
)  # fmt: skip
BAND = re.compile(
    r"(?P<below>[<≤]=?|under|below|less than|up to)?(?P<above>[>≥]=?|over|above|more than)?"
    r"[ (\[$€£¥]*(?P<start>-?\d+(?:,\d{3})*(?:\.\d+)?)(?P<rest>.*)"
)
"""Such as `$25,000 - $49,999`, `< 100 kg` or `65+`."""
REMARK = re.compile(r"#\s*\S+\s.*|# .*|```\w*|\S{1,3} = \S.*|(?:sources?|notes?|legend|key|quelle|注|来源)\s*:.*")
UNIT = re.compile(r"[(\[].*[)\]]|.*[/°%$€£].*|[kcmμn]?[gmlsjwv][23]?|h|in|ft|lbs?|min|years?|days?|eur|usd|count|元|岁")

# Cells that may be private, as they are typed
E_MAIL = re.compile(r"\S@\S+\.\w")
WEB_ADDRESS = re.compile(E_MAIL.pattern + r"|://|^www\.")
PHONE_NUMBER = re.compile(r"^[+0]\d{6,}$")
STREET = re.compile(
    r"\b\d+\w?,? (?:[A-Z][\w.'-]* ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Way|Place|Court|Close|Blvd)\b"
    r"|(?i:stra(?:ss|ß)e|str\.|weg|gasse|allee|platz|straat) \d|\d,? (?:rue|avenue|boulevard) |[路街巷]\d+号"
)
PHRASE = re.compile(r"\S+(?:\s+\S+){2}|\d+\w? [^\W\d]{4}|[^\W\d]{4}\.? \d|\d[\d /()-]{7}|[\u4e00-\u9fff]{8}")
SENTENCE = re.compile(r"^(?:\S+\s+){6}\S")

# Headings
NAMES = re.compile(
    r"(?:.* )?(?:names?|objects?|obj|ids?|no\.?|nr\.?|index|label|title|item|#|g)|rownames"
    r"|(?:response|record|respondent|t|transaction)id|.*[/\\].*|.*(?:名称?|对象|[编序]号)"
)
IDENTIFIERS = re.compile(
    r"(?:.*[ .])?(?:id|uuid|guid|code|nr\.?|isbn|ssn|zip|zipcode|postcode|(?:tele)?phone(?: number)?)|id[ .].*"
    r"|(?:response|record|respondent|t|transaction|user|customer|patient|order)(?:id| no\.?| number)"
    r"|no\.?|#|index|rownames|unnamed: 0|.*[编序学]号"
)
PERSONS = re.compile(
    r"(?:.* )?(?:e?-?mail(?: address)?|address|(?:tele)?phone(?: number)?|surname|姓名"
    r"|(?:first|last|full|family|given|user|customer|client|patient|employee|student|contact) ?name)"
)
FREE_TEXT = re.compile(
    r"(?:.*[ -])?(?:e?-?mail|address|(?:tele)?phone|(?:sur|first|last|full)?name|comments?|notes?|remarks?)(?: .*)?"
)
HOMES = re.compile(r"(?:.*[ -])?(?:address|adresse|anschrift|street|home|residence)(?: .*)?|.*[地住]址")
ATTRIBUTES = re.compile(
    r"(?:attr(?:ibute?)?|feature|item|tag|merkmale?|target|variable|key|trait)s?(?: ?(?:name|id))?"
    r"|propert(?:y|ies)|属性"
)
VALUES = re.compile(r"values?|val|wert|valeur|valor|degree|(?:属性|取)?值")
WEIGHTS = re.compile(r"freq|frequency|n|counts?|频数")
TOTALS = re.compile(r"(?:(?:grand |column |row )?totals?|sum|summe|gesamt|count|all|[合总]计):?")
AVERAGES = re.compile(r"(?:mean|average|median|平均值?):?")
STATISTICS = re.compile(
    r"(?:min(?:imum)?|max(?:imum)?|sd|std|st\.? ?dev|n|%|percent(?:age)?|share|最[大小]值|标准差)[.:]?"
)

# Tools
ROW_NUMBERS = re.compile(r"|unnamed: 0(?:\.\d)?|\.\.\.1|rownames")
"""What R and pandas write above row numbers."""
EARLIER_ROW_NUMBERS = re.compile(r"x(?:\.\d)?|index")
"""What they call those of a file that was read and written again."""
FILLER = re.compile(r"(?:open-ended )?response|unnamed: \d+_level_\d")
"""What SurveyMonkey and pandas write where a column has no second heading."""
ROLE = re.compile(
    r"meta|class|ignore|weight|conditions?|decisions?|(?:condition|decision) attributes?|条件属性|决策属性"
)
IGNORING_ROLES = ("i", "ignore")
_TYPE = r"discrete|continuous|string|time|integer|int|float(?:\(\d\))?|real|numeric|nominal|boolean|text"
_IMPORT_ID = r'.*"importid".*'
TOOL_ROWS = {
    "Qualtrics": (r"(?s:.*)", _IMPORT_ID),
    "Qualtrics, without the questions": (_IMPORT_ID,),
    "Orange": (_TYPE + r"|[dcst]|\S+(?: \S+)+", ROLE.pattern + "|[mciw]"),
    "Rosetta": (_TYPE,),
    "Orange, without roles": (_TYPE + "|[dcs]",),
    "roles alone": (ROLE.pattern,),
}
"""The rows that a tool writes below the names of the columns: for each row, what all its filled cells look like."""
