"""What the pages on structure, reduction, covering and approximate concepts say, read back and checked."""

import csv
import re
from itertools import product

import numpy as np
import pytest
from conftest import Project
from definitions import Literal, completions, context_of, minimal, random_context, subsets
from page_text import page_text, table_rows
from worked_examples import FOUR_BY_FIVE, M3, N5, SHI_1, SHI_2, lettered

from fcareport.reading.formats.write import to_burmeister
from fcareport.support.phrases import share_text

CONTEXTS = {
    "shi": SHI_1,
    "four": FOUR_BY_FIVE,
    "pentagon": N5,
    "diamond": M3,
    "cube": lettered(".XX", "X.X", "XX."),
    "seven": lettered("X...", "XX..", "..X.", "..XX", "X.X."),
    "blank": lettered("..", ".."),
    "full": lettered("XX", "XX"),
    "nothing": context_of(np.zeros((0, 0))),
    "large": context_of(np.random.default_rng(1).random((16, 10)) < 0.5),
}
SMALL = [name for name in CONTEXTS if name != "large"]
LAWS = {
    "Meet-semidistributive": "meet_semidistributive", "Join-semidistributive": "join_semidistributive",
    "Distributive": "distributive", "Boolean": "boolean", "Upper semimodular": "upper_semimodular",
    "Lower semimodular": "lower_semimodular", "Modular": "modular", "Graded": "graded", "Complemented": "complemented",
}  # fmt: skip


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("structure"))
    project.write({f"{name}.cxt": to_burmeister(context) for name, context in CONTEXTS.items()})
    project.write(
        {
            "gaps.cxt": to_burmeister(SHI_2),
            "gaps.yaml": "completion: one",
            "limited.cxt": to_burmeister(SHI_1),
            "limited.yaml": "limits: {concepts: 5, trace: 10}",
            "ages.csv": "name,age,tall\nann,10,x\nbob,?,x\ncat,70,\n",
            "ages.yaml": "scales: {age: {ordinal: [18, 65]}}",
        }
    )
    assert project.build().errors == []
    return project


def said(site, page):
    return page_text(site.page(f"{page}.html"))


def read_set(names, text):
    return frozenset(names.index(name) for name in re.findall(r"[^{}∅, ]+", text))


def numbers(text):
    return [int(number) for number in re.findall(r"C(\d+)", text)]


def extents_of(site, name):
    return [frozenset(concept["extent"]) for concept in site.report(name)["concepts"]]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("shi", "semidistributive, but not modular. Its width is 3. It has 10 congruences. It is the direct"),
        ("four", "distributive, but not Boolean. Its width is 2. It has 8 congruences."),
        ("diamond", "modular, but not distributive. Its width is 3. It has 2 congruences.\n"),
        ("cube", "Boolean. Its width is 3. It has 8 congruences. It is the direct product of 3 smaller lattices."),
        ("seven", "neither distributive nor modular."),
        ("nothing", "Boolean. Its width is 1. It has 1 congruence.\n"),
        ("limited", "not distributive. It has 10 congruences. It is the direct product of 2 smaller lattices."),
    ],
)  # fmt: skip
def test_the_structure_page_opens_on_its_result(site, name, result):
    assert f"\nThe lattice is {result}" in said(site, f"{name}/structure")


def test_each_verdict_is_that_of_the_report(site):
    for name in [*CONTEXTS, "limited"]:
        verdicts = re.findall(r"^([\w -]+)\n: It (holds|fails)\.", said(site, f"{name}/structure"), re.MULTILINE)
        stated = site.report(name)["structure"]
        expected = {law: stated[law] for law in LAWS.values() if stated[law] is not None}
        assert {LAWS[law]: verdict == "holds" for law, verdict in verdicts} == expected
        assert len(expected) == (4 if name == "limited" else 9)
    assert site.report("shi")["structure"]["factors"] == [2, 5]
    assert "the whole order: not computed, because the limit limits: {concepts: 5}" in said(site, "limited/structure")


def test_witnesses_among_the_arrows_are_named(site):
    assert "There is a single arrow: 1 ↙ d." in said(site, "shi/structure")
    assert "A row has more than one double arrow: 1 ↕ b and 1 ↕ c." in said(site, "diamond/structure")
    assert "A column has more than one double arrow: 2 ↕ a and 3 ↕ a." in said(site, "diamond/structure")
    assert "The blank cell of 3 and c has no arrow." in said(site, "four/structure")
    assert site.page("diamond/structure.html").count('<td class="lit">↕') == 4


