"""An author's Markdown."""

import re

import pytest
import samples
from page_text import plain_text

from fcareport.report.notes.rendering import render_notes

TABLE = samples.FILES["table.csv"]


def test_notes(project):
    notes = """# Notes

| a | b |
|---|--:|
| $x_1^2$ | costs $5 or $6 |

<script>alert(1)</script><a href="javascript:alert(1)" onclick="alert(1)">link</a> $\\href{javascript:alert(1)}{y}$

![in](pictures/dot.png) ![out](../secret.png) ![far](https://example.org/a.png)
"""
    (project.folder / "secret.png").write_bytes(b"SECRET")
    result = project.write({"a.csv": TABLE, "a.md": notes, "pictures/dot.png": b"first"}).build()
    page = project.page("a/index.html")
    assert "<msubsup>" in page
    assert "costs $5 or $6" in page
    assert not re.search(r"alert\(1\)|example\.org", page)
    assert len(result.warnings) == 2
    assert [name for name, data in project.snapshot(hidden=True).items() if b"SECRET" in data] == []
    project.write({"pictures/dot.png": b"second"}).build()
    assert [data for name, data in project.snapshot().items() if "image-" in name] == [b"second"]


@pytest.fixture
def render(tmp_path):
    def rendered(text):
        (tmp_path / "a.md").write_text(text, "utf-8")
        return render_notes(tmp_path / "a.md", tmp_path, "a.html", is_own_page=True)

    return rendered


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"$\mathbb K \mathbb{R} \mathfrak B \mathfrak C \mathbf{x1} \mathcal L \boldsymbol\alpha$", "𝕂ℝ𝔅ℭ𝐱𝟏ℒ𝜶"),
        (r"$\text{a<b}$ and the *rest*", "a<b and the rest"),
        (r"$\text{</math><script>}$", "</math><script>"),
        ("$a<b$ and $c>d$", "a<b and c>d"),
        (r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "a=bc=d"),
        ("> $$\n> a\n> $$", "a"),
        ("$a_1 * b_2 * c$", "a1*b2*c"),
        (r"It costs $5 or $6. `$x$` \$y\$", "It costs $5 or $6. $x$ $y$"),
        ("    $x<y$\n\n```\n$z$\n```", "$x<y$ $z$"),
        ("- 5$,\n- 6$", "5$, 6$"),
        ("$5-$6 and `a$`", "$5-$6 and a$"),
        (r"Cost $c = \$5$ each.", "Cost c=$5 each."),
        ("Inline \\(A \\subseteq B\\) and:\n\n\\[ x + y \\]", "Inline A⊆B and: x+y"),
        (r"So \[a \leq b\], see \[1\] and \[sic\].", "So a≤b, see [1] and [sic]."),
        ("Since\n$$\na\n+ b\n$$\nholds.", "Since a+b holds."),
        ("- $$\n  a\n  + b\n  $$", "a+b"),
        ("<div>$x<y$ <code>$a$</code></div>", "x<y $a$"),
    ],
)
def test_formulas(render, typed, shown):
    notes = render(typed)
    assert plain_text(notes.html).replace("∗", "*") == shown
    assert notes.warnings == []


def test_a_faulty_formula_is_a_warning_with_its_line(render):
    assert render("Fine: $x$.\n\n$\\nosuch K$\n$x^$").warnings == [
        r'a.md, line 3: the formula "$\\nosuch K$" has the unknown command \nosuch.',
        'a.md, line 4: the formula "$x^$" cannot be read, so it is shown as typed.',
    ]


@pytest.mark.parametrize("typed", [r"$\frac{a$", r"$\frac{a}$", r"$\text{x$"])
def test_an_unfinished_formula_is_a_warning(render, typed):
    assert ["lacks a brace or an argument" in warning for warning in render(typed).warnings] == [True]
    assert render(r"$\{\frac{a}{b}$").warnings == []


def test_the_bars_of_a_size_are_not_spaced_as_operators(render):
    assert render(r"$|G| = 5 \mid 10$").html.count('lspace="0"') == 2


def test_an_anchor_with_a_space_is_a_dead_link(render):
    assert "the page has no heading" in render("[nine](#those swimming)").warnings[0]


def test_bars_in_a_formula_do_not_split_a_cell(render):
    cells = re.findall(r"<td>(.*?)</td>", render("| a | b |\n|---|---|\n| $|G|$ | 8 |\n| $5 | 6$ |").html)
    assert list(map(plain_text, cells)) == ["|G|", "8", "$5", "6$"]


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| tea | $-3.10 | [$-5.00, $-1.20] |", ["tea", "$-3.10", "[$-5.00, $-1.20]"]),
        ("|$-3|[$-5]|6$|", ["$-3", "[$-5]", "6$"]),
        ("| $|G|$ | $-3 | [$-5] |", ["|G|", "$-3", "[$-5]"]),
        (r"| $\{x | y\}$ | `a|b` | 1 |", ["{x|y}", "a|b", "1"]),
    ],
)
def test_amounts_in_neighbouring_cells_stay_text(render, row, cells):
    html = render(f"| a | b | c |\n|---|---|---|\n{row}").html
    assert list(map(plain_text, re.findall(r"<td>(.*?)</td>", html))) == cells


