r"""The `cxt` environments of LaTeX's fca.sty: `\att{name}` for an attribute, `\obj{x.x}{name}` for an object."""

import re
from collections.abc import Callable
from functools import cache

from fcareport.core.context import Context
from fcareport.reading.formats.parts import Relation
from fcareport.reading.notices import Notice
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError, counted, quoted
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

LATEX = Phrase("cxt environment of fca.sty")
MEANINGS = Phrase("Yes: x. No: a full stop or an arrow. Unknown: ?.")
OTHER_TEXT = Phrase("Skipped the comments, and the text outside the cxt environments.")

_ENVIRONMENT = re.compile(r"\\begin\{cxt\}(?:\[[^\]]*\])?(.*?)(?:\\end\{cxt\}|\Z)", re.DOTALL)
_COMMAND = re.compile(r"\\(cxtName|att|atr|obj|freeobj)\s*(?=\{)")
_SIGNS = {
    "textless": "<", "textgreater": ">", "textbar": "|", "textquotedbl": '"', "textasciicircum": "^", "neg": "¬",
    "bot": "⊥", "diamond": "◇",
}  # fmt: skip
"""The converter would drop or change these."""
_CELLS = str.maketrans("xudb", "X...", " \t\n")


def read_latex(text: str) -> list[Relation]:
    code = re.sub(r"(?<!\\)%.*", "", text)
    matches = list(_ENVIRONMENT.finditer(code))
    if not matches:
        raise InputError("expected \\begin{cxt}, but found none.")
    notices = [Notice(MEANINGS())]
    if _ENVIRONMENT.sub("", code).strip() or re.search(r"(?<!\\)%[ \t]*\S", text):
        notices.append(Notice(OTHER_TEXT(), withholds=True))
    relations = []
    for number, match in enumerate(matches, 1):
        context, title = _context(code, *match.span(1))
        relations.append(Relation(LATEX(), context, tuple(notices), title=title, name=str(number)))
    return relations


def _context(code: str, start: int, end: int) -> tuple[Context, str]:
    title, objects, attributes, rows = "", [], [], []
    while command := _COMMAND.search(code, start, end):
        argument, start = _argument(code, command.end(), end)
        if command[1] == "cxtName":
            title = _plain(argument)
        elif command[1] in ("att", "atr"):
            attributes.append(_plain(argument))
        else:
            row = argument.translate(_CELLS)
            if stray := row.lstrip("X.?"):
                raise InputError(f"expected only x, . and arrows, found {quoted(stray[0])}.", _at(code, start))
            if len(row) != len(attributes):
                found = f"the row has {counted(len(row), 'cell')}, but there are {len(attributes):,} attributes."
                raise InputError(found, _at(code, start))
            name, start = _argument(code, start, end)
            objects.append(_plain(name))
            rows.append(row)
    if rows and len(rows[0]) != len(attributes):
        raise InputError("expected all attributes before the first object.", _at(code, start))
    check_size(len(objects), len(attributes))
    return Context.from_rows(objects, attributes, rows), title


def _at(code: str, position: int) -> str:
    return f"line {len(code[:position].splitlines())}"


def _argument(code: str, start: int, end: int) -> tuple[str, int]:
    """The text of the next group in braces, and where that ends."""
    depth = 0
    for sign in re.compile(r"\\.|\S").finditer(code, start, end):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if depth <= 0:
            if sign[0] != "}" or depth:
                break
            return code[start : sign.start()].lstrip()[1:], sign.end()
    raise InputError("expected an argument in braces.", _at(code, start))


def _plain(name: str) -> str:
    if not re.search(r"[\\${~]", name):
        return clean(name)
    return clean(" ".join(_converter()(name).split()) or name)


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    macros = get_default_latex_context_db()
    macros.add_context_category("signs", [MacroTextSpec(name, sign) for name, sign in _SIGNS.items()], prepend=True)
    convert: Callable[[str], str] = LatexNodes2Text(macros).latex_to_text
    return convert
