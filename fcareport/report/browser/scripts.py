"""Joins the modules of templates/scripts/ into one script, since browsers load no modules from file://.

Each module keeps a scope of its own. Only two forms are understood: `import { a, b } from "./file.js";`, and `export`
before the declaration of a function, a class or a constant. Modules may not import each other in a circle.
"""

import re
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter

from fcareport.report.environment import template_bytes
from fcareport.support.messages import InputError

_IMPORT = re.compile(r'^import \{([^}]*)\} from "\./([\w-]+\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_DOC_COMMENT = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def site_script(overrides: Mapping[str, bytes]) -> bytes:
    """Return the script of a site: start.js with all that it imports."""
    return f'(() => {{\n"use strict";\n{joined_modules(["start.js"], overrides)}}})();\n'.encode()


def joined_modules(wanted: Sequence[str], overrides: Mapping[str, bytes]) -> str:
    """Return code that runs these modules and their imports, and puts the exports of each into `modules[FILE]`."""
    sources: dict[str, str] = {}
    waiting = list(wanted)
    while waiting:
        if (file := waiting.pop()) not in sources:
            sources[file] = template_bytes(f"scripts/{file}", overrides).decode("utf-8-sig", "replace")
            waiting += _imported_files(sources[file])
    _check_imports(sources)
    order = TopologicalSorter({file: _imported_files(source) for file, source in sources.items()}).static_order()
    return "const modules = {};\n" + "".join(_in_own_scope(file, sources[file]) for file in order)


def _imported_files(source: str) -> list[str]:
    return [file for _, file in _IMPORT.findall(source)]


def _exported_names(source: str) -> list[str]:
    return [name for _, name in _EXPORT.findall(source)]


def _check_imports(sources: Mapping[str, str]) -> None:
    """Refuse a user's replacement of a module if it lacks a name that another module imports."""
    exported = {file: _exported_names(source) for file, source in sources.items()}
    for user, source in sources.items():
        for names, file in _IMPORT.findall(source):
            if missing := [name for name in re.findall(r"\w+", names) if name not in exported[file]]:
                cause = f"{user} imports `{missing[0]}`, which this file does not export."
                raise InputError(f"{cause} Start again from fcareport's own file.", file=f"templates/scripts/{file}")


def _in_own_scope(file: str, source: str) -> str:
    """Return a module as a function that is called at once. Its types and their comments are left out."""
    body = _IMPORT.sub(r'const {\1} = modules["\2"];', _DOC_COMMENT.sub("", source))
    body = _EXPORT.sub(r"\1", body)
    return f'modules["{file}"] = (() => {{\n{body}\nreturn {{ {", ".join(_exported_names(source))} }};\n}})();\n'
