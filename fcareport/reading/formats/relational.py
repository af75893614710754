"""Families of contexts: .rcft of RCAExplore and FCA4J, and .rcf of Galicia and Coron.

Their relations between objects are no contexts of objects and attributes, and are left out.
"""

import re

from fcareport.core.context import Context
from fcareport.reading.formats.delimited import barred_row
from fcareport.reading.formats.galicia import ONE_AND_ZERO, binary_row
from fcareport.reading.formats.parts import COMMENTS, Grid, Relation
from fcareport.reading.notices import Notice
from fcareport.settings.values import Value
from fcareport.support.limits import check_size
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

RCFT = Phrase("relational context family (rcft)")
RCF = Phrase("relational context family (rcf)")
OTHER_RELATIONS = Phrase("Skipped %(count)s relation of another kind.", "Skipped %(count)s relations of other kinds.")

Block = list[tuple[int, str]]


def _blocks(text: str, start: str) -> list[Block]:
    """Split the text before each line that matches `start`. Lines are numbered, and blank ones left out."""
    blocks: list[Block] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if re.match(start, line, re.IGNORECASE):
            blocks.append([])
        if blocks and line:
            blocks[-1].append((number, line))
    return blocks


def _notices(text: str, skipped: int) -> tuple[Notice, ...]:
    comments = (Notice(COMMENTS(), withholds=True),) if re.search(r"(?m)^#", text) else ()
    return (*comments, Notice(OTHER_RELATIONS(count=skipped), withholds=True)) if skipped else comments


def read_rcft(text: str) -> list[Grid]:
    blocks = _blocks(text, r"(?:Formal|Relational)Context\b")
    formal = [block for block in blocks if block[0][1].lower().startswith("formal")]
    if not formal:
        raise InputError("expected a line FormalContext and a table with bars, but found none.")
    implied: dict[str, Value] = {"header": "true", "corner": "true", "object_column": "true"}
    notices, grids = _notices(text, len(blocks) - len(formal)), []
    for (start, heading), *lines in formal:
        table = [(number, line) for number, line in lines if "|" in line and not line.startswith("#")]
        if not table:
            raise InputError("expected a table with bars below this line.", f"line {start}")
        rows, numbers = [barred_row(line) for _, line in table], [number for number, _ in table]
        name = clean(heading[len("FormalContext") :])
        grids.append(Grid(RCFT(), rows, numbers, notices=notices, name=name, is_exact=True, implied=implied))
    return grids


def read_rcf(text: str) -> list[Relation]:
    blocks = [block for block in _blocks(text, r"\[[a-z -]+\]$") if "relational context" not in block[0][1].lower()]
    binary = [block for block in blocks if block[0][1].lower() == "[binary relation]"]
    if not binary:
        raise InputError("expected a section [Binary Relation], but found none.")
    notices = (Notice(ONE_AND_ZERO()), *_notices(text, len(blocks) - len(binary)))
    return [_binary_relation(block, notices) for block in binary]


def _binary_relation(block: Block, notices: tuple[Notice, ...]) -> Relation:
    if len(block) < 4:
        raise InputError("expected a name, a line of objects and a line of attributes.", f"line {block[0][0]}")
    objects, attributes = ([clean(name) for name in line.strip("| ").split("|")] for _, line in block[2:4])
    check_size(len(objects), len(attributes))
    rows = [binary_row(number, line, len(attributes)) for number, line in block[4:] if not line.startswith("#")]
    if len(rows) != len(objects):
        raise InputError(f"there are {len(objects):,} objects but {len(rows):,} rows.", f"line {block[2][0]}")
    return Relation(RCF(), Context.from_rows(objects, attributes, rows), notices, name=clean(block[1][1]))
