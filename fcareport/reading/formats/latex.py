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
_INCLUSION = re.compile(r"\\(?:cxtinput|input|include)\b")
_SIGNS = {
    "textless": "<", "textgreater": ">", "textbar": "|", "textquotedbl": '"', "textasciicircum": "^", "neg": "¬",
    "bot": "⊥", "diamond": "◇", "guillemotleft": "«", "guillemotright": "»", "DH": "Ð", "dh": "ð", "TH": "Þ",
    "th": "þ",
}  # fmt: skip
"""The commands that pylatexenc would drop or change."""
_CELLS = str.maketrans("x×udb↗↙", "XX.....", " \t\n")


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
    """Return the context and the title of the environment between these two positions."""
    if included := _INCLUSION.search(code, start, end):
        raise InputError(
            f"{included[0]} takes the context from another file, which is not followed. "
            "Put that file among the sources instead, or copy its rows here.",
            _at(code, included.end()),
        )
    title, objects, attributes, rows = "", [], [], []
    while command := _COMMAND.search(code, start, end):
        argument, start = _argument(code, command.end(), end)
        if command[1] == "cxtName":
            title = _plain(argument)
        elif command[1] in ("att", "atr"):
            attributes.append(_plain(argument))
        else:
            try:
                row = _row(argument, command[1] == "freeobj", len(attributes))
            except InputError as error:
                raise InputError(error.cause, _at(code, start)) from None
            name, start = _argument(code, start, end)
            objects.append(_plain(name))
            rows.append(row)
    if rows and len(rows[0]) != len(attributes):
        raise InputError("expected all attributes before the first object.", _at(code, start))
    check_size(len(objects), len(attributes))
    return Context.from_rows(objects, attributes, rows), title


def _row(argument: str, is_free: bool, width: int) -> str:
    r"""Return an object's row. The cells of a `\freeobj` are LaTeX, with & between them."""
    if is_free:
        cells = [_to_text(cell).strip() or "." for cell in argument.split("&")]
        if long := [cell for cell in cells if len(cell) > 1]:
            raise InputError(f"expected one sign in each cell, found {quoted(long[0])}.")
        argument = "".join(cells)
    row = argument.translate(_CELLS)
    if stray := row.lstrip("X.?"):
        raise InputError(f"expected only x, . and arrows, found {quoted(stray[0])}.")
    if len(row) != width:
        raise InputError(f"the row has {counted(len(row), 'cell')}, but there are {width:,} attributes.")
    return row


def _at(code: str, position: int) -> str:
    return f"line {len(code[:position].splitlines())}"


def _argument(code: str, start: int, end: int) -> tuple[str, int]:
    """Return the text of the next group in braces, and where that ends."""
    depth = 0
    for sign in re.compile(r"\\.|\S").finditer(code, start, end):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if depth <= 0:
            if sign[0] != "}" or depth:
                break
            return code[start : sign.start()].lstrip()[1:], sign.end()
    raise InputError("expected an argument in braces.", _at(code, start))


def _plain(name: str) -> str:
    return clean(_to_text(name) or name)


def _to_text(latex: str) -> str:
    if not re.search(r"[\\${~]", latex):
        return latex
    return " ".join(_converter()(latex.replace(r"\UseTextSymbol{T1}", "")).split())


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    macros = get_default_latex_context_db()
    macros.add_context_category("signs", [MacroTextSpec(name, sign) for name, sign in _SIGNS.items()], prepend=True)
    convert: Callable[[str], str] = LatexNodes2Text(macros).latex_to_text
    return convert
