"""Stopping where a file can be read in more than one way, with a settings line for each way."""

import json
from collections.abc import Iterable, Sequence

from fcareport.support.messages import InputError

MOST_QUESTIONS = 20


def question(finding: str, where: str, *readings: tuple[str, str]) -> InputError:
    """Return a question as an error. Each reading is a clause, such as "If it is a heading", and its line."""
    return InputError(" ".join([finding, *(f"{clause}, set `{line}`." for clause, line in readings)]), where)


def literal(value: str | Sequence[str]) -> str:
    """A user's text, or a list of texts, as it is written in a settings file. It is never shortened."""
    return json.dumps(value, ensure_ascii=False).replace("`", r"\u0060")


def scales_line(columns: Iterable[str], scale: str) -> str:
    return "scales: {" + ", ".join(f"{literal(name)}: {scale}" for name in dict.fromkeys(columns)) + "}"


def cells_line(**spellings: Sequence[str]) -> str:
    return "cells: {" + ", ".join(f"{meaning}: {literal(texts)}" for meaning, texts in spellings.items()) + "}"


def in_one_round(questions: Sequence[InputError]) -> InputError:
    """Return one error that asks all these questions, a line for each. Of those with the same answers, the first."""
    by_answers = {error.cause.partition(", set `")[2]: error for error in reversed(questions)}
    first, *others = sorted(by_answers.values(), key=questions.index)[:MOST_QUESTIONS]
    return InputError("\n".join([first.cause, *map(str, others)]), first.where)
