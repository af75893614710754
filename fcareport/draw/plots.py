"""Plots for a paper's column. Markers and dashes tell the series apart, so colour is never needed.

Matplotlib loads slowly, so import this module only where a plot is drawn.
"""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from fcareport.draw.diagrams.lettering import shortened, text_width

WIDTH, PLOT_HEIGHT, KEY_LINE = 3.15, 2.3, 0.17
"""In inches. The width is that of one of two columns."""
SHIFT, ALL_SHIFTS = 2.6, 14
"""In points. The series stand this far beside one another, so that none hides another."""
KEY_WIDTH, KEY_HANDLE = 372, 60
"""In the units of `text_width`."""
LEAST_LOGARITHMIC_RANGE = 10
"""Over a narrower range, a logarithmic axis would have hardly any labels."""
MARKERS = "os^DvPX<>h"
DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))
COLOURS = ("#1c1c1c", "#17508f", "#b4400f", "#2d6a4f", "#6b3fa0", "#5a5f68")
OWN_FONT = "DejaVu Sans"
"""It comes with Matplotlib, so a plot has the same bytes on every machine, unless a name needs another font."""
FURTHER_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC", "Arial Unicode MS")


class PlotPoint(NamedTuple):
    x: float
    y: float
    low: float
    high: float


class PlotAxis(NamedTuple):
    label: str
    is_logarithmic: bool = False
    ticks: Sequence[float] = ()


@dataclass(frozen=True)
class Plot:
    x: PlotAxis
    y: PlotAxis
    series: dict[str, list[PlotPoint]]


class PlotFiles(NamedTuple):
    svg: bytes
    pdf: bytes
    missing_letters: str
    """Those that the PDF lacks, because no installed font has them."""


def plot_files(plot: Plot) -> PlotFiles:
    fonts, missing = _fonts_for("".join([plot.x.label, plot.y.label, *plot.series]))
    style = {
        "font.family": [*fonts, "sans-serif"],
        "font.size": 8,
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "fcareport",
        "pdf.fonttype": 42 if fonts == [OWN_FONT] else 3,  # Publishers ask for 42, which takes only TrueType fonts.
    }
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure = _figure(plot)
        svg = _saved(figure, "svg", ("Creator", "Date", "Format", "Type"))
        return PlotFiles(svg, _saved(figure, "pdf", ("Creator", "Producer", "CreationDate")), missing)


def _fonts_for(text: str) -> tuple[list[str], str]:
    """Return the fonts that the text needs, and the letters that none of them has."""
    fonts, missing = [], set(text)
    installed = font_manager.get_font_names()
    for name in (OWN_FONT, *FURTHER_FONTS):
        if missing and name in installed:
            letters = font_manager.get_font(font_manager.findfont(name)).get_charmap()
            missing = {letter for letter in missing if ord(letter) not in letters}
            fonts.append(name)
    return fonts, "".join(sorted(missing))


def _saved(figure: Figure, format_name: str, unwanted_metadata: Sequence[str]) -> bytes:
    file = BytesIO()
    figure.savefig(file, format=format_name, metadata=dict.fromkeys(unwanted_metadata))
    return file.getvalue()


def _figure(plot: Plot) -> Figure:
    names = [shortened(name, KEY_WIDTH - 2 * KEY_HANDLE) for name in plot.series]
    columns = min(3, int(KEY_WIDTH // (KEY_HANDLE + 1.15 * max(map(text_width, names))))) or 1
    lines = -(-len(names) // columns)
    figure = Figure(figsize=(WIDTH, PLOT_HEIGHT + KEY_LINE * lines), layout="constrained")
    axes = figure.subplots()
    _set_scales(axes, plot)
    step = min(SHIFT, ALL_SHIFTS / len(names))
    handles = []
    for place, points in enumerate(plot.series.values()):
        shifted = offset_copy(axes.transData, figure, step * (place - (len(names) - 1) / 2), units="points")
        xs, ys = [point.x for point in points], [point.y for point in points]
        look = _look(place)
        axes.add_artist(Line2D(xs, ys, transform=shifted, zorder=3, **look))
        for point in points:
            bar = Line2D([point.x] * 2, [point.low, point.high], transform=shifted, color=look["color"], linewidth=0.6)
            axes.add_artist(bar)
        axes.update_datalim([(point.x, y) for point in points for y in point[1:]])
        handles.append(Line2D([], [], **look))
    axes.autoscale_view()
    key: dict[str, Any] = {"frameon": False, "handlelength": 3, "columnspacing": 1, "handletextpad": 0.5}
    figure.legend(handles, names, loc="outside lower center", ncols=columns, **key)
    return figure


def _look(place: int) -> dict[str, Any]:
    colour = COLOURS[place % len(COLOURS)]
    is_filled = (place + place // len(MARKERS)) % 2 == 0
    return {
        "color": colour,
        "linestyle": DASHES[place % len(DASHES)],
        "linewidth": 0.9,
        "marker": MARKERS[place % len(MARKERS)],
        "markersize": 4,
        "markeredgewidth": 0.8,
        "markerfacecolor": colour if is_filled else "white",
    }


def _set_scales(axes: Axes, plot: Plot) -> None:
    axes.set(xlabel=plot.x.label, ylabel=plot.y.label)
    axes.margins(0.07)
    axes.grid(axis="y", color="#e1e4ea", linewidth=0.5)
    points = [point for series in plot.series.values() for point in series]
    _set_axis(axes.xaxis, axes.set_xscale, plot.x, [point.x for point in points])
    _set_axis(axes.yaxis, axes.set_yscale, plot.y, [point.y for point in points])


def _set_axis(axis: Axis, set_scale: Callable[[str], None], scale: PlotAxis, values: Sequence[float]) -> None:
    is_logarithmic = scale.is_logarithmic and max(values) >= LEAST_LOGARITHMIC_RANGE * min(values)
    set_scale("log" if is_logarithmic else "linear")
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,g}"))
    axis.set_minor_formatter(ticker.NullFormatter())
    if scale.ticks:
        axis.set_major_locator(ticker.FixedLocator(scale.ticks, nbins=7))
    elif is_logarithmic and max(values) < 100 * min(values):
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
