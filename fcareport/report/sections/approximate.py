"""The page approximate."""

from typing import Any

from fcareport.report.section import Section


def approximate(section: Section) -> dict[str, Any] | None:
    return None
