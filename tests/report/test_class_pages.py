"""What figures and findings say where classes or values are missing, rare or many."""

import re

from page_text import page_text

import fcareport

UNKNOWN_CLASSES = """name,fever,cough,age,dx
p1,yes,no,30,flu
p2,yes,?,65,flu
p3,no,yes,?,cold
p4,no,yes,18,cold
p5,?,no,65,well
p6,no,no,30,well
p7,yes,yes,18,?
p8,no,yes,18,flu
"""


def legend(svg):
    colours = re.findall(r'class="swatch"><ellipse fill="(#\w+)"', svg)
    labels = re.findall(r'class="key \w+"><text[^>]*>([^<]*)', svg)
    return dict(zip([label for label in labels if not label.startswith("Only the")], colours, strict=False))


def built(project, table, settings):
    result = project.write({"t.csv": table, "t.yaml": settings}).build()
    assert result.errors == []
    return lambda name: page_text(project.page(f"t/{name}.html"))


def test_an_unknown_class_is_not_drawn_as_the_negative_one(project):
    built(project, ",a,b,sick\np,1,0,1\nq,1,1,?\nr,0,1,0\n", "decision: [sick]\nviews: {v: {attributes: [a, b]}}")
    colours = legend(svg := project.page("t/view-v.svg"))
    assert list(colours) == ["sick", "not sick", "class unknown"]
    assert re.search(r'data-node="3"[^>]*><ellipse fill="(#\w+)"', svg)[1] == colours["class unknown"]


def test_a_class_has_one_colour_in_all_views(project):
    views = "views: {all: {attributes: [cough]}, flu: {where: [dx = flu]}, some: {objects: [p4, p7]}}"
    built(project, UNKNOWN_CLASSES, f"decision: [dx]\n{views}")
    whole, flu, some = (legend(project.page(f"t/view-{name}.svg")) for name in ("all", "flu", "some"))
    assert flu == {"dx = flu": whole["dx = flu"]}
    assert some == {name: whole[name] for name in ("dx = cold", "class unknown")}


def test_unknown_decisions_are_counted_as_unknown(project):
    text = built(project, UNKNOWN_CLASSES, "decision: [dx]")
    assert '4 missing values ("?")' in text("scaling")
    assert "settle the decisions of 5 of the 7 objects whose decisions are known" in text("decision")
    assert "Besides, 1 object has an unknown decision." in text("completion")


def test_a_cut_at_the_least_value_says_that_the_value_is_known(project):
    rows = [f"g{i},{i / 4 + 1 if i % 2 else 'NA'},{'ill' if i % 2 else 'fine'}" for i in range(40)]
    text = built(project, "\n".join(["name,lab,out", *rows]), "decision: [out]")
    assert "out = ill: all its 20 objects have a known value of lab." in text("index")


def test_the_findings_say_how_many_classes_they_leave_out(project):
    rows = [f"g{i},c{i % 7},k{i % 7}" for i in range(143)]
    text = built(project, "\n".join(["name,colour,kind", *rows]), "decision: [kind]")
    assert text("index").count("More on this class") == 5
    assert "2 further classes have descriptions too." in text("index")


def test_a_class_of_all_objects_has_nothing_to_be_told_from(project):
    text = built(project, ",a,b,kind\np,1,0,apple\nq,0,1,apple\nr,1,1,apple\n", "decision: [kind]")
    assert "No object is known to be outside the class kind = apple" in text("classes")


def test_an_iceberg_cannot_highlight_what_it_leaves_out(project):
    files = {"t.csv": ",a,b\np,x,\nq,x,\nr,,x\n", "t.yaml": "views: {v: {min_support: 2, highlight: [b]}}"}
    (error,) = project.write(files).build().errors
    assert "`highlight` names a concept of 1 object, which `min_support` leaves out." in error
    assert project.write({"t.yaml": "views: {v: {min_support: 2, highlight: [a]}}"}).build().errors == []


def test_equal_values_that_leave_fewer_bins_are_named(project):
    table = "name,x,y\n" + "".join(f"g{i},{max(0, i - 9)},{i}\n" for i in range(12))
    text = built(project, table, "scales: {x: {bins: 3}, y: {bins: 3}}")
    assert re.findall(r"So many values of .*", text("scaling")) == [
        'So many values of "x" are equal that it gets 1 cut point, not 2.'
    ]


def test_an_object_dropped_for_its_unknown_decision_still_refutes(project):
    table = "name,a,b,c,k\np,x,.,.,x\nq,x,x,.,.\nr,.,x,.,?\ns,.,.,x,x\n"
    text = built(project, table, "completion: drop-objects\ndecision: [k]")
    statuses = {(*i["premise"], *i["conclusion"]): i["status"] for i in project.report("t")["implications"]}
    assert statuses[1, 0] == "refuted"
    assert "objects with an unknown cell are left out" in text("index")
    assert "completion.html" not in project.page("t/index.html")
    assert fcareport.verify_site(project.site).false == []


def test_a_column_without_a_known_value(project):
    text = built(project, "name,col,f\np,?,yes\nq,?,no\n", "scales: {col: nominal}")
    assert "2 columns are scaled into 1 attribute." in text("scaling")
    built(project, "name,col,f\np,?,yes\nq,?,no\n", "scales: {col: {ordinal: [2, 4]}}")
    assert project.report("t")["attributes"] == ["col ≥ 2", "col ≥ 4", "f"]


def test_a_reduced_context_keeps_the_subscripts_of_repeated_names(project):
    text = built(project, ",a,b,c\nz,x,x,x\ng,x,.,.\ng,.,x,.\ng,.,.,x\n", "")
    for page in ("reduction", "structure"):
        assert {"g₂", "g₃", "g₄"} == set(re.findall(r"g[₀-₉]", text(page)))
        assert "g_1" not in text(page)
