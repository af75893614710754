"""Studies as a user runs them. Each method starts a process, so each test packs several cases into one study."""

import getpass
import json
import os
import platform
import random
import signal
import subprocess
import sys
import threading
import time

import pandas
import pytest
from definitions import ROOT

import fcareport
from fcareport.api.random_contexts import random_context
from fcareport.api.studies import study
from fcareport.studies import running

SMALL = random_context(12, 6, 0.4)


def test_a_failure_spoils_only_its_own_run(tmp_path):
    def unruly(context):
        print("noise on standard output")
        match len(context.objects):
            case 1:
                raise KeyError("/home/somebody/secret")
            case 2:
                time.sleep(600)
            case 3:
                os._exit(3)
            case 4:
                context.crosses[0, 0] ^= True
            case 5:
                sys.exit()
            case 6:
                return 42
        return (concept for concept in fcareport.concept_lattice(context))

    contexts = {f"c{size}": random_context(size, 4, 0.5) for size in range(1, 8)}
    before = contexts["c4"].row_strings()
    result = study("concepts", contexts, {"unruly": unruly, "ours": "fcareport"}, repeats=1, timeout=3)
    runs = result.to_dataframe()
    assert runs[runs.method == "ours"].correct.all()
    assert list(runs[runs.method == "unruly"].failure.fillna("")) == [
        "raised KeyError: '/home/somebody/secret'",
        "ran out of time",
        "crashed",
        "changed its input",
        "raised SystemExit",
        "gave an answer of the wrong form: expected intents or (extent, intent) pairs, not int",
        "",
    ]
    assert contexts["c4"].row_strings() == before
    result.write(tmp_path / "a.study.json")
    text = (tmp_path / "a.study.json").read_text("utf-8")
    assert json.loads(text)["format"] == 1
    assert [word for word in ("somebody", f'"{getpass.getuser()}', platform.node()) if word in text] == []


def test_inputs_depend_on_the_name_and_the_repeat_alone(monkeypatch, capsys):
    def coin(context):
        return context.crosses | (context.unknown & [random.random() < 0.5 for _ in context.attributes])

    monkeypatch.setattr(running, "PROGRESS_SECONDS", 0)
    other = random_context(9, 5, 0.5, seed=1)
    alone = study("completion", {"small": SMALL}, {"coin": coin}, hidden=0.3, repeats=3).to_dataframe()
    assert 'run 3 of 3: "coin" on "small"' in capsys.readouterr().err
    methods = {"peek": lambda context: context.with_crosses(context.as_given.crosses), "coin": coin}
    among = study("completion", {"other": other, "small": SMALL}, methods, hidden=[0.3, 0.1], repeats=3).to_dataframe()
    same = among.query("context == 'small' and method == 'coin' and hidden == 0.3").reset_index(drop=True)
    assert same.drop(columns="seconds").equals(alone.drop(columns="seconds"))
    assert alone.seed.nunique() == 3

    for run in among.query("context == 'small' and method == 'peek'").itertuples():
        hidden = SMALL.hide(run.hidden, run.seed)
        assert run.error == run.value_error == SMALL.crosses[hidden.unknown].mean()
        true, found = ({c.intent for c in fcareport.concept_lattice(context)} for context in (SMALL, hidden))
        assert run.similarity == len(true & found) / len(true | found)


def test_a_wrong_answer_is_shrunk():
    def pairs_only(context):
        """Forgets the intents that take three objects."""
        objects = context.objects
        return {context.intent([g, h]) for g in objects for h in objects} | {context.attributes}

    result = study("concepts", {"big": random_context(40, 12, 0.5)}, {"pairs": pairs_only}, repeats=1)
    assert result.to_dataframe().failure[0].startswith("missed the intent")
    small = result.counterexamples["pairs"]
    assert small.crosses.shape == (3, 3)
    assert pairs_only(small) < {concept.intent for concept in fcareport.concept_lattice(small)}


def test_a_reduct_with_decisions_has_an_example_with_decisions():
    context = fcareport.read(ROOT / "contexts/papers/decision-example.csv")
    result = study("reduction", {"paper": context}, {"none": lambda _: [], "paper": "elimination"}, repeats=1)
    runs = result.to_dataframe()
    assert list(runs.correct) == [False, True]
    assert runs["size"][1] in map(len, fcareport.decision_reducts(context))
    assert () not in fcareport.decision_reducts(result.counterexamples["none"])


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself Ctrl-C there")
def test_ctrl_c_keeps_the_finished_runs_and_ends_the_method(tmp_path):
    def interrupting(context):
        if len(context.objects) == 3:
            (tmp_path / "pid").write_text(str(os.getpid()))
            os.kill(os.getppid(), signal.SIGINT)
            time.sleep(600)
        return fcareport.reducts(context)[0]

    result = study("reduction", {"first": SMALL, "second": random_context(3, 3)}, {"mine": interrupting})
    assert repr(result) == "<Study of reduction: 1 of 20 runs, 0 failed>"
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_script_needs_no_guard_and_no_file(tmp_path):
    """As in a notebook, the function lives in a `__main__` that cannot be imported."""
    script = """
from fcareport.api.random_contexts import random_context
from fcareport.api.studies import study
print("once")
FILL = True
def fill(context): return context.crosses | (context.unknown & FILL)
print(study("completion", {"a": random_context(5, 5)}, {"mine": lambda context: fill(context)}, repeats=2))
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable], input=script, text=True, capture_output=True, env=environment, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("once\n<Study of completion: 2 of 2 runs, 0 failed>\n", "")


LOCK = threading.Lock()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"task": "sorting"}, "not one of"),
        ({"methods": {"a": "next-closure"}}, "must be a function or one of recommended"),
        ({"methods": {"a": lambda context: LOCK}}, "cannot be sent"),
        ({"methods": {"two\nlines": "zero"}}, "one line"),
        ({"contexts": {}}, "from 1 to"),
        ({"contexts": {"a": SMALL.hide(1)}}, "no known value"),
        ({"hidden": [5]}, "between 0 and 1"),
        ({"repeats": 0}, "repeats"),
        ({"repeats": 10**6}, "more than the limit"),
        ({"keep": "lattice"}, "study of reduction"),
        ({"task": "concepts", "methods": {"a": list}, "contexts": {"a": SMALL.hide(0.1)}}, "unknown cells"),
        ({"task": "concepts", "methods": {"a": list}, "limits": fcareport.Limits(concepts=2)}, "past the limits"),
    ],
)
def test_a_bad_design_is_refused_before_anything_runs(changes, message):
    with pytest.raises(ValueError, match=message):
        study(**{"task": "completion", "contexts": {"a": SMALL}, "methods": {"a": "zero"}} | changes)


def test_the_baseline_majority_takes_the_commonest_value_though_it_has_no_majority():
    colours = pandas.DataFrame(
        {"colour": ["red", "red", "blue", "green", "grey"] * 20, "size": ["s", "m", "m", "l", "xl"] * 20}
    )
    context = fcareport.Context.from_dataframe(colours)
    runs = fcareport.study("completion", {"c": context}, {"m": "majority"}, hidden=[0.2], progress=False).to_dataframe()
    assert runs.value_error.mean() == pytest.approx(0.6, abs=0.1)
