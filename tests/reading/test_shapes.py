"""One random context, saved in each shape and dress, is read back or gets a question whose answer reads it back."""

import csv
import io
import random

import numpy as np
import pytest
from reading_helpers import advised_lines, datasets, intents
from samples import workbook

from fcareport.core.context import Context
from fcareport.support.messages import InputError

SEEDS = 42
OBJECTS = ["mill", "forge", "bakery", "old tannery", "brewery", "pottery", "dairy", "kiln", "smithy", "wharf", "loom"]
ATTRIBUTES = ["water", "fire", "grain", "night shift", "clay", "salt", "wind"]
PAIRS = [
    ("x", ""),
    ("1", "0"),
    ("TRUE", "FALSE"),
    ("T", "F"),
    ("Checked", "Unchecked"),
    ("○", "×"),
    ("O", "X"),
    ("sí", "no"),
    ("да", "нет"),
    ("有", "无"),
    ("+", ""),
    ("＋", "－"),
    ("✓", "×"),
    ("●", "○"),
]


def invented(rng):
    """Each object has something and each attribute occurs, since lists cannot say otherwise. No column is full.

    Some object has three attributes, since baskets of two look exactly like pairs.
    """
    height, width = rng.randint(4, len(OBJECTS)), rng.randint(3, len(ATTRIBUTES))
    while True:
        crosses = np.array([[rng.random() < 0.45 for _ in range(width)] for _ in range(height)])
        sizes = crosses.sum(axis=1)
        if crosses.any(axis=0).all() and sizes.all() and sizes.max() > 2 and not crosses.all(axis=0).any():
            return Context.of(rng.sample(OBJECTS, height), rng.sample(ATTRIBUTES, width), crosses)


def table(c, yes, no, corner=""):
    body = ([g, *(yes if has else no for has in row)] for g, row in zip(c.objects, c.crosses, strict=True))
    return [[corner, *c.attributes], *body]


def below_header(rows, *added):
    return [rows[0], *added, *rows[1:]]


def with_row_numbers(rows, start=0):
    return [["", *rows[0]], *([str(i), *row] for i, row in enumerate(rows[1:], start))]


def groups(c, spread):
    half = len(c.attributes) // 2
    return [
        name if spread or i in (0, half) else ""
        for i, name in enumerate(["raw"] * half + ["other"] * (len(c.attributes) - half))
    ]


def long(c, yes, no, heading):
    cells = (
        (g, m, has)
        for g, row in zip(c.objects, c.crosses, strict=True)
        for m, has in zip(c.attributes, row, strict=True)
    )
    return [*heading, *([g, m, yes if has else no] for g, m, has in cells if has or no)]


def lists(c, rng):
    return [[g, *rng.sample(sorted(items), len(items))] for g, items in intents(c)]


def labels(c):
    return [[g, *(m if m in items else "" for m in c.attributes)] for g, items in intents(c)]


def padded(rows):
    return [row + [""] * (max(map(len, rows)) - len(row)) for row in rows]


SHAPES = {
    "table": lambda c, marks, rng: table(c, *marks),
    "titled": lambda c, marks, rng: [["Needs of workshops"], [], *table(c, *marks, "workshop")],
    "row numbers": lambda c, marks, rng: with_row_numbers(table(c, *marks, "workshop"), rng.randint(0, 1)),
    "transposed": lambda c, marks, rng: table(c.dual, *marks, "need"),
    "groups": lambda c, marks, rng: [["U", *groups(c, True)], *table(c, *marks)],
    "merged groups": lambda c, marks, rng: [["", *groups(c, False)], *table(c, *marks, "workshop")],
    "pandas levels": lambda c, marks, rng: [
        ["", *groups(c, True)],
        *below_header(table(c, *marks), ["shop"] + [""] * len(c.attributes)),
    ],
    "Qualtrics": lambda c, marks, rng: below_header(
        table(c, *marks, "ResponseId"),
        ["Response ID", *(f"Do you need - {m}" for m in c.attributes)],
        [f'{{"ImportId":"QID{i}"}}' for i in range(len(c.attributes) + 1)],
    ),
    "Orange": lambda c, marks, rng: below_header(
        table(c, *marks, "name"), ["string"] + ["discrete"] * len(c.attributes), ["meta"] + [""] * len(c.attributes)
    ),
    "totals": lambda c, marks, rng: [*table(c, *marks), ["Total", *map(str, c.crosses.sum(axis=0))]],
    "tick boxes": lambda c, marks, rng: [["id", *c.attributes], *labels(c)],
    "SurveyMonkey": lambda c, marks, rng: padded(
        [["Respondent ID", "What do you need?"], ["", *c.attributes], *labels(c)]
    ),
    "answers": lambda c, marks, rng: [["workshop", "needs"], *([g, ";".join(rest)] for g, *rest in lists(c, rng))],
    "long": lambda c, marks, rng: long(c, *marks, [["workshop", "need", "value"]]),
    "long without a header": lambda c, marks, rng: long(c, *marks, []),
    "long with row numbers": lambda c, marks, rng: with_row_numbers(long(c, *marks, [["id", "variable", "value"]])),
    "pairs": lambda c, marks, rng: [["object", "attribute"], *([g, m] for g, *rest in lists(c, rng) for m in rest)],
    "baskets": lambda c, marks, rng: [row[1:] for row in lists(c, rng)],
    "padded baskets": lambda c, marks, rng: padded([row[1:] for row in lists(c, rng)]),
    "named baskets": lambda c, marks, rng: lists(c, rng),
}


def delimited(separator, quoting=csv.QUOTE_MINIMAL):
    def save(rows):
        csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
        return out.getvalue(), "csv"

    return save


def markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in padded(rows) if any(row)]
    return "\n".join([lines[0], "|" + ":-:|" * len(rows[-1]), *lines[1:]]), "txt"


DRESSES = {
    "commas": delimited(","),
    "quoted semicolons": delimited(";", csv.QUOTE_ALL),
    "tabs": delimited("\t"),
    "full-width commas": delimited("，"),
    "quoted spaces": delimited(" ", csv.QUOTE_ALL),
    "Markdown": markdown,
}


def is_read_back(context, saved, settings, has_names, depth=0):
    """Without a word, or after following one advised line of each question or warning."""
    try:
        (dataset,) = datasets(*saved, settings)
        said = [str(notice.message) for notice in dataset.notices if notice.warning or notice.is_announced]
        found = [(g, {m.removeprefix("needs: ") for m in items}) for g, items in intents(dataset.context)]
        if dataset.context.is_complete and [pair[not has_names :] for pair in found] == [
            pair[not has_names :] for pair in intents(context)
        ]:
            return True
    except InputError as error:
        said = [error.cause]
    lines = [line for line in advised_lines(" ".join(said)) if line not in settings]
    return depth < 4 and any(
        is_read_back(context, saved, f"{settings}\n{line}", has_names, depth + 1) for line in lines
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_a_context_in_any_shape_and_dress(shape):
    settings = "transpose: true" if shape == "transposed" else ""
    for seed in range(SEEDS):
        rng = random.Random(f"{shape} {seed}")
        context = invented(rng)
        rows = SHAPES[shape](context, PAIRS[seed % len(PAIRS)], rng)
        saved = DRESSES[rng.choice(list(DRESSES))](rows) if seed else (workbook({"S": rows}), "xlsx")
        assert is_read_back(context, saved, settings, shape not in ("baskets", "padded baskets")), saved
