"""Each named threshold of the reader, with a table just on either side of it. All data is invented."""

from itertools import product

import pytest
from reading_helpers import datasets
from samples import lines

from fcareport.reading.tables.readings import HINT, PROOF, SIGN, USUAL, Reading, contenders
from fcareport.support.messages import InputError


def outcome(content):
    """Everything that a reading gives or says, as text."""
    try:
        (dataset,) = datasets(content, "arff" if content.startswith("@") else "csv")
    except InputError as error:
        return f"asks: {error}"
    kinds = [f"{record.name}:{record.kind.name}:{record.use.name}" for record in dataset.column_records]
    return " | ".join([*kinds, *dataset.context.attributes, *(str(notice.message) for notice in dataset.notices)])


def column(cells, heading="c"):
    return lines([["", heading, "ok"], *([f"p{i}", cell, "uv"[i % 2]] for i, cell in enumerate(cells))], "\t")


def words(count, stem="w"):
    return [stem + "".join(letters) for letters in product("abcdefghijklmnopqrstuvwxyz", repeat=2)][:count]


def numbers(count, start=20):
    return [str(start + 3 * i) for i in range(count)]


def counts(width, zeros):
    """Four rows, with so many zeros in each column."""
    return lines([["", *words(width)], *([f"p{i}", *["0" if i < zeros else str(i + 2)] * width] for i in range(4))])


def sparse_counts(zeros):
    return lines([["", *words(5)], *([f"p{i}", *["0" if i < zeros else "2"] * 5] for i in range(100))])


def marks(yes, no):
    return lines([["", "a"], *([f"p{i}", cell] for i, cell in enumerate(["x"] * yes + ["-"] * no + [""] * 50))])


def second_row(cell, different=4):
    """A table of 20 cells of words below a row that may be a second heading."""
    cells = (words(different) * 20)[:20] if different < 20 else words(20)
    return lines([["n", "a", "b"], ["t", cell, cell + "s"], *([f"p{i}", *cells[2 * i : 2 * i + 2]] for i in range(10))])


def below_a_lone_name(blanks):
    cells = [""] * blanks + ["0", "1"] * 50
    return lines([["n", "a", "b"], ["Birds", "", ""], *([f"p{i}", cells[i], "1"] for i in range(50))])


def baskets(count, row):
    """Ragged lists of items, of which so many out of 100 are replaced by `row`."""
    usual = [["tea", "jam", "oil"], ["jam"], ["oil", "tea"], ["jam", "oil"]] * 25
    return lines([usual[0], *[row] * count, *usual[count:]])


def rotations(*shifts):
    items = ["tea", "jam", "oil"]
    return lines([["a", "bb", "c"], *([items[(i + k) % 3] for k in range(3)] for i in shifts)])


def moving(count):
    """100 ragged rows, of which so many have words that also stand in another column."""
    moved = [["tea", "jam", "oil"], ["jam", "oil", "tea"]] * 50
    return lines([*moved[:count], *([["ant", "bee", "cat"]] * (80 - count)), *[["ant"]] * 20])


def pairs(objects, different):
    """100 rows of so many objects, and so many different rows."""
    rows = [[f"p{i % objects}", f"m{i // objects}" if i else "first"] for i in range(different)]
    return lines([["who", "what"], *(rows * 2)[:100]])


def after_row_numbers(names):
    return lines([["", "who", "a", "b"], *([str(i), name, "uv"[i % 2], "w"] for i, name in enumerate(names))])


def below_totals(count):
    return "n,a,b\np,2,3\nq,4,5\nr,6,7\nTotal,12,15\n" + "Max,6,7\n" * count


def summed(width):
    return lines([["n", *"abc"[:width]], *([g, *[cell] * width] for g, cell in zip("pqrW", "2349", strict=True))])


def arff(kind, names):
    return f"@relation r\n@attribute who {kind}\n@attribute a {{u,v}}\n@data\n" + "".join(f"{n},u\n" for n in names)


def with_units(count):
    units = [["", f"(k{letter})", f"(m{letter})"] for letter in "abcd"[:count]]
    return lines([["n", "a", "b"], *units, *([f"p{i}", str(i % 3 + 2), "5"] for i in range(9))])


def degrees(count):
    return lines([["", "a"], *([f"p{i}", f"0.{i + 1}"] for i in range(count)), ["q", "7"]])


def before_addresses(count):
    return "c,a\n" + "".join(f"{cell},x\n" for cell in words(count) + [f"{i}@example.org" for i in range(300)])


def garbled(count):
    signs = ["Ѓ«", "Ј»", "Ји", "Јї", "Јѓ"][:count] * 2
    return lines([["", "a", "b"], *([f"p{i}", sign, sign] for i, sign in enumerate(signs))])


COUNTED = "Items,Item 1,Item 2\n2,tea,jam\n1,jam,\n2,jam,tea\n"

