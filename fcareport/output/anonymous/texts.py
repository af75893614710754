"""Notes and settings without the authors' addresses and paper. What is left is still sound Markdown."""

import re
from collections.abc import Mapping

from fcareport.output.anonymous.identity import ADDRESS, Identity
from fcareport.settings.values import Value

REMOVED = "(removed for review)"
"""In square brackets, Markdown could take it for part of a link."""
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
        self.kept: dict[str, None] = {}
        """Those that were taken for other people's."""

    def text(self, text: str) -> str:
        """A link that loses its address keeps its words."""
        for definition in _DEFINITION.finditer(text):
            uses = re.compile(
                rf"(?i)!?(?:\[{_TEXT}\] ?)?\[(?P<label>{re.escape(definition['label'])})\](?:\[\])?(?![(:])"
            )
            if self._goes(definition["target"], " ".join(use[0] for use in uses.finditer(text))):
                text = uses.sub(lambda use: use["text"] or use["label"], text.replace(definition[0], ""))
        for pattern in (_INLINE_LINK, _HTML_LINK, _HTML_IMAGE):
            text = pattern.sub(self._link, text)
        text = _AUTOMATIC_LINK.sub(
            lambda link: REMOVED if self._goes(link["target"], _lead_in(link)) else link[0], text
        )
        text = ADDRESS.sub(lambda address: REMOVED if self._goes(address[0], _lead_in(address)) else address[0], text)
        return self.identity.paper.sub(REMOVED, text)

    def _link(self, link: re.Match[str]) -> str:
        """The words of a link may be an image with an address of its own, as in a badge."""
        words = _INLINE_LINK.sub(self._link, link["text"])
        if self._goes(link["target"], _lead_in(link) + words):
            return words
        return link.string[link.start() : link.start("text")] + words + link.string[link.end("text") : link.end()]

    def _goes(self, target: str, around: str) -> bool:
        if not ADDRESS.match(target):
            return False
        is_own = self.identity.owns(target, around)
        (self.removed if is_own else self.kept)[target] = None
        return is_own

    def settings(self, values: Mapping[str, Value]) -> dict[str, Value]:
        kept = {key: value for key, value in values.items() if key not in IDENTIFYING_KEYS}
        for key, value in kept.items():
            if key == "defaults" and isinstance(value, dict):
                kept[key] = self.settings(value)
            elif key == "views" and isinstance(value, dict):
                kept[key] = {
                    name: self.settings(view) if isinstance(view, dict) else view for name, view in value.items()
                }
            elif key in PROSE_KEYS:
                kept[key] = (
                    [self.text(str(item)) for item in value] if isinstance(value, list) else self.text(str(value))
                )
        return kept


def _lead_in(match: re.Match[str]) -> str:
    """The last few words before an address, such as "Home page:"."""
    return re.split(r"[\n.,;]", match.string[max(0, match.start() - 24) : match.start()])[-1]
