"""A share is never rounded to none or to all."""

import pytest

from fcareport.support.phrases import share_text


@pytest.mark.parametrize(
    ("share", "form", "text"),
    [
        (0, ".0%", "0%"), (1 / 300, ".0%", "<1%"), (0.005, ".0%", "1%"), (0.625, ".0%", "63%"), (0.007, ".0%", "1%"),
        (0.994, ".0%", "99%"), (0.995, ".0%", ">99%"), (1, ".0%", "100%"), (2999 / 3000, ".3f", ">0.999"),
        (0.999, ".3f", "0.999"),
    ],
)  # fmt: skip
def test_the_ends(share, form, text):
    assert share_text(share, form) == text


def test_one_exception_shows_on_the_pages(project):
    rows = ["1,1,yes"] * 2999 + ["1,0,no"] + ["0,0,no"] * 3000
    table = "name,a,b,class\n" + "".join(f"g{number},{row}\n" for number, row in enumerate(rows))
    project.write({"t.csv": table, "t.yaml": "decision: [class]\nscales: {class: nominal}"}).build()
    assert "&gt;0.999" in project.page("t/rules.html")
    assert "&gt;99%" in project.page("t/classes.html")
