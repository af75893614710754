"""The shipped study, from its file to its checked bundle."""

import shutil

from definitions import EXAMPLES
from invented_studies import invented_study, steady

import fcareport
from fcareport.cli import main
from fcareport.project.study_files import decode_study
from fcareport.schema.study_file import encode_study

STUDY = EXAMPLES / "studies/completions.study.json"


def test_the_example_is_as_its_script_writes_it():
    data = STUDY.read_bytes().replace(b"\r\n", b"\n")
    assert encode_study(decode_study(data)) == data


def test_a_study_alone_makes_a_bundle_that_verifies(tmp_path):
    shutil.copy(STUDY, tmp_path)
    assert main(["bundle", str(tmp_path / STUDY.name), "-o", str(tmp_path / "all.zip")]) == 0
    verdict = fcareport.verify_site(tmp_path / "all.zip")
    assert verdict.false == []
    assert verdict.confirmed[0].endswith("confirmed source checksum, means, ranks and tests, data files.")
    assert "the runs of the study themselves" in verdict.unchecked[0]


def test_the_best_is_bold_in_latex(project):
    project.write({"s.study.json": invented_study({"old": steady(1, 0.3), "new": steady(1, 0.1)})}).build()
    assert r"c0 & 30.0 & \textbf{10.0}" in project.page("s/error.tex")


def test_a_short_report_counts_its_reducts_for_the_table_of_the_site(project):
    project.write({"t.csv": ",a,b,c\n" + "".join(f"g{i},x,x,\nh{i},,,x\n" for i in range(30))}).build()
    assert not (project.site / "t/reduction.html").exists()
    assert project.page("assets/contexts.csv").endswith("\nt,60,3,0.5,4,2,2\n")
