"""The page of each comparison."""

from fcareport.report.sections.comparisons.page import chapters

__all__ = ["chapters"]
