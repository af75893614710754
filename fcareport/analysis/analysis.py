"""One context under its settings: the working context, the results that methods share, and the limits reached."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from fcareport.core.arrows import Arrows, arrows
from fcareport.core.basis import Basis, canonical_basis
from fcareport.core.context import Context
from fcareport.core.lattice import Lattice, concept_lattice, fitting_iceberg
from fcareport.methods.completion import Completer
from fcareport.methods.stability import Stability, stability
from fcareport.reading.dataset import Dataset
from fcareport.settings.context import Settings
from fcareport.support.limits import LISTED_CONCEPTS, LimitReached
from fcareport.support.messages import InputError

Result = TypeVar("Result")
FREQUENT_CONCEPTS = 200


class Analysis:
    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.dataset, self.settings, self.limits = dataset, settings, settings.limits
        self.cuts: dict[str, str] = {}
        """What a limit cut short, with a sentence that names the limit."""
        self.completer = Completer(dataset.context, self.limits, dataset.blocks, dataset.decisions)
        try:
            self.treated = self.completer.treat(settings.completion)
        except LimitReached as limit:
            advice = "Raise the limit or choose another completion."
            raise InputError(f"`completion: {settings.completion}` cannot be computed: {limit}. {advice}") from None
        self.context = self.treated.context
        """The working context."""
        self.decisions = dataset.decisions and dataset.decisions.filled(False).select(self.treated.objects)

    def cut(self, what: str, reason: str) -> None:
        self.cuts[what] = f"{what}: {reason}."

    def attempt(self, what: str, compute: Callable[[], Result]) -> Result | None:
        """The result, or `None` with an entry in `cuts`."""
        try:
            return compute()
        except LimitReached as limit:
            self.cut(what, f"not computed, because {limit}")
            return None

    @cached_property
    def arrows(self) -> Arrows:
        return arrows(self.context)

    @cached_property
    def lattice(self) -> Lattice | None:
        return self.attempt("The concept lattice", lambda: concept_lattice(self.context, self.limits))

    @cached_property
    def upper_part(self) -> Lattice | None:
        """The lattice or, past the limit, an iceberg of it."""
        return self.lattice or self.iceberg_of(self.context, "The iceberg lattice")

    def iceberg_of(self, context: Context, what: str) -> Lattice | None:
        return self.attempt(what, lambda: fitting_iceberg(context, FREQUENT_CONCEPTS, self.limits))

    @property
    def is_listed(self) -> bool:
        return self.lattice is not None and len(self.lattice) <= LISTED_CONCEPTS

    @cached_property
    def basis(self) -> Basis | None:
        if self.lattice is None:
            self.cut("The canonical basis", "not computed, because its search visits every concept")
            return None
        return self.attempt("The canonical basis", lambda: canonical_basis(self.context, self.limits))

    @cached_property
    def stability(self) -> Stability | None:
        return None if self.lattice is None else stability(self.lattice)
