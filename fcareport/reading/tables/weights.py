"""Frequency tables, in which a row stands for several objects. `weights` names their column."""

from collections.abc import Mapping

import numpy as np

from fcareport.core.bits import Indices
from fcareport.reading.column_records import ColumnKind as Kind
from fcareport.reading.questions import literal, question
from fcareport.reading.tables import lexicon
from fcareport.reading.tables.column import Column
from fcareport.reading.tables.kinds import Ruling
from fcareport.reading.tables.scaling import FEW_VALUES
from fcareport.reading.tables.spellings import number
from fcareport.support.limits import MAX_OBJECTS, check_size
from fcareport.support.messages import InputError, quoted


def ask_about_weights(rulings: Mapping[Column, Ruling]) -> None:
    """Ask about a column such as Freq beside categories whose combinations are all different."""
    used = {column: ruling.kind for column, ruling in rulings.items() if not ruling.left_out}
    for column, kind in used.items():
        if kind is Kind.MEASUREMENT and not column.is_chosen and column.is_headed(lexicon.WEIGHTS) and column.are_whole:
            others = [other for other in used if other is not column]
            are_categories = all(
                len(other.texts) < len(other.cells) and (used[other] is Kind.CATEGORY or len(other.known) <= FEW_VALUES)
                for other in others
            )
            if are_categories and len(set(zip(*(other.cells for other in others), strict=True))) == len(column.cells):
                answers = ("If so", f"weights: {literal(column.name)}"), ("If not", "weights: false")
                finding = f"{quoted(column.name)} may say how many objects each row stands for."
                column.rows.ask(question(finding, str(column.rows.column_places([column.index])), *answers))


def repeated_rows(column: Column, width: int) -> Indices:
    """Return the row of each object, given the column of weights."""
    weights = []
    for code, text in enumerate(column.texts):
        weight = number(text, column.rows.settings.decimal or ".")
        if weight is None or not 0 <= weight <= MAX_OBJECTS or weight != int(weight):
            raise InputError(f"a weight must be a whole number from 0 to {MAX_OBJECTS:,}.", column.at(code))
        weights.append(int(weight))
    per_row = np.array(weights, np.int64)[column.codes]
    check_size(int(per_row.sum()), width)
    return np.repeat(np.arange(len(per_row)), per_row)