@pytest.mark.parametrize("name", ["shi", "pentagon", "large"])
def test_witnesses_in_the_order_are_true_as_worded(site, name):
    text, sets = said(site, f"{name}/structure"), extents_of(site, name)
    covers = {tuple(cover) for cover in site.report(name)["covers"]}

    def bounds(x, y):
        above = (z for z in sets if sets[x] | sets[y] <= z)
        return sets.index(sets[x] & sets[y]), sets.index(min(above, key=len))

    x, _, y, meet, between, _, _, _, join = numbers(re.search(r"Upper semimodular\n: (.*)", text)[1])
    assert ((meet, join), (meet, x) in covers, sets[y] < sets[between] < sets[join]) == (bounds(x, y), True, True)
    x, _, y, join, between, _, _, _, meet = numbers(re.search(r"Lower semimodular\n: (.*)", text)[1])
    assert ((meet, join), (x, join) in covers, sets[meet] < sets[between] < sets[y]) == (bounds(x, y), True, True)
    rows = table_rows(site.page(f"{name}/structure.html"), "five")
    role = {row[1]: numbers(row[0])[0] for row in rows}
    x, y, z = role["x"], role["y"], role["z > x"]
    assert sets[x] < sets[z]
    assert bounds(x, y) == bounds(z, y) == (role["x ∧ y = z ∧ y"], role["x ∨ y = z ∨ y"])


@pytest.mark.parametrize(("name", "shape"), [("shi", "pentagon"), ("diamond", "diamond")])
def test_the_sublattice_is_marked_in_the_diagram_and_only_there(site, name, shape):
    nodes = re.findall(r'<g [^>]*class="[^"]*concept marked[^>]*>', site.page(f"{name}/structure.html"))
    marked = {int(re.search(r'data-node="(\d+)"', node)[1]) for node in nodes}
    assert marked == set(site.report(name)["structure"]["witnesses"][shape])
    assert "marked" not in site.page(f"{name}/lattice.svg")


def test_factors_are_drawn_and_congruences_listed(site):
    html = site.page("shi/structure.html")
    assert "2 concepts, from ({4}, {a}).\n5 concepts, from ({1, 2, 3}, {b, c, d})." in page_text(html)
    assert len(re.findall(r'class="(?:node )?concept', html)) == 10 + 2 + 5
    assert table_rows(html, "congruence")[7] == ["8", "{1, 2, 4}", "{a, b, c}", "{C1, C4} {C5, C7}"]
    assert "so the lattice is subdirectly irreducible" in said(site, "diamond/structure")
    assert "Here there are 3 such parts." in said(site, "four/structure")


def test_the_discernibility_matrix_and_function(site):
    html, intents = site.page("shi/reduction.html"), [set(c["intent"]) for c in site.report("shi")["concepts"]]
    rows = table_rows(html, "discernibility-row")
    assert len(rows) == 10
    for i, row in enumerate(rows):
        cells = [{"abcde".index(letter) for letter in cell} for cell in row[2:] if cell]
        assert cells == [intents[i] ^ other for other in intents[:i]]
    assert "f = b ∧ c ∧ d ∧ (a ∨ e)\n" in page_text(html)
    assert "f = (a ∧ b ∧ c ∧ d) ∨ (b ∧ c ∧ d ∧ e)\n" in page_text(html)
    assert table_rows(html, "f-absorb")[2] == ["3", "c ∨ d", "c"]
    assert [row[1] for row in table_rows(site.page("four/reduction.html"), "reduct")] == ["{a, c, d}", "{b, c, d}"]
    for name in ("shi", "limited"):
        assert site.report(name)["reduction"]["discernibility"] == [[1], [2], [3], [0, 4]]
    assert "The matrix of all pairs is too large to show." in said(site, "limited/reduction")
    assert "the only reduct is empty" in said(site, "full/reduction")


@pytest.mark.parametrize("name", ["shi", "seven", "large"])
def test_each_factor_covers_the_crosses_that_the_page_says(site, name):
    context, html = CONTEXTS[name], site.page(f"{name}/covering.html")
    literal, covered, covering = Literal(context), set(), {}
    for (number, extent, intent, new, share), stated in zip(
        table_rows(html, "f"), site.report(name)["concept_reduction"]["factors"], strict=True
    ):
        sides = read_set(context.objects, extent), read_set(context.attributes, intent)
        assert sides == (literal.extent(stated["intent"]), literal.closure(stated["intent"]))
        assert int(new) == stated["covered"] == len(set(product(*sides)) - covered)
        for cell in product(*sides):
            covering.setdefault(cell, []).append(number)
        covered = set(covering)
        assert share == share_text(len(covered) / len(literal.I), ".0%")
    assert covered == literal.I
    table = page_text(re.search(r'<table class="cross covered.*?</table>', html, re.DOTALL)[0]).splitlines()[1:]
    shown = {(g, m): cell.split() for g, line in enumerate(table) for m, cell in enumerate(line.split("|")[2:])}
    assert {cell: factors for cell, factors in shown.items() if factors} == covering


