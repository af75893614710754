"""What the compiled kernels share.

A kernel allocates nothing. It keeps its whole state in arrays and returns when it has done a slice of work or
needs more room, so that its caller can grow the arrays, apply limits, show progress and receive Ctrl-C.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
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


def kernel(function: Function) -> Function:
    """Compile on first use and cache on disk. Reference counting is off, since nothing is allocated."""
    compiler = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False)
    return cast(Function, compiler(function))


def unrolled(words: int) -> tuple[int, ...]:
    """A tuple whose length tells a kernel at compile time that a set is one or two words; empty for more."""
    return (0,) * words if words <= 2 else ()


def with_room(array: Array, rows: int) -> Array:
    """The array itself if it has this many rows, or else a copy that is several times as long."""
    if rows <= len(array):
        return array
    larger = np.empty((max(rows, 4 * len(array)), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
