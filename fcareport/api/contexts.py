"""Contexts that speak names: from files and from pandas, their derivations, and contexts made from others."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from fcareport.analysis import changed_cells, datasets
from fcareport.analysis.analysis import Analysis
from fcareport.analysis.certainty import doubt
from fcareport.analysis.knowledge import informed, misfit_warnings
from fcareport.analysis.naming import UnknownName, positions
from fcareport.api.frames import frame, named
from fcareport.api.keywords import with_keywords
from fcareport.api.tables import dataset_of_frame
from fcareport.core import context as core
from fcareport.core.bits import Bits, Flags, bits_of
from fcareport.methods.certainty import Doubt, Status
from fcareport.project.loading import Loaded, load
from fcareport.project.sources import find_sources
from fcareport.project.study_files import is_study
from fcareport.reading.dataset import Dataset
from fcareport.reading.formats.write import context_to_csv, to_burmeister
from fcareport.report.tables.html import HtmlWriter, paged
from fcareport.report.tables.matrix import cross_matrix
from fcareport.settings.context import Settings
from fcareport.studies.answers import crosses_of
from fcareport.support.limits import DEFAULT_LIMITS, Limits
from fcareport.support.messages import InputError, listed, quoted

if TYPE_CHECKING:
    from pandas import DataFrame

Chosen: TypeAlias = str | Iterable[object]
"""One name, or several."""


@dataclass(frozen=True)
class Holds:
    """The verdict on an implication. It is true if the implication holds whatever the unknown cells are."""

    counterexamples: tuple[str, ...]
    """The objects that are known to have the premise and to lack some of the conclusion."""
    status: str
    depends_on: tuple[str, ...] = ()
    """The other objects that could break it, by their unknown cells."""

    def __bool__(self) -> bool:
        return self.status == Status.CERTAIN

    def __eq__(self, other: object) -> bool:
        return astuple(self) == astuple(other) if isinstance(other, Holds) else bool(self) == other

    def __repr__(self) -> str:
        if self.status == Status.DEPENDS:
            return f"Depends on unknown cells of {listed(self.depends_on)}"
        if self.status == Status.ABOUT_UNKNOWN:
            return "Not judged: it is about unknown cells"
        return "True" if self else f"False, because of {listed(self.counterexamples)}"


@dataclass(frozen=True, eq=False, repr=False)
class Context:
    """A formal context. Unknown cells stay unknown; methods use the known crosses until you `complete` it."""

    dataset: Dataset
    completed_by: Analysis | None = None
    """Where `read` applied the setting `completion`: the analysis of the table as given, under that setting."""

    def __post_init__(self) -> None:
        if not isinstance(self.dataset, Dataset):
            raise TypeError(
                "a Context is not made by calling its class. Use Context.from_array(array), "
                "Context.from_dataframe(frame), Context.from_rows(objects, attributes, rows) or fcareport.read(path)."
            )

    @classmethod
    def wrap(cls, context: core.Context) -> "Context":
        return cls(datasets.plain_dataset(context))

    @classmethod
    def from_rows(cls, objects: Sequence[str], attributes: Sequence[str], rows: Sequence[str]) -> "Context":
        """From one string of `X`, `.` and `?` for each object."""
        return cls.wrap(core.Context.from_rows(objects, attributes, rows))

    @classmethod
    def from_array(
        cls, array: ArrayLike, objects: Sequence[str] | None = None, attributes: Sequence[str] | None = None
    ) -> "Context":
        """Return the context of a table of Booleans. By default the names are g1, g2, … and m1, m2, …"""
        crosses = crosses_of(array)
        objects = [f"g{g + 1}" for g in range(crosses.shape[0])] if objects is None else objects
        attributes = [f"m{m + 1}" for m in range(crosses.shape[1])] if attributes is None else attributes
        if (len(objects), len(attributes)) != crosses.shape:
            raise ValueError("expected one object for each row, and one attribute for each column")
        return cls.wrap(core.Context.of(map(str, objects), map(str, attributes), crosses))

    @classmethod
    def from_dataframe(cls, frame: "DataFrame", **settings: Any) -> "Context":
        """The index names the objects. Cells are understood as in a file, and keywords are those of NAME.yaml."""
        return cls(dataset_of_frame(frame, settings))

    # What it holds

    @property
    def core(self) -> core.Context:
        """The same table for the algorithms, which speak indices."""
        return self.dataset.context

    @cached_property
    def as_given(self) -> "Context":
        """The table with its unknown cells, before `read` applied the setting `completion`."""
        return Context(self.completed_by.dataset) if self.completed_by else self

    @property
    def objects(self) -> tuple[str, ...]:
        return self.core.objects

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.core.attributes

    @property
    def crosses(self) -> Flags:
        return self.core.crosses

    @property
    def unknown(self) -> Flags:
        return self.core.unknown

    @property
    def is_complete(self) -> bool:
        return self.core.is_complete

    @cached_property
    def decisions(self) -> "Context | None":
        """The decision attributes of the same objects, if the settings name any."""
        return Context.wrap(self.dataset.decisions) if self.dataset.decisions else None

    @property
    def degrees(self) -> "DataFrame | None":
        """The cells of a graded table."""
        degrees = self.dataset.degrees
        return None if degrees is None else frame(degrees.table(), self.attributes, self.objects).astype(float)

    @property
    def scales(self) -> Mapping[str, "Context"]:
        """For each column of a many-valued table, its values and the attributes that they stand for."""
        return {column.name: Context.wrap(column.scale) for column in self.dataset.scaled}

    def row_strings(self) -> list[str]:
        return self.core.row_strings()

    # Derivation

    def extent(self, attributes: Chosen) -> tuple[str, ...]:
        """The objects that have all these attributes."""
        return named(self.objects, self.core.extent(attribute_bits(self, attributes)))

    def intent(self, objects: Chosen) -> tuple[str, ...]:
        """The attributes that all these objects have."""
        return named(self.attributes, self.core.intent(object_bits(self, objects)))

    def closure(self, attributes: Chosen) -> tuple[str, ...]:
        """All that the objects with these attributes have in common."""
        return named(self.attributes, self.core.intent(self.core.extent(attribute_bits(self, attributes))))

    def holds(self, premise: Chosen, conclusion: Chosen) -> Holds:
        """Judge an implication on the table as given, as a report and a claim do."""
        sides = self._doubt.original(attribute_bits(self, premise), attribute_bits(self, conclusion))
        if sides is None:
            return Holds((), Status.ABOUT_UNKNOWN.value)
        judge, names = self._doubt.certainty, self.as_given.objects
        refuters, doubters = judge.refuters(*sides), judge.doubters(*sides)
        return Holds(named(names, refuters), judge.status(*sides).value, named(names, doubters & ~refuters))

    @cached_property
    def _doubt(self) -> Doubt:
        return doubt(self.completed_by or analysis_of(self))

    # Other contexts

    def select(self, objects: Chosen | None = None, attributes: Chosen | None = None) -> "Context":
        """The subcontext, in the table's order. A column's name stands for all its attributes."""
        rows, columns = list(range(len(self.objects))), list(range(len(self.attributes)))
        if objects is not None:
            rows = positions(as_names(objects), self.objects, "object")
        if attributes is not None:
            names = self.dataset.current_names(as_names(attributes))
            columns = positions(names, self.attributes, "attribute or column", self.dataset.origins)
        return Context(datasets.part_of(self.dataset, rows, columns))

    def hide(self, share: float, seed: int = 0) -> "Context":
        """Return the table as given with this share of its known values unknown. Decisions stay known."""
        if not 0 <= share <= 1:
            raise ValueError("`share` must be from 0 to 1")
        return Context(changed_cells.with_hidden_values(self.as_given.dataset, share, seed))

    def with_crosses(self, array: ArrayLike) -> "Context":
        """Return a context with the same names, scales and decisions, and these cells, all known."""
        return Context(changed_cells.with_crosses(self.dataset, crosses_of(array, self.crosses.shape)))

    @property
    def dual(self) -> "Context":
        """Objects and attributes exchanged."""
        return Context(datasets.dual_of(self.dataset))

    def complement(self) -> "Context":
        """A cross for each known blank, and a blank for each cross."""
        return Context(datasets.complement_of(self.dataset))

    def __or__(self, other: "Context") -> "Context":
        """The apposition: the attributes of both, side by side."""
        if not isinstance(other, Context):
            return NotImplemented
        right = other.dataset
        if other.objects != self.objects:
            place = {name: g for g, name in enumerate(other.objects)}
            if sorted(place) != sorted(self.objects) or len(place) < len(other.objects):
                raise ValueError("contexts can stand side by side only if they have the same objects")
            right = datasets.part_of(right, [place[name] for name in self.objects], range(len(other.attributes)))
        return Context(datasets.side_by_side(self.dataset, right))

    # Saving and showing

    def to_dataframe(self) -> "DataFrame":
        """Booleans; if some cells are unknown, nullable ones with `pandas.NA` there."""
        import pandas

        table = pandas.DataFrame(np.array(self.crosses), list(self.objects), list(self.attributes))
        return table if self.is_complete else table.astype("boolean").mask(self.unknown)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save as .cxt or .csv."""
        writers = {".cxt": to_burmeister, ".csv": context_to_csv}
        if (writer := writers.get(Path(path).suffix.lower())) is None:
            raise ValueError("the file name must end in .cxt or .csv")
        Path(path).write_bytes(writer(self.core).encode())

    def __eq__(self, other: object) -> bool:
        """By names and cells."""
        return self.core == (other.core if isinstance(other, Context) else other)

    def __repr__(self) -> str:
        return repr(self.core)

    def _repr_html_(self) -> str:
        table = replace(cross_matrix("", "", self.core), inset_bytes=30_000).table()
        shown = paged(table, HtmlWriter())
        objects = f"{shown.shown:,} of {len(self.objects):,} objects"
        attributes = f"{len(table.headings) - 1:,} of {len(self.attributes):,} attributes"
        rows = "".join(shown.pages[0])
        return f"<table><thead>{shown.head}</thead><tbody>{rows}</tbody></table><p>{objects}, {attributes}</p>"


