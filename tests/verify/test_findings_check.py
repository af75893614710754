"""The checker confirms true findings, lifts and descriptions, and refuses changed ones."""

import json

import msgspec
import numpy as np
import pandas
import pytest
from conftest import Project

import fcareport
from fcareport.schema import ReportData
from fcareport.verify import association, descriptions, findings
from fcareport.verify.case import Case
from fcareport.verify.claims import FalseClaim


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """An invented table with gaps and copies, whose values no page shows."""
    rng = np.random.default_rng(0)
    level = rng.integers(3, size=150)
    table = pandas.DataFrame(
        {
            "ward": np.array(["north", "south", "east"])[np.where(rng.random(150) < 0.6, level, 0)],
            "cost": np.where(rng.random(150) < 0.1, np.nan, rng.normal(500 + 100 * level, 60).round(1)),
            "floor": level + rng.integers(3, size=150),
            "ill": np.where(rng.random(150) < 0.1 + 0.4 * level, "yes", "no"),
        }
    )
    text = pandas.concat([table, table[:9]], ignore_index=True).rename(index="g{}".format).to_csv(na_rep="NA")
    project = Project(tmp_path_factory.mktemp("findings"))
    project.write({"t.csv": text, "t.yaml": "decision: [ill]\nsections: [overview, classes, rules]"}).build()
    return project


def check(report):
    case = Case(msgspec.json.decode(json.dumps(report), type=ReportData), None)
    findings.check_findings(case)
    descriptions.check_descriptions(case)
    association.check_association(case)


def test_a_true_report_is_confirmed(built):
    report = built.report("t")
    assert len(report["findings"]) == 3
    assert report["evidence"]["copies"]
    check(report)
    result = fcareport.verify_site(built.site)
    assert result.false == []
    assert not [line for line in result.unchecked if "finding" in line or "evidence" in line or "lift" in line]


def with_cost_cut_elsewhere(report):
    finding = next(finding for finding in report["findings"] if finding["given"][0] == "cost")
    finding["given"][2] += 150


@pytest.mark.parametrize(
    "change",
    [
        lambda report: report["findings"][0].update(right=report["findings"][0]["right"] - 1),
        lambda report: report["findings"][1].update(others=report["findings"][1]["others"] + 1),
        lambda report: report["findings"][2].update(p=report["findings"][2]["p"] / 2),
        lambda report: report["findings"][0].update(given=["ward", "=", "west"]),
        with_cost_cut_elsewhere,
        lambda report: report["findings"].pop(),
        lambda report: report["evidence"].update(tried=1),
        lambda report: report["evidence"].update(copies=[]),
        lambda report: report["decision"]["descriptions"][0].update(right=1),
        lambda report: report["decision"]["evidence"][0].__setitem__(0, "X" * 159),
        lambda report: report["association"]["rules"][0].update(lift=9.0),
    ],
)
def test_a_changed_report_is_refused(built, change):
    report = built.report("t")
    change(report)
    with pytest.raises(FalseClaim):
        check(report)
