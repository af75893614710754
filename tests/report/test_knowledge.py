"""Knowledge and a saved exploration in a report: its pages, claims, cache, bundles and `verify`."""

import json
import random
import zipfile
from math import isqrt

import pandas
import pytest
from definitions import EXAMPLES
from page_text import page_text

import fcareport
from fcareport.analysis.knowledge import Knowledge
from fcareport.cli import main
from fcareport.commands.check import check
from fcareport.project.loading import load
from fcareport.project.sources import find_sources
from fcareport.settings.answers import SavedAnswer, answers_text, parse_answers

CHAIN = ",a,b,c,d\np,x,?,?,.\nq,?,?,.,x\nr,?,x,?,x\ns,?,?,?,.\n"
SETTINGS = 'knowledge: ["a -> b", "B → c"]\nsections: [knowledge, implications, exploration]\n'
ANSWERS = [
    SavedAnswer(("d", "c"), ("a",), "no", "<new>", ("c", "d"), ("b",)),
    SavedAnswer(("b", "d"), ("a",), "yes", note="By <b>definition</b>."),
    SavedAnswer(("b", "c"), ("a",), "unknown"),
]


def words(project, page):
    return " ".join(page_text(project.page(page)).split())


def test_forced_cells_are_known_marked_and_proved(project):
    assert project.write({"t.csv": CHAIN, "t.yaml": SETTINGS + "completion: one"}).build().errors == []
    report = project.report("t")
    assert (report["rows"], report["working"]["rows"]) == (
        ["XXX.", "...X", "?XXX", "???."],
        ["XXX.", "...X", "XXXX", "XXX."],
    )
    table = project.page("t/index.html")
    assert (table.count("[×]"), table.count("[·]"), table.count("(×)")) >= (3, 2, 4)
    text = words(project, "t/knowledge.html")
    assert "5 unknown cells are forced. 4 cells stay unknown" in text
    assert "{a} → {b}" in text


def test_an_object_that_breaks_the_knowledge_is_an_error_that_names_both(project):
    project.write({"t.csv": CHAIN + "bad,x,?,.,.\n", "t.yaml": SETTINGS})
    message = 't.csv: `knowledge:` "bad" breaks b → c, given a → b: it has "a" and lacks "c".'
    assert project.build().errors == check(project.source, print).errors == [message]
    with pytest.raises(fcareport.InputError, match='"bad" breaks'):
        fcareport.read(project.source / "t.csv")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("knowledge: [a, b -> c]", "put each implication in quotes"),
        ('knowledge: ["a -> cc"]', 'Did you mean "c"?'),
        ('knowledge: ["a -> d"]\ndecision: d', "may name only conditions"),
    ],
)
def test_a_mistyped_implication_is_explained(project, settings, message):
    (error,) = check(project.write({"t.csv": CHAIN, "t.yaml": settings}).source, print).errors
    assert message in error


def test_claims_holds_and_read_respect_the_knowledge(project):
    project.write({"t.csv": CHAIN, "t.yaml": SETTINGS, "t.md": "[](#implication: a -> c), [2](#objects: b, c)"})
    assert project.build().errors == []
    context = fcareport.read(project.source / "t.csv")
    assert context.row_strings() == ["XXX.", "...X", "?XXX", "???."]
    assert context.holds("a", "c")
    assert fcareport.read(project.source / "t.csv", knowledge=[]).holds("a", "c").status == "depends"
    assert not context.complement().holds("a", "c")
    frame = pandas.DataFrame({"a": ["x", "?"], "b": ["?", "."]}, ["p", "q"])
    assert fcareport.Context.from_dataframe(frame, knowledge="a -> b").row_strings() == ["XX", ".."]


def test_the_tester_respects_the_knowledge(project, page):
    project.write({"t.csv": CHAIN, "t.yaml": SETTINGS}).build()
    page.goto(f"{(project.site / 't/implications.html').as_uri()}#if=a&then=c")
    page.get_by_text("It is certain").wait_for()
    assert "depends" not in page.locator(".tester").inner_text()


