"""Names as links, claims and saved layouts give them."""

from collections.abc import Sequence
from itertools import count


def name_keys(names: Sequence[str]) -> list[str]:
    """Return a unique key for each name. A repeated name gets the next number that is free: a, a (2), a (3)."""
    given, keys = set(names), []
    last_number: dict[str, int] = {}
    for name in names:
        if name in last_number:
            last_number[name] = next(k for k in count(last_number[name] + 1) if f"{name} ({k})" not in given)
            keys.append(f"{name} ({last_number[name]})")
        else:
            last_number[name] = 1
            keys.append(name)
    return keys
