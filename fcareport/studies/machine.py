"""What a study says about where it ran. Nothing here names a user or a host."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path

from fcareport.schema.study_file import LONGEST_LABEL, Machine
from fcareport.support.about import versions


def this_machine() -> Machine:
    """Return the kind of system and processor. The system's release stays out, since it can name an institution."""
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if model := re.search(r"(?m)^model name\s*: (.+)", Path("/proc/cpuinfo").read_text("utf-8")):
            processor = model[1]
    system = f"{platform.system()} {platform.machine()}"
    return Machine(_label(system), _label(processor), os.cpu_count() or 1)


def study_versions() -> dict[str, str]:
    known = versions()
    return {"Python": platform.python_version()} | {name: known[name] for name in ("fcareport", "numpy", "numba")}


def _label(text: str) -> str:
    return " ".join(text.split())[:LONGEST_LABEL] or "?"
