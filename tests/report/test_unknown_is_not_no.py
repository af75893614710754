"""No page, claim or function takes an unknown cell or an unknown class for a no."""

import json
import random
from itertools import combinations

import pandas
import pytest
from definitions import ROOT
from page_text import page_text

import fcareport
from fcareport.commands.check import check

SMOKERS = ",smokes,cough\na,1,1\nb,1,?\nc,1,?\nd,1,?\ne,0,0\nf,?,0\n"
FRUIT = """name,colour,size,fruit
a,red,big,apple
b,red,small,apple
c,red,big,?
d,yellow,big,banana
e,yellow,small,banana
f,yellow,small,?
"""
TRUE = {
    "[](#confidence: smokes -> cough)": "100% (among 1 known; 4 left out)",
    "[1 of 1](#confidence: smokes -> cough)": "1 of 1 (among 1 known; 4 left out)",
    "[](#share: cough)": "33% (among 3 known; 3 left out)",
    "[at most 70%](#share: cough)": "at most 70% (among 3 known; 3 left out)",
    "[](#objects: cough)": "1 (known; it could be up to 4)",
    "[fewer than 5](#objects: cough)": "fewer than 5 (known; it could be up to 4)",
    "[only one known case](#objects: cough)": "only one known case (known; it could be up to 4)",
    "[no known exception](#exceptions: smokes -> cough)": "no known exception (known; it could be up to 4)",
    "[](#extent: cough)": "{a} (as far as is known)",
}
FALSE = [
    "[Only 25%](#confidence: smokes -> cough)",
    "[25%](#confidence: smokes -> cough)",
    "[100%](#confidence: smokes -> cough)",
    "[fewer than 2](#objects: smokes, cough)",
    "[only 1](#objects: cough)",
    "[at most 20%](#share: cough)",
    "[at most 40%](#share: cough)",
    "[only 33%](#share: cough)",
    "[none](#exceptions: smokes -> cough)",
    "[a](#extent: cough)",
    "[smokes](#intent: b)",
    "[smokes](#intent: smokes)",
]


def built(project, files):
    assert project.write(files).build().errors == []
    assert fcareport.verify_site(project.site).false == []
    return json.loads(project.page("t/report.json"))


def lines_of(errors):
    return [int(error.partition(":")[0].removeprefix("t.md, line ")) for error in errors]


def test_a_claim_says_what_it_left_out(project):
    built(project, {"t.csv": SMOKERS, "t.md": "\n\n".join(TRUE)})
    text = page_text(project.page("t/index.html"))
    assert [words for words in TRUE.values() if words not in text] == []


def test_a_claim_that_rests_on_unknown_cells_fails(project):
    errors = project.write({"t.csv": SMOKERS, "t.md": "\n".join(FALSE)}).build().errors
    assert lines_of(errors) == list(range(1, len(FALSE) + 1))
    assert check(project.source, str).errors == errors


def test_a_chosen_completion_decides_the_cells_but_not_the_classes(project):
    note = "[only 4](#objects: cough)\n[only 1](#objects: kind = p)"
    table = ",cough,kind\na,1,p\nb,?,q\nc,?,?\nd,?,q\n"
    result = project.write({"t.csv": table, "t.yaml": "completion: one\ndecision: kind", "t.md": note}).build()
    assert lines_of(result.errors) == [2]


def test_a_missing_colour_is_one_colour(project):
    table = "name,big,colour\na,yes,?\nb,no,red\nc,no,blue\nd,no,green\n"
    files = {"t.csv": table, "t.md": "[x](#unrefuted: big -> colour = red, colour = blue)"}
    (error,) = project.write(files).build().errors
    assert "it fails for 1 object (a)" in error


def test_an_association_rule_counts_the_known_objects(project):
    rules = built(project, {"t.csv": SMOKERS})["association"]["rules"]
    (rule,) = (rule for rule in rules if (rule["premise"], rule["conclusion"]) == ([0], [1]))
    assert (rule["support"], rule["confidence"], rule["status"]) == (1, 1, "depends")
    assert "0.200–1.000" in page_text(project.page("t/rules.html"))
    table = fcareport.association_rules(fcareport.read(project.source / "t.csv"))
    assert table[["confidence", "left_out"]].values.tolist()[0] == [1, 4]


