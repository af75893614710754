"""What the pages on classes, decisions, completion, implications and rules say, against the definitions."""

import csv
import io
import json
import re
import shutil
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby, product

import pandas
import pytest
from class_tables import FILES, GAPS
from definitions import EXAMPLES, minimal, subsets
from page_text import page_text, table_rows

import fcareport

SECTIONS = "sections: [completion, decision, classes, implications, rules]\n"
IN_USE = {"vertebrates": "recommended", "gaps": "zero", "holes": "zero"}
AGES = [frozenset(), frozenset({"age ≥ 18"}), frozenset({"age ≥ 18", "age ≥ 65"})]
VALUES = {
    "age": dict(zip(("10", "30", "70"), AGES, strict=True)),
    "colour": {colour: frozenset({f"colour = {colour}"}) for colour in ("blue", "green", "red")},
    "rich": {"no": frozenset(), "yes": frozenset({"rich"})},
    "buys": {"no": frozenset(), "yes": frozenset({"buys"})},
}


class Site:
    def __init__(self, folder):
        self.folder = folder

    def html(self, path):
        return (self.folder / f"{path}.html").read_text("utf-8")

    def rows(self, path, prefix):
        return table_rows(self.html(path), prefix)

    def results(self, path):
        """The paragraphs that the page leads with."""
        return [page_text(text).strip() for text in re.findall('<p class="result".*?</p>', self.html(path), re.DOTALL)]

    def json(self, name):
        return json.loads((self.folder / name / "report.json").read_text("utf-8"))

    def csv(self, path):
        return list(csv.DictReader(io.StringIO((self.folder / path).read_text("utf-8-sig"))))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = tmp_path_factory.mktemp("rules") / "contexts"
    source.mkdir()
    for name, text in (FILES | {"fcareport.yaml": SECTIONS}).items():
        (source / name).write_text(text, "utf-8")
    for name in ("papers/decision-example", "examples/vertebrates"):
        for suffix in ("csv", "yaml"):
            shutil.copy(EXAMPLES / f"{name}.{suffix}", source)
    assert fcareport.build(source, source.parent / "site", 1).errors == []
    return Site(source.parent / "site")


def names(cell):
    return frozenset(cell.removeprefix("→ ").strip("{}∅").split(", ")) - {""}


@cache
def completions_of_gaps():
    """The missing values as (object, column), and for each choice of them each object's attributes."""
    table = {row["name"]: row for row in csv.DictReader(io.StringIO(GAPS))}
    gaps = [(g, column) for g, row in table.items() for column in VALUES if row[column] not in VALUES[column]]
    completed = {}
    for choice in product(*(VALUES[column] for _, column in gaps)):
        chosen = dict(zip(gaps, choice, strict=True))
        completed[choice] = {
            g: frozenset().union(*(VALUES[c][chosen.get((g, c), row[c])] for c in VALUES)) for g, row in table.items()
        }
    return gaps, completed


def status_of(outcomes):
    return "certain" if all(outcomes) else "depends" if any(outcomes) else "refuted"


def judged(premise, conclusion):
    """The status of an implication, and the missing values that can decide whether their object breaks it."""
    gaps, completed = completions_of_gaps()
    breakers = {
        choice: {g for g, row in rows.items() if premise <= row and not conclusion <= row}
        for choice, rows in completed.items()
    }
    base = next(iter(completed))
    deciding = [
        (g, column)
        for i, (g, column) in enumerate(gaps)
        if any(breakers[choice] != breakers[(*choice[:i], base[i], *choice[i + 1 :])] for choice in completed)
    ]
    named = [f"{g}: " + ", ".join(column for _, column in own) for g, own in groupby(deciding[:3], lambda gap: gap[0])]
    rest = f" and {len(deciding) - 3} more" * (len(deciding) > 3)
    return status_of([not objects for objects in breakers.values()]), "; ".join(named) + rest


