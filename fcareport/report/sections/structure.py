"""The page structure."""

from typing import Any

from fcareport.report.section import Section


def structure(section: Section) -> dict[str, Any] | None:
    return None
