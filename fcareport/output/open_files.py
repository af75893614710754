"""Replacing and deleting files that another program may have open, which Windows refuses."""

import time
from collections.abc import Callable
from pathlib import Path

PAUSES = (0.05, 0.2, 0.75)
"""Seconds to wait before each further try. A virus scanner or a web server lets go of a file within that time."""


def replace_file(path: Path, new: Path) -> None:
    _keep_trying(lambda: new.replace(path), path)


def remove_file(path: Path) -> None:
    _keep_trying(lambda: path.unlink(missing_ok=True), path)


def _keep_trying(change: Callable[[], object], path: Path) -> None:
    for pause in (0, *PAUSES):
        if pause:
            time.sleep(pause)
        try:
            change()
        except PermissionError as error:
            number = error.errno
        else:
            return
    refusal = PermissionError(f"{path} is open in another program, or may not be changed. Close it and try again")
    refusal.errno = number
    raise refusal
