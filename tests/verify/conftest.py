"""One small zip bundle of invented tables that between them have every key of report.json."""

import zipfile

import pytest
from definitions import EXAMPLES

from fcareport.commands.bundle import bundle

PEOPLE = """name,age,colour,pet,class
p,10,red,yes,low
q,30,green,no,low
r,70,red,yes,high
t,70,green,NA,high
u,30,red,yes,high
v,10,green,no,low
w,10,blue,no,NA
s,NA,NA,yes,low
x,30,blue,no,high
"""
PEOPLE_SETTINGS = "decision: [class]\nscales: {age: {ordinal: [18, 65]}, class: nominal}\nmin_confidence: 0.5\n"
VIEWS = """views:
  nested: {attributes: [age], inner: [colour]}
  red: {attributes: [age, pet], where: ["colour = red"]}
  frequent: {min_support: 3}
  properties: {attributes: [age, pet], lattice: property-oriented}
  objects: {attributes: [age, pet], objects: [q, r, t, s], lattice: object-oriented}
  three: {attributes: [age, pet], lattice: three-way}
  dual: {attributes: [age, pet], lattice: attribute-three-way}
  approximate: {attributes: [age, pet], lattice: approximate}
"""
FUZZY_VIEWS = """views:
  g: {attributes: [a, b], lattice: goedel, steps: 3}
  l: {attributes: [b, c], objects: [o1, o3, o4], lattice: lukasiewicz, steps: 2}
"""
SOURCES = {
    "fcareport.yaml": "defaults: {min_support: 0.2, sections: all}\n",
    "people.csv": PEOPLE,
    "people.yaml": PEOPLE_SETTINGS + VIEWS,
    "extended.csv": PEOPLE,
    "extended.yaml": PEOPLE_SETTINGS + "completion: extend\n",
    "dropped.csv": PEOPLE,
    "dropped.yaml": PEOPLE_SETTINGS + "completion: drop-objects\n",
    "graded.csv": (EXAMPLES / "papers/diagnosis.csv").read_text("utf-8"),
    "graded.yaml": "window: [0.5, 1]\ncompletion: downset-join\n" + FUZZY_VIEWS,
    "decisions.csv": (EXAMPLES / "papers/decision-example.csv").read_text("utf-8"),
    "decisions.yaml": "decision: [g, h, k]\n",
    "marks.csv": ",c,d,class\ng,0.7,1,0\nh,1,0.5,1\ni,0.25,?,0.5\n",
    "marks.yaml": "decision: [class]\nnames: {c: shown}\n",
    "repeats.cxt": "B\n\n3\n3\n\ng\ng\n=h\na\nb\na\n.X.\n.XX\n??X\n",
    "repeats.yaml": "views: {three: {attributes: [a, b], lattice: three-way}}\n",
    "pentagon.csv": ",a,b,c\n1,1,0,0\n2,1,1,0\n3,0,0,1\n",
    "diamond.csv": ",a,b,c\n1,1,0,0\n2,0,1,0\n3,0,0,1\n",
    "grid.csv": ",a,b,c\n1,0,0,1\n2,0,1,1\n3,1,1,0\n",
}


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """The bundle's files by name. Tests change copies of it."""
    folder = tmp_path_factory.mktemp("verify")
    (folder / "contexts").mkdir()
    for name, text in SOURCES.items():
        (folder / "contexts" / name).write_text(text, "utf-8")
    assert bundle(folder / "contexts", folder / "all.zip", jobs=1).errors == []
    with zipfile.ZipFile(folder / "all.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}