def test_the_report_takes_in_the_answers_and_follows_their_file(project):
    project.write({"t.csv": CHAIN, "t.yaml": SETTINGS, "t.exploration.yaml": answers_text(ANSWERS[:1])})
    assert project.build().skipped == []
    assert "The exploration is not finished. The next question is whether" in words(project, "t/exploration.html")
    project.write({"t.exploration.yaml": answers_text(ANSWERS)}).build()
    assert project.report("t")["rows"] == ["XXX.", "...X", "XXXX", "???.", "..XX"]
    text = words(project, "t/exploration.html")
    for sentence in ("answered 3 questions", "1 question is open", "No: <new>.", "By <b>definition</b>.", "r has a"):
        assert sentence in text
    assert "No other question is left." in text
    assert "With 4 objects, the lattice has 6 concepts." in text
    (project.source / "t.exploration.yaml").unlink()
    project.build()
    assert "exploration" not in project.report("t")


def test_an_answer_that_no_longer_fits_is_a_warning_and_is_not_used(project):
    project.write({"t.csv": CHAIN + "u,.,x,x,x\n", "t.yaml": SETTINGS, "t.exploration.yaml": answers_text(ANSWERS)})
    (warning,) = project.build().warnings
    assert 'answer 2 of the exploration no longer fits and is not used: "u" breaks b, d → a' in warning
    assert check(project.source, print).warnings == [warning]
    assert "Saved answer 2 no longer fits" in words(project, "t/exploration.html")


def test_a_column_that_is_ignored_later_leaks_nowhere(project, tmp_path):
    answers = [
        SavedAnswer(("a",), ("b",), "no", "new", ("a", "illness = gout"), ("b",), {"illness": "gout"}),
        SavedAnswer(("illness = gout",), ("a",), "yes", note="All with gout."),
    ]
    files = {"t.csv": ",a,b,illness\np,x,x,gout\nq,,x,flu\n", "t.exploration.yaml": answers_text(answers)}
    project.write(files | {"t.yaml": "scales: {illness: ignore}\nsections: [exploration]"})
    published = [str(project.build().warnings).encode(), *project.snapshot().values()]
    for name in ("b.zip", "b.html"):
        assert main(["bundle", str(project.source), "-o", str(tmp_path / name)]) == 0
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        published += [*map(bundle.read, bundle.namelist()), (tmp_path / "b.html").read_bytes()]
        (copy,) = (bundle.read(name).decode() for name in bundle.namelist() if name.endswith("t.exploration.yaml"))
    assert parse_answers(copy) == [SavedAnswer(("a",), ("b",), "no", "new", ("a",), ("b",))]
    assert b"answered 1 question" in published[-1]
    assert fcareport.verify_site(tmp_path / "b.zip").false == []
    project.write({"t.yaml": 'scales: {illness: ignore}\nknowledge: ["illness = gout -> a"]'})
    published += [str(project.build().errors).encode(), *project.snapshot().values()]
    assert not any(b"gout" in data or b"illness" in data for data in published)


def random_answers(path, rng):
    """An expert who answers at random, whenever that is not refused."""
    knowledge = Knowledge.of(*read_raw(path), ())
    for number in range(rng.choice([8, 200])):
        if not (question := knowledge.exploration.next_question()):
            break
        sides = list(map(knowledge.named, question))
        answer = SavedAnswer(*sides, rng.choice(["yes", "unknown"]))
        if rng.random() < 0.6:
            values = {"age": str(rng.randint(1, 90))} if rng.random() < 0.7 else {}
            answer = SavedAnswer(*sides, "no", f"new {number}", sides[0], (rng.choice(sides[1]),), values)
        try:
            knowledge.record(answer)
        except fcareport.InputError:
            continue
    return knowledge.answers


def read_raw(path):
    loaded = load(find_sources(path).sources[0])
    return loaded.parts[0].content, loaded.settings


