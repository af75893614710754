"""The scales that an author can give to columns."""

from dataclasses import dataclass, replace

from fcareport.settings.values import Value, as_count, as_mapping, as_names, as_text, one_of

ORDERED = ("ordinal", "downward", "interordinal", "biordinal", "bins")
SCALES = ("nominal", *ORDERED, "groups", "context", "split", "keep", "ignore")
HOW_TO_IGNORE = "To leave a column out, write `scales: {NAME: ignore}`."
_EXAMPLES = {
    "biordinal": "{biordinal: [[very low, low], [high, very high]]}",
    "groups": "{groups: {warm: [red, orange], cold: [blue]}}",
    "context": "{context: {red: [warm, dark], blue: [cold]}}",
    "split": '{split: ";"}',
}


@dataclass(frozen=True)
class Scale:
    kind: str
    points: tuple[str, ...] = ()
    """Cut points, or values in their order."""
    count: int = 0
    """How many bins, where no points are given."""
    names: tuple[str, ...] = ()
    """What the bins or the points are called."""
    sides: tuple[int, int] = (0, 0)
    """In a biordinal scale, how many points belong to the lower end and how many to the upper."""
    sets: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """For groups and contexts, each attribute with the values that have it."""
    separator: str = ""


def as_scales(value: Value) -> dict[str, Scale]:
    scales = {}
    for column, scale in as_mapping(value).items():
        try:
            scales[column] = _scale(scale)
        except ValueError:
            # In {ignore: NAME}, the message on the bad scale would give the name away.
            if column.lower().startswith("ignor"):
                raise ValueError(f"the column comes first. {HOW_TO_IGNORE}") from None
            raise
    return scales


def _scale(value: Value) -> Scale:
    if isinstance(value, str):
        kind = one_of(SCALES)(value)
        if kind in _EXAMPLES:
            raise _expected(kind)
        return Scale(kind)
    entries = as_mapping(value, (*SCALES, "names"))
    names = as_names(entries.pop("names", []))
    if len(entries) != 1:
        raise ValueError("expected one scale for each column, such as {ordinal: [18, 65]}")
    ((kind, details),) = entries.items()
    return _named(_detailed(kind, details), names) if names else _detailed(kind, details)


def _expected(kind: str) -> ValueError:
    return ValueError(f"expected a scale of the form {_EXAMPLES[kind]}")


def _detailed(kind: str, details: Value) -> Scale:
    if kind == "bins" and isinstance(details, str):
        return Scale(kind, count=as_count(details))
    if kind == "split":
        if not isinstance(details, str) or not details:
            raise _expected(kind)
        return Scale(kind, separator=" " if as_text(details) in ("", "space") else as_text(details))
    if kind == "biordinal":
        return _biordinal(details)
    if kind in ("groups", "context"):
        return _of_sets(kind, details)
    return Scale(kind, as_names(details))


def _biordinal(details: Value) -> Scale:
    """The lower end, perhaps the values between, and the upper end."""
    parts = [as_names(part) for part in details if isinstance(part, list)]
    if len(parts) != len(details) or len(parts) not in (2, 3) or not all(parts):
        raise _expected("biordinal")
    return Scale("biordinal", sum(parts, ()), sides=(len(parts[0]), len(parts[-1])))


def _of_sets(kind: str, details: Value) -> Scale:
    if not isinstance(details, dict) or not details:
        raise _expected(kind)
    lists = {key: as_names(items or []) for key, items in as_mapping(details).items()}
    listed = tuple(dict.fromkeys(item for items in lists.values() for item in items))
    if kind == "groups":
        return Scale(kind, listed, sets=tuple(lists.items()))
    sets = tuple((name, tuple(key for key, items in lists.items() if name in items)) for name in listed)
    return Scale(kind, tuple(lists), sets=sets)


def _named(scale: Scale, names: tuple[str, ...]) -> Scale:
    needed = scale.count or len(scale.points) + (scale.kind == "bins")
    if scale.kind not in ORDERED or not (scale.points or scale.count):
        raise ValueError("names belong to bins or cut points, as in {bins: [40], names: [short, long]}")
    if len(set(names)) != len(names) or len(names) != needed:
        raise ValueError(
            f"expected {needed} different names, one for each {'bin' if scale.kind == 'bins' else 'point'}"
        )
    return replace(scale, names=names)