# The threshold, a text, a table whose outcome has that text, and the nearest one whose outcome has not.
CASES = [
    ("FEW_VALUES", "c = 20", column(numbers(7)), column(numbers(8))),
    ("DEFAULT_BINS", "c ≥ 25 | c ≥ 30 | c ≥ 36 | ok", column(numbers(8)), column(numbers(7))),
    ("NEARLY_ALL", "c:TEXT", column((words(75) * 2)[:100]), column((words(74) * 2)[:100])),
    ("LEAST_DIFFERENT", "c:TEXT", column(words(6)), column(words(5))),
    ("LEAST_PHRASES", "c:TEXT", column(words(3, "so it ")), column(words(2, "so it "))),
    ("STRAY_WORDS", "asks", column((numbers(40) + words(10)) * 2), column((numbers(39) + words(10)) * 2)),
    ("MOST_QUOTED", '"waj"]', column(numbers(50) + words(11)), column(numbers(50) + words(9))),
    ("LEAST_COUNT_COLUMNS", "COUNTS", counts(5, 2), counts(4, 2)),
    ("ZEROS", "COUNTS", sparse_counts(50), sparse_counts(49)),
    ("LEAST_WITH_UNIT", "c:MEASUREMENT", column(["2 kg", "3 kg", "4 kg"]), column(["2 kg", "3 kg", "3 kg"])),
    ("LONGEST_CODE", "count as one", column(["Abc", "abc"]), column(["Ab", "ab"])),
    ("LONGEST_ANSWER", "c:ANSWERS", *(column(["tea;jam", "jam", "tea", "w" * n]) for n in (200, 201))),
    ("LEAST_DEGREES", "asks", degrees(8), degrees(7)),
    ("LEAST_NOS", "asks", marks(3, 2), marks(3, 3)),
    ("NOS_PER_YES", "asks", marks(31, 10), marks(30, 10)),
    ("SHORTEST_LABEL", "asks", ",a,b\np,ab,\nq,,\n", ",a,b\np,abc,\nq,,\n"),
    ("MOST_MARKS", "garbled", garbled(4), garbled(5)),
    ("MANY_REPEATS", "label:CATEGORY", *("label,a,b\n" + "u,2,w\nv,3,w\n" * n for n in (5, 4))),
    ("DISTINCT", "who:TEXT:NAMES", *(after_row_numbers((words(n) * 2)[:100]) for n in (90, 89))),
    ("LEAST_NAMES", "who:TEXT:NAMES", after_row_numbers(words(4)), after_row_numbers(words(3))),
    ("QUESTION_WORDS", "second heading", second_row("is it so big"), second_row("is it big")),
    ("RECURRING", "second heading", second_row("is it so big", 14), second_row("is it so big", 16)),
    ("FULL", "only a name", below_a_lone_name(20), below_a_lone_name(21)),
    ("MOST_HEADINGS", "a:MEASUREMENT", with_units(3), with_units(4)),
    ("MOST_SUMMARIES", "Skipped as totals", below_totals(9), below_totals(10)),
    ("LEAST_SUMS", "asks", summed(3), summed(2)),
    ("SLIPS", "items that a row lists", baskets(5, ["tea", "tea"]), baskets(6, ["tea", "tea"])),
    ("MARKS", "items that a row lists", baskets(69, ["yes", "no"]), baskets(71, ["yes", "no"])),
    ("MOVING", "items that a row lists", moving(22), moving(21)),
    ("EXPECTED_REPEATS", "shape: baskets", rotations(0, 1, 2), rotations(0, 1, 1)),
    ("RARE", "asks", pairs(90, 100), pairs(89, 100)),
    ("EQUAL_ROWS", "asks", pairs(10, 79), pairs(10, 81)),
    ("LEAST_COUNTED", "Skipped as totals", COUNTED + "1,tea,\n", COUNTED),
    ("DISTINCT_NAMES", "who:TEXT:NAMES", *(arff("string", (words(n) * 2)[:100]) for n in (90, 89))),
    ("LEAST_NOMINAL_NAMES", "who:TEXT:NAMES", arff("{w}", words(6)), arff("{w}", words(5))),
    ("SAMPLE", "c:TEXT:NAMES", before_addresses(100), before_addresses(99)),
]  # fmt: skip


@pytest.mark.parametrize(("text", "inside", "outside"), [case[1:] for case in CASES], ids=[case[0] for case in CASES])
def test_either_side_of_a_threshold(text, inside, outside):
    assert text in outcome(inside)
    assert text not in outcome(outside)


def test_a_round_has_at_most_twenty_questions():
    rows = ([f"p{i}", *(f"z{i}" if i == j else "x" for j in range(25))] for i in range(25))
    assert len(outcome(lines([["", *words(25)], *rows])).splitlines()) == 20


@pytest.mark.parametrize(
    ("score", "expected"),
    [(0, "usual"), (SIGN, "usual other"), (SIGN + HINT, "other usual"), (PROOF, "other"), (PROOF - 2 * SIGN, "usual")],
)
def test_one_sign_makes_a_rival_and_a_proof_wins(score, expected):
    found = contenders(Reading("usual", USUAL), Reading("other", score))
    assert [reading.result for reading in found] == expected.split()


def test_close_readings_with_the_same_result_are_no_rivals():
    assert len(contenders(Reading("same", USUAL), Reading("same", SIGN))) == 1