def test_implications_have_their_status_and_those_by_construction_stand_apart(site):
    report, html = site.json("gaps"), site.html("gaps/implications")
    observed, constructed = (table_rows(part, "i") for part in html.split('<h2 id="by-construction">'))
    possible = [frozenset().union(*row) for row in product(*(VALUES[c].values() for c in ("age", "colour", "rich")))]
    downloaded = site.csv("gaps/implications.csv")
    for row, entry, line in zip(observed + constructed, report["implications"], downloaded, strict=True):
        premise, conclusion = ({report["attributes"][m] for m in entry[side]} for side in ("premise", "conclusion"))
        by_construction = all(conclusion <= attributes for attributes in possible if premise <= attributes)
        status, deciding = judged(premise, conclusion)
        assert entry["by_construction"] == by_construction == (row in constructed) == (line["by construction"] == "yes")
        assert (entry["status"], line["status"], line["implication"]) == (status, status, row[0])
        assert row[4:] == ([] if by_construction else [status, deciding])
        assert names(row[1]) == premise - ({"age ≥ 18"} if "age ≥ 65" in premise else set())
        if entry["support"] and not by_construction:
            assert names(row[2]) == conclusion - ({"age ≥ 18"} if "age ≥ 65" in premise | conclusion else set())
    certain = [row[4] for row in observed].count("certain")
    assert 0 < certain < len(observed)
    assert [row[1:3] for row in constructed[:1]] == [["{age ≥ 65}", "→ {age ≥ 18}"]]
    assert f"{len(constructed)} of them only restate the scales" in site.results("gaps/implications")[0]
    assert f"{certain} of the {len(observed)} from the data" in site.results("gaps/implications")[0]


def test_association_rules_have_their_status_and_range(site):
    rows = site.rows("gaps/rules", "r")
    for row, entry, line in zip(
        rows, site.json("gaps")["association"]["rules"], site.csv("gaps/rules.csv"), strict=True
    ):
        premise, both = names(row[1]), names(row[1]) | names(row[2])
        tables = [table.values() for table in completions_of_gaps()[1].values()]
        counts = [(sum(both <= row for row in table), sum(premise <= row for row in table)) for table in tables]
        confidences = [Fraction(*pair) for pair in counts]
        status = status_of([support >= 2 and 10 * support >= 6 * holders for support, holders in counts])
        assert (row[7], entry["status"], line["status"]) == (status, status, status)
        assert row[8].split("–") == sorted({f"{float(end(confidences)):.3f}" for end in (min, max)})
    statuses = Counter(row[7] for row in rows)
    assert set(statuses) == {"certain", "depends"}
    assert f"{statuses['certain']} of them reach" in site.results("gaps/rules")[0]


def test_decision_rules_have_their_status(site):
    rows, entries = site.rows("gaps/decision", "r"), site.json("gaps")["decision"]["rules"]
    for row, entry, line in zip(rows, entries, site.csv("gaps/decision-rules.csv"), strict=True):
        assert tuple(row[4:]) == judged(names(row[1]), names(row[2]))
        assert entry["status"] == line["status"] == row[4]
    assert "depends" in {row[4] for row in rows}


def rows_of(report):
    """Each object's conditions and decisions."""

    def sets(part):
        return [{m for m, cell in zip(part["attributes"], row, strict=True) if cell == "X"} for row in part["rows"]]

    return dict(zip(report["objects"], zip(sets(report), sets(report["decision"]), strict=True), strict=True))


def keeps_liu(table, kept):
    for e in set().union(*(decisions for _, decisions in table.values())):
        shared = set.intersection(*(row for row, decisions in table.values() if e in decisions)) & kept
        if any(shared <= row and e not in decisions for row, decisions in table.values()):
            return False
    return True


def adds_no_conflict(table, kept):
    pairs = product(table.values(), repeat=2)
    return all((g - h) & kept for (g, of_g), (h, of_h) in pairs if of_g - of_h and g - h)


