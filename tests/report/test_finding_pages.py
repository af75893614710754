"""Each sentence, bar and link of the findings, against the invented table that it speaks of."""

import re
from pathlib import Path

import numpy as np
import pandas
import pytest
from page_text import page_text

SECTIONS = "sections: [overview, views, classes]\n"
SAMPLES = Path(__file__).parent / "findings"


def clinic():
    rng = np.random.default_rng(0)
    smokes = rng.random(300) < 0.3
    return pandas.DataFrame(
        {
            "smoker": np.where(smokes, "yes", "no"),
            "cost": np.where(rng.random(300) < 0.1, np.nan, rng.normal(900 + 300 * smokes, 90).round(2)),
            "ward": (ward := rng.choice(["north", "south", "east"], 300)),
            "code": np.char.upper(ward).astype("U2"),
            "age": rng.integers(20, 80, 300),
        }
    )


def first_page(project, table, settings=""):
    text = table if isinstance(table, str) else table.rename(index="g{}".format).to_csv(index_label="name", na_rep="NA")
    assert project.write({"t.csv": text, "t.yaml": SECTIONS + settings}).build().errors == []
    return page_text(project.page("t/index.html"))


def test_a_finding_has_its_sentence_its_bars_and_its_view(project):
    table = clinic()
    text, page = first_page(project, table), project.page("t/index.html")
    (finding,) = project.report("t")["findings"]
    known, cut = table.dropna(), finding["then"][2]
    these, rest = (known.cost[known.smoker == answer] >= cut for answer in ("yes", "no"))
    assert finding == {
        "given": ["smoker", "=", "yes"], "then": ["cost", ">=", cut], "p": finding["p"],
        "matched": len(these), "right": these.sum(), "others": len(rest), "others_right": rest.sum(),
    }  # fmt: skip
    assert f"with smoker = yes, {these.mean():.0%} have cost ≥ {cut}, against {rest.mean():.0%} of the rest." in text
    assert f"Both are known for {len(known)} objects." in text
    assert f"{these.sum()} of {len(these)}" in text
    bars = re.findall(r'<rect width="100" height="10"/><rect width="([\d.]+)"', page)
    assert list(map(float, bars)) == pytest.approx([100 * these.mean(), 100 * rest.mean()], abs=0.05)
    assert '<a class="more" href="view-auto-1.html">' in page
    assert '<a href="view-auto-1.html">smoker, cost</a>' in page
    assert "code follows closely from ward." in text
    assert "completion" not in text.partition("Statistics")[0]


def test_a_note_cites_a_finding_in_its_own_words(project):
    first_page(project, clinic())
    (finding,) = project.report("t")["findings"]
    subject, rest = f"smoker = yes -> cost >= {finding['then'][2]}", f"{finding['others_right']} of {finding['others']}"
    note = f"We see [](#finding: {subject}) and [{rest}](#finding: not {subject})."
    assert project.write({"t.md": note}).build().errors == []
    page = project.page("t/index.html")
    assert f"We see {finding['right'] / finding['matched']:.0%} and {rest}." in page_text(page)
    assert re.findall(r'class="claim" href="[^"#]*(#\w+)"', page) == ["#finding1"] * 2
    false, unknown = (
        project.write({"t.md": f"[1%](#finding: {subject})\n[](#finding: ward = east -> age < 3)"}).build().errors
    )
    assert f"the data give {finding['right']} of {finding['matched']}" in false
    assert "It has smoker = yes → cost ≥" in unknown


def test_nothing_stands_out(project):
    text = first_page(project, clinic().drop(columns=["smoker", "code"]))
    assert "nothing stands out from chance" in text
    assert project.report("t")["findings"] == []


def test_missing_values_make_no_finding(project):
    first_page(project, (SAMPLES / "missing-artefact.csv").read_text("utf-8"))
    assert project.report("t")["findings"] == []


def test_a_sharp_contrast_in_a_small_cross_table_has_no_caveat(project):
    text = first_page(project, (SAMPLES / "not-chance.csv").read_text("utf-8"))
    assert "All 14 objects with big have heavy, against 11% of the rest." in text
    assert len(project.report("t")["findings"]) == 1
    assert "may be chance" not in text


def test_a_negative_contrast_and_equal_columns(project):
    rows = ["1,0,1,1"] * 11 + ["1,0,0,0"] * 10 + ["0,1,1,1", "0,1,0,0"] * 13 + ["0,0,1,1", "0,0,0,0"] * 4
    text = first_page(project, "\n".join([",a,b,c,d", *(f"g{i},{row}" for i, row in enumerate(rows))]))
    assert "None of the 21 objects with a has b, against 76% of the rest." in text
    assert "d follows closely from c." in text


def test_a_pencil_context_speaks_of_its_lattice_and_not_of_findings(project):
    text = first_page(project, ",a,b,c\np,x,,\nq,x,x,\nr,,x,x\n")
    assert "Findings" not in text
    assert "The 3 objects and 3 attributes form 6 concepts" in text


def test_a_description_that_may_be_chance_is_not_on_the_first_page(project):
    text = first_page(project, clinic().drop(columns="code"), "decision: [ward]")
    assert "More on this class" not in text
    assert "This may be chance." in page_text(project.page("t/classes.html"))


@pytest.mark.parametrize("shows_values", [False, True])
def test_report_json_holds_a_raw_value_only_if_a_page_does(project, shows_values):
    table = clinic()
    text = table.rename(index="g{}".format).to_csv(index_label="name", na_rep="NA")
    settings = f"decision: [smoker]\nsections: [overview, classes{', scaling' * shows_values}]"
    assert project.write({"t.csv": text, "t.yaml": settings}).build().errors == []
    assert (str(table.cost.max()) in project.page("t/report.json")) == shows_values
