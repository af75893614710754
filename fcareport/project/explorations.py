"""The saved exploration of a source: where it is, and how it travels with what was read."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from fcareport.project.paths import label_of
from fcareport.reading.dataset import Dataset
from fcareport.settings.answers import SavedAnswer, parse_answers
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import decode, read_bytes


@dataclass(frozen=True, eq=False)
class AnsweredDataset(Dataset):
    """A table as it was read, with the answers of its exploration. An analysis takes them in."""

    answers: tuple[SavedAnswer, ...] = ()


def dataset_fields(dataset: Dataset) -> dict[str, Any]:
    return {field.name: getattr(dataset, field.name) for field in fields(Dataset)}


def answers_of(dataset: object) -> tuple[SavedAnswer, ...]:
    return dataset.answers if isinstance(dataset, AnsweredDataset) else ()


def read_answers(path: Path, root: Path) -> tuple[SavedAnswer, ...]:
    try:
        return tuple(parse_answers(decode(read_bytes(path, MAX_FILE_BYTES), "utf-8")[0]))
    except InputError as error:
        raise error.inside(label_of(path, root)) from None