def test_only_a_known_object_is_a_counterexample():
    table = fcareport.Context.from_rows("abcdef", ["smokes", "cough"], ["XX", "X?", "X?", "X?", "..", "?."])
    verdict = table.holds("smokes", "cough")
    assert (bool(verdict), verdict.status, verdict.counterexamples) == (False, "depends", ())
    assert verdict.depends_on == ("b", "c", "d", "f")
    assert table.holds([], "cough").counterexamples == ("e", "f")


def test_an_unknown_class_makes_no_conflict(project):
    decision = built(project, {"t.csv": FRUIT, "t.yaml": "decision: fruit"})["decision"]
    assert (decision["consistent"], decision["columns"]["reducts"]) == (True, [["colour"]])
    assert ([rule["support"] for rule in decision["rules"]], decision["coverage"]) == ([2, 2], [2, 2])
    assert "free of conflicts" in page_text(project.page("t/decision.html"))
    text = page_text(project.page("t/classes.html"))
    assert "No object outside the class is known to. Unknown values leave this open for 1 other object." in text


def random_table(seed, unknown):
    generator = random.Random(seed)
    rows = ["".join(generator.choices("X.?", [5, 4, unknown], k=4)) for _ in range(9)]
    cells = [[{"X": "1", ".": "0", "?": "?"}[cell] for cell in row] for row in rows]
    classes = ["p", "q", *generator.choices("pq?", k=7)]
    return pandas.DataFrame(cells, [f"g{g}" for g in range(9)], list("abcd")).assign(y=classes)


@pytest.mark.parametrize("seed", range(25))
def test_objects_of_unknown_class_change_no_reduct_or_rule(seed):
    table = random_table(seed, unknown=0)
    whole = fcareport.Context.from_dataframe(table, decision="y")
    decided = whole.select(objects=table.index[table.y != "?"])
    for function in (fcareport.decision_reducts, fcareport.column_reducts, fcareport.positive_region):
        assert function(whole) == function(decided)
    assert fcareport.decision_rules(whole).iloc[:, :3].equals(fcareport.decision_rules(decided).iloc[:, :3])


@pytest.mark.parametrize("shrink", [fcareport.clarify, fcareport.reduce])
def test_removing_rows_and_columns_changes_no_status(shrink):
    removed = 0
    for seed in range(25):
        whole = fcareport.Context.from_dataframe(random_table(seed, unknown=seed % 2), decision="y")
        part = shrink(whole)
        removed += len(whole.objects) - len(part.objects)
        before, after = whole | whole.decisions, part | part.decisions
        for size in range(3):
            for premise in combinations(part.attributes, size):
                for name in after.attributes:
                    assert after.holds(premise, name).status == before.holds(premise, name).status
    assert removed


def test_the_reduced_context_of_a_report_keeps_unknown_cells_and_decisions_apart(project):
    table = ",a,b,y\ng,1,0,p\nh,1,?,p\ni,1,0,q\nj,1,0,q\nk,0,1,q\n"
    report = built(project, {"t.csv": table, "t.yaml": "decision: y"})
    assert report["reduction"]["kept"] == {"objects": [0, 1, 2, 4], "attributes": [0, 1]}


def test_read_applies_the_completion_and_keeps_the_statuses_of_the_site():
    path = ROOT / "contexts/examples/vertebrates.csv"
    animals, given = fcareport.read(path), fcareport.read(path, completion=None)
    assert [len(fcareport.concept_lattice(context)) for context in (animals, given)] == [22, 26]
    assert animals.as_given == given
    assert "depends" in set(fcareport.implication_statuses(animals).status)
    for premise, conclusion, *_, status in fcareport.implication_statuses(animals).values:
        assert animals.holds(premise, conclusion).status == status
