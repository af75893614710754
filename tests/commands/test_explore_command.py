"""`fcareport explore`, with scripted replies and through a real terminal."""

import os
import select
import subprocess
import sys

import pytest
from definitions import ROOT

from fcareport.commands.explore import explore
from fcareport.settings.answers import SavedAnswer, answers_text, parse_answers
from fcareport.support.messages import InputError, UsageError

ANIMALS = ",flies,feathers,swims\nsparrow,x,x,\nduck,x,x,x\ntrout,,,x\n"
PEOPLE = "name,age,colour\nann,10,red\nbob,30,green\ncy,70,green\n"
PEOPLE_SETTINGS = "object_column: name\nscales: {age: {ordinal: [18, 65]}, colour: nominal}\n"


def talk(path, *replies):
    """The whole dialogue as text. It ends, as with Ctrl-D, when the replies run out."""
    lines, left = [], list(replies)

    def ask(prompt):
        if not left:
            raise EOFError
        lines.append(prompt + left[0])
        return left.pop(0)

    explore(path, ask, lines.append)
    assert not left, lines
    return "\n".join(lines)


def saved(path):
    return parse_answers(path.with_suffix(".exploration.yaml").read_text("utf-8"))


@pytest.fixture
def animals(project):
    return project.write({"animals.csv": ANIMALS}).source / "animals.csv"


@pytest.fixture
def people(project):
    return project.write({"people.csv": PEOPLE, "people.yaml": PEOPLE_SETTINGS}).source / "people.csv"


def test_it_goes_on_where_it_stopped_and_never_changes_the_source(animals):
    first = talk(animals, "n", "ostrich", "n")
    assert 'Question 1. Does every object that has "feathers" also have "flies"?' in first
    assert saved(animals) == [
        SavedAnswer(("feathers",), ("flies",), "no", "ostrich", ("feathers",), ("flies", "swims"))
    ]
    second = talk(animals, "y", "?", "?", "")
    assert 'Question 2. Does every object that has "feathers" and "swims" also have "flies"?' in second
    assert "Accepted:\n  feathers, swims → flies\nOpen:\n  flies → feathers" in second
    assert animals.read_text() == ANIMALS
    assert sorted(path.name for path in animals.parent.iterdir()) == ["animals.csv", "animals.exploration.yaml"]


def test_nothing_is_written_before_the_first_answer(animals):
    assert "There is no answer to take back." in talk(animals, "what", "u", "n", "", "q")
    assert list(animals.parent.iterdir()) == [animals]


def test_undo_reaches_into_an_earlier_run_and_works_at_the_end(animals):
    talk(animals, "y", "y", "")
    text = talk(animals, "u", "u", "?", "q")
    assert "Taken back: flies → feathers: yes." in text
    assert [(answer.premise, answer.answer) for answer in saved(animals)] == [(("feathers",), "unknown")]


def test_a_counterexample_is_checked_at_once(project):
    path = project.write({"t.csv": ",a,b,c\np,x,x,x\nq,,,\n"}).source / "t.csv"
    text = talk(path, "n", "p", "n", "q", "n", "new", "y", "y", "?", "n", "new", "y", "<", "n", "y", "q")
    assert '"p" is no counterexample: it has "a", "b" too' in text
    assert 'the table has an object "q" already, and that lacks "c"' in text
    assert '"new" is no counterexample: it has "a", "b" too' in text
    assert '"new" is no counterexample: it is not known to lack "b"' in text
    assert [(answer.has, answer.lacks) for answer in saved(path)] == [(("b", "c"), ("a",))]


def test_a_counterexample_against_the_knowledge_is_refused_with_the_implication(animals):
    animals.with_suffix(".yaml").write_text('knowledge: ["feathers, swims -> flies"]')
    assert "swims?" not in (text := talk(animals, "n", "ostrich", "q"))
    assert 'It follows that "ostrich" lacks "swims".' in text


def test_many_valued_columns_ask_for_values(people):
    text = talk(people, "n", "dee", "old", "40", "12.5", "n", "eve", "66")
    assert 'Question 1. Does every object that has "colour = green" also have "age ≥ 18"?' in text
    assert '"age" needs a value such as 10, not "old".' in text
    assert '"dee" would both have and lack "age ≥ 18".' in text
    assert [answer.values for answer in saved(people)] == [{"age": "12.5"}, {"age": "66"}]


