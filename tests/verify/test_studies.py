import json
import random

import msgspec
import pytest
from invented_studies import invented_study, steady

from fcareport.methods.study_summary import summarise
from fcareport.project.study_files import decode_study
from fcareport.report.environment import make_environment
from fcareport.report.studies.pages import study_sections
from fcareport.verify.claims import FalseClaim
from fcareport.verify.files import FileSet
from fcareport.verify.studies import study_checks

PROVENANCE = {"source": "s.study.json", "sha256": "", "settings": {}, "versions": {}}


@pytest.fixture(autouse=True)
def without_plots(monkeypatch):
    monkeypatch.setattr("fcareport.report.studies.pages.measure_plot", lambda *_: None)


def built(text):
    study = summarise(decode_study(text.encode()))
    files = {name: data for _, own in study_sections("s", study, ENVIRONMENT) for name, data in own.items()}
    return {"study": json.loads(msgspec.json.encode(study)), "provenance": PROVENANCE}, files


ENVIRONMENT = make_environment({})


def check(document, files):
    readers = {name: lambda data=data: data for name, data in files.items()}
    checks = list(study_checks(document, FileSet(readers).inside("s/"), None))
    for _, run in checks:
        run()
    return {name for name, _ in checks}


def test_the_checker_agrees_on_random_studies():
    draw = random.Random(0)
    for _ in range(60):
        task = draw.choice(["concepts", "reduction", "completion"])
        contexts, repeats = draw.choice([(1, 9), (1, 105), (2, 8), (9, 2), (3, 1)])
        failures = draw.choice([[], [], ["timeout"], ["wrong"]])

        def own(level, task=task, repeats=repeats, failures=failures):
            values = [level + step for step in (1, 2, 3)] if task != "completion" else [level / 10, 0.1, 0.3]
            return draw.choices(values * 9 + failures, k=repeats - (draw.random() < 0.1))

        results = {f"=m{m}": {f"c{c}": own(2 * m) for c in range(contexts)} for m in range(draw.randint(1, 4))}
        assert "means, ranks and tests" in check(*built(invented_study(results, task, hidden=[0.1, 0.2])))


def changed_leaves(value):
    """Yield once for each number, Boolean or null in a piece of JSON, while that is changed."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        old = value[key]
        if isinstance(old, dict | list):
            yield from changed_leaves(old)
        elif not isinstance(old, str):
            value[key] = (not old) if isinstance(old, bool) else "a" if key == "better" else (old or 0) + 1
            yield
            value[key] = old


def test_every_changed_summary_is_noticed():
    results = {"a": steady(2, 0.1, 0.2), "b": steady(2, 0.3, 0.2) | {"c1": [0.1, "raised"]}}
    document, files = built(invented_study(results, hidden=[0.1, 0.2]))
    assert check(document, files)
    for _ in changed_leaves(document["study"]["measures"]):
        with pytest.raises(FalseClaim):
            check(document, files)
    for name in ("error", "error-hidden", "error-tests", "runs"):
        with pytest.raises(FalseClaim, match=f"{name}.csv"):
            check(document, files | {f"s/{name}.csv": files[f"s/{name}.csv"].replace(b"0", b"7")})
    document["study"]["file"]["runs"][0]["seed"] = 7
    with pytest.raises(FalseClaim, match="different seeds"):
        check(document, files)


def test_an_example_must_show_its_fault():
    def study(fault):
        witness = {"fault": fault, "attributes": ["a"]}
        example = {"method": "m", "context": "c0", "witness": witness, "attributes": ["a", "b"], "rows": ["XX", ".X"]}
        return built(invented_study({"m": steady(1, "wrong")}, "concepts", examples=[example]))

    assert "intents of the examples" in check(*study("false intent"))
    with pytest.raises(FalseClaim, match="shows no missing intent"):
        check(*study("missing intent"))
