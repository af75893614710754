"""Changing, adding or removing one entry of a report makes `verify` fail."""

import copy
import json
import shutil

import pytest

from fcareport.cli import main

PATHS = [
    "rows", "counts", "concepts", "concepts.3.extent", "concepts.3.intent", "covers", "arrows.down", "arrows.up",
    "irreducibles.join", "irreducibles.meet", "reduction.reducts", "reduction.core", "implications", "implications.0",
    "decision.rules", "decision.rows", "decision.reducts", "decision.core", "decision.granular.reducts",
    "decision.granular.relative",
]  # fmt: skip


@pytest.fixture
def site(example_site, tmp_path):
    shutil.copytree(example_site / "papers/decision-example", tmp_path / "site/one")
    return tmp_path / "site"


def altered(value):
    if isinstance(value, str):
        return value.translate(str.maketrans("X.", ".X"))
    if isinstance(value, dict):
        key = next(iter(value))
        return value | {key: altered(value[key])}
    if isinstance(value, list):
        return [*value[:-1], altered(value[-1])] if value else [0]
    return value + 1


def mutations(container):
    for key in list(container) if isinstance(container, dict) else range(len(container)):
        changed, shorter = copy.copy(container), copy.copy(container)
        changed[key] = altered(container[key])
        del shorter[key]
        yield from (changed, shorter)
        if isinstance(container, list):
            yield from ([*container, container[key]], [*container, changed[key]])


def verdict(site, report):
    (site / "one/report.json").write_text(json.dumps(report, indent=1))
    return main(["verify", str(site)])


def test_the_examples_verify(example_site, capsys):
    assert main(["verify", str(example_site)]) == 0
    assert "not checked: the checksums of the sources" in capsys.readouterr().err


@pytest.mark.parametrize("path", PATHS)
def test_one_false_entry_is_found(site, path):
    report = json.loads((site / "one/report.json").read_text())
    assert verdict(site, report) == 0
    *outer, last = (int(key) if key.isdecimal() else key for key in path.split("."))
    holder = report
    for key in outer:
        holder = holder[key]
    changes = list(mutations(holder[last]))
    assert changes
    for holder[last] in changes:
        assert verdict(site, report) == 1, holder[last]


@pytest.mark.parametrize(
    ("lie", "message"),
    [
        (lambda r: (r["concepts"].pop(4), r["counts"].update(concepts=len(r["concepts"]))), "a concept is missing"),
        (
            lambda r: (r["implications"].pop(), r["counts"].update(implications=len(r["implications"]))),
            "an implication is missing",
        ),
        (
            lambda r: r["decision"].update(reducts=[[1, 3, 5]], listed=1, count=1, relative=[5], unnecessary=[0, 2, 4]),
            "reduct is missing",
        ),
        (lambda r: r["decision"].update(granular=None), "without a limit"),
        (lambda r: r.update(arrows=None, limits=["Tables as LaTeX: none."]), "without a limit"),
        (lambda r: r["concepts"][2].update(stability=0.99), "stability of concept 2"),
    ],
)
def test_an_omission_is_found_even_where_the_counts_are_made_to_fit(site, lie, message, capsys):
    report = json.loads((site / "one/report.json").read_text())
    lie(report)
    assert verdict(site, report) == 1
    assert message in capsys.readouterr().err


def test_a_folder_without_reports_does_not_verify(tmp_path):
    assert main(["verify", str(tmp_path)]) == 1
