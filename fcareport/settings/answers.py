"""NAME.exploration.yaml: the answers of an attribute exploration, as a person can read and edit them."""

from collections.abc import Sequence
from typing import Literal

import msgspec
import yaml

from fcareport.support.messages import InputError

DEEPEST = 4
HEADER = """\
# The answers of an attribute exploration. `fcareport explore` goes on from here.
# It writes this file anew and keeps no comments. To explain an answer, give it a `note:`.
format: 1
answers:
"""
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""Reads every value as text, so that an attribute may be called `no` or `1`."""


class SavedAnswer(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    premise: tuple[str, ...] = msgspec.field(name="if")
    conclusion: tuple[str, ...] = msgspec.field(name="then")
    answer: Literal["yes", "no", "unknown"]
    counterexample: str = ""
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    """An attribute in neither list is unknown. So a column that the table gains later is not taken for a blank."""
    values: dict[str, str] = {}
    """The counterexample's values in many-valued columns."""
    note: str = ""


class _AnswerDumper(yaml.SafeDumper):
    yaml_implicit_resolvers = {}  # noqa: RUF012


def answer_text(answer: SavedAnswer) -> str:
    """Return one answer as an item of the file's list."""
    plain = msgspec.json.decode(msgspec.json.encode(answer))
    return yaml.dump(
        [plain], Dumper=_AnswerDumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )


def answers_text(answers: Sequence[SavedAnswer]) -> str:
    return HEADER + "".join(map(answer_text, answers))


def parse_answers(text: str) -> list[SavedAnswer]:
    """Return the answers in a file's text. Raises `InputError`, which quotes nothing: a name may be private."""
    document = _document(text)
    if not isinstance(document, dict) or document.get("format") != "1":
        raise InputError("expected the line `format: 1`. A file of a later format needs a later fcareport.")
    if document.keys() - {"format", "answers"} or not isinstance(items := document.get("answers") or [], list):
        raise InputError("expected only `format:` and a list of `answers:`.")
    return [_answer(item, number) for number, item in enumerate(items, 1)]


def _document(text: str) -> object:
    try:
        depth = 0
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST or isinstance(event, yaml.AliasEvent):
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise InputError("expected a name here. Put it in quotes if it starts with a symbol.", f"line {line}")
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = "this is not valid YAML. Indent with spaces, and put a name in quotes if it holds a comma or a colon."
        raise InputError(cause, f"line {mark.line + 1 if mark else 1}") from None


def _answer(item: object, number: int) -> SavedAnswer:
    try:
        answer = msgspec.convert(item, SavedAnswer)
    except msgspec.ValidationError:
        raise InputError(
            "expected the lists `if` and `then` and an `answer` of yes, no or unknown. The only other keys are "
            "`counterexample`, the lists `has` and `lacks`, `values` and `note`.",
            f"answer {number}",
        ) from None
    if not answer.conclusion:
        raise InputError("`then` names no attribute.", f"answer {number}")
    if (answer.answer == "no") != bool(answer.counterexample.strip()):
        raise InputError("the answer no needs a `counterexample`, and no other answer has one.", f"answer {number}")
    return answer
