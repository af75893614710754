"""The Jinja environment: our templates, or the user's where they replace one."""

import operator
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from fcareport.core.bits import Bits, members
from fcareport.support.about import TEMPLATES, VERSION
from fcareport.support.messages import counted


def template_path(name: str, overrides: Mapping[str, Path]) -> Path:
    return overrides.get(name, TEMPLATES / name)


def make_environment(overrides: Mapping[str, Path]) -> Environment:
    """A user's templates may come out of someone else's bundle, so they run in Jinja's sandbox."""

    def load(name: str) -> tuple[str, str, None]:
        path = template_path(name, overrides)
        return path.read_text("utf-8-sig"), str(path), None

    environment = (SandboxedEnvironment if overrides else Environment)(
        loader=FunctionLoader(load),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        bytecode_cache=None if overrides else FileSystemBytecodeCache(pattern=f"fcareport-{VERSION}-%s.cache"),
    )
    environment.filters |= {
        "counted": counted, "members": members, "number": _number, "url": quote, "prose": _prose, "by_size": _by_size,
        "linked": _linked, "meet": operator.and_,
    }  # fmt: skip
    environment.globals["version"] = VERSION
    return environment


def _number(value: int | None) -> str:
    if value is None:
        return "—"
    digits = str(value)
    return f"{value:,}" if len(digits) <= 24 else f"about {digits[0]}.{digits[1:3]} × 10^{len(digits) - 1}"


def _prose(message: str) -> Markup:
    """A message, with the settings that it quotes set as code."""
    pieces = message.split("`")
    return Markup("").join(
        Markup("<code>{}</code>").format(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces)
    )


def _linked(text: str) -> Markup:
    """A web address or a DOI as a link; anything else as text."""
    if doi := re.fullmatch(r"(?:doi:\s*)?(10\.\d+/\S+)", text, re.IGNORECASE):
        return Markup('<a href="https://doi.org/{}">{}</a>').format(quote(doi[1]), text)
    return Markup('<a href="{0}">{0}</a>').format(text) if re.fullmatch(r"https?://\S+", text) else escape(text)


def _by_size(sets: Iterable[Bits]) -> list[Bits]:
    return sorted(sets, key=lambda bits: (bits.bit_count(), bits))
