"""What version 0.1.0 wrote still verifies, rebuilds and applies.

bundle.zip is its zip of two invented contexts, less the wheel. The layout among the sources was saved from its page
in Chromium, after a node was dragged. With fcareport-cache, the zip's site is the folder that its `build` left.
"""

import json
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fcareport.cli import main

HERE = Path(__file__).parent


@pytest.fixture
def old(project):
    with zipfile.ZipFile(HERE / "bundle.zip") as archive:
        archive.extractall(project.folder)
    project.source = project.folder / "sources"
    return project


def test_its_zip_verifies(capsys):
    assert main(["verify", str(HERE / "bundle.zip")]) == 0
    said = capsys.readouterr().out
    assert [name for name in ("degrees", "fruit") if name not in said] == []


def test_its_site_verifies_and_a_false_one_does_not(old):
    assert main(["verify", str(old.site)]) == 0
    report = old.report("degrees")
    (old.site / "degrees/report.json").write_text(json.dumps(report | {"covers": report["covers"][1:]}))
    assert main(["verify", str(old.site)]) == 1


@pytest.mark.parametrize("has_cache", [True, False])
def test_building_into_its_site_gives_a_clean_build_with_the_same_results(old, other_project, has_cache):
    if has_cache:
        shutil.copy(HERE / "fcareport-cache", old.site / ".fcareport-cache")
    before = {name: old.report(name) for name in ("degrees", "fruit")}
    assert old.run("--strict") == 0
    other_project.write({path.name: path.read_bytes() for path in old.source.iterdir()}).build()
    assert old.snapshot() == other_project.snapshot()
    for name, report in before.items():
        assert report.keys() <= old.report(name).keys()
        for key in ("format", "objects", "attributes", "rows", "covers"):
            assert old.report(name)[key] == report[key]
        assert [item["intent"] for item in old.report(name)["concepts"]] == [
            item["intent"] for item in report["concepts"]
        ]


def test_its_saved_layout_applies(old):
    old.build()
    report, saved = old.report("degrees"), json.loads((old.source / "degrees.layout.json").read_bytes())["nodes"]
    places = {tuple(node["intent"]): complex(node["x"], node["y"]) for node in saved}
    wanted = [places[tuple(report["attributes"][m] for m in concept["intent"])] for concept in report["concepts"]]
    groups = ElementTree.fromstring(old.page("degrees/lattice.svg")).findall(".//{*}g")
    nodes = [
        next(shape for shape in group if shape.get("cx"))
        for group in groups
        if "concept" in group.get("class", "").split()
    ]
    drawn = [complex(float(node.get("cx")), float(node.get("cy"))) for node in nodes]
    # The same shape, wherever it stands and however large it is.
    scale = abs(drawn[-1] - drawn[0]) / abs(wanted[-1] - wanted[0])
    assert [point - drawn[0] for point in drawn] == pytest.approx(
        [(point - wanted[0]) * scale for point in wanted], abs=1
    )
