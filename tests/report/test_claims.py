"""Claims in notes, against the definitions."""

import html
import random
import re
from itertools import product

import pytest
from page_text import plain_text

from fcareport.commands.check import check
from fcareport.report.notes.claims import claim_in
from fcareport.report.notes.facts import Facts, as_bits
from fcareport.report.notes.numbers import percentage, states_count, states_share
from fcareport.schema import ReportData, ScaleData
from fcareport.support.messages import InputError

POND = """name,legs,swims,"green, or nearly",weight,kind
frog,1,1,1,2,animal
dog,1,0,0,9,animal
fish,0,1,0,2,animal
reed,0,?,1,,plant
"""
SETTINGS = "decision: kind\nscales: {weight: {ordinal: [2, 9]}}\n"
FILES = {"pond.csv": POND, "pond.yaml": SETTINGS}
TRUE = {
    "[](#count: objects)": "4",
    "[four beings](#count:objects)": "four beings",
    "[](#objects: legs)": "2",
    "[**1** of them](pond.csv#objects: legs, green, or nearly)": "1 of them",
    "[](#objects: weight>=9 and kind=animal)": "1",
    "[](../pond/index.html#share: kind = animal)": "75%",
    "[2 of the 3](#confidence: kind = animal -> legs)": "2 of the 3",
    "[](#confidence: legs → kind = animal)": "100%",
    "[](#exceptions: legs -> swims)": "1",
    "[](#implication: legs -> kind = animal)": "{legs} → {kind = animal}",
    "[by the scale](#implication: weight ≥ 9 -> weight ≥ 2)": "by the scale",
    "[so far](#unrefuted: swims -> kind = animal)": "so far",
    "[](#concept: legs)": "({frog, dog}, {legs, weight ≥ 2})",
    "[dog and frog](#extent: legs)": "dog and frog",
    "[Dog and frog](#extent: legs)": "Dog and frog",
    "[](#intent: frog, fish)": "{swims, weight ≥ 2}",
    "[{legs, weight ≥ 2, kind = animal}](#intent: legs)": "{legs, weight ≥ 2, kind = animal}",
}
FALSE = {
    "[3 beings](#objects: legs)": 'the text says "3 beings", but the data give 2.',
    "[many](#objects: legs)": '"many" holds no clear number to check.',
    "[60%](#share: legs)": "but the data give 2 of 4, or 50%.",
    "[x](#implication: legs -> swims)": "does not hold: it fails for 1 object (dog).",
    "[x](#unrefuted: legs -> swims)": "does not hold",
    "[x](#implication: swims -> kind = animal)": "is not certain: it rests on unknown cells of 1 object (reed).",
    "[100%](#confidence: swims -> kind = animal)": "is not certain",
    "[no exception](#exceptions: swims -> kind = animal)": "is not certain",
    "[](#confidence: legs, kind = plant -> swims)": "applies to no object",
    "[x](#implication: legs)": "expected an implication",
    "[x](#concept: legs, kind = plant)": "no object has",
    "[frog, fish](#extent: legs)": "it also has dog, and lacks fish.",
    "[legs](#intent: frog, dog)": "it also has weight ≥ 2.",
    "[](#objects: leggs)": 'there is no attribute "leggs". Did you mean "legs"?',
    "[](#intent: frgo)": 'there is no object "frgo". Did you mean "frog"?',
    "[](#object: legs)": 'Did you mean "objects"?',
    "[](pnod.csv#objects: legs)": 'there is no report of "pnod.csv". Did you mean "pond"?',
}


def claims_on(page):
    return [
        (html.unescape(href), plain_text(text))
        for href, text in re.findall(r'class="claim" href="(.*?)">(.*?)</a>', page)
    ]


def test_true_claims_are_published_with_their_values_and_links(project):
    result = project.write(FILES | {"pond.md": "\n\n".join(TRUE)}).build()
    assert result.errors == result.warnings == check(project.source, str).errors == []
    found = claims_on(project.page("pond/index.html"))
    assert [text for _, text in found] == list(TRUE.values())
    links = dict(zip(TRUE, (href for href, _ in found), strict=True))
    assert links["[](#objects: legs)"] == "concepts.html#concept=legs,weight+%E2%89%A5+2"
    assert links["[](#exceptions: legs -> swims)"] == "implications.html#if=legs&then=swims"
    assert all((project.site / "pond" / href.partition("#")[0]).is_file() for href in links.values())