def as_names(chosen: Chosen) -> list[str]:
    """Numbered objects can be given as numbers."""
    return [chosen] if isinstance(chosen, str) else list(map(str, chosen))


def attribute_bits(context: Context, attributes: Chosen) -> Bits:
    decisions = context.dataset.decisions.attributes if context.dataset.decisions else ()
    names = context.dataset.current_names(as_names(attributes))
    for name in names:
        if name in decisions and name not in context.attributes:
            raise UnknownName(
                f"{quoted(name)} is a decision. To have it as an attribute, use `context | context.decisions`."
            )
    return bits_of(positions(names, context.attributes, "attribute"))


def object_bits(context: Context, objects: Chosen) -> Bits:
    return bits_of(positions(as_names(objects), context.objects, "object"))


def analysis_of(context: Context, limits: Limits = DEFAULT_LIMITS, **settings: Any) -> Analysis:
    """As a build would make it, with only the known crosses unless the settings say otherwise."""
    if not isinstance(context, Context):
        raise TypeError(
            f"expected a fcareport.Context, not {type(context).__name__}; see read and Context.from_dataframe"
        )
    return Analysis(context.dataset, replace(with_keywords(Settings(), settings), limits=limits))


def as_given(context: Context) -> Context:
    """Return the table with its unknown cells. What is no context is left for `analysis_of` to refuse."""
    return context.as_given if isinstance(context, Context) else context


