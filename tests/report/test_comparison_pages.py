"""The pages of comparisons, with their figures, their data and their guards. All tables are invented."""

import json
import zipfile

import msgspec
import numpy as np
import pandas
import pytest
from conftest import Project
from page_text import page_text, table_rows

import fcareport
from fcareport.commands.bundle import bundle
from fcareport.schema import ReportData
from fcareport.verify import comparisons
from fcareport.verify.case import Case
from fcareport.verify.claims import FalseClaim

OLD = "name,a,b,c\np,X,X,\nq,,X,\nr,,,X\n"
NEW = "name,a,b,c\np,X,,\nq,,X,\ns,,,X\n"
VERSIONS = {"old.csv": OLD, "new.csv": NEW, "new.yaml": "comparisons: {revised: {with: old.csv}}"}
SETTINGS = """decision: [ill]
comparisons: {sexes: {by: sex}, wards: {by: ward}, sick: {by: ill}, revised: {with: old.csv}, ones: {completion: one}}
"""


def rows_of(html, prefix):
    return [cells[1:] for cells in table_rows(html, prefix)]


def patients():
    rng = np.random.default_rng(0)
    ill = ["yes"] * 172 + ["no"] * 228 + ["yes"] * 112 + ["no"] * 288 + [None] * 20
    table = pandas.DataFrame(
        {
            "sex": ["f"] * 400 + ["m"] * 415 + [None] * 5,
            "ward": rng.choice(["east", "north", "<west>"], 820),
            "age": np.where(rng.random(820) < 0.1, np.nan, rng.normal(50, 12, 820).round(2)),
            "cost": rng.normal(500, 100, 820).round(1),
            "ill": ill,
        }
    )
    return table.rename(index="g{}".format)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    old = patients()[:500].copy()
    old.loc["g3", "sex"] = "m"
    note = "![Both](comparison-sexes.svg)\n\n![Shares](comparison-sexes.shares.table)"
    files = {"t.csv": patients().to_csv(na_rep="NA"), "old.csv": old.to_csv(na_rep="NA")}
    project = Project(tmp_path_factory.mktemp("comparisons"))
    result = project.write(files | {"t.yaml": SETTINGS, "t.md": note}).build()
    assert result.errors == result.warnings == []
    return project


def test_two_groups_lead_with_their_shares_among_the_known(built):
    text = page_text(built.page("t/comparison-sexes.html"))
    assert "are sex = f (400); sex = m (415). 5 objects are left out" in text
    assert "ill: 43% in sex = f, against 28% in sex = m." in text
    assert text.count(", against ") == 1
    assert "sex = f" not in built.report("t")["comparisons"][0]["pairs"][0]["attributes"]
    assert "view by view" in text


def test_each_of_several_groups_is_compared_with_the_others(built):
    html = built.page("t/comparison-wards.html")
    assert page_text(html).count("against the other groups") == 3
    assert "No share differs between them by more than chance can explain." in html
    assert "<west>" not in html


def test_a_decision_makes_groups(built):
    assert "are ill = yes (284); ill = no (516). 20 objects are left out" in page_text(
        built.page("t/comparison-sick.html")
    )


def test_versions_share_their_cuts(built):
    html = built.page("t/comparison-revised.html")
    assert rows_of(html, "cell") == [["g3", "sex = f", "·", "×"], ["g3", "sex = m", "×", "·"]]
    assert "here they share their cuts: age, cost." in page_text(html)


def test_figures_have_their_files_and_notes_embed_them(built):
    assert all((built.site / f"t/comparison-sexes.{end}").stat().st_size for end in ("svg", "pdf", "png", "tex"))
    assert "kept: in both" in built.page("t/index.html")
    assert "172 of 400" in page_text(built.page("t/index.html").partition('id="table-1"')[2])


def test_the_checker_confirms_comparisons(built):
    result = fcareport.verify_site(built.site)
    assert result.false == []
    assert [line for line in result.unchecked if "compar" in line] == []


def first_view(report):
    return report["comparisons"][0]["pairs"][0]["views"][0]


def breaches(report):
    views = (view for own in report["comparisons"] for pair in own["pairs"] for view in pair["views"])
    return next(view[key] for view in views for key in ("broken", "new") if view[key])


@pytest.mark.parametrize(
    "change",
    [
        lambda report: first_view(report)["lost"].append(first_view(report)["kept"].pop()),
        lambda report: breaches(report).pop(),
        lambda report: breaches(report)[0].update(counterexamples=9999),
        lambda report: breaches(report)[0].update(support=9999),
        lambda report: report["comparisons"][0]["pairs"][0].update(counts=[1, 2, 3]),
        lambda report: report["comparisons"][0]["pairs"][0]["first"]["rows"].reverse(),
        lambda report: report["comparisons"][0]["groups"]["differences"][0].update(right=171),
        lambda report: report["comparisons"][0]["groups"]["differences"][0].update(p=0.04),
    ],
)
def test_the_checker_refuses_a_changed_comparison(built, change):
    report = built.report("t")
    change(report)
    case = Case(msgspec.json.decode(json.dumps(report), type=ReportData), None)
    with pytest.raises(FalseClaim):
        comparisons.check_comparisons(case)
        comparisons.check_group_shares(case)


