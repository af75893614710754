"""A figure of only some objects says which, in every format."""

import xml.etree.ElementTree as ET
from io import BytesIO

import pytest
from pypdf import PdfReader

import fcareport
from fcareport.draw.writers.tex import escape

TABLE = "name,big,tame,fast,kind\nox,x,x,,farm\nelk,x,,x,wild\ncat,,x,x,farm\nhen,,x,,farm\n"


@pytest.fixture
def animals(tmp_path):
    (tmp_path / "animals.csv").write_text(TABLE)
    (tmp_path / "animals.yaml").write_text("decision: kind\n")
    return fcareport.read(tmp_path / "animals.csv")


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"where": ["tame", "fast"]}, "Only the objects with tame, fast (1 of 4)."),
        ({"where": ["kind = farm"]}, "Only the objects with kind = farm (3 of 4)."),
        ({"where": ["big"], "attributes": ["tame"], "inner": ["fast"]}, "Only the objects with big (2 of 4)."),
        ({"where": ["tame"], "min_support": 2}, "Only the objects with tame (3 of 4)."),
        ({"where": ["tame"], "lattice": "object-oriented"}, "Only the objects with tame (3 of 4)."),
        ({"where": ["tame"], "objects": ["ox", "elk", "hen"]}, "Only the objects ox, hen (2 of 4)."),
    ],
)
def test_every_format_says_which_objects_it_shows(animals, keys, sentence):
    view = fcareport.view(animals, **keys)
    assert sentence in ET.fromstring(view.to_svg()).itertext()
    assert sentence in PdfReader(BytesIO(view.to_pdf())).pages[0].extract_text()
    assert escape(sentence) in view.to_tikz()
    assert sentence in view.to_dot()  # The PNG is drawn from this.


def test_a_figure_of_all_objects_has_no_such_note(animals):
    assert "Only" not in fcareport.view(animals, attributes=["big"]).to_svg()


def test_a_figure_says_that_the_completion_dropped_objects(project):
    settings = "completion: drop-objects\nviews: {v: {attributes: [a]}}"
    project.write({"a.csv": ",a,b\np,1,0\nq,?,1\nr,0,1\n", "a.yaml": settings}).build()
    for name in ("lattice.tex", "view-v.tex"):
        assert "(2 of 3)" in project.page(f"a/{name}")
