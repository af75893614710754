"""The plot of one measure: against the share hidden, or else against the size of the contexts."""

from collections.abc import Callable, Iterator, Sequence
from statistics import quantiles
from typing import NamedTuple

from fcareport.draw.plots import Plot, PlotAxis, PlotPoint
from fcareport.methods.study_summary import Measurement
from fcareport.report.studies.measures import Unit
from fcareport.report.studies.tables import with_unit
from fcareport.report.tables.text import Words
from fcareport.schema.study import ByMethod
from fcareport.support.phrases import Phrase

HIDDEN, CONCEPTS, CELLS = Phrase("Values hidden (%(unit)s)"), Phrase("Concepts"), Phrase("Cells")
OVER_CONTEXTS = Phrase("A marker is the mean over the contexts, and its bar spans the middle half of them.")
OVER_REPEATS = Phrase("A marker is the mean over the repeats, and its bar spans the middle half of them.")


class CaptionedPlot(NamedTuple):
    plot: Plot
    caption: Phrase


class _Place(NamedTuple):
    """What stands at one value of the horizontal axis."""

    x: float
    by_context: Sequence[ByMethod]
    for_error_bar: Sequence[ByMethod]


def measure_plot(measurement: Measurement, unit: Unit, say: Callable[[Words], str]) -> CaptionedPlot | None:
    """Return the plot, or `None` if there is nothing to plot against. A method that failed has no marker there."""
    file = measurement.file
    if len(file.hidden) > 1:
        places = list(_by_hidden(measurement))
        x = PlotAxis(say(HIDDEN(unit="%")), ticks=[place.x for place in places])
        caption = OVER_CONTEXTS if len(measurement.by_context) > 1 else OVER_REPEATS
    else:
        places = list(_by_size(measurement))
        x = PlotAxis(say(CONCEPTS if file.task == "concepts" else CELLS), is_logarithmic=True)
        caption = OVER_REPEATS
    series = {method: list(_points(measurement, places, method, unit)) for method in measurement.methods}
    series = {method: points for method, points in series.items() if points}
    if len({place.x for place in places}) < 2 or not series:
        return None
    y = PlotAxis(say(with_unit(measurement.name, unit)), is_logarithmic=measurement.name == "seconds")
    return CaptionedPlot(Plot(x, y, series), caption)


def _by_hidden(measurement: Measurement) -> Iterator[_Place]:
    for share in measurement.file.hidden:
        if by_context := measurement.context_results(share):
            yield _Place(100 * share, by_context, measurement.paired_results(share))


def _by_size(measurement: Measurement) -> Iterator[_Place]:
    """Yield a place for each context, from the smallest to the largest."""
    file = measurement.file
    sizes = {
        item.name: item.concepts if file.task == "concepts" else item.objects * item.attributes
        for item in file.contexts
    }
    for size, name in sorted((size, name) for name in measurement.by_context if (size := sizes[name])):
        runs = measurement.by_context[name]
        yield _Place(size, [measurement.means(runs)], measurement.by_repeat(runs))


def _points(measurement: Measurement, places: Sequence[_Place], method: str, unit: Unit) -> Iterator[PlotPoint]:
    for place in places:
        if (mean := measurement.overall(place.by_context)[method]) is not None:
            values = [result[method] or 0 for result in place.for_error_bar]
            low, _, high = quantiles(values, method="inclusive") if len(values) > 1 else [mean] * 3
            yield PlotPoint(place.x, mean * unit.factor, low * unit.factor, high * unit.factor)
