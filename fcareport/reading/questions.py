"""Stopping where a file can be read in more than one way, with a settings line for each way."""

import json
from collections.abc import Iterable, Sequence

from fcareport.support.messages import InputError


def question(finding: str, where: str, *readings: tuple[str, str]) -> InputError:
    """Each reading is a clause, such as "If it is a heading", and the line that chooses it."""
    return InputError(" ".join([finding, *(f"{clause}, set `{line}`." for clause, line in readings)]), where)


def literal(value: str | Sequence[str]) -> str:
    """A user's text, or a list of texts, as it is written in a settings file. It is never shortened."""
    return json.dumps(value, ensure_ascii=False).replace("`", r"\u0060")


def scales_line(columns: Iterable[str], scale: str) -> str:
    return "scales: {" + ", ".join(f"{literal(name)}: {scale}" for name in dict.fromkeys(columns)) + "}"


def cells_line(**spellings: Sequence[str]) -> str:
    return "cells: {" + ", ".join(f"{meaning}: {literal(texts)}" for meaning, texts in spellings.items()) + "}"
