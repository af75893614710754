"""The templates and the language of one build, read once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from fcareport.project.sources import Collection
from fcareport.support.about import digest, fingerprint
from fcareport.support.limits import MAX_FILE_BYTES
from fcareport.support.messages import InputError
from fcareport.support.text import read_bytes

if TYPE_CHECKING:
    from jinja2 import Environment


@dataclass(frozen=True)
class Toolkit:
    key: str
    """Changes whenever the same sources could give another site."""
    language: str
    overrides: dict[str, bytes] = field(compare=False)

    @classmethod
    def of(cls, collection: Collection) -> "Toolkit":
        overrides = {name: read_bytes(path, MAX_FILE_BYTES) for name, path in collection.templates.items()}
        language = collection.site.site_language
        return cls(digest(fingerprint(), language, overrides), language, overrides)

    @property
    def environment(self) -> "Environment":
        return _environment(self)


@lru_cache(maxsize=2)
def _environment(toolkit: Toolkit) -> "Environment":
    from fcareport.report.environment import make_environment  # A build that changes nothing needs no Jinja.

    return make_environment(toolkit.overrides, toolkit.language)


@contextmanager
def template_errors() -> Iterator[None]:
    """A mistake in a user's template or catalogue becomes an `InputError`."""
    try:
        yield
    except Exception as error:
        from jinja2 import TemplateError

        if not isinstance(error, TemplateError):
            raise
        line, name = getattr(error, "lineno", None), getattr(error, "name", None)
        cause = f"a template cannot be used: {error}. If yours are from an earlier release, copy them anew."
        raise InputError(cause, f"line {line}" if line else "", name or "") from None