def report_analysis(context: Context, limits: Limits = DEFAULT_LIMITS, **settings: Any) -> Analysis:
    """Return an analysis that still knows which cells `read` completed, so that statuses are those of a report."""
    if isinstance(context, Context) and context.completed_by:
        return analysis_of(context.as_given, limits, completion=context.completed_by.settings.completion, **settings)
    return analysis_of(context, limits, **settings)


_NOT_FOR_READING = {
    "views": "call `view`",
    "min_support": "give it to `concept_lattice` or `association_rules`",
    "min_confidence": "give it to `association_rules`",
}


def read(path: str | os.PathLike[str], **settings: Any) -> Context:
    """Read a context as a build does, NAME.yaml included. Keywords override its keys. Raises `InputError`.

    The setting `completion` is applied. Pass `completion=None` for the table as given.
    """
    if "completion" in settings and settings["completion"] is None:
        settings["completion"] = "zero"
    for key in sorted(settings.keys() & _NOT_FOR_READING.keys()):
        warnings.warn(f"`{key}` has no effect on reading: {_NOT_FOR_READING[key]}.", stacklevel=2)
    if not Path(path).is_file():
        raise InputError("there is no such file.", file=os.fspath(path))
    if is_study(Path(path)):
        raise InputError("this is a study and no context. Build a site to read it.", file=os.fspath(path))
    loaded = load(find_sources(Path(path)).sources[0], lambda found: with_keywords(found, settings))
    if len(loaded.parts) > 1:
        raise InputError(
            f"there are several contexts. Choose one of {listed([part.title for part in loaded.parts])} with `sheet`.",
            file=loaded.source.label,
        )
    dataset = _only_dataset(loaded)
    for message in [*loaded.warnings, *misfit_warnings(dataset)]:
        warnings.warn(message, stacklevel=2)
    if loaded.settings.completion == "zero":
        return Context(dataset)
    analysis = Analysis(dataset, loaded.settings)
    return Context(datasets.completed(dataset, analysis.treated), analysis)


def _only_dataset(loaded: Loaded) -> Dataset:
    """Return the source's one table, with its knowledge taken in."""
    if isinstance(dataset := loaded.parts[0].content, InputError):
        raise dataset
    try:
        return informed(dataset, loaded.settings)
    except InputError as error:
        raise error.inside(loaded.source.label) from None
