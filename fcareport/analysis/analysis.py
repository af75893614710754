"""One dataset under its settings: the working context, on which the methods run."""

from dataclasses import replace
from functools import cached_property

from fcareport.analysis.knowledge import informed, known_implications
from fcareport.analysis.once import once
from fcareport.analysis.view import View
from fcareport.core.context import Context
from fcareport.core.scales import Origin
from fcareport.methods.background import Background
from fcareport.methods.completion import Completer
from fcareport.methods.guessing.columns import raw_columns
from fcareport.methods.informed_guesses import InformedCompleter
from fcareport.reading.dataset import Dataset
from fcareport.settings.context import Settings
from fcareport.support.limits import Limits

LARGE = 40
"""A lattice of more concepts is no longer taken in at a glance."""


class Analysis:
    """Each method's result is a function of this, marked `once`, in a module beside this one.

    Its dataset has the counterexamples of an exploration, and the cells that the knowledge forces. Raises `InputError`
    if an object breaks the knowledge, and `LimitReached` if the chosen completion does.
    """

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        dataset = informed(dataset, settings)
        self.dataset, self.settings, self.limits = dataset, settings, settings.limits
        self.completer = _completer(dataset, self.limits)
        self.treated = self.completer.treat(settings.completion)
        self.context = self.treated.context
        """The working context."""
        self._views: list[View] = []
        self.whole = self.view_of(self.context)

    @cached_property
    def classes(self) -> Context | None:
        """The decision attributes of the working context's objects, with their unknown cells."""
        return self.dataset.decisions and self.dataset.decisions.select(self.treated.objects)

    @cached_property
    def decisions(self) -> Context | None:
        """The known crosses of `classes`, for lattices and tables."""
        return self.classes and self.classes.filled(False)

    @cached_property
    def known(self) -> Context:
        """The working context for statements about the world: only a chosen completion decides its unknown cells."""
        return self.dataset.context if self.settings.completion == "zero" else self.context

    @cached_property
    def is_treated(self) -> bool:
        """Whether the completion matters: a condition is unknown, or an object was dropped for its unknown decision."""
        table = self.dataset.context
        return not table.is_complete or len(self.context.objects) < len(table.objects)

    @cached_property
    def origins(self) -> list[Origin]:
        """The column of each attribute of the working context."""
        return [self.dataset.origins[m] for m in self.treated.attributes]

    @cached_property
    def background(self) -> Background:
        """What the scales alone say about the attributes of the working context."""
        return Background(self.dataset.context, self.dataset.blocks).select(self.context, self.treated.attributes)

    @cached_property
    def is_large(self) -> bool:
        return not self.whole.has_at_most(LARGE)

    def view_of(self, context: Context) -> View:
        """Equal contexts share one view, and so their results."""
        known = next((view for view in self._views if view.context == context), None)
        if known is None:
            self._views.append(known := View(context, self.limits))
        return known


def _completer(dataset: Dataset, limits: Limits) -> Completer:
    raw = raw_columns(dataset.column_records, dataset.origins)
    if knowledge := known_implications(dataset):
        return InformedCompleter(dataset.context, limits, dataset.blocks, dataset.decisions, raw, knowledge=knowledge)
    return Completer(dataset.context, limits, dataset.blocks, dataset.decisions, raw)


@once
def as_read(analysis: Analysis) -> Analysis:
    """The analysis whose working context has the objects, the attributes and the known crosses of the table."""
    if analysis.settings.completion == "zero":
        return analysis
    return Analysis(analysis.dataset, replace(analysis.settings, completion="zero"))
