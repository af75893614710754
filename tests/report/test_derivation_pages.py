"""The pages of down-sets, the topology and degrees, checked against the definitions."""

import re
from decimal import Decimal

import numpy as np
import pytest
from conftest import Project
from definitions import EXAMPLES, Literal, context_of, random_context
from page_text import page_text, table_rows

import fcareport
from fcareport.reading.formats.write import to_burmeister

CONTEXTS = {f"c{seed}": random_context(seed, shape=(5, 5)) for seed in range(6)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("derivations"))
    project.write({f"{name}.cxt": to_burmeister(context) for name, context in CONTEXTS.items()}).build()
    return project


def sets_in(text):
    return [frozenset(map(int, re.findall(r"\d+", part))) for part in re.findall(r"\{[^}]*\}|∅", text)]


@pytest.mark.parametrize("name", CONTEXTS)
def test_both_routes_show_concepts_and_meet_in_the_list(name, built):
    literal, page = Literal(CONTEXTS[name]), built.page(f"{name}/downsets.html")
    listed = {
        int(row[0]): tuple(sets_in(row[1] + row[2])) for row in table_rows(built.page(f"{name}/concepts.html"), "c")
    }
    for route, derive, side in (("join-", literal.intent, 1), ("meet-", literal.extent, 0)):
        reached = set()
        for _, _, united, image, shown, found in table_rows(page, route):
            number, concept = int(re.match(r"No\. (\d+)", shown)[1]), tuple(sets_in(shown))
            assert sets_in(image) == [derive(sets_in(united)[0])] == [concept[side]]
            assert (concept in literal.concepts(), listed[number], found == "new") == (
                True,
                concept,
                number not in reached,
            )
            assert f'<a href="concepts.html#c{number}">No. {number}</a>' in page
            reached.add(number)
        assert reached == set(listed)


@pytest.mark.parametrize("name", CONTEXTS)
def test_the_topology_restores_the_concepts_and_says_so(name, built):
    page = built.page(f"{name}/topology.html")
    assert {tuple(sets_in(row[1] + row[2])) for row in table_rows(page, "restored")} == Literal(
        CONTEXTS[name]
    ).concepts()
    assert "They are exactly the concepts of the lattice" in page_text(page)
    assert "fault" not in page_text(page)


def test_the_topology_says_when_numbers_give_way_to_names(example_site):
    text = page_text((example_site / "examples/quadrilaterals/topology.html").read_text("utf-8"))
    assert text.index("go by their numbers") < text.index("5. Restore") < text.index("go by their own names again")


def test_the_threshold_curve_counts_concepts(example_site):
    degrees = fcareport.read(EXAMPLES / "papers/diagnosis.csv").degrees
    text = page_text((example_site / "papers/diagnosis/graded.html").read_text("utf-8"))
    points = re.findall(r"(?m)^\| ([\d.]+) \| (\d+) \| (\d+)$", text)
    assert len(points) == 20
    for low, known, similar in points:
        crosses = np.array(
            [[d == d and Decimal(str(d)) >= Decimal(low) for d in row] for row in degrees.values.tolist()]
        )
        sizes = [len(Literal(context_of(cut)).concepts()) for cut in (crosses, crosses | degrees.isna().values)]
        assert [int(known), int(similar)] == sizes


def test_only_a_table_that_has_a_download_points_to_one(project):
    crosses = np.random.default_rng(0).random((700, 12)) < 0.5
    project.write({"a.cxt": to_burmeister(context_of(crosses)), "a.yaml": "sections: all"}).build()
    pages = {name: page_text(project.page(f"a/{name}.html")) for name in ("topology", "reduction")}
    assert ("Shown are the first 300" in pages["topology"], "downloads have more" in pages["topology"]) == (True, False)
    clarified = pages["reduction"].partition("The clarified context")[2].partition("The reduced context")[0]
    assert ("Shown are the first 300" in clarified, "downloads have more" in clarified) == (True, False)


def test_every_warning_of_a_report_is_given(project):
    files = {"a.csv": ",\U00013000,b\np,x,\nq,,x\n", "a.yaml": "views: {v: {attributes: [\U00013000]}}"}
    warnings = project.write(files).build().warnings
    if not warnings:
        pytest.skip("a font with hieroglyphs is installed")
    assert [re.search(r"(\S+)\.pdf", warning)[1] for warning in warnings] == ["lattice", "view-v"]
