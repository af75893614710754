"""The lines of a diagram's SVG file, against the covers in report.json."""

import re
from collections import Counter

from defusedxml.ElementTree import fromstring

from fcareport.schema import ReportData, ViewData
from fcareport.verify.case import Case
from fcareport.verify.claims import present, require, require_equal

Point = tuple[float, float]


def drawn_lattices(report: ReportData) -> dict[str, ReportData | ViewData]:
    """Return the parts of a report that have concepts and covers, by the name of their SVG file.

    Nested views are left out, since their diagrams have more nodes and lines.
    """
    views = [view for view in report.views or () if not view.inner]
    return {"lattice.svg": report, **{f"view-{view.name}.svg": view for view in views}}


def _nodes_and_lines(svg: bytes) -> tuple[list[Point], list[tuple[Point, Point]]]:
    """Return the centre of each node, and the two ends of each line."""
    centres, lines = [], []
    for group in fromstring(svg).iterfind(".//{*}g"):
        classes = group.get("class", "").split()
        if "concept" in classes:
            shape = next(shape for shape in group if shape.get("cx"))
            centres.append((float(shape.attrib["cx"]), float(shape.attrib["cy"])))
        elif "cover" in classes:
            path = next(shape.attrib["d"] for shape in group if shape.get("d"))
            x, y, *_, end_x, end_y = map(float, re.findall(r"-?[\d.]+", path))
            lines.append(((x, y), (end_x, end_y)))
    return centres, lines


def check_drawing(case: Case, name: str, lattice: ReportData | ViewData) -> None:
    """Check that there is a node for each concept, in their order, and a line between the nodes of each cover."""
    centres, lines = _nodes_and_lines(case.files.read(name))
    if isinstance(lattice, ReportData):  # Its counts are there even if its lists are not.
        require_equal(len(centres), case.counts.concepts, f"the number of nodes in {name}")
        require_equal(len(lines), case.counts.covers, f"the number of lines in {name}")
    else:
        require_equal(len(centres), len(present(lattice.concepts, name)), f"the number of nodes in {name}")
    covers = [(centres[lower], centres[upper]) for lower, upper in present(lattice.covers, name)]
    require(Counter(lines) == Counter(covers), f"the lines in {name} are not the covers")