@pytest.mark.parametrize("seed", range(3))
def test_verify_confirms_a_many_valued_table_with_decisions_and_a_random_exploration(project, seed):
    table = "name,age,colour,a,b,class\np,10,red,x,.,u\nq,?,green,x,x,v\nr,70,?,?,.,u\ns,30,blue,.,?,v\nt,?,?,x,?,?\n"
    settings = "object_column: name\ndecision: class\nscales: {age: {ordinal: [18, 65]}}\nsections: all\n"
    settings += 'knowledge: ["b -> age >= 18", "colour = green -> a", "colour = red -> a"]\n'
    project.write({"t.csv": table, "t.yaml": settings + f"completion: {('zero', 'recommended', 'extend')[seed]}"})
    project.write({"t.exploration.yaml": answers_text(random_answers(project.source / "t.csv", random.Random(seed)))})
    result = project.build()
    assert result.errors == result.warnings == []
    verdict = fcareport.verify_site(project.site)
    assert verdict.false == []
    assert "knowledge" in verdict.confirmed[0]
    assert "exploration" not in str(verdict.unchecked)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: r["knowledge"]["deduced"][0].update(by=[]), "does not prove it"),
        (lambda r: r["knowledge"]["deduced"][0].update(has=[0, 3]), "not known"),
        (lambda r: r["knowledge"]["deduced"][0].update(cross=False), "is listed, but is not one"),
        (lambda r: r["knowledge"]["implications"].append({"premise": [0], "conclusion": [2]}), "asserted and accepted"),
        (lambda r: r["exploration"]["protocol"][0].update(conclusion=[3]), "is no counterexample"),
        (lambda r: r["exploration"]["protocol"][2].update(answer="yes", premise=[2]), "breaks the implications"),
        (lambda r: r["exploration"].update(open=[]), "is missing"),
        (lambda r: r["exploration"].update(finished=False), "exploration.finished"),
    ],
)
def test_verify_finds_a_false_step(project, change, message):
    project.write({"t.csv": CHAIN, "t.yaml": SETTINGS, "t.exploration.yaml": answers_text(ANSWERS)}).build()
    report = project.report("t")
    change(report)
    (project.site / "t/report.json").write_text(json.dumps(report))
    assert message in str(fcareport.verify_site(project.site).false)


def properties(n):
    divisors = {d for k in range(1, isqrt(n) + 1) if n % k == 0 for d in (k, n // k)}
    return {
        "even": n % 2 == 0,
        "multiple of 4": n % 4 == 0,
        "prime": len(divisors) == 2,
        "square": isqrt(n) ** 2 == n,
        "triangular": isqrt(8 * n + 1) ** 2 == 8 * n + 1,
        "perfect": sum(divisors) == 2 * n,
    }


def test_the_lesson_on_numbers_is_true():
    path = EXAMPLES / "textbook/perfect-numbers.csv"
    context = fcareport.read(path)
    assert context.row_strings() == ["".join(".X"[x] for x in properties(int(n)).values()) for n in context.objects]
    rows = [{name for name, has in properties(n).items() if has} for n in range(1, 10_000)]
    for answer in parse_answers(path.with_suffix(".exploration.yaml").read_text("utf-8")):
        holds = all(row >= set(answer.conclusion) for row in rows if row >= set(answer.premise))
        assert holds == (answer.answer != "no")


def test_recommended_guesses_do_not_break_the_knowledge():
    broken_without_it = 0
    for rng in map(random.Random, range(20)):
        rows = [row for row in (rng.choices("xx.?", k=3) for _ in range(20)) if row != list("xx.")]
        frame = pandas.DataFrame(rows, [f"o{g}" for g in range(len(rows))], list("abc"))
        assert fcareport.complete(fcareport.Context.from_dataframe(frame, knowledge="a, b -> c")).holds(["a", "b"], "c")
        broken_without_it += not fcareport.complete(fcareport.Context.from_dataframe(frame)).holds(["a", "b"], "c")
    assert broken_without_it
