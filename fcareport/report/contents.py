"""Which pages a report has.

Each module in `sections/` with a function `chapters(analysis)` gives pages, and its name selects them in `sections:`.
"""

import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from importlib import import_module

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.report import sections
from fcareport.report.chapter import GROUPS, Chapter
from fcareport.settings.context import ALL_SECTIONS, Settings
from fcareport.support.messages import InputError, quoted, suggestion

ALWAYS_SHOWN = ("overview", "table", "downloads", "comparisons")
NOT_IN_SHORT_REPORTS = (
    "approximate", "lattice", "downsets", "topology", "arrows", "structure", "reduction", "covering", "decision",
)  # fmt: skip
PENCIL_OBJECTS, PENCIL_CELLS, PENCIL_CONCEPTS = 40, 800, 100
"""A reader can check the derivations of a context up to this size by hand."""
SHORT_CONCEPTS, SHORT_DRAWN_CONCEPTS = 300_000, 200


@once
def is_short_report(analysis: Analysis) -> bool:
    """Return whether the report gives results without derivations, and only the start of long lists.

    It does unless the context is small enough for a pencil, or the author chose its `sections`.
    """
    context = analysis.context
    is_small = len(context.objects) <= PENCIL_OBJECTS and context.crosses.size <= PENCIL_CELLS
    return analysis.settings.sections is None and not (is_small and analysis.whole.has_at_most(PENCIL_CONCEPTS))


@cache
def _section_modules() -> dict[str, Callable[[Analysis], list[Chapter]]]:
    names = [module.name for module in pkgutil.iter_modules(sections.__path__)]
    modules = {name: import_module(f"{sections.__name__}.{name}") for name in names}
    return {name: module.chapters for name, module in modules.items() if hasattr(module, "chapters")}


def report_settings(settings: Settings) -> Settings:
    """Return the settings with the lower limit on concepts that holds unless the author chose `sections` or a limit."""
    if settings.sections is not None or _has_own_limit(settings, "concepts"):
        return settings
    return replace(settings, limits=replace(settings.limits, concepts=SHORT_CONCEPTS))


def _has_own_limit(settings: Settings, name: str) -> bool:
    chosen = settings.given.get("limits")
    return isinstance(chosen, dict) and name in chosen


def shown_chapters(analysis: Analysis, has_saved_lattice: bool = False) -> list[Chapter]:
    """Return the chapters that have a page, in the order of the navigation. Raises `InputError`."""
    return _chapters(analysis, _shown_sections(analysis, has_saved_lattice))


def _chapters(analysis: Analysis, names: Iterable[str]) -> list[Chapter]:
    found = [chapter for name in names for chapter in _section_modules()[name](analysis)]
    return sorted(found, key=lambda chapter: (GROUPS.index(chapter.group), chapter.place))


def _shown_sections(analysis: Analysis, has_saved_lattice: bool) -> list[str]:
    known, chosen = list(_section_modules()), analysis.settings.sections
    if is_short_report(analysis):
        most = analysis.limits.drawn if _has_own_limit(analysis.settings, "drawn") else SHORT_DRAWN_CONCEPTS
        is_drawable = not analysis.dataset.scaled and analysis.whole.has_at_most(most)
        whole_lattice = ["lattice"] if has_saved_lattice or is_drawable else []
        return [name for name in known if name not in NOT_IN_SHORT_REPORTS] + whole_lattice
    if chosen is None or chosen == ALL_SECTIONS:
        return known
    names = [name.lower().removesuffix(".html") for name in chosen]
    for name in names:
        if name not in known and name != "index":
            raise InputError(f"`sections:` names {quoted(name)}, but there is no such page.{suggestion(name, known)}")
    return [name for name in known if name in names or name in ALWAYS_SHOWN]
