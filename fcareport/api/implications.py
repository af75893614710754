"""The canonical basis."""

from collections.abc import Iterator
from functools import cached_property
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from fcareport.api.contexts import Context, analysis_of
from fcareport.api.frames import frame, named
from fcareport.core import basis as core
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import braced

if TYPE_CHECKING:
    from pandas import DataFrame

SHOWN_IN_NOTEBOOK = 40


class Implication(NamedTuple):
    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int

    def __repr__(self) -> str:
        return f"{braced(self.premise)} → {braced(self.conclusion)} (support {self.support:,})"


class Basis:
    """Implications by falling support."""

    def __init__(self, found: core.Basis) -> None:
        self.core = found

    def __len__(self) -> int:
        return len(self.core)

    def __iter__(self) -> Iterator[Implication]:
        names = self.core.context.attributes
        return (
            Implication(named(names, item.premise), named(names, item.conclusion), item.support) for item in self.core
        )

    def __getitem__(self, key: Any) -> Any:
        return self._listed[key]

    def to_dataframe(self) -> "DataFrame":
        return frame(self, Implication._fields)

    def __repr__(self) -> str:
        return repr(self.core)

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(repr(item))}</li>" for item in islice(self, SHOWN_IN_NOTEBOOK))
        return f"<ol>{items}</ol><p>{min(len(self), SHOWN_IN_NOTEBOOK)} of {len(self):,} implications</p>"

    @cached_property
    def _listed(self) -> list[Implication]:
        return list(self)


def canonical_basis(context: Context, limits: Limits = DEFAULT_LIMITS) -> Basis:
    """Return the Duquenne-Guigues basis, implications of support 0 included."""
    return Basis(analysis_of(context, limits).whole.basis)