def test_concept_reducts(site):
    assert "There are 9 concept reducts, the smallest with 4 concepts." in said(site, "shi/covering")
    for name in SMALL:
        report, crosses = site.report(name), Literal(CONTEXTS[name]).I
        rectangles = [set(product(concept["extent"], concept["intent"])) for concept in report["concepts"]]
        covers = (c for c in subsets(range(len(rectangles))) if set().union(*(rectangles[i] for i in c)) == crosses)
        expected, stated = minimal(covers), report["concept_reduction"]
        assert (set(map(frozenset, stated["reducts"])), stated["count"]) == (expected, len(expected))
        assert set(stated["core"]) == frozenset.intersection(*expected)
        if crosses:
            html = site.page(f"{name}/covering.html")
            assert [numbers(row[1]) for row in table_rows(html, "reduct")] == stated["reducts"]
            assert {numbers(row[0])[0]: row[3] == "every reduct" for row in table_rows(html, "used")} == {
                c: c in stated["core"] for c in frozenset.union(*expected)
            }
    assert site.report("large")["concept_reduction"]["count"] is None
    assert "The search stopped at the limit limits: {reducts: 1000}" in said(site, "large/covering")
    assert "The concept reducts: not computed" in said(site, "limited/covering")


def test_next_closure(site):
    rows = table_rows(site.page("four/concepts.html"), "next")
    assert rows[:3] == [
        ["1", "∅", "e", "{e}", "{a, b, d, e}", "adds a before m"],
        ["2", "", "d", "{d}", "{d}", "next intent"],
        ["3", "{d}", "e", "{d, e}", "{a, b, d, e}", "adds a before m"],
    ]
    stated = [(step["attribute"], set(step["closure"]), step["taken"]) for step in site.report("four")["next_closure"]]
    assert stated == [("abcde".index(row[2]), read_set("abcde", row[4]), row[5] == "next intent") for row in rows]
    assert site.report("limited")["next_closure"] is None
    assert "The trace of Next Closure: not computed" in said(site, "limited/concepts")
    assert "Next Closure" not in said(site, "limited/index")


def test_concepts_under_other_completions(site):
    statuses = set()
    for _, extent, intent, _, _, status, _, _ in table_rows(site.page("gaps/concepts.html"), "c"):
        concept = read_set("1234", extent), read_set("abcde", intent)
        is_known = set(product(*concept)) <= Literal(SHI_2).I
        stays = all(concept in literal.concepts() for literal in completions(SHI_2))
        assert status == ("always" if stays else "may change" if is_known else "uses a guess")
        statuses.add(status)
    assert statuses >= {"always", "uses a guess"}


def test_the_download_of_the_concepts(project):
    context = random_context(3, shape=(7, 6))
    project.write({"table.cxt": to_burmeister(context)}).build()
    literal, rows = (
        Literal(context),
        list(csv.DictReader(project.page("table/concepts.csv").lstrip("\ufeff").splitlines())),
    )
    extents = [read_set(context.objects, row["extent"].replace(";", " ")) for row in rows]
    assert set(extents) == literal.extents()
    for extent, row in zip(extents, rows, strict=True):
        intent = literal.intent(extent)
        assert (read_set(context.attributes, row["intent"].replace(";", " ")), int(row["objects"])) == (
            intent,
            len(extent),
        )
        stable = sum(literal.intent(part) == intent for part in subsets(extent))
        assert float(row["stability"]) == pytest.approx(stable / 2 ** len(extent))
        lowers = {extents[int(number)] for number in row["lower neighbours"].split()}
        assert lowers == {lower for lower, upper in literal.covers() if upper == extent}


def test_approximate_concepts_ignore_the_completion(site):
    rows = [row[1:] for row in table_rows(site.page("gaps/approximate.html"), "a")]
    assert len(rows) == 11
    assert ["{1, 2}", "∅", "{d}"] in rows
    assert ["{1, 3}", "{a}", "{a, c}"] in rows
    stated = [[set(side) for side in concept.values()] for concept in site.report("gaps")["approximate_concepts"]]
    assert stated == [[read_set("1234", x), read_set("abcde", b), read_set("abcde", p)] for x, b, p in rows]
    assert not (site.site / "shi/approximate.html").exists()


def test_what_is_worth_looking_up(site):
    text, stated = said(site, "ages/approximate"), site.report("ages")["lookups"]
    assert [(lookup["object"], lookup["attributes"]) for lookup in stated] == [(1, [0, 1])]
    least, most = str(stated[0]["least"]), str(stated[0]["most"])
    assert table_rows(site.page("ages/approximate.html"), "lookup") == [["1", "bob", "age", most, least]]
    assert f"Looking up age for bob could settle {most} implication" in text
    # With bob under 18, no tall adult is left. With bob between 18 and 65, not every adult is 65.
    young, adult, _ = re.split(r"\| bob \| age \| ", text.partition("What each answer")[2])[1:]
    assert young.startswith("no cross there")
    assert "{age ≥ 18} → {age ≥ 65}" in young.split("|")[1]
    assert "{age ≥ 18} → {age ≥ 65}" in adult.split("|")[2]


def test_numbers_of_more_than_64_bits(project):
    twice = np.tri(70, k=-1, dtype=bool).repeat(2, axis=1)
    assert (
        project.write(
            {"chain.cxt": to_burmeister(context_of(twice)), "chain.yaml": "limits: {drawn: 5}\nsections: all"}
        )
        .build()
        .errors
        == []
    )
    report = project.report("chain")
    assert (report["structure"]["congruences"], report["reduction"]["count"]) == (2**70, 2**70)
