"""Each check finds a lie planted under any key that it answers for, with no help from the other checks."""

import json
from fnmatch import fnmatchcase

import msgspec
import pytest
from definitions import random_context

from fcareport.core.basis import canonical_basis
from fcareport.core.lattice import concept_lattice
from fcareport.schema import CountsData, ReportData
from fcareport.verify.case import Case
from fcareport.verify.checks import CHECKS, key_paths, uncovered
from fcareport.verify.claims import FalseClaim
from fcareport.verify.files import FileSet
from fcareport.verify.implications import pseudo_intents

NOT_CLAIMS = (
    # The names, the source and the settings are what the rest is compared with: see test_site.py.
    "format", "objects", "attributes", "rows", "provenance.*", "decision.attributes", "decision.rows",
    "scaling.column", "decision.values.*.values",
)  # fmt: skip
NOT_UNIQUE = ("structure.witnesses.*", "decision.rules.premise", "decision.descriptions.conditions")
"""Another value can be just as true here, so it is enough that some change is found."""
OTHER_WORDS = {
    "certain": "depends", "depends": "certain", "refuted": "certain", "about unknown cells": "certain",
    "=": "<", ">=": "<", "<": ">=",
}  # fmt: skip


@pytest.fixture(scope="module")
def reports(unpacked):
    return {name: json.loads(data) for name, data in unpacked.items() if name.endswith("/report.json")}


def places(value, path=""):
    """The path, the holder and the key of each value without keys of its own. Of a list, the first and last item."""
    if isinstance(value, list):
        for item in value if path == "views." else value[:1] + value[1:][-1:]:
            yield from places(item, path)
        return
    for key, inner in value.items():
        if isinstance(inner, dict) or (isinstance(inner, list) and inner and isinstance(inner[0], dict)):
            yield from places(inner, f"{path}{key}.")
        elif inner is not None:
            yield path + key, value, key


def altered(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, str):
        return OTHER_WORDS.get(value) or (
            value + "!" if value.strip("X.?") else {"X": "."}.get(value[:1], "X") + value[1:]
        )
    if isinstance(value, list):
        return [*value[:-1], altered(value[-1])] if value else [0]
    if isinstance(value, float):
        return abs(value - 0.6) if value != 0.3 else 0.9
    return 1 if value is None else value - 1 if value else 1


def case_of(report):
    return Case(msgspec.convert(report, ReportData), FileSet({}))


def finds_lie(checks, report):
    try:
        for check in checks:
            check.run(case_of(report))
    except (FalseClaim, LookupError, TypeError, ValueError, msgspec.ValidationError):
        return True
    return False


def matches(path, patterns):
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def is_answered_by(check, path):
    return matches(path, check.covered)


def test_true_reports_pass_every_check(reports):
    for report in reports.values():
        paths = set(key_paths([report]))
        for check in CHECKS:
            if check.key in paths:
                check.run(case_of(report))
    assert set(uncovered([path for report in reports.values() for path in key_paths([report])])) <= {
        "limits",
        "provenance.versions",
        "completion.trials",
        "completion.best",
        "decision.descriptions.held_out",
        "decision.descriptions.chance",
        "completion.methods.recommended",
        "completion.commonest",
        "completion.columns",
        *(
            f"completion.methods.{name}.{key}"
            for name in ("zero", "one", "downset-join", "downset-meet")
            for key in ("error", "value_error", "margin")
        ),
    }


def test_a_changed_value_is_found(reports):
    found, missed = set(), set()
    for report in reports.values():
        for path, holder, key in list(places(report)):
            checks = [check for check in CHECKS if is_answered_by(check, path)]
            if checks and not matches(path, NOT_CLAIMS):
                true, holder[key] = holder[key], altered(holder[key])
                (found if finds_lie(checks, report) else missed).add(path)
                holder[key] = true
    assert {path for path in missed if path not in found or not matches(path, NOT_UNIQUE)} == set()


WHOLE_LISTS = (
    "concepts", "covers", "arrows.down", "arrows.up", "irreducibles.*", "implications", "association.rules",
    "topology.*", "reduction.*", "graded.concepts", "completion.methods.[!r]*.cells",
    "decision.rules", "decision.reducts",
    "decision.core", "decision.relative", "decision.discernibility", "decision.granular.*", "decision.columns.*",
    "views", "views.concepts", "views.covers", "views.pairs", "views.reducts",
    "views.inner.concepts", "approximate_concepts", "lookups",
    "next_closure", "concept_reduction.*", "structure.direct", "structure.subdirect", "structure.factors",
)  # fmt: skip


def lists(value, path=""):
    for mapping in value if isinstance(value, list) else [value]:
        for key, inner in mapping.items() if isinstance(mapping, dict) else ():
            if isinstance(inner, list) and inner and matches(path + key, WHOLE_LISTS):
                yield path + key, mapping, key
            yield from lists(inner, f"{path}{key}.")


def test_a_missing_or_repeated_entry_is_found(reports):
    missed = []
    for name, report in reports.items():
        for path, holder, key in list(lists(report)):
            checks, true = [check for check in CHECKS if is_answered_by(check, path)], holder[key]
            checks = checks or [check for check in CHECKS if any(p.startswith(path + ".") for p in check.covered)]
            for holder[key] in (true[:-1], true + true[-1:]):
                if not finds_lie(checks, report):
                    missed.append((name, path, len(holder[key]) - len(true)))
            holder[key] = true
    assert not missed, "\n".join(map(str, missed))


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
        (lambda r: r.update(arrows=None), "without a limit"),
    ],
)
def test_an_omission_is_found_even_where_the_counts_are_made_to_fit(unpacked, lie, message):
    report = json.loads(unpacked["site/decisions/report.json"])
    lie(report)
    paths = set(key_paths([report]))
    with pytest.raises(FalseClaim, match=message):
        for check in CHECKS:
            if check.key in paths:
                check.run(case_of(report))


def test_the_premises_worked_out_from_the_table_are_those_of_the_basis():
    for context in map(random_context, range(200)):
        premises = {premise for premise, _, _ in canonical_basis(context)}
        report = ReportData(
            objects=context.objects,
            attributes=context.attributes,
            rows=context.row_strings(),
            counts=CountsData(len(concept_lattice(context)), None, len(premises)),
        )
        assert pseudo_intents(Case(report, FileSet({}))) == premises