def test_each_false_claim_is_an_error_with_its_line_and_withholds_the_note(project):
    result = project.write(FILES | {"pond.md": "Unsound words.\n\n" + "\n".join(FALSE)}).build()
    assert len(result.errors) == len(FALSE)
    for line, (error, words) in enumerate(zip(result.errors, FALSE.values(), strict=True), 3):
        assert error.startswith(f"pond.md, line {line}: ")
        assert words in error
    assert check(project.source, str).errors == result.errors
    assert not any(b"Unsound" in data for data in project.snapshot().values())


def test_a_claim_follows_the_data_of_another_report(project):
    files = {"a.csv": ",m\ng,1\nh,0\n", "b.csv": ",n\ng,1\n", "b.md": "[1](a.csv#objects: m) [](a#count: concepts)"}
    assert project.write(files).build().errors == []
    result = project.write({"a.csv": ",m\ng,1\nh,1\n"}).build()
    assert result.errors == ['b.md, line 1: the text says "1", but the data give 2.']
    assert "claim" not in project.page("b/index.html")
    (project.source / "a.csv").unlink()
    assert "there is no report" in project.build().errors[0]
    assert project.write(files).build().errors == []
    assert [text for _, text in claims_on(project.page("b/index.html"))] == ["1", "2"]


@pytest.mark.parametrize("completion", ["one", "drop-objects", "drop-attributes", "extend"])
def test_no_completion_makes_an_implication_certain(project, completion):
    note = "[x](#implication: a -> b)\n[x](#implication: a -> class = p)"
    files = {"t.csv": ",a,b,class\ng,1,1,p\nh,1,?,p\ni,0,0,q\n", "t.yaml": f"completion: {completion}\ndecision: class"}
    (error,) = project.write(files | {"t.md": note}).build().errors
    assert error.startswith('t.md, line 1: "a -> b" is not certain')


def test_certainty_against_all_completions():
    values, generator = ["..", "X.", "XX"], random.Random(5)
    for _ in range(300):
        rows = [generator.choice([*values, "??"]) + "".join(generator.choices("X.?", k=2)) for _ in range(2)]
        scaling = [ScaleData("column", "context", ["a", "b"], values)]
        facts = Facts(ReportData(objects=["g", "h"], attributes=list("abcd"), rows=rows, scaling=scaling))
        premise, conclusion = (generator.sample(range(4), generator.randint(0, 2)) for _ in range(2))
        judge, sides = facts.given.certainty, (as_bits(premise), as_bits(conclusion))
        for g, row in enumerate(rows):
            options = [values if "?" in row[:2] else [row[:2]], *(cell.replace("?", "X.") for cell in row[2:])]
            completions = ["".join(parts) for parts in product(*options)]
            breaks = [all(r[m] == "X" for m in premise) and any(r[m] == "." for m in conclusion) for r in completions]
            assert bool(judge.doubters(*sides) >> g & 1) == any(breaks)
            assert bool(judge.refuters(*sides) >> g & 1) == all(breaks)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("8,124 mushrooms", 8124),
        ("8 124", 8124),
        ("Three of 5", 3),
        ("the 12 that weigh 3", 12),
        ("no bird", 0),
        ("三个", 3),
        ("６８只", 68),
        ("twenty planets with one moon", 20),
        ("twenty-five", 25),
        ("Forty two of them", 42),
        ("a one-eyed bird and 3 others", 3),
        ("两栖生物有三种", 3),
        ("一共七种", 7),
        ("这一类有5种", 5),
        ("有四肢的3种", 3),
        ("十九个", 19),
        ("五十种", 50),
        ("没有反例", 0),
    ],
)
def test_a_typed_count(text, count):
    assert [number for number in (count - 1, count, count + 1) if states_count(text, number)] == [count]


@pytest.mark.parametrize(
    "text", ["5万种", "five hundred", "5 thousand", "一百零五个", "这一类有五种", "三四个", "两栖"]
)
def test_an_unclear_count_is_refused(text):
    with pytest.raises(InputError, match="no clear number"):
        states_count(text, 5)


