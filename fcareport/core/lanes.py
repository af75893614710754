"""The one loop that numba does not turn into vector instructions by itself, written with LLVM's portable vectors.

numba's cache does not notice a change to this file alone: delete `__pycache__` after one.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16
HALF_WORD = 32
"""A context with up to this many attributes fits into lanes of half the size, so that one loop does for all."""
ALL_LANES = np.uint64(2**LANES - 1)


@intrinsic  # type: ignore[untyped-decorator]
def meet_in_lanes(_: Any, unrolled: Any, rows: Any, objects: Any, size: Any, first: Any, meets: Any) -> Any:
    """Set `meets[m]` to the AND of the rows that have m, for each of the `LANES` attributes m from `first` on.

    The rows are those of `objects[:size]`, and have `len(unrolled)` words. `first` is a multiple of `LANES`.
    """
    return types.void(unrolled, rows, objects, types.int64, types.int64, meets), _loop(len(unrolled) or 1, LANES, 64)


@intrinsic  # type: ignore[untyped-decorator]
def meet_half_words(_: Any, unrolled: Any, rows: Any, objects: Any, size: Any, first: Any, meets: Any) -> Any:
    """Do the same for all attributes of a context that has at most `HALF_WORD`. `first` is 0."""
    return types.void(unrolled, rows, objects, types.int64, types.int64, meets), _loop(1, HALF_WORD, HALF_WORD)


def _loop(words: int, attributes: int, lane_bits: int) -> Any:
    """Return the function that writes the loop's code, for this many attributes at once."""
    integer, lane, slots = ir.IntType(64), ir.IntType(32), range(attributes * words)
    vector = ir.VectorType(ir.IntType(lane_bits), len(slots))

    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(argument: int, *indices: Any) -> Any:
            kind = signature.args[argument]
            array = target.make_array(kind)(target, builder, arguments[argument])
            return cgutils.get_item_pointer(target, builder, kind, array, indices)

        def repeated(*values: Any) -> Any:
            once = vector(None)
            for place, value in enumerate(values):
                once = builder.insert_element(once, builder.trunc(value, vector.element), lane(place))
            pattern = ir.VectorType(lane, len(slots))([slot % len(values) for slot in slots])
            return builder.shuffle_vector(once, once, pattern)

        rows, objects, meets = 1, 2, 5  # Their places among the arguments.
        size, first = arguments[3:5]
        own_word, shift = builder.lshr(first, integer(6)), builder.and_(first, integer(63))
        own_bits = builder.shl(vector([1 << slot // words for slot in slots]), repeated(shift))
        common = cgutils.alloca_once_value(builder, vector([-1] * len(slots)))
        with cgutils.for_range(builder, size) as loop:
            g = builder.zext(builder.load(address(objects, loop.index)), integer)
            row = repeated(*(builder.load(address(rows, g, integer(word))) for word in range(words)))
            own = builder.and_(repeated(builder.load(address(rows, g, own_word))), own_bits)
            has, before = builder.icmp_unsigned("!=", own, vector(None)), builder.load(common)
            builder.store(builder.select(has, builder.and_(before, row), before), common)
        result = builder.zext(builder.load(common), ir.VectorType(integer, len(slots)))
        builder.store(result, builder.bitcast(address(meets, first, integer(0)), result.type.as_pointer()), align=8)

    return emit
