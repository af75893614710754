"""Removing the paper, and every address that was not allowed, from notes and settings. Markdown stays sound."""

import re
from collections.abc import Mapping

from fcareport.output.anonymous.identity import ADDRESS, Identity
from fcareport.settings.values import Value

REMOVED = "(removed for review)"
"""It has round brackets, since Markdown could take square ones for part of a link."""
IDENTIFYING_KEYS = ("authors", "paper", "repository")
PROSE_KEYS = ("title", "source", "description", "note", "licence")
_TEXT = r"(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)"
_INLINE_LINK = re.compile(
    rf"!?\[{_TEXT}\]\(\s*<?(?P<target>(?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+(?:\".*?\"|'.*?'))?\s*\)"
)
_HTML_LINK = re.compile(r"(?is)<a\s[^<>]*?href=[\"']?(?P<target>[^\s\"'<>]+)[^<>]*>(?P<text>.*?)</a>")
_HTML_IMAGE = re.compile(r"(?i)<img\s[^<>]*?src=[\"']?(?P<target>[^\s\"'<>]+)[^<>]*>(?P<text>)")
_DEFINITION = re.compile(r"(?m)^ {0,3}\[(?P<label>[^\]^][^\]]*)\]:\s*<?(?P<target>[^\s<>]+).*\n?")
_AUTOMATIC_LINK = re.compile(r"<(?P<target>[^\s<>]+)>")


class Redactor:
    def __init__(self, identity: Identity) -> None:
        self.identity = identity
        self.removed: dict[str, None] = {}
        """The addresses that were taken out, in their order."""

    def text(self, text: str) -> str:
        """Return Markdown without its addresses. A link that loses its address keeps its words."""
        for definition in _DEFINITION.finditer(text):
            uses = re.compile(
                rf"(?i)!?(?:\[{_TEXT}\] ?)?\[(?P<label>{re.escape(definition['label'])})\](?:\[\])?(?![(:])"
            )
            if self._removes(definition["target"]):
                text = uses.sub(lambda use: use["text"] or use["label"], text.replace(definition[0], ""))
        for pattern in (_INLINE_LINK, _HTML_LINK, _HTML_IMAGE):
            text = pattern.sub(self._link, text)
        text = _AUTOMATIC_LINK.sub(lambda link: REMOVED if self._removes(link["target"]) else link[0], text)
        text = ADDRESS.sub(lambda address: REMOVED if self._removes(address[0]) else address[0], text)
        return self.identity.paper.sub(REMOVED, text)

    def _link(self, link: re.Match[str]) -> str:
        """The words of a link may be an image with an address of its own, as in a badge."""
        words = _INLINE_LINK.sub(self._link, link["text"])
        if self._removes(link["target"]):
            return words
        return link.string[link.start() : link.start("text")] + words + link.string[link.end("text") : link.end()]

    def _removes(self, target: str) -> bool:
        """Return whether a link's target has to go, and note it if so."""
        if not ADDRESS.match(target) or self.identity.allows(target):
            return False
        self.removed[target] = None
        return True

    def settings(self, values: Mapping[str, Value]) -> dict[str, Value]:
        return {key: self._setting(key, value) for key, value in values.items() if key not in IDENTIFYING_KEYS}

    def _setting(self, key: str, value: Value) -> Value:
        if key == "defaults" and isinstance(value, dict):
            return self.settings(value)
        if key == "views" and isinstance(value, dict):
            return {name: self.settings(view) if isinstance(view, dict) else view for name, view in value.items()}
        if key not in PROSE_KEYS:
            return value
        return [self.text(str(item)) for item in value] if isinstance(value, list) else self.text(str(value))