@pytest.mark.parametrize(
    ("name", "kind", "is_enough"),
    [
        ("decision-example", "closure", keeps_liu),
        ("decision-example", "granular", adds_no_conflict),
        ("tennis", "granular", adds_no_conflict),
    ],
)
def test_each_step_towards_a_reduct_is_true(site, name, kind, is_enough):
    report, page = site.json(name), f"{name}/decision"
    table, everything = rows_of(report), frozenset(report["attributes"])
    verdicts = {row[1]: row[3] for row in site.rows(page, f"{kind}-test")}
    assert verdicts == {m: "can be dropped" if is_enough(table, everything - {m}) else "core" for m in everything}
    current = everything
    for (_, within, m, test, action), expected in zip(
        site.rows(page, f"{kind}-step"), report["attributes"], strict=True
    ):
        assert (names(within), m) == (current, expected)
        assert action == ("drop" if is_enough(table, current - {m}) else "keep")
        if action == "drop":
            current -= {m}
        else:
            owner, left, intruder = re.match(r"\w+ (.+) keeps only (.+)\. Object (\w+) has", test).groups()
            assert names(left) <= table[intruder][0] & (current - {m})
            assert (table[owner][1] if kind == "granular" else {owner}) - table[intruder][1]
    reducts = minimal(kept for kept in subsets(everything) if is_enough(table, kept))
    assert Counter(names(row[1]) for row in site.rows(page, f"{kind}-reduct")) == Counter(reducts)


def test_the_discernibility_of_the_decision_example(site):
    text = page_text(site.html("decision-example/decision"))
    assert text.count("f = (b ∧ d ∧ e) ∨ (b ∧ d ∧ f)\n") >= 2
    assert site.json("decision-example")["decision"]["discernibility"] == [[1], [3], [4, 5]]
    table = rows_of(site.json("decision-example"))
    for _, g, *cells in site.rows("decision-example/decision", "granular-discernibility-row"):
        expected = [table[g][0] - row if table[g][1] - decisions else set() for row, decisions in table.values()]
        assert list(map(set, cells)) == expected


def test_tennis_is_free_of_conflicts_and_yet_not_consistent(site):
    columns, conflicts, rules = site.results("tennis/decision")
    assert columns.endswith("14 of the 14 objects. 3 of the 4 columns do as well: {outlook, temp, wind}.")
    assert conflicts.startswith("The table is free of conflicts")
    assert "not consistent in Liu’s stricter sense" in conflicts
    assert rules.endswith("6 exact rules apply to 14 of the 14 objects.")
    result, reducts = site.json("tennis")["decision"], [["outlook", "temp", "wind"], ["outlook", "humidity", "wind"]]
    assert (result["columns"]["reducts"], result["columns"]["positive"], result["coverage"]) == (reducts, 14, [5, 9])
    assert result["columns"]["discernibility"] == [["outlook"], ["wind"], ["temp", "humidity"]]
    assert [names(row[1]) for row in site.rows("tennis/decision", "columns-reduct")] == list(map(set, reducts))


def test_a_decision_that_no_object_has_is_named_as_the_reason(site):
    assert site.results("never/decision")[1] == (
        "It stays consistent only with all its conditions. Of these, {b, c} must stay only to rule out a decision that "
        "no object has. 1 exact rule applies to 2 of the 3 objects."
    )
    assert [row[1:] for row in site.rows("never/decision", "r")] == [["{a}", "→ d", "2"]]


def test_the_counts_on_a_table_with_conflicts(site):
    table = list(rows_of(site.json("beetles")).values())
    settled = sum(all(own == other for row, other in table if row == g) for g, own in table)
    free = Counter(min(own) for g, own in table if all(own == other for row, other in table if g <= row))
    columns, conflicts, rules = site.results("beetles/decision")
    assert f"settle the decisions of {settled} of the 90 objects" in columns
    assert f"{90 - free.total()} of the 90 objects are in conflict" in conflicts
    assert f"apply to {free.total()} of the 90 objects" in rules
    assert [row[1:] for row in site.rows("beetles/decision", "coverage")] == [
        [f"kind = {kind}", "30", str(free[f"kind = {kind}"])] for kind in ("ant", "bark", "dung")
    ]


