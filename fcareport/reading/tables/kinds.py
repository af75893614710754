"""Giving each column its one kind, from named signals. `scales`, `counts` and `dates` override."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from fcareport.reading.column_records import ColumnKind as Kind
from fcareport.reading.questions import cells_line, literal, scales_line
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.answers import may_be_numbered_answers, score_answers
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.dates import Dates, look_like_dates, readings_of_dates
from fcareport.reading.tables.degrees import is_graded
from fcareport.reading.tables.marks import Meanings, holds_marks, tick_boxes
from fcareport.reading.tables.readings import PROOF
from fcareport.reading.tables.rows import numbered
from fcareport.reading.tables.scaling import FEW_VALUES
from fcareport.reading.tables.spellings import is_value, most_match
from fcareport.settings.scales import ORDERED
from fcareport.support.phrases import Phrase

NEARLY_ALL = 0.75
"""A column has another text for nearly every object if this share of its cells are different."""
LEAST_DIFFERENT = 6
"""So many cells that all differ are free text, whatever they say."""
LEAST_PHRASES = 3
"""So many suffice if they are phrases or streets, or if the heading suggests free text."""
STRAY_WORDS = 0.2
"""Up to this share of the different texts, words stand in a column of numbers by mistake."""
MOST_QUOTED = 10
LEAST_COUNT_COLUMNS = 5
ZEROS = 0.5
"""A table of counts has at least `LEAST_COUNT_COLUMNS` columns, and this share of zeros."""

IS_IDENTIFIER = Phrase("it only tells things apart")
IS_PERSONAL = Phrase("it holds names or addresses, which may be private")
IS_FREE_TEXT = Phrase("it has another text for nearly every object, and may be private")
HAS_MIXED_DATES = Phrase("no one spelling fits all its dates")
HAS_UNCLEAR_DATES = Phrase("day and month can be exchanged")


@dataclass(frozen=True)
class Ruling:
    kind: Kind
    left_out: Phrase | None = None
    """The reason why the column gives no attributes."""
    separator: str = ""
    """What separates several answers. In a category, what might."""
    dates: Dates | None = None


def judge_columns(columns: Sequence[Column], meanings: Meanings) -> dict[Column, Ruling]:
    """Return the kind of each column. Most show in the column alone, and some only beside the others."""
    rulings = {column: _judge(column, meanings) for column in columns}
    used = [column for column in columns if not rulings[column].left_out and not column.is_decision]
    separators = {ruling.separator for ruling in rulings.values() if ruling.kind is Kind.ANSWERS}
    for column, ruling in rulings.items():
        if ruling.kind is Kind.CATEGORY and ruling.separator in separators:  # Like columns are treated alike.
            rulings[column] = replace(ruling, kind=Kind.ANSWERS)
    unscaled = [column for column in used if not column.scale and not column.is_declared_nominal]
    if unscaled == used and is_graded(used):
        return rulings | dict.fromkeys(used, Ruling(Kind.DEGREE))
    if _are_counts(unscaled):
        return rulings | {column: Ruling(Kind.COUNTS) for column in unscaled if column.are_whole}
    plain = [column for column in used if not column.scale and rulings[column].kind is not Kind.ANSWERS]
    return rulings | dict.fromkeys(tick_boxes(plain, meanings), Ruling(Kind.YES_NO))


def _judge(column: Column, meanings: Meanings) -> Ruling:
    """Return the first kind that has a signal. What may be private is looked for before anything quotes a cell."""
    if column.scale:
        return _judge_scaled(column)
    if holds_marks(column, meanings):
        return Ruling(Kind.YES_NO)
    may_leave_out = not column.is_chosen
    if may_leave_out and is_identifier(column):
        return Ruling(Kind.IDENTIFIER, IS_IDENTIFIER)
    if may_leave_out and is_personal(column):
        return Ruling(Kind.TEXT, IS_PERSONAL)
    if not column.is_declared_nominal and (dated := _judge_dates(column)):
        return dated
    separator, score = score_answers(column)
    if score >= PROOF:
        return Ruling(Kind.ANSWERS, separator=separator)
    if is_numeric(column):
        return Ruling(Kind.MEASUREMENT)
    if may_leave_out and is_free_text(column) and not all(map(is_value, column.known.values())):
        return Ruling(Kind.TEXT, IS_FREE_TEXT)
    return Ruling(Kind.CATEGORY, separator=separator if score else "")


def _judge_scaled(column: Column) -> Ruling:
    """Return the kind that the author's scale implies."""
    assert column.scale
    if column.scale.separator:
        return Ruling(Kind.ANSWERS, separator=column.scale.separator)
    lists_values = bool(column.words) and column.texts[column.words[0]] in column.scale.points
    if column.scale.kind not in ORDERED:
        return Ruling(Kind.CATEGORY)
    readings = readings_of_dates(column.known.values(), column.rows.settings.dates)
    if len(readings) == 1 and not (lists_values and not readings[0].form):
        return Ruling(Kind.DATE, dates=readings[0])
    has_numbers = len(column.words) * 2 <= len(column.known) and not lists_values
    return Ruling(Kind.MEASUREMENT if has_numbers else Kind.CATEGORY)


def _judge_dates(column: Column) -> Ruling | None:
    readings = readings_of_dates(column.known.values(), column.rows.settings.dates) if column.words else []
    if len(readings) == 1:
        return Ruling(Kind.DATE, dates=readings[0])
    if column.is_chosen or len(column.words) <= FEW_VALUES or not look_like_dates(column.known.values()):
        return None
    return Ruling(Kind.DATE, HAS_UNCLEAR_DATES if readings else HAS_MIXED_DATES)


