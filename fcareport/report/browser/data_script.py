"""Data for the pages' scripts. It is shipped as scripts, since `fetch` fails on file://."""

from collections.abc import Iterable

import msgspec


def data_script(report: str, stem: str, value: object) -> str:
    """The content of REPORT/STEM.js, which `load(report, stem)` reads. It is safe inside a script element too."""
    key, text = (msgspec.json.encode(item).decode().replace("<", "\\u003c") for item in (f"{report}/{stem}", value))
    return f"((window.fcareport ??= {{}}).data ??= new Map()).set({key},{text});\n"


def hexadecimal(sets: Iterable[int]) -> list[str]:
    return [f"{bits:x}" for bits in sets]
