"""Reading settings from YAML, with the line of every mistake."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import yaml

from fcareport.settings.context import ADDITIVE_KEYS, CONTEXT_KEYS, MEANINGS, Settings
from fcareport.settings.scales import HOW_TO_IGNORE
from fcareport.settings.site import SITE_KEYS, SiteSettings
from fcareport.settings.values import Value
from fcareport.support.limits import MAX_TEXT_BYTES
from fcareport.support.messages import InputError, located, quoted, suggestion
from fcareport.support.text import decode, read_bytes

DEEPEST = 8
SPELLINGS = {"license": "licence", "author": "authors"}


def read_settings(path: Path, label: str, defaults: Settings) -> tuple[Settings, list[str]]:
    """Return a context's settings on top of the site's defaults, and the warnings."""
    site, warnings = _apply(path, label, SiteSettings(defaults=defaults), is_site=False)
    return site.defaults, warnings


def read_site_settings(path: Path) -> tuple[SiteSettings, list[str]]:
    site, warnings = _apply(path, path.name, SiteSettings(), is_site=True)
    return replace(site, defaults=site.defaults.as_defaults()), warnings


def read_values(path: Path) -> dict[str, Value]:
    """Return a settings file as plain values, without its comments."""
    return {key: _value(node) for key, _, node in _entries(_document(path))}


class _PlainDumper(yaml.SafeDumper):
    """Writes every scalar as it was typed, since all of them are read back as text."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


def write_values(values: Mapping[str, Value]) -> str:
    if not values:
        return ""
    has_nesting = any(not isinstance(value, str) for value in values.values())
    style = None if has_nesting else False
    return yaml.dump(dict(values), Dumper=_PlainDumper, allow_unicode=True, sort_keys=False, default_flow_style=style)


def _apply(path: Path, label: str, site: SiteSettings, is_site: bool) -> tuple[SiteSettings, list[str]]:
    """Return `site` with the keys of a file added, and the warnings. Only an fcareport.yaml may have site keys."""
    warnings = []
    known = [*CONTEXT_KEYS, *SITE_KEYS, "defaults"] if is_site else list(CONTEXT_KEYS)
    try:
        entries = [(*entry, is_site) for entry in _entries(_document(path))]
        for key, where, node, is_site_level in entries:
            if is_site_level and key == "defaults":
                # Its keys join the list that this loop is working through.
                entries.extend((*entry, False) for entry in _entries(node))
            elif is_site_level and key in SITE_KEYS:
                with _blaming(key, where):
                    site = replace(site, **{key: SITE_KEYS[key](_value(node))})
            elif key in CONTEXT_KEYS:
                with _blaming(key, where):
                    site = replace(site, defaults=site.defaults.with_key(key, _value(node)))
            elif "ignore" in key or "'ignore'" in repr(_value(node)).lower():
                raise InputError(f"this key is not known. {HOW_TO_IGNORE}", where)
            else:
                text = f"the key {quoted(key)} is not known and has no effect.{suggestion(key, known)}"
                warnings.append(located(label, where, text))
    except InputError as error:
        raise error.inside(label) from None
    return site, warnings


@contextmanager
def _blaming(key: str, where: str) -> Iterator[None]:
    """Turn the `ValueError` of a bad value into an `InputError` that names its key and line."""
    try:
        yield
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"`{key}`: {error}", where) from None


def _document(path: Path) -> yaml.Node | None:
    text, _ = decode(read_bytes(path, MAX_TEXT_BYTES))
    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise InputError("YAML aliases are not allowed. Write the value out, or put a * in quotes.", _at(event))
            if depth > DEEPEST:
                raise InputError(f"the settings are nested more than {DEEPEST} deep.", _at(event))
        node: yaml.Node | None = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        advice = "Indent with spaces, and put text in quotes if it holds a colon or starts with a symbol."
        raise InputError(
            f"this is not valid YAML: {problem}. {advice}", f"line {mark.line + 1 if mark else 1}"
        ) from None
    return node


def _at(item: yaml.Node | yaml.Event) -> str:
    return f"line {item.start_mark.line + 1}" if item.start_mark else ""


def _is_empty(node: yaml.Node | None) -> bool:
    return node is None or (isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~", "null"))


def _entries(node: yaml.Node | None) -> Iterator[tuple[str, str, yaml.Node]]:
    if node is None or _is_empty(node):
        return
    if not isinstance(node, yaml.MappingNode):
        raise InputError("expected lines of the form `key: value`, with a space after the colon.", _at(node))
    for name, (key, value) in _pairs(node).items():
        word = name.strip().lower().replace("-", "_").replace(" ", "_")
        if not _is_empty(value):
            yield SPELLINGS.get(word, word), _at(key), value


def _pairs(node: yaml.MappingNode) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise InputError("a key must be plain text. Put it in quotes.", _at(key))
        if key.value in pairs:
            value = _joined(key, pairs[key.value][1], value)
        pairs[key.value] = key, value
    return pairs


def _joined(key: yaml.Node, first: yaml.Node, second: yaml.Node) -> yaml.Node:
    """Return the two values of a repeated key as one. An error does not quote the key: it may be an ignored name."""
    if isinstance(first, yaml.MappingNode) and isinstance(second, yaml.MappingNode) and key.value in ADDITIVE_KEYS:
        return yaml.MappingNode(first.tag, first.value + second.value, first.start_mark)
    adds_up = key.value in (*ADDITIVE_KEYS, *MEANINGS)
    if isinstance(first, yaml.SequenceNode) and isinstance(second, yaml.SequenceNode) and adds_up:
        return yaml.SequenceNode(first.tag, first.value + second.value, first.start_mark)
    raise InputError("this key is given twice. Keep one of the two.", _at(key))


def _value(node: yaml.Node) -> Value:
    if isinstance(node, yaml.MappingNode):
        return {name: _value(value) for name, (_, value) in _pairs(node).items()}
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    return str(node.value)
