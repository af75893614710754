"""Results that are computed once, whoever asks for them."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from fcareport.support.limits import LimitReached

Owner = TypeVar("Owner")
Result = TypeVar("Result")


def once(compute: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """Decorate a function of one argument, such as an `Analysis`, so that it runs once for each.

    The result is kept on the argument. If the function raises `LimitReached`, later calls raise that again.
    """

    @wraps(compute)
    def remembered(owner: Owner) -> Result:
        results: dict[object, Result | LimitReached] = vars(owner).setdefault("_results", {})
        if compute not in results:
            try:
                results[compute] = compute(owner)
            except LimitReached as limit:
                results[compute] = limit
        if isinstance(result := results[compute], LimitReached):
            raise result
        return result

    return remembered


def forget_results(owner: object) -> None:
    """Have each result computed anew for this owner, which is a changed copy of another."""
    vars(owner).pop("_results", None)
