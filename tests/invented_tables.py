"""The sources of the site that the browser tests share. All but Shi's example are invented."""

import numpy as np
from definitions import EXAMPLES


def cross_table(objects, attributes, rows):
    lines = [
        ["", *attributes],
        *([name, *(cell.strip(".") for cell in row)] for name, row in zip(objects, rows, strict=True)),
    ]
    return "".join(",".join(f'"{cell}"' for cell in line) + "\n" for line in lines)


def random_table(seed, objects, attributes):
    crosses = np.random.default_rng(seed).random((len(objects), len(attributes))) < 0.55
    return cross_table(objects, attributes, ["".join(np.where(row, "X", ".")) for row in crosses])


def measurements():
    random = np.random.default_rng(3)
    lines = ["place,size,sex,kind"]
    for _ in range(90):
        place = random.choice(["north", "south", "east"])
        size = random.integers(1, 20 if place == "east" else 40)
        lines.append(f"{place},{size},{random.choice(['f', 'm'])},{'big' if size > 22 else random.choice(['u', 'v'])}")
    return "\n".join(lines) + "\n"


INVENTED = {
    "shi.csv": (EXAMPLES / "papers/shi-example-1.csv").read_text("utf-8"),
    "long.csv": random_table(
        1,
        [f"Composer {g}: a concerto with a very long name, 3rd movement" for g in range(24)],
        [f"rather long word {m}" for m in range(6)],
    ),
    "twins.csv": cross_table(["p", "q", "p"], ["a", "b, c", "a", "%&#é"], ["XX..", ".XX.", "..XX"]),
    "gaps.csv": cross_table(["duck", "frog", "carp"], ["lungs", "swims", "flies"], ["?XX", "XX.", ".X?"]),
    "gaps.yaml": "completion: zero",
    "Vögel/städte.csv": cross_table(["Köln", "São Paulo"], ["große Stadt", "Hafen", "Urteil"], ["XX.", "X.X"]),
    "Vögel/städte.yaml": "decision: [Urteil]",
    "broken.cxt": "B\n\n2\n2\n\nonly one name\n",
    "lecture.md": "# First lecture\n\nGalois connections come first.\n\n"
    "![Shi](shi/lattice.svg)\n\n![Places](field/view-places.svg)\n",
    "fcareport.yaml": "pages: [lecture.md]",
    "field.csv": measurements(),
    "field.yaml": """
decision: [kind]
scales: {size: {ordinal: [10, 20, 30]}}
views:
  places: {attributes: [place], labels: counts}
  bodies: {attributes: [size, sex], labels: counts}
  both: {attributes: [place], inner: [size]}
""",
}
