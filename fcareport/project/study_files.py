"""Reading NAME.study.json. It is data from anyone, so all that a report relies on is checked here."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from fcareport.schema.study_file import STUDY_SUFFIX, Run, SmallExample, StudyFile
from fcareport.support.about import checksum
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError, quoted
from fcareport.support.text import decode, read_bytes

_MEASURED = {
    "concepts": ("seconds",),
    "reduction": ("seconds", "size"),
    "completion": ("seconds", "error", "value_error"),
}
_ADVICE = "Write the file again with `study.write`."


def is_study(path: Path) -> bool:
    return path.name.lower().endswith(STUDY_SUFFIX) and len(path.name) > len(STUDY_SUFFIX)


def as_named(path: Path) -> Path:
    """Return a path with one extension, whose stem names the report and its note: NAME.study for a study."""
    return path.with_suffix("") if is_study(path) else path


def read_study(path: Path, label: str) -> tuple[StudyFile, str]:
    """Return a study and the checksum of its file. Raises `InputError`."""
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
        return decode_study(data), checksum(data)
    except InputError as error:
        raise error.inside(label) from None


def decode_study(data: bytes) -> StudyFile:
    """Raises `InputError`."""
    try:
        file = msgspec.json.decode(decode(data)[0], type=StudyFile)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is no study of format 1: {error}. {_ADVICE}") from None
    if fault := next(_faults(file), None):
        raise InputError(f"{fault}. {_ADVICE}")
    return file


def _faults(file: StudyFile) -> Iterator[str]:
    methods, contexts = {item.name for item in file.methods}, {item.name for item in file.contexts}
    if len(methods) < len(file.methods) or len(contexts) < len(file.contexts):
        yield "two methods or two contexts have the same name"
    if file.hidden != sorted(set(file.hidden)) or bool(file.hidden) != (file.task == "completion"):
        yield "`hidden` must list rising shares in a study of completion, and none in any other"
    for item in file.contexts:
        if item.crosses + item.unknown > item.objects * item.attributes:
            yield f"the context {quoted(item.name)} has more crosses and unknown cells than cells"
    yield from _run_faults(file, methods, contexts)
    for example in file.examples:
        if example.method not in methods or example.context not in contexts or not _is_table(example):
            yield f"the example for {quoted(example.method)} does not fit the study, or its rows do not fit its names"


def _run_faults(file: StudyFile, methods: set[str], contexts: set[str]) -> Iterator[str]:
    seen = set()
    shares: Sequence[float | None] = file.hidden or [None]
    for number, run in enumerate(file.runs, 1):
        if not (
            run.method in methods and run.context in contexts and run.hidden in shares and run.repeat < file.repeats
        ):
            yield f"run {number} has a method, context, share or repeat that the study lacks"
        if (key := (run.method, run.context, run.hidden, run.repeat)) in seen:
            yield f"run {number} is listed twice"
        seen.add(key)
        if not _is_whole(run, file):
            yield f"run {number} lacks a result, or its witness does not fit its ending"


def _is_whole(run: Run, file: StudyFile) -> bool:
    is_measured = run.ending != "correct" or all(getattr(run, key) is not None for key in _MEASURED[file.task])
    return is_measured and (run.ending == "wrong") == (run.witness is not None)


def _is_table(example: SmallExample) -> bool:
    return (
        all(len(row) == len(example.attributes) for row in example.rows)
        and all(len(row) == len(example.decisions) for row in example.decision_rows)
        and len(example.decision_rows) == (len(example.rows) if example.decisions else 0)
    )
