"""Removes the spaces between sentences in languages that have none, such as Chinese."""

import re
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule

WIDE_PUNCTUATION = tuple("。，、：；？！")
_LEADING_SPACE = re.compile(r"^(</b>)?[ \n]+")
WIDE = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]")
"""Chinese and Japanese characters, with their punctuation."""
_STOP = f"[{''.join(WIDE_PUNCTUATION)}]"
NEEDLESS_BREAK = re.compile(rf"(?<={_STOP}) ?\n *|(?<={WIDE.pattern}) ?\n *(?={WIDE.pattern})")
"""A line break within Chinese or Japanese text. A browser would show it as a space."""


def set_spacing(environment: Environment, translations: NullTranslations) -> None:
    """Make the templates leave out the space after full-width punctuation, if the language uses that."""
    if translations.info().get("separator", "").endswith(WIDE_PUNCTUATION):
        environment.concat = _join_without_gaps  # type: ignore[method-assign]
        environment.template_class = _TemplateWithoutGaps


def _join_without_gaps(pieces: Iterable[str]) -> str:
    """Join the pieces of a template's output, without the spaces that start a piece after full-width punctuation.

    A user's text is one piece, so the spaces within it stay.
    """
    kept = []
    follows_stop = False
    for piece in pieces:
        text = _LEADING_SPACE.sub(r"\1", piece) if follows_stop else piece
        if text:
            kept.append(text)
            follows_stop = text.endswith(WIDE_PUNCTUATION) or (follows_stop and text == "</b>")
    return "".join(kept)


class _TemplateWithoutGaps(Template):
    """Removes the gaps in an imported template too, whose pieces Jinja joins without `environment.concat`."""

    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> TemplateModule:
        context = self.new_context(vars, shared, locals)
        return TemplateModule(self, context, [_join_without_gaps(self.root_render_func(context))])
