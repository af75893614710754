"""The Markdown extension for lists that are nested by two or three spaces, or follow a line of text at once.

Python-Markdown wants four spaces and an empty line, so these are added before it reads a list. The published extensions
do not serve: mdx-truly-sane-lists takes one fixed width, and mdx-breakless-lists also changes fenced code.
"""

import re
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor

_ITEM = re.compile(r" *(?:[-*+]|\d+\.) +\S")
_FIRST_ITEM = re.compile(r"\n(?= {0,3}(?:[-*+]|1\.) +\S)")
"""Only the number 1 starts a list within a paragraph, since a line may also start with "1982. Then"."""
_FULL_INDENT, _LEAST_INDENT = 4, 2


class TypedLists(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.parser.blockprocessors.register(_FullIndents(md.parser), "full_indents", 45)  # Just before lists.
        md.parser.blockprocessors.register(_ListAfterText(md.parser), "list_after_text", 12)  # Just before paragraphs.


class _ListAfterText(BlockProcessor):
    def test(self, parent: Element, block: str) -> bool:
        return bool(_FIRST_ITEM.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        blocks[:1] = _FIRST_ITEM.split(blocks[0], maxsplit=1)


class _FullIndents(BlockProcessor):
    """Indents each level of a list by four spaces, also in the blocks that continue it after an empty line."""

    def test(self, parent: Element, block: str) -> bool:
        return bool(_ITEM.match(block))

    def run(self, parent: Element, blocks: list[str]) -> bool:
        open_items: list[int] = []
        for place, block in enumerate(blocks):
            if place > 0 and not (open_items and _indent(block) >= open_items[0] + _LEAST_INDENT):
                break
            blocks[place] = _fully_indented(block, open_items)
        return False  # The block is left for the processors of lists.


def _fully_indented(block: str, open_items: list[int]) -> str:
    """Return a block with spaces added. `open_items` has the typed indent of each item around it, and is updated."""
    lines: list[str] = []
    added = 0
    for line in block.split("\n"):
        indent = _indent(line)
        around = [item for item in open_items if indent >= item + _LEAST_INDENT]
        wanted = _FULL_INDENT * len(around)
        is_code = indent >= wanted + _FULL_INDENT
        is_item = _ITEM.match(line) and not is_code
        if is_item or not lines:  # Any other line continues the one above it, and moves with that.
            added = max(0, wanted - indent)
            open_items[:] = [*around, indent] if is_item else around
        lines.append(" " * added + line if indent else line)
    return "\n".join(lines)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip(" "))
