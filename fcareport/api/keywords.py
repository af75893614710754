"""Python keywords as the keys of a settings file."""

from collections.abc import Iterable, Mapping
from typing import Any

from fcareport.settings.context import CONTEXT_KEYS, Settings
from fcareport.settings.values import Value
from fcareport.support.messages import suggestion


def with_keywords(settings: Settings, keywords: Mapping[str, Any]) -> Settings:
    """Return the settings with each keyword set as a key."""
    for key, value in as_values(keywords, CONTEXT_KEYS).items():
        settings = settings.with_key(key, value)
    return settings


def as_values(keywords: Mapping[str, Any], known: Mapping[str, object]) -> dict[str, Value]:
    """Return keywords as a settings file would give them: as texts, and lists and mappings of these."""
    for key in keywords:
        if key not in known:
            raise TypeError(f"{key!r} is no setting.{suggestion(key, known)}")
    return {key: _as_value(value) for key, value in keywords.items()}


def _as_value(value: Any) -> Value:
    if isinstance(value, Mapping):
        return {str(key): _as_value(item) for key, item in value.items()}
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return [_as_value(item) for item in value] if is_list else str(value)
