"""The lines of a diagram's SVG file, against the covers in report.json."""

import re
from collections import Counter
from typing import Any

from defusedxml.ElementTree import fromstring

from fcareport.verify.case import Case
from fcareport.verify.claims import present, require, require_equal


def drawn_lattices(report: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By the name of their SVG file, the parts of a report that have concepts and covers. Nested views have more."""
    views = (view for view in report.get("views") or () if "inner" not in view)
    return {"lattice.svg": report, **{f"view-{view['name']}.svg": view for view in views}}


def check_drawing(case: Case, name: str, lattice: dict[str, Any]) -> None:
    """The nodes come in the order of the concepts, and a line runs from the centre of one to that of another."""
    centres, lines = [], []
    for group in fromstring(case.files.read(name)).iterfind(".//{*}g"):
        classes = group.get("class", "").split()
        if "concept" in classes:
            shape = next(shape for shape in group if shape.get("cx"))
            centres.append((float(shape.attrib["cx"]), float(shape.attrib["cy"])))
        elif "cover" in classes:
            path = next(shape.attrib["d"] for shape in group if shape.get("d"))
            x, y, *_, end_x, end_y = map(float, re.findall(r"-?[\d.]+", path))
            lines.append(((x, y), (end_x, end_y)))
    require_equal(len(centres), len(present(lattice["concepts"], name)), f"the number of nodes in {name}")
    covers = [(centres[lower], centres[upper]) for lower, upper in present(lattice["covers"], name)]
    require(Counter(lines) == Counter(covers), f"the lines in {name} are not the covers")
