"""The names in a view's settings, as objects and attributes. A wrong one raises `UnknownName` with its cause."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fcareport.analysis.analysis import Analysis, as_read
from fcareport.analysis.naming import UnknownName, positions
from fcareport.support.messages import quoted

Finder = Callable[[Analysis, Sequence[str]], list[int]]


@dataclass(frozen=True)
class ViewNames:
    """Finds the places of the names that a view's settings give."""

    report: Analysis
    own: Analysis
    """The analysis that the view is taken from: the report's analysis, or that of the table as it was read."""

    def objects(self, names: Sequence[str]) -> list[int]:
        return self._find(_objects, names)

    def attributes(self, names: Sequence[str]) -> list[int]:
        return self._find(_attributes, names)

    def attributes_or_columns(self, names: Sequence[str]) -> list[int]:
        return self._find(_attributes_or_columns, names)

    def conditions(self, names: Sequence[str]) -> list[int]:
        """Return the places of the names under `where`. The decisions are numbered after the attributes."""
        return self._find(_conditions, names)

    def _find(self, finder: Finder, names: Sequence[str]) -> list[int]:
        try:
            return finder(self.own, names)
        except UnknownName as error:
            name = next(name for name in names if not _is_found(finder, self.own, name))
            raise UnknownName(self._cause(finder, name) or str(error)) from None

    def _cause(self, finder: Finder, name: str) -> str | None:
        """Return why a name is missing, if the completion is the cause."""
        settings = self.report.settings
        if _is_found(finder, as_read(self.report), name):
            return f"`completion: {settings.completion}` dropped {quoted(name)}, for its unknown cells."
        if _is_found(finder, self.report, name):
            return f"this kind of lattice uses the table as it was read, and only the completion has {quoted(name)}."
        return None


def _is_found(finder: Finder, analysis: Analysis, name: str) -> bool:
    try:
        return bool(finder(analysis, [name]))
    except UnknownName:
        return False


def _objects(analysis: Analysis, names: Sequence[str]) -> list[int]:
    return positions(names, analysis.context.objects, "object")


def _attributes(analysis: Analysis, names: Sequence[str]) -> list[int]:
    return positions(analysis.dataset.current_names(names), analysis.context.attributes, "attribute")


def _conditions(analysis: Analysis, names: Sequence[str]) -> list[int]:
    decisions = analysis.decisions.attributes if analysis.decisions else ()
    return positions(analysis.dataset.current_names(names), analysis.context.attributes + decisions, "attribute")


def _attributes_or_columns(analysis: Analysis, names: Sequence[str]) -> list[int]:
    dataset = analysis.dataset
    names = dataset.current_names(names)
    deciding = {name for origin in dataset.decision_origins for name in (origin.name, origin.label)}
    deciding |= set(dataset.decisions.attributes if dataset.decisions else ())
    for name in names:
        if name in deciding and name not in analysis.context.attributes:
            raise UnknownName(
                f"{quoted(name)} is a decision. Every node shows its classes, and `where` can choose one."
            )
    return positions(names, analysis.context.attributes, "attribute or column", analysis.origins)
