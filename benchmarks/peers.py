"""The libraries that fcareport is timed against. Each function takes a context and gives the call to time.

As a script, this is the yardstick for whole builds: `concepts` and `dot` draw one SVG for each .cxt file of a folder.
"""

import sys
from pathlib import Path

# FCA4J 0.5.1 is not on PyPI. These are the times of its C core on one thread, divided by pyfim's in the same process.
FCA4J_LATTICE = {
    "r12x1500": 1.99, "r200x40": 1.78, "r1000x50": 2.29, "r5000x100": 11.3,
    "contra16": 0.86, "wine": 0.79, "vote": 1.21, "mushroom": 5.89,
}  # fmt: skip
FCA4J_BASIS = {
    "r12x1500": 3.86, "r200x40": 9.41, "r1000x50": 43.4, "r5000x100": 214,
    "contra16": 0.42, "wine": 1.45, "vote": 3.23, "mushroom": 5.78,
}  # fmt: skip


def pyfim(context):
    import fim

    rows = [row.nonzero()[0].tolist() for row in context.crosses]
    ends = 1 + (not context.crosses.all(axis=1).any())  # It leaves out the top, and a concept without objects.
    return lambda: len(fim.fpgrowth(rows, target="c", supp=-1, zmin=1)) + ends


def _names(context):
    return ([f"{letter}{i}" for i in range(size)] for letter, size in zip("gm", context.crosses.shape, strict=True))


def concepts(context):
    from concepts import Context

    return lambda: len(Context(*_names(context), context.crosses.tolist()).lattice)


def fca_algorithms(context):
    from fca.api_models import Context

    peer = Context(*_names(context), context.crosses.astype(int).tolist())
    return lambda: len(peer.get_lattice().concepts)


def odis(context):
    from odis import FormalContext

    peer, (objects, attributes) = FormalContext(), _names(context)
    for name in attributes:
        peer.add_attribute(name)
    for name, row in zip(objects, context.crosses, strict=True):
        peer.add_object(name, [attributes[m] for m in row.nonzero()[0]])
    return lambda: len(peer.canonical_basis_optimised())


def draw_folder(folder):
    from concepts import Context

    for path in sorted(folder.glob("*.cxt")):
        height, width, *lines = filter(None, map(str.strip, path.read_text("utf-8").split("\n")[2:]))
        objects, attributes, rows = lines[: int(height)], lines[int(height) :][: int(width)], lines[-int(height) :]
        Context(objects, attributes, [[cell in "xX" for cell in row] for row in rows]).lattice.graphviz().pipe(
            format="svg"
        )


if __name__ == "__main__":
    draw_folder(Path(sys.argv[1]))
