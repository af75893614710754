"""Sentences that follow one another without a space, as they do where punctuation is full-width."""

import re
from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule

WIDE_PUNCTUATION = tuple("。，、：；？！")
GAP = re.compile(r"^(</b>)?[ \n]+")
WIDE = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]")
"""Chinese and Japanese characters, with their punctuation."""
_STOP = f"[{''.join(WIDE_PUNCTUATION)}]"
NEEDLESS_BREAK = re.compile(rf"(?<={_STOP}) ?\n *|(?<={WIDE.pattern}) ?\n *(?={WIDE.pattern})")
"""A line break that a browser would show as a space, where the script has none."""


def set_spacing(environment: Environment, translations: NullTranslations) -> None:
    if translations.info().get("separator", "").endswith(WIDE_PUNCTUATION):
        environment.concat = _closed_up  # type: ignore[method-assign]
        environment.template_class = _JoinedTemplate


def _closed_up(pieces: Iterable[str]) -> str:
    """A template's output. A user's text is one piece, so the spaces within it stay."""
    kept, follows_stop = [], False
    for piece in pieces:
        if text := GAP.sub(r"\1", piece) if follows_stop else piece:
            kept.append(text)
            follows_stop = text.endswith(WIDE_PUNCTUATION) or (follows_stop and text == "</b>")
    return "".join(kept)


class _JoinedTemplate(Template):
    """Jinja joins a module's body without asking the environment how."""

    def make_module(
        self, vars: dict[str, Any] | None = None, shared: bool = False, locals: Mapping[str, Any] | None = None
    ) -> TemplateModule:
        context = self.new_context(vars, shared, locals)
        return TemplateModule(self, context, [_closed_up(self.root_render_func(context))])
