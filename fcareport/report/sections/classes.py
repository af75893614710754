"""The page classes."""

from typing import Any

from fcareport.report.section import Section


def classes(section: Section) -> dict[str, Any] | None:
    return None