@pytest.mark.parametrize(("name", "column"), [("beetles", "kind"), ("tennis", "play")])
def test_descriptions_can_be_counted_in_the_file(site, name, column):
    table, result = pandas.read_csv(io.StringIO(FILES[f"{name}.csv"])), site.json(name)["decision"]
    rows, sentences = site.rows(f"{name}/classes", "d"), site.results(f"{name}/classes")
    for row, entry, line in zip(rows, result["descriptions"], site.csv(f"{name}/descriptions.csv"), strict=True):
        conditions = [part.replace("≥", ">=").split() for part in re.split(", | and ", row[2])]
        assert conditions == [list(map(str, condition)) for condition in entry["conditions"]]
        matched = table.query(
            " and ".join(f"{c} == '{v}'" if op == "=" else f"{c} {op} {v}" for c, op, v in conditions)
        )
        kind = row[1].removeprefix(f"{column} = ")
        right, size = (matched[column] == kind).sum(), (table[column] == kind).sum()
        confidence = right / len(matched)
        figures = [
            f"{confidence:.0%}",
            f"{entry['held_out']:.0%} vs {size / len(table):.0%}" + ", may be chance" * entry["chance"],
            f"{confidence * len(table) / size:.2f}",
            f"{right / size:.0%}",
        ]
        assert row[3:9] == [str(len(matched)), str(right), *figures]
        assert (entry["matched"], entry["right"], line["right"]) == (len(matched), right, str(right))
        if row is next(first for first in rows if first[1] == row[1]):
            numbers = re.findall(r"\d+", sentences[entry["decision"]].replace(row[2], ""))
            assert set(map(int, numbers)) == {len(matched) - right, right, size} - {0}


@pytest.mark.parametrize(
    ("table", "best"),
    [
        (",a,a,class\np,X,,u\nq,X,X,u\nr,,X,v\ns,X,X,v\nt,X,,u\nu,,X,v\n", {"a₁", "a₂ = no", "a₂", "a₁ = no"}),
        ("name,a,a,class\np,red,big,u\nq,red,small,u\nr,blue,tiny,v\ns,green,tiny,v\n", {"a₁ = red", "a₂ = tiny"}),
        ("name,a,a,class\np,X,big,u\nq,X,small,u\nr,,tiny,v\ns,,tiny,v\nt,X,tiny,v\n", {"a", "a₂ = tiny"}),
    ],
)
def test_descriptions_tell_columns_of_one_name_apart(project, table, best):
    project.write({"t.csv": table, "t.yaml": "decision: [class]"}).build()
    assert best <= {row[2] for row in table_rows(project.page("t/classes.html"), "d")}
    assert fcareport.verify_site(project.site).false == []


def test_the_first_page_has_the_best_descriptions_and_warns_of_chance(site):
    finding = "kind = ant: all its 30 objects have length < 5. No object outside the class does. More"
    assert finding in page_text(site.html("beetles/index"))
    assert all(sentence.endswith("This may be chance.") for sentence in site.results("tennis/classes"))


def cells_counted_by(reason, table, g, m):
    digit = {"has": "1", "lacks": "0"}
    if found := re.match(r"This object (has|lacks) (.+?)\. Among", reason):
        assert table.at[g, found[2]] == digit[found[1]]
        return table.loc[table[found[2]] == digit[found[1]], m]
    if found := re.match(r"The object (.+) (has|lacks) this attribute", reason):
        assert table.at[found[1], m] == digit[found[2]]
        return table.loc[g, table.loc[found[1]] == digit[found[2]]]
    return {f"The column {m}": table[m], f"The row {g}": table.loc[g]}[reason.rsplit(" has ", 1)[0]]


