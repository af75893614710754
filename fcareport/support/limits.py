"""Bounds on input and on work. Work is counted in steps, so output does not depend on the machine's speed."""

import logging
import time
from contextvars import ContextVar
from dataclasses import dataclass

from fcareport.support.messages import InputError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_OBJECTS = 1_000_000
MAX_ATTRIBUTES = 50_000
MAX_CELLS = 25_000_000
MAX_NAME_LENGTH = 1_000
MAX_TEXT_BYTES = 500_000
LISTED_CONCEPTS = 20_000

progress_subject = ContextVar("progress_subject", default="fcareport")


@dataclass(frozen=True)
class Limits:
    """The budgets that `limits:` in a settings file can change."""

    concepts: int = 1_000_000
    implications: int = 500_000
    memory_mb: int = 400
    drawn: int = 600
    reducts: int = 1_000
    steps: int = 2_000_000
    trace: int = 200
    table_cells: int = 180_000


DEFAULT_LIMITS = Limits()


class LimitReached(RuntimeError):
    """Work stopped at one of the `Limits`; `setting` names it."""

    def __init__(self, setting: str, limits: Limits) -> None:
        super().__init__(setting, limits)
        self.setting, self.value = setting, getattr(limits, setting)

    def __str__(self) -> str:
        return f"the limit `limits: {{{self.setting}: {self.value}}}` was reached"


class Budget:
    """Steps left for one search."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.left = limits, limits.steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitReached("steps", self.limits)


class Progress:
    """Logs how far a long computation has come, every two seconds."""

    def __init__(self, counting: str) -> None:
        self.counting, self.last = counting, time.monotonic()

    def reached(self, count: int) -> None:
        if time.monotonic() - self.last > 2:
            self.last = time.monotonic()
            logging.getLogger("fcareport").info("%s: %s %s so far", progress_subject.get(), f"{count:,}", self.counting)


def check_size(objects: int, attributes: int, where: str = "") -> None:
    """Refuse a context before memory is set aside for it."""
    for count, most, unit in (
        (objects, MAX_OBJECTS, "objects"),
        (attributes, MAX_ATTRIBUTES, "attributes"),
        (objects * attributes, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise InputError(f"{count:,} {unit} are more than the limit of {most:,}. Use a part of the data.", where)
