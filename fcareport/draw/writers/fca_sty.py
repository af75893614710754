"""A context for the LaTeX package fca.sty."""

from fcareport.core.context import Context
from fcareport.draw.writers.tex import escape

_UNKNOWN_CELLS = [
    "% The unknown cells (?) need version 3 of fca.sty.",
    r"\ifdefined\fcaProvideContextChar\fcaProvideContextChar ?{?}\fi",
]


def context_to_cxt(context: Context) -> str:
    """Return a `cxt` environment. If an attribute has a long name, all their names are turned."""
    command = "atr" if any(len(name) > 3 for name in context.attributes) else "att"
    rows = zip(context.row_strings(), context.objects, strict=True)
    lines = [
        *([] if context.is_complete else _UNKNOWN_CELLS),
        r"\begin{cxt}",
        r"\cxtName{}",
        *(rf"\{command}{{{escape(name)}}}" for name in context.attributes),
        *(rf"\obj{{{row.lower()}}}{{{escape(name)}}}" for row, name in rows),
        r"\end{cxt}",
    ]
    return "%\n".join(lines) + "\n"