def speaks_for(reason, table, g, m):
    """Repeat the count, and return the digit that has the majority in it."""
    if found := re.match(r"Apart from this cell, the row has (\d+) .* has (\d+) rows? .* (\d+) rows? with one", reason):
        size, for_blank, for_cross = map(int, found.groups())
        sizes = [row.count("1") for row in table.to_numpy().tolist() if "?" not in row]
        assert (size, for_blank, for_cross) == ((table.loc[g] == "1").sum(), sizes.count(size), sizes.count(size + 1))
    else:
        cells = cells_counted_by(reason, table, g, m)
        for_cross, for_blank = (cells == "1").sum(), (cells == "0").sum()
        assert re.search(rf" has {for_cross} cross(es)? and {for_blank} known blanks?\.$", reason)
    assert for_cross != for_blank
    return "1" if for_cross > for_blank else "0"


@pytest.mark.parametrize("name", IN_USE)
def test_each_reason_on_the_page_can_be_counted(site, name):
    report = site.json(name)
    digits = [row.translate(str.maketrans("X.", "10")) for row in report["rows"]]
    table = pandas.DataFrame(map(list, digits), report["objects"], report["attributes"])
    rows = site.rows(f"{name}/completion", "cell")
    assert len(rows) == "".join(digits).count("?")
    for _, cell, in_use, _, _, guess, _, reason in rows:
        g, m = cell[1:-1].split(", ", 1)
        assert (table.at[g, m], in_use) == ("?", guess if IN_USE[name] == "recommended" else "0")
        reason, _, objection = reason.partition(" Against it: ")
        if reason != "No single count in the table speaks for it.":
            assert speaks_for(reason, table, g, m) == guess
        if objection:
            assert speaks_for(objection, table, g, m) != guess


@pytest.mark.parametrize("name", IN_USE)
def test_the_completion_page_concludes_from_its_errors(site, name):
    result, html = site.json(name)["completion"], site.html(f"{name}/completion")
    errors = {method: entry.get("value_error", entry["error"]) for method, entry in result["methods"].items()}
    in_use, conclusion = site.results(f"{name}/completion")
    assert f"The completion in use is {IN_USE[name]}." in in_use
    assert [errors[method] for method in result["best"]] == sorted(errors.values())[: len(result["best"])]
    named = [method for method in errors if re.search(rf" {method}\b", conclusion)]
    assert set(named) == (set() if len(result["best"]) == len(errors) else set(result["best"]))
    shown = {row[0].removesuffix(" (in use)"): row[1].split()[0] for row in table_rows(html, "method")}
    assert [shown[method] for method in errors] == [f"{error + 1e-9:.0%}" for error in errors.values()]
    assert ("<b>" in html.split('<h2 id="paper">')[0]) == (len(result["best"]) == 1)


def test_a_method_that_clearly_wins_is_named(project):
    rows = "".join(f"g{i},{'X,,X,' if i % 2 else ',X,,X'}\n" for i in range(44))
    project.write({"t.csv": f",a,b,c,d\n{rows}h,?,,X,\n", "fcareport.yaml": SECTIONS}).build()
    assert Site(project.site).results("t/completion")[1] == (
        "When known values are hidden and filled again, recommended errs least here, in 0% of them. "
        "Every other method errs clearly more."
    )


def test_the_surviving_concepts_are_those_of_every_completion(site):
    attributes = frozenset(site.json("gaps")["attributes"])

    def concepts(table):
        extents = {frozenset(g for g, row in table.items() if chosen <= row) for chosen in subsets(attributes)}
        return {(extent, attributes.intersection(*(table[g] for g in extent))) for extent in extents}

    surviving = set.intersection(*map(concepts, completions_of_gaps()[1].values()))
    shown = [names(row[1]) for row in site.rows("gaps/completion", "survivor")]
    assert Counter(shown) == Counter(extent for extent, _ in surviving)
    assert site.json("gaps")["completion"]["surviving"] == len(surviving)
