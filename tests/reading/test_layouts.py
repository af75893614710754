"""Rarer layouts, each of which one signal of the reader is there for. All data is invented."""

import pytest
from reading_helpers import datasets, summary
from samples import workbook

from fcareport.support.messages import InputError

TWO = "p|q / a|b / X.|.X"
THREE = "p|q|r / a|b / X.|XX|XX"
BASKETS = "1|2|3 / tea|jam / XX|.X|X."
CASES = {
    "totals first": ("n,a,b\nTotal,3,2\np,1,0\nq,1,1\nr,1,1\n", "", THREE),
    "totals without a name": ("n,a,b\np,1,0\nq,1,1\nr,1,1\n,3,2\n", "", THREE),
    "totals after row numbers": (",n,a,b\n1,p,1,0\n2,q,1,1\n3,r,1,1\n4,Total,3,2\n", "", THREE),
    "an attribute called Total": ("n,a,Total\np,1,1\nq,0,0\n", "", "p|q / a|Total / XX|.."),
    "baskets under a blank corner": (",goods\n1,tea,jam\n2,jam\n3,tea\n", "shape: baskets", BASKETS),
    "baskets under Items": ("Items\ntea,jam\njam\ntea\n", "shape: baskets", BASKETS),
    "numbered baskets of numbers": (
        "1,2,3\n2,3\n3,2\n4,2,3\n5,3\n",
        "shape: baskets",
        "1|2|3|4|5 / 2|3 / XX|.X|X.|XX|.X",
    ),
    "pairs under a heading of names": ("name,can\np,a\np,b\nq,b\n", "", "p|q / a|b / XX|.X"),
    "pairs under a heading of attributes": ("who,feature\np,a\np,b\nq,b\n", "", "p|q / a|b / XX|.X"),
    "settings on a table like pairs": ("w,c\np,u\np,v\nq,v\n", "object_column: true", "p|p|q / c = u|c = v / X.|.X|.X"),
    "row numbers under no heading": ("name,a,b\n1,p,1,0\n2,q,0,1\n", "", TWO),
    "ignored names": ("name,a,b\np,1,0\nq,0,1\n", "scales: {name: ignore}", "1|2 / a|b / X.|.X"),
    "a first column with a scale": ("n,a\np,1\nq,0\n", "scales: {n: nominal}", "1|2 / n = p|n = q|a / X.X|.X."),
    "names after the data": ("a,b,name\n1,0,p\n1,1,q\n1,1,r\n", "", THREE),
    "names that repeat after row numbers": (",name,a\n1,p,1\n2,p,0\n3,q,1\n", "", "p|p|q / a / X|.|X"),
    "no header and no names": ("p,1\nq,0\n", "header: false\nobject_column: false", "1|2 / 1 = p|1 = q|2 / X.X|.X."),
    "a title above rows without a header": ("Birds\np,1,0\nq,0,1\nr,1,1\n", "header: false", "p|q|r / 1|2 / X.|.X|XX"),
    "a remark between full rows": ("n,a,b\np,1,0\nNote: this,,\nq,0,1\n", "", TWO),
}


@pytest.mark.parametrize("case", CASES)
def test_layouts(case):
    content, settings, expected = CASES[case]
    assert summary(content, settings=settings) == expected


def test_a_sheet_without_a_corner():
    assert summary(workbook({"S": [["a", "b"], ["p", 1, 0], ["q", 0, 1]]}), "xlsx") == TWO


@pytest.mark.parametrize("cell", ["https://example.org/secret{}", "a secret {} that takes many words to tell"])
@pytest.mark.parametrize("layout", [",name,a\n{},{},1\n", "a,name,b\n1,{1},0\n"])
def test_a_later_column_of_prose_names_no_objects(cell, layout):
    header, row = layout.splitlines(keepends=True)
    assert "secret" not in summary(header + "".join(row.format(i, cell.format(i)) for i in range(1, 9)))


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ("p,a\n,b\n", "shape: pairs", "line 2: expected an object and one attribute"),
        ("p,a\np,b,c\n", "shape: pairs", "line 2: expected an object and one attribute"),
        ("tea,jam\njam\n", "shape: baskets\nobject_column: tea", "only the first column"),
        ("n,a\np,x\n", "header: 7", "line 7: `header:` points here"),
        (",,\n,,\n", "", "the table is empty"),
    ],
)
def test_refusals(content, settings, message):
    with pytest.raises(InputError, match=message):
        datasets(content, settings=settings)


@pytest.mark.parametrize(
    ("content", "warning"), [("p,fly\np,Fly\nq,fly\n", "kept apart"), ("n,a,\np,1,0\nq,0,1\n", "without a name")]
)
def test_warnings(content, warning):
    assert any(notice.warning and warning in str(notice.message) for notice in datasets(content)[0].notices)
