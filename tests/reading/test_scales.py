"""The author's own scales, against their definitions."""

import random
from decimal import Decimal

import pytest
from reading_helpers import datasets, summary
from samples import lines

from fcareport.support.messages import InputError

NUMBERS = ",n\np,5\nq,18\nr,70\ns,NA\n"
WORDS = ",n\np,low\nq,mid\nr,high\ns,\n"


@pytest.mark.parametrize(
    ("content", "scale", "expected"),
    [
        (NUMBERS, "{bins: [18], names: [short, long]}", "n = short|n = long / X.|.X|.X|??"),
        (NUMBERS, "{bins: 3, names: [s, m, l]}", "n = s|n = m|n = l / X..|.X.|..X|???"),
        (NUMBERS, "{ordinal: [18, 65], names: [adult, old]}", "n ≥ adult|n ≥ old / ..|X.|XX|??"),
        (NUMBERS, "{downward: [65, 17], names: [young, minor]}", "n ≤ minor|n ≤ young / XX|.X|..|??"),
        (NUMBERS, "downward", "n ≤ 5|n ≤ 18 / XX|.X|..|??"),
        (NUMBERS, "{biordinal: [[2, 5], [60, 80]]}", "n ≤ 2|n ≤ 5|n ≥ 60|n ≥ 80 / .X..|....|..X.|????"),
        (NUMBERS, "{groups: {odd: [5], even: [18.0, 70]}}", "n = odd|n = even / X.|.X|.X|??"),
        (WORDS, "{downward: [low, mid, high]}", "n ≤ low|n ≤ mid / XX|.X|..|??"),
        (WORDS, "{interordinal: [low, mid, high]}", "n ≤ low|n ≤ mid|n ≥ mid|n ≥ high / XX..|.XX.|..XX|????"),
        (WORDS, "{biordinal: [[none, low], [mid], [high]]}", "n ≤ none|n ≤ low|n ≥ high / .X.|...|..X|???"),
        (WORDS, "{groups: {ends: [low, HIGH], up: [high]}}", "n = ends|n = up / X.|..|XX|??"),
        (WORDS, "{context: {low: [calm], mid: [], high: [loud, calm]}}", "n: calm|n: loud / X.|..|XX|??"),
        (WORDS, "{ordinal: [low, mid, high], names: [a, b, c]}", "n ≥ b|n ≥ c / ..|X.|XX|??"),
        (",n\np,u/v\nq,V\nr,\ns,?\n", "{split: /}", "n: u|n: V|n: v / X.X|.X.|...|???"),
        (",n\np,tea jam\nq,Jam\nr,\ns,?\n", "{split: space}", "n: jam|n: tea / XX|X.|..|??"),
    ],
)
def test_scales(content, scale, expected):
    assert summary(content, settings=f"scales: {{n: {scale}}}") == f"p|q|r|s / {expected}"


@pytest.mark.parametrize(
    ("content", "scale", "message"),
    [
        (NUMBERS, "{ordinal: [4500, 3500]}", "do not rise"),
        (NUMBERS, "{bins: [65, 18], names: [a, b, c]}", "must rise"),
        (NUMBERS, "{bins: [18], names: [a]}", "expected 2 different names"),
        (NUMBERS, "{bins: 4, names: [a, b, c, d]}", "too few different values"),
        (NUMBERS, "{biordinal: [1, 2]}", "expected a scale of the form"),
        (NUMBERS, "groups", "expected a scale of the form"),
        (WORDS, "{context: {low: [a], mid: [b], hihg: [c]}}", '"high" is not among.*Did you mean "hihg"'),
        (WORDS, "ordinal", "must list them in order"),
    ],
)
def test_bad_scales(content, scale, message):
    with pytest.raises(InputError, match=message):
        datasets(content, settings=f"scales: {{n: {scale}}}")


@pytest.mark.parametrize("kind", ["ordinal", "downward", "interordinal", "bins"])
def test_the_patterns_are_those_of_all_numbers(kind):
    def holds(attribute, value):
        return eval(attribute.replace("≤", "<=").replace("≥", ">="), {"n": value})

    for seed in range(20):
        rng = random.Random(seed)
        cuts, cells = sorted(rng.sample(range(2, 12), rng.randint(2, 4))), rng.sample(range(2, 14), 3)
        content = lines([["", "n"], *zip("pqr", map(str, cells), strict=True)])
        (dataset,) = datasets(content, settings=f"scales: {{n: {{{kind}: {cuts}}}}}")
        attributes, ((_, patterns),) = dataset.context.attributes, dataset.blocks
        assert dataset.context.crosses.tolist() == [[holds(m, cell) for m in attributes] for cell in cells]
        possible = {tuple(holds(m, Decimal(halves) / 2) for m in attributes) for halves in range(30)}
        assert sorted(map(tuple, patterns.tolist())) == sorted(possible)


def test_listed_values_are_possible_though_absent_and_answers_are_free():
    (dataset,) = datasets(WORDS, settings="scales: {n: {ordinal: [low, mid, high, top]}}")
    assert dataset.blocks[0].patterns.sum(axis=1).tolist() == [0, 1, 2, 3]
    assert datasets(",n\np,u;v\nq,u\nr,v\n")[0].blocks == ()


@pytest.mark.parametrize(
    ("content", "extension", "attributes", "decisions"),
    [
        (",a,d\np,2,u\nq,3,v\n", "csv", ("A = 2", "A = 3"), ("D = u", "D = v")),
        (",a,d\np,0.2,x\nq,0.9,\n", "csv", ("A",), ("D",)),
        (",a,d\np,x,x\nq,,x\n", "csv", ("A",), ("D",)),
        ("B\n\n1\n2\n\np\na\nd\nX.\n", "cxt", ("A",), ("D",)),
    ],
)
def test_display_names_and_origins(content, extension, attributes, decisions):
    (dataset,) = datasets(content, extension, "names: {a: A, d: D}\ndecision: [d]")
    assert (dataset.context.attributes, dataset.decisions.attributes) == (attributes, decisions)
    assert dataset.origins == ((0, "a", "A"),) * len(attributes)
    assert dataset.decision_origins == ((1, "d", "D"),) * len(decisions)


def test_a_display_name_needs_its_column():
    with pytest.raises(InputError, match=r'`names:` names "sise".*Did you mean "size"'):
        datasets(",size\np,x\n", settings="names: {sise: Size}")


def test_a_long_table_gives_attributes_only_to_the_commonest_of_very_many_words():
    zones = [f"zone {i}" for i in range(150) for _ in range(60 if i < 32 else 15)]
    table = "zone,late\n" + "".join(f"{zone},{'yes' if row % 3 else 'no'}\n" for row, zone in enumerate(zones))
    (usual,), (whole,) = datasets(table), datasets(table, settings="scales: {zone: nominal}")
    assert set(usual.context.attributes) == {"late", *(f"zone = zone {i}" for i in range(32))}
    assert usual.context == whole.context.select(None, map(whole.context.attributes.index, usual.context.attributes))
    assert len(whole.context.attributes) == 151
    said = (
        'Of the 150 values of "zone", only the 32 commonest get an attribute. For all, set `scales: {"zone": nominal}`.'
    )
    assert said in [str(notice.message) for notice in usual.notices]