def is_identifier(column: Column) -> bool:
    """Return whether it counts the rows, or has many codes or whole numbers under a heading such as `id`."""
    texts = column.known.values()
    if len(texts) > FEW_VALUES and len(texts) == len(column.cells) and column.are_whole:
        count = len(column.cells)
        if list(texts) in (numbered(count), ["0", *numbered(count - 1)]):
            return True
    are_many = len(texts) > FEW_VALUES or len(texts) == len(column.cells) >= LEAST_DIFFERENT
    return are_many and column.is_headed(lexicon.IDENTIFIERS) and (column.are_whole or _are_codes(column))


def _are_codes(column: Column) -> bool:
    texts = column.known.values()
    return bool(column.words) and all(" " not in text and any(map(str.isdecimal, text)) for text in texts)


def is_personal(column: Column) -> bool:
    """Return whether it holds addresses, phone numbers or the names of people. Those are private though they repeat."""
    texts = column.known.values()
    if len(texts) > FEW_VALUES and column.is_headed(lexicon.PERSONS):
        return True
    if not column.words:
        return len(texts) >= LEAST_PHRASES and all(map(lexicon.PHONE_NUMBER.search, texts))
    may_be_homes = len(texts) > LEAST_PHRASES or column.is_headed(lexicon.HOMES)
    return most_match(texts, lexicon.WEB_ADDRESS) or (may_be_homes and most_match(texts, lexicon.STREET))


def is_free_text(column: Column) -> bool:
    """Return whether nearly every object has another text. The more the words suggest it, the fewer suffice."""
    singles = [text for code, text in column.known.items() if column.sizes[code] == 1]
    different = len(column.known)
    if different > FEW_VALUES and different >= NEARLY_ALL * column.filled:
        return True
    is_headed, has_phrases = column.is_headed(lexicon.FREE_TEXT), most_match(singles, lexicon.PHRASE)
    if not (is_headed or has_phrases):
        return len(singles) == column.filled >= LEAST_DIFFERENT
    # A filler such as "none" may stand in most cells.
    others = column.filled - max((column.sizes[code] for code in column.known), default=0)
    return len(singles) >= max(1 if is_headed and has_phrases else LEAST_PHRASES, NEARLY_ALL * others)


def is_numeric(column: Column) -> bool:
    """Return whether it holds numbers but for a few slips. Codes such as 01 are no numbers, and neither is 3+."""
    if column.is_declared_nominal or not column.known or len(column.words) > STRAY_WORDS * len(column.known):
        return False
    has_codes = any(len(text) > 1 and text[0] == "0" and text.isdecimal() for text in column.known.values())
    has_bands = bool(column.words) and all(lexicon.BAND.fullmatch(column.tokens[code]) for code in column.words)
    is_few = len(column.known) - len(column.words) <= FEW_VALUES
    return not has_codes and not (has_bands and is_few and all(_is_open_ended(column.texts[c]) for c in column.words))


def _is_open_ended(text: str) -> bool:
    return text.startswith(tuple("<>≤≥")) or text.endswith(("+", "more"))


def _are_counts(columns: Sequence[Column]) -> bool:
    """Return whether all columns count things, and most things are absent from most objects."""
    if not columns or (choice := columns[0].rows.settings.counts) is not None:
        return bool(columns and choice)
    if len(columns) < LEAST_COUNT_COLUMNS or not all(column.are_whole for column in columns):
        return False
    counting = sum(any(column.tokens[code] not in ("0", "1") for code in column.known) for column in columns)
    zeros = sum(column.count(["0"]) for column in columns)
    return counting * 2 >= len(columns) and zeros >= ZEROS * sum(column.filled for column in columns)


def ask_about_cells(column: Column, kind: Kind, gaps: Collection[str]) -> None:
    """Ask where each reading of some cells could be wrong. `gaps` are the missing values in the table's numbers."""
    as_labels = scales_line([column.name], "nominal")
    if kind is Kind.MEASUREMENT and column.words:
        words = [column.texts[code] for code in column.words[:MOST_QUOTED]]
        answers = ("If it stands for a missing value", cells_line(unknown=words)), ("If they are labels", as_labels)
        column.ask(column.words[0], "stands in a column of numbers. Correct it if it is a slip.", *answers)
    elif kind is Kind.MEASUREMENT and not column.scale and may_be_numbered_answers(column.known.values()):
        as_answers, as_numbers = (scales_line([column.name], scale) for scale in ('{split: ","}', "ordinal"))
        code = next(code for code, text in column.known.items() if "," in text)
        column.ask(code, "may be two answers or one number.", ("For two", as_answers), ("For a number", as_numbers))
    elif kind is Kind.CATEGORY and not (column.scale and column.scale.points):
        declared = {word for words in column.rows.settings.cells.values() for word in words}
        codes = sorted(column.known.values())
        for na, pattern in lexicon.CODES_LIKE_NA.items():
            if (
                na in column.texts
                and na not in (*declared, *codes, *gaps)
                and codes
                and all(map(pattern.fullmatch, codes))
            ):
                as_code = scales_line([column.name], f"{{nominal: {literal(sorted([*codes, na]))}}}")
                answers = ("If it means unknown", cells_line(unknown=[na])), ("If it is a code", as_code)
                column.ask(column.texts.index(na), "stands among other short codes.", *answers)