def test_dollars_and_brackets_in_an_address_are_no_formula(render):
    html = render(r"[a](https://example.org/$a$b) [b](https://example.org/\(x) [c](https://example.org/y\))").html
    assert re.findall(r'href="https://example.org/([^"]*)"', html) == ["$a$b", "(x", "y)"]


@pytest.mark.parametrize("width", [2, 3, 4])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("marks", [("-", "-"), ("1.", "-"), ("-", "1."), ("1.", "1.")])
def test_lists_nest_by_two_three_or_four_spaces(render, width, gap, marks):
    outer, inner = marks
    items = [(0, outer, "a"), (1, inner, "b"), (2, outer, "c"), (1, inner, "d"), (0, outer, "e")]
    html = render("Text:\n" + gap.join(f"{' ' * width * depth}{mark} {word}" for depth, mark, word in items)).html
    outline = re.sub(r"</[ou]l>", ")", re.sub(r"<[ou]l>", "(", html))
    assert plain_text(outline).replace(" ", "") == "Text:(a(b(c)d)e)"


@pytest.mark.parametrize(
    "typed", ["It began in\n1982. Then it grew.", "```\na\n- b\n  - c\n```", "    a\n    - b", "a\n-b", "a\n*b* c"]
)
def test_what_is_no_list(render, typed):
    assert "<li>" not in render(typed).html


@pytest.mark.parametrize(
    ("header", "authors"),
    [
        ("author: Ann Novak", ("Ann Novak",)),
        ("author: [Ann Novak, 'Li, Bo']", ("Ann Novak", "Li, Bo")),
        ("# Who\nauthors:\n- name: Ann Novak\n  affiliation: X\n- Bo Li\n\ntags: {a: b}", ("Ann Novak", "Bo Li")),
        ("title: Lecture #1: closures\nabstract: |\n  Two\n  lines", ()),
    ],
)
def test_any_header_is_read_and_not_printed(render, header, authors):
    notes = render(f"---\n{header}\ndate: 2026-03-01\n---\nWords.")
    assert (notes.html, notes.authors, notes.date) == ("<p>Words.</p>", authors, "2026-03-01")


def test_text_between_two_rules_is_no_header(render):
    assert plain_text(render("---\n\nNote: this\nis prose.\n\n---").html) == "Note: this is prose."


def test_footnotes_are_numbered_as_they_are_used(render):
    html = render("One[^b] two[^a].\n\n[^a]: Of *a*.\n[^b]: Of b.").html
    assert re.findall(r'href="#(fn-\w)"[^>]*>(\d)', html) == [("fn-b", "1"), ("fn-a", "2")]
    assert re.findall(r'<li id="(fn-\w)"', html) == ["fn-b", "fn-a"]
    assert "<em>a</em>" in html
    assert 'id="fn-a"' in render("Unfinished[^a].\n\n[^a]: ").html


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_markdown_and_formulas_within_details(render, between, gap):
    html = render(f"<details>{between}<summary>*Why* $y$</summary>{gap}**So** $x^2$.{gap}</details>\n\nAfter.").html
    assert re.search(
        r"(?s)<summary><em>Why</em> <math.*</summary>.*<strong>So</strong>.*<msup>.*</details>\s*<p>After", html
    )


def test_text_in_an_attribute_never_looks_like_a_tag(render, tmp_path):
    (tmp_path / "dot.png").write_bytes(b"dot")
    assert render('<img src="dot.png" alt="<a href=x> $a<b$">').html.count("<") == len(["<p>", "<img>", "</p>"])


def test_formulas_in_the_browser(project, browser):
    text = r"$$\begin{aligned} a &= \frac{b}{c} \\ d + e + f &= \sum_{i=1}^n g \end{aligned}$$"
    project.write({"a.csv": TABLE, "index.md": text}).build()
    page = browser.new_page()
    page.goto((project.site / "index.html").as_uri())
    box = page.locator(".notes math").bounding_box()
    formula = page.locator(".notes mtable").bounding_box()
    signs = [sign.bounding_box()["x"] for sign in page.locator("mtd > mo", has_text="=").all()]
    scrolls = page.locator(".notes math").evaluate("math => math.scrollWidth > math.clientWidth")
    page.close()
    assert formula["x"] + formula["width"] / 2 == pytest.approx(box["x"] + box["width"] / 2, abs=8)
    assert signs == [signs[0]] * 2
    assert not scrolls
