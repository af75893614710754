"""The file that holds the answers while `fcareport explore` runs."""

import os
from collections.abc import Sequence
from pathlib import Path

from fcareport.output.open_files import replace_file
from fcareport.settings.answers import HEADER, SavedAnswer, answer_text
from fcareport.support.messages import UsageError


class AnswerFile:
    """Each change is on the disk when its method returns. The file is replaced whole, so it is never half written."""

    def __init__(self, path: Path, answers: Sequence[SavedAnswer]) -> None:
        self.path, self.answers = path, list(answers)
        self._texts = list(map(answer_text, answers))
        self._last_seen = self._on_disk()

    def add(self, answer: SavedAnswer) -> None:
        self._write([*self._texts, answer_text(answer)])
        self.answers.append(answer)

    def remove_last(self) -> SavedAnswer:
        self._write(self._texts[:-1])
        return self.answers.pop()

    def _on_disk(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def _write(self, texts: list[str]) -> None:
        if self._on_disk() != self._last_seen:
            raise UsageError(f"{self.path.name} was changed meanwhile, so this answer is not saved. Start again.")
        data, target = (HEADER + "".join(texts)).encode(), self.path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            replace_file(target, draft)
        finally:
            draft.unlink(missing_ok=True)
        self._texts, self._last_seen = texts, data
