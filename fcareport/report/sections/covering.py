"""The page covering."""

from typing import Any

from fcareport.report.section import Section


def covering(section: Section) -> dict[str, Any] | None:
    return None