def test_a_value_is_one_of_its_scale(project):
    path = project.write({"t.csv": ",colour,ripe\np,red,x\nq,green,x\nr,blue,x\n"}).source / "t.csv"
    text = talk(path, "n", "s", "gren", "Green", "q")
    assert "colour? [blue, green, red]" in text
    assert 'has no value "gren". Did you mean "green"?' in text
    assert saved(path)[0].values == {"colour": "green"}


def test_answers_that_no_longer_fit_are_named_and_kept(animals):
    talk(animals, "y", "y", "")
    animals.write_text(ANIMALS + "bat,x,,\n")
    text = talk(animals, "y", "")
    assert 'Answer 2 (flies → feathers: yes) no longer fits: "bat" breaks flies → feathers' in text
    assert len(saved(animals)) == 3


def test_a_new_column_is_unknown_of_earlier_counterexamples(animals):
    talk(animals, "n", "ostrich", "n")
    animals.write_text(",flies,feathers,swims,eggs\nsparrow,x,x,,x\nduck,x,x,x,x\ntrout,,,x,x\n")
    text = talk(animals, "y", "q")
    assert "no longer fits" not in text
    assert 'It follows that "ostrich" has "eggs".' in text


def test_an_edit_during_the_dialogue_is_not_overwritten(animals):
    file = animals.with_suffix(".exploration.yaml")

    def ask(_):
        file.write_text("format: 1\n")
        return "y"

    with pytest.raises(UsageError, match="changed meanwhile"):
        explore(animals, ask, print)
    assert file.read_text() == "format: 1\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format: 2\n", "format: 1"),
        ("format: 1\nanswers: [\n", "not valid YAML"),
        ("format: 1\nanswers:\n- {if: [], then: [flies], answer: maybe}\n", "answer 1: expected"),
        ("format: 1\nanswers:\n- {if: [], then: [flies], answer: no}\n", "needs a `counterexample`"),
        ("format: 1\nanswers: &a [*a]\n", "line 2"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(animals, text, message):
    file = animals.with_suffix(".exploration.yaml")
    file.write_text(text)
    with pytest.raises(InputError, match=f"animals.exploration.yaml.*{message}"):
        talk(animals)
    assert file.read_text() == text


def test_awkward_names_survive_the_file():
    names = ("no", "1", "a, b", "x: y", "*", "~", "null", "[", "#c", "会飞", "'", '"', "- ", "?", "&a", "")
    answers = [SavedAnswer(names, names, "no", name or "0", names, names, {name: name}, name) for name in names]
    assert parse_answers(answers_text(answers)) == answers


class Terminal:
    """The command, with a pseudo-terminal as its controlling terminal."""

    def __init__(self, path):
        pty = pytest.importorskip("pty", reason="this system has no pseudo-terminals")
        self.master, slave = pty.openpty()
        start = "import os, runpy; os.login_tty(0); runpy.run_module('fcareport', run_name='__main__')"
        environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "TERM": "dumb"}
        command = [sys.executable, "-c", start, "explore", path]
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def after(self, expected, typed=""):
        seen = b""
        while expected.encode() not in seen:
            assert select.select([self.master], [], [], 120)[0], seen
            seen += os.read(self.master, 4096)
        os.write(self.master, typed.encode())
        return seen.decode()


def test_ctrl_c_in_a_real_terminal_loses_no_answer(animals):
    with Terminal(animals) as terminal:
        terminal.after("[y/n/?/u/q] ", "n\r")
        terminal.after("goes back): ", "鸵鸟x\x7f\r")
        terminal.after("swims? [y/n/?] ", "n\r")
        terminal.after("[y/n/?/u/q] ", "n\r")
        assert [answer.counterexample for answer in saved(animals)] == ["鸵鸟"]
        terminal.after("goes back): ", "peng\x03")
        assert "Traceback" not in terminal.after("Saved: 1 answer in animals.exploration.yaml")
        assert terminal.process.wait(120) == 0
    with Terminal(animals) as terminal:
        assert "Question 2." in terminal.after("[y/n/?/u/q] ", "y\r")
        terminal.after("[y/n/?/u/q] ")
    assert [answer.answer for answer in saved(animals)] == ["no", "yes"]
