"""The ways to split the objects in two by one column. They depend on that column alone, which the test relies on."""

from decimal import Decimal

import numpy as np

from fcareport.core.bits import Indices
from fcareport.core.thresholds import roundest
from fcareport.methods.descriptions.features import FEW_VALUES, Condition, Feature, plain_number

LEAST_OBJECTS = 3
LEAST_SHARE, ENOUGH_OBJECTS = 0.015, 20
"""Each side of a split has the least objects, and either the least share of all or enough objects."""
PARTS = 10
LEEWAY = 0.04
"""To reach a round number, a cut may pass this share of the objects on either side of its decile."""


def splits_of(feature: Feature) -> list[Condition]:
    """Return one side of each split: the cuts of an order, and the commonest values of anything but many numbers."""
    known = np.sort(feature.value_of[feature.value_of >= 0])
    sizes = np.bincount(known, minlength=len(feature.values))
    used = np.flatnonzero(sizes)
    if len(used) < 2:
        return []
    cuts, places = [], used
    if feature.is_ordered:
        cuts = _cuts_at_every_value(feature, used) if len(used) <= FEW_VALUES else _cuts_at_deciles(feature, known)
        places = used[1:-1] if len(used) <= FEW_VALUES and not feature.has_numbers else used[:0]
    elif len(used) == 2:
        places = used[:1]
    commonest = np.sort(places[np.argsort(-sizes[places], kind="stable")[:FEW_VALUES]])
    conditions = [Condition(feature, ">=", cut) for cut in cuts]
    conditions += [Condition(feature, "=", _value(feature, place)) for place in commonest.tolist()]
    different = {(condition.operator, condition.place): condition for condition in conditions}
    least = max(LEAST_OBJECTS, min(LEAST_SHARE * len(known), ENOUGH_OBJECTS))
    return [split for split in different.values() if least <= split.matches().sum() <= len(known) - least]


def sides_of(split: Condition) -> list[Condition]:
    """Return the conditions that name a side of this split. Of a yes/no column, only "yes" is worth naming."""
    feature = split.feature
    used = np.flatnonzero(np.bincount(feature.value_of[feature.value_of >= 0])).tolist()
    if feature.is_plain:
        return [split]
    if len(used) == 2:
        return [Condition(feature, "=", _value(feature, place)) for place in used]
    if split.operator == "=":
        return [split]
    upper = split._replace(operator="=") if split.place == used[-1] and len(used) <= FEW_VALUES else split
    lower = (
        Condition(feature, "=", _value(feature, used[0])) if split.place == used[1] else split._replace(operator="<")
    )
    return [upper, lower]


def _value(feature: Feature, place: int) -> str | Decimal:
    value = feature.values[place]
    return plain_number(value) if isinstance(value, Decimal) else value


def _cuts_at_every_value(feature: Feature, used: Indices) -> list[str | Decimal]:
    return [_value(feature, place) for place in used[1:].tolist()]


def _cuts_at_deciles(feature: Feature, known: Indices) -> list[str | Decimal]:
    """Return a round cut near each decile. `known` has the objects' values, rising, as places."""
    cuts: list[str | Decimal] = []
    last = len(known) - 1
    for part in range(1, PARTS):
        low, middle, high = (int(known[round(last * (part / PARTS + shift))]) for shift in (-LEEWAY, 0, LEEWAY))
        if low == high:  # Many objects have this value, so the cut goes just above it.
            middle = high = low + 1
        if high == len(feature.values):
            low, middle, high = low - 1, low, low
        below, above = feature.values[low], feature.values[high]
        if isinstance(below, Decimal) and isinstance(above, Decimal):
            cuts.append(plain_number(roundest((below, above))))
        else:
            cuts.append(feature.values[middle])
    return cuts
