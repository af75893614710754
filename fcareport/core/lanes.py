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
ALL_LANES = np.uint64(2**LANES - 1)


@intrinsic  # type: ignore[untyped-decorator]
def meet_in_lanes(_: Any, fixed: Any, rows: Any, objects: Any, size: Any, first: Any, meets: Any) -> Any:
    """Set `meets[m]` to the AND of the rows that have m, for each of the `LANES` attributes m from `first` on.

    The rows are those of `objects[:size]`, and have `len(fixed)` words. `first` is a multiple of `LANES`.
    """
    words = len(fixed) or 1
    integer, lane = ir.IntType(64), ir.IntType(32)
    vector, slots = ir.VectorType(integer, LANES * words), range(LANES * words)

    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(argument: int, *indices: Any) -> Any:
            kind = signature.args[argument]
            array = target.make_array(kind)(target, builder, arguments[argument])
            return cgutils.get_item_pointer(target, builder, kind, array, indices)

        def repeated(*values: Any) -> Any:
            once = vector(None)
            for place, value in enumerate(values):
                once = builder.insert_element(once, value, lane(place))
            pattern = ir.VectorType(lane, len(slots))([slot % len(values) for slot in slots])
            return builder.shuffle_vector(once, once, pattern)

        size, first = arguments[3:5]
        own_word, shift = builder.lshr(first, integer(6)), builder.and_(first, integer(63))
        own_bits = builder.shl(vector([1 << slot // words for slot in slots]), repeated(shift))
        common = cgutils.alloca_once_value(builder, vector([-1] * len(slots)))
        with cgutils.for_range(builder, size) as loop:
            g = builder.zext(builder.load(address(2, loop.index)), integer)
            row = repeated(*(builder.load(address(1, g, integer(word))) for word in range(words)))
            own = builder.and_(repeated(builder.load(address(1, g, own_word))), own_bits)
            has, before = builder.icmp_unsigned("!=", own, vector(None)), builder.load(common)
            builder.store(builder.select(has, builder.and_(before, row), before), common)
        builder.store(
            builder.load(common), builder.bitcast(address(5, first, integer(0)), vector.as_pointer()), align=8
        )

    return types.void(fixed, rows, objects, types.int64, types.int64, meets), emit
