"""What the compiled kernels share.

A kernel allocates nothing. It keeps its whole state in arrays and returns when it has done a slice of work or
needs more room, so that its caller can grow the arrays, apply limits, show progress and receive Ctrl-C.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

ZERO, ONE = np.uint64(0), np.uint64(1)
WORD_SHIFT, BIT_MASK = np.uint64(6), np.uint64(63)
SLICE = 20_000_000
"""Operations on words between two returns to Python: a few hundredths of a second."""
OPERATIONS_PER_STEP = 10_000
"""What a kernel may do for one of the `steps` in `Limits`."""

leading_zeros: Callable[[Any], Any] = numbers.leading_zeros
trailing_zeros: Callable[[Any], Any] = numbers.trailing_zeros


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """numba's cache on disk, except that a damaged file or a full disk only costs the time to compile."""

    def load_overload(self, signature: Any, target: Any) -> Any:
        try:
            # numba's own method first imports all that a compiler needs, which takes longer than loading every kernel.
            return self._load_overload(signature, target)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compile on first use, and cache on disk if possible. Reference counting is off, since nothing is allocated."""
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)(function)
    with suppress(RuntimeError):  # Neither the package's folder nor the user's cache folder can be written.
        compiled._cache = _OptionalCache(function)
    return cast(Function, compiled)


def part(function: Function) -> Function:
    """Compile a piece of a kernel into each of its callers. Python cannot call it."""
    compiler = numba.njit(
        forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False
    )
    return cast(Function, compiler(function))


def with_room(array: Array, rows: int) -> Array:
    """Return the array itself if it has this many rows, or else a copy that is several times as long."""
    if rows <= len(array):
        return array
    larger = np.empty((max(rows, 4 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
