"""Graphviz runs in this process, from the pygraphviz wheel."""

import os
from functools import cache

import pygraphviz


@cache
def _start_fonts() -> None:
    """Load the fonts once, with standard error silenced.

    The wheel's Fontconfig complains there about harmless lines in newer systems' configuration.
    """
    usual = os.dup(2)
    try:
        with open(os.devnull, "wb") as silence:  # noqa: PTH123
            os.dup2(silence.fileno(), 2)
            pygraphviz.AGraph(string="graph{a}").draw(format="plain", prog="dot")
    finally:
        os.dup2(usual, 2)
        os.close(usual)


def parsed_graph(source: str) -> pygraphviz.AGraph:
    _start_fonts()
    return pygraphviz.AGraph(string=source)


def rendered(graph: pygraphviz.AGraph, format_name: str) -> bytes:
    """Return the graph in a format of Graphviz, drawn at the positions that it already has."""
    graph.has_layout = True
    return bytes(graph.draw(format=format_name))