def test_a_small_version_names_its_causes_and_follows_an_edit_of_the_other(project):
    project.write(VERSIONS).build()
    html = project.page("new/comparison-revised.html")
    assert rows_of(html, "broken") == [["{a}", "{b}", "1", "{p}"]]
    assert rows_of(html, "new") == [["{a, b}", "never occurs", "0", "{p}"]]
    assert rows_of(html, "concepts") == [["{a}", "gained", "1", "1", "{p}"], ["{a, b}", "lost", "1", "0", "{p}"]]
    assert "1 cell of 1 object. Objects only in old.csv: r. Objects only in this context: s." in page_text(html)
    project.write({"old.csv": NEW}).build()
    assert "Both have the same 5 concepts." in project.page("new/comparison-revised.html")


def test_a_difference_in_unknown_cells_is_marked_and_breaks_nothing(project):
    project.write(VERSIONS | {"new.csv": OLD.replace("p,X,X", "p,X,?")}).build()
    html = project.page("new/comparison-revised.html")
    assert rows_of(html, "broken") == []
    assert [row[1] for row in rows_of(html, "concepts")] == [
        "gained may rest on unknown cells", "lost may rest on unknown cells",
    ]  # fmt: skip


@pytest.mark.parametrize("own", ["zero", "one", "extend", "drop-objects", "drop-attributes"])
def test_every_kind_goes_with_every_completion(project, own):
    table = "name,a,b,colour\np,X,?,red\nq,,X,blue\nr,X,,NA\ns,,,red\nt,X,X,blue\n"
    others = "e: {completion: extend}, d: {completion: drop-objects}, g: {by: a}, w: {with: old}"
    settings = f"completion: {own}\nsections: [comparisons]\ncomparisons: {{{others}}}"
    result = project.write({"t.csv": table, "old.csv": table, "t.yaml": settings, "old.yaml": "sections: []"}).build()
    assert result.errors == []
    assert fcareport.verify_site(project.site).false == []


def test_a_bundle_rebuilds_the_page(project, other_project):
    project.write(VERSIONS).build()
    assert bundle(project.source, project.folder / "b.zip", jobs=1).errors == []
    zipfile.ZipFile(project.folder / "b.zip").extractall(other_project.folder)
    fcareport.build(next(other_project.folder.rglob("sources")), other_project.folder / "again", 1)
    again = (other_project.folder / "again/new/comparison-revised.html").read_text("utf-8")
    assert again == project.page("new/comparison-revised.html")


@pytest.mark.parametrize("by", ["religion", "religion = druid", "religoin"])
def test_an_ignored_column_does_not_leak(project, by):
    table = "name,a,religion\np,X,druid\nq,,none\nr,X,druid\n"
    settings = f"scales: {{religion: ignore}}\ncomparisons: {{g: {{by: {by}}}}}"
    result = project.write({"t.csv": table, "t.yaml": settings}).build()
    assert "names no column or attribute that is in use" in result.errors[0]
    assert not [name for name, data in project.snapshot(hidden=True).items() if b"relig" in data or b"druid" in data]


@pytest.mark.parametrize("other", ["../outside.csv", ".hidden.csv", "missing.csv"])
def test_only_a_context_of_the_site_can_be_compared(project, other):
    secret = OLD.replace("p,", "secret,")
    files = {"../outside.csv": secret, ".hidden.csv": secret, "new.csv": NEW}
    result = project.write(files | {"new.yaml": f"comparisons: {{r: {{with: {other}}}}}"}).build()
    assert "the site has no context" in result.errors[0]
    assert not [name for name, data in project.snapshot().items() if b"secret" in data]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("{g: {by: a, with: old.csv}}", "exactly one of"),
        ("{g: {completion: two}}", "is not one of"),
        ("{a/b: {by: a}}", "only letters"),
        ("{g: {by: d}}", "there is no attribute or column"),
    ],
)
def test_a_wrong_setting_gets_its_cause(project, given, message):
    assert message in project.write({"t.csv": OLD, "t.yaml": f"comparisons: {given}"}).build().errors[0]


def test_an_ignored_column_does_not_leak_where_few_sections_are_chosen(project):
    settings = "sections: []\nscales: {religion: ignore}\ncomparisons: {g: {by: religion}}"
    project.write({"t.csv": "name,a,religion\np,X,druid\nq,,none\n", "t.yaml": settings}).build()
    assert not [name for name, data in project.snapshot(hidden=True).items() if b"relig" in data]


def test_a_bundle_finds_the_other_context_in_another_format(project):
    old = "name\ta\tb\tphone\np\tX\tX\t1\nq\t\tX\t2\n"
    files = {"old.tsv": old, "old.yaml": "scales: {phone: ignore}", "new.csv": NEW}
    project.write(files | {"new.yaml": "comparisons: {revised: {with: old.tsv}}"})
    assert bundle(project.source, project.folder / "b.zip", jobs=1).errors == []
    names = zipfile.ZipFile(project.folder / "b.zip").namelist()
    assert {name.rpartition("/")[2] for name in names} >= {"old.csv", "comparison-revised.html"}


def test_bands_are_named_by_their_ends_and_copied_rows_are_disclosed(project):
    table = patients().fillna({"age": 50})
    settings = "scales: {age: {ordinal: [40, 60]}}\ncomparisons: {ages: {by: age}}"
    repeated = pandas.concat([table, table[:3].rename(index="copy of {}".format)])
    assert project.write({"t.csv": repeated.to_csv(), "t.yaml": settings}).build().errors == []
    text = page_text(project.page("t/comparison-ages.html"))
    assert f"age ≥ 40, age < 60 ({repeated.age.between(40, 60, inclusive='left').sum()})" in text
    assert "The test leaves out 3 rows that have the same values as others." in text
