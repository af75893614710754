"""The schema of NAME.study.json, format 1. docs/studies.md explains the keys.

The file may come from anyone, so each value has its bounds here.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

STUDY_SUFFIX = ".study.json"
MOST_METHODS, MOST_CONTEXTS, MOST_SHARES, MOST_RUNS = 20, 500, 20, 200_000
LONGEST_LABEL = 100
MOST_EXAMPLE_OBJECTS, MOST_EXAMPLE_ATTRIBUTES = 30, 20

Label = Annotated[str, Meta(min_length=1, max_length=LONGEST_LABEL, pattern=r"\A[^\x00-\x1f\x7f]*\Z")]
Count = Annotated[int, Meta(ge=0, le=10**15)]
Share = Annotated[float, Meta(ge=0, le=1)]
Seconds = Annotated[float, Meta(ge=1e-9, le=1e9)]
ExampleRows = Annotated[
    list[Annotated[str, Meta(pattern=r"\A[X.?]*\Z", max_length=MOST_EXAMPLE_ATTRIBUTES)]],
    Meta(max_length=MOST_EXAMPLE_OBJECTS),
]

TaskName = Literal["concepts", "reduction", "completion"]
Keep = Literal["lattice", "decisions", "granular"]
"""What a reduct must keep."""
Ending = Literal["correct", "wrong", "raised", "timeout", "crashed", "changed input", "unreadable"]
Fault = Literal["missing intent", "false intent", "false extent", "too few", "spare", "changed cell", "unknown cell"]


class Witness(Struct, frozen=True, omit_defaults=True):
    """What shows that an answer is wrong."""

    fault: Fault
    attributes: list[str]
    object: Count | None = None
    """A row, counted from 0. The file names no object, since the data may be private."""


class Run(Struct, frozen=True, omit_defaults=True, gc=False):
    """One method on one input."""

    context: Label
    method: Label
    repeat: Count
    seed: Count
    ending: Ending
    hidden: Share | None = None
    seconds: Seconds | None = None
    error: Share | None = None
    value_error: Share | None = None
    similarity: Share | None = None
    size: Count | None = None
    witness: Witness | None = None
    exception: Label | None = None
    """Only the name of its class. The message can hold paths and data."""


class SmallExample(Struct, frozen=True):
    """A part of an input on which a method still gives a wrong answer."""

    method: Label
    context: Label
    witness: Witness
    attributes: list[str]
    rows: ExampleRows
    decisions: list[str] = []
    decision_rows: ExampleRows = []


class StudiedContext(Struct, frozen=True, omit_defaults=True):
    name: Label
    objects: Count
    attributes: Count
    crosses: Count
    unknown: Count
    concepts: Count | None
    """`None` if cells are unknown, or past the limit."""
    keeps: Keep | None = None


class StudiedMethod(Struct, frozen=True):
    name: Label
    baseline: Label | None
    """Our name for it, or `None` for the author's own function."""


class Machine(Struct, frozen=True):
    system: Label
    processor: Label
    cores: Count


class StudyFile(Struct, frozen=True, kw_only=True):
    format: Literal[1]
    title: Label | None = None
    description: Annotated[str, Meta(max_length=2_000)] = ""
    task: TaskName
    seed: Count
    repeats: Count
    hidden: Annotated[list[Share], Meta(max_length=MOST_SHARES)]
    timeout: Seconds
    versions: Annotated[dict[Label, Label], Meta(max_length=20)]
    machine: Machine
    methods: Annotated[list[StudiedMethod], Meta(min_length=1, max_length=MOST_METHODS)]
    contexts: Annotated[list[StudiedContext], Meta(min_length=1, max_length=MOST_CONTEXTS)]
    examples: Annotated[list[SmallExample], Meta(max_length=MOST_METHODS)]
    runs: Annotated[list[Run], Meta(max_length=MOST_RUNS)]

    @property
    def planned_runs(self) -> int:
        return len(self.contexts) * len(self.methods) * self.repeats * max(1, len(self.hidden))


def encode_study(file: StudyFile) -> bytes:
    """Return the file, with a line for each key, method, context, example and run."""
    lines = []
    for key, value in msgspec.structs.asdict(file).items():
        text = msgspec.json.encode(value)
        if key in ("methods", "contexts", "examples", "runs") and value:
            text = b"[\n" + b",\n".join(map(msgspec.json.encode, value)) + b"\n]"
        lines.append(b'"%s":%s' % (key.encode(), text))
    return b"{\n" + b",\n".join(lines) + b"\n}\n"
