"""Sites and bundles of tables with weights, dates, round cuts and columns that are left out. All data is invented."""

import io
import json
import zipfile

import pytest
from samples import lines

import fcareport
from fcareport.cli import main

MASSES = ["1021.5", "2387.25", "4738.2682", "5120.75", "6634.5", "7001.25", "8455.5", "9120.25"]
TABLE = lines(
    [
        ["name", "said", "mass", "day", "kind", "n"],
        *(
            [f"p{i}", f"secret {'abcdefgh'[i]}", mass, f"{i + 1}/2{i}/2020", "uv"[i > 1], str(1 + i % 2)]
            for i, mass in enumerate(MASSES)
        ),
    ]
)
ARFF = "@relation r\n@attribute c {1,2,3,4,5,6,7,8,NA}\n@attribute d {u,v}\n@data\n" + "".join(
    f"{code},{'uv'[i % 2]},{{2}}\n" for i, code in enumerate([*"12345678", "NA"] * 2)
)
SECTIONS = "sections: all\n"
OLD_CUT = "mass ≥ 4738.2682"


@pytest.mark.parametrize(
    ("name", "content", "settings"),
    [
        ("t.csv", TABLE, "decision: kind\nnames: {said: remark}"),
        ("t.csv", TABLE, "decision: kind\nweights: n"),
        ("t.csv", TABLE, f"decision: [{OLD_CUT}]"),
        ("t.arff", ARFF, ""),
    ],
    ids=["left out", "weights", "old cut", "ARFF"],
)
def test_sites_and_bundles_verify_and_hold_nothing_that_is_left_out(name, content, settings, project):
    result = project.write({name: content, "t.yaml": SECTIONS + settings}).build()
    assert (result.errors, result.warnings) == ([], [])
    bundle = project.folder / "all.zip"
    assert main(["bundle", str(project.source), "-o", str(bundle)]) == 0
    assert (main(["verify", str(project.site)]), main(["verify", str(bundle)])) == (0, 0)
    with zipfile.ZipFile(io.BytesIO(bundle.read_bytes())) as archive:
        files = [archive.read(inner) for inner in archive.namelist() if not inner.endswith(".whl")]
    assert not any(b"secret " in data for data in (*files, *project.snapshot(hidden=True).values()))


def test_an_old_cut_is_found_in_views_and_in_python(project):
    views = f"views: {{heavy: {{attributes: [{OLD_CUT}, kind], where: [day >= 2020-03-22]}}}}"
    assert project.write({"t.csv": TABLE, "t.yaml": SECTIONS + views}).build().errors == []
    context = fcareport.read(project.source / "t.csv")
    assert context.select(attributes=OLD_CUT).attributes == ("mass ≥ 4000",)
    assert context.extent(OLD_CUT) == context.objects[2:]
    with pytest.raises(KeyError, match="no attribute"):
        context.extent("mass ≥ 4738.27")


def test_an_old_cut_is_found_in_claims_and_saved_positions(project):
    def drawn(cut):
        layout = {
            "format": 1,
            "nodes": [{"intent": [cut, "kind = v"], "x": 333, "y": 444}, {"intent": [], "x": 0, "y": 0}],
        }
        notes = f"[Heavy ones are of kind v](#implication: {cut} -> kind = v)"
        settings = "sections: []\nscales: {day: ignore, n: ignore}"
        files = {"t.csv": TABLE, "t.yaml": settings, "t.md": notes, "t.layout.json": json.dumps(layout)}
        result = project.write(files).build()
        assert (result.errors, main(["check", str(project.source)])) == ([], 0)
        return project.page("t/index.html").partition("<svg")[2].partition("</svg>")[0]

    assert drawn("mass ≥ 6634.5") == drawn("mass ≥ 6000") != drawn("mass ≥ 4000")
    assert project.write({"t.md": "[No](#implication: mass ≥ 6634.6 -> kind = v)"}).build().errors


def test_a_build_says_in_one_line_what_it_leaves_out(project):
    project.write({"t.csv": TABLE, "t.yaml": "sections: []"})
    for _ in ("fresh", "from the cache"):
        (line,) = project.build().skipped
        assert line.startswith('t.csv: Left out and not published: "said"')
        assert '`object_column: "said"`' in line