@pytest.mark.parametrize(
    ("text", "part", "whole", "is_right"),
    [
        ("97%", 119, 123, True), ("96.7 %", 119, 123, True), ("96,7%", 119, 123, True), ("0.97", 119, 123, True),
        ("119/123", 119, 123, True), ("97% of 123", 119, 123, True), ("0.97 of 123", 119, 123, True),
        ("96%", 119, 123, False), ("97.0%", 119, 123, False), ("97", 119, 123, False), ("1 of 2", 2, 4, False),
        ("100%", 999, 1000, False), ("0%", 1, 1000, False), ("1", 3, 4, False), ("100%", 4, 4, True),
        ("8个中的3个", 3, 8, True), ("8个中的4个", 3, 8, False),
    ],
)  # fmt: skip
def test_a_typed_share(text, part, whole, is_right):
    assert states_share(text, part, whole) == is_right


def test_an_inserted_share_is_never_rounded_to_none_or_all():
    assert [percentage(part, 1000) for part in (0, 1, 125, 999, 1000)] == ["0%", "0.1%", "13%", "99.9%", "100%"]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("more than three", [4, 5]),
        ("fewer than 3", [2]),
        ("no more than 3 birds", [2, 3]),
        ("at least four", [4, 5]),
        ("超过3个", [4, 5]),
        ("three or more", [3, 4, 5]),
        ("三个以下", [2, 3]),
        ("overall 3", [3]),
    ],
)
def test_a_bound_on_a_count(text, counts):
    assert [count for count in range(2, 6) if states_count(text, count)] == counts


def test_each_form_of_a_share_is_checked():
    right = ["3 of 5 (60%)", "60% (3 of 5)", "three of five", "sixty percent", "百分之六十", "over 50%", "at most 60%"]
    wrong = ["3 of 5 (90%)", "60% (4 of 5)", "two of five", "less than 60%", "more than 3 of 5"]
    assert [text for text in right + wrong if states_share(text, 3, 5)] == right


def test_a_fraction_in_words_is_no_count():
    with pytest.raises(InputError, match="no clear number"):
        states_count("two thirds", 2)


@pytest.mark.parametrize(
    "address",
    [
        "objects: legs", "objects:legs", "objects=legs", "#objects=legs", "#objects legs", "＃objects：legs",
        "pond.csv objects: legs", "pond.csv:objects: legs", "pond.csv#objects=legs",
    ],
)  # fmt: skip
def test_a_mistyped_claim_is_checked_too(project, address):
    result = project.write(FILES | {"pond.md": f"[2]({address})\n[3]({address})"}).build()
    assert result.errors == ['pond.md, line 2: the text says "3", but the data give 2.']


@pytest.mark.parametrize(
    "address",
    ["concepts.html#concept=legs", "https://example.org/#count:3", "mailto:a@example.org", "#objects", "my share 2.md"],
)
def test_an_ordinary_link_is_no_claim(address):
    assert claim_in(address) is None


def test_a_claim_in_chinese_parentheses_is_checked_too(project):
    result = project.write(FILES | {"pond.md": "[2]（#objects: legs）\n[3]（＃objects：legs）"}).build()
    assert result.errors == ['pond.md, line 2: the text says "3", but the data give 2.']


def test_a_failing_claim_is_reported_at_its_own_line(project):
    lines = ["`[3](#objects: legs)`", "[2](#objects: legs)", "[**3**](#objects: legs)", "**[3](#objects: legs)**"]
    lines += ["[<b>4</b> of _them_](#objects: legs)"]
    errors = project.write(FILES | {"pond.md": "\n".join(lines)}).build().errors
    assert [error.partition(":")[0] for error in errors] == [f"pond.md, line {line}" for line in (3, 4, 5)]


def test_a_claim_says_if_the_exploration_left_its_implication_open(project):
    answers = "format: 1\nanswers:\n- {if: [a], then: [b], answer: unknown}\n- {if: [c], then: [b], answer: yes}\n"
    note = "[One](#implication: a -> b) and [two](#implication: c -> b)."
    files = {"t.csv": ",a,b,c\np,x,x,\nq,,x,x\nr,,,\n", "t.exploration.yaml": answers, "t.md": note}
    assert project.write(files).build().errors == []
    said = "One (in this table; the exploration has not confirmed it) and two."
    assert said in plain_text(project.page("t/index.html"))
