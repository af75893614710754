"""The one loop that numba does not turn into vector instructions by itself, written with LLVM's portable vectors."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 16
ALL_LANES = np.uint64(2**LANES - 1)


@intrinsic  # type: ignore[untyped-decorator]
def meet_in_lanes(_: Any, rows: Any, objects: Any, size: Any, first: Any, word: Any) -> Any:
    """One word of the AND of the rows that have m, for each of the `LANES` attributes m from `first` on.

    The rows are those of `objects[:size]`, and `first` is a multiple of `LANES`. Where no row has m, all bits are set.
    """

    def emit(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        size, first, word = arguments[2:]
        integer, lane = ir.IntType(64), ir.IntType(32)
        vector = ir.VectorType(integer, LANES)

        def item(argument: int, *indices: Any) -> Any:
            kind = signature.args[argument]
            array = target.make_array(kind)(target, builder, arguments[argument])
            return builder.load(cgutils.get_item_pointer(target, builder, kind, array, indices))

        def in_every_lane(value: Any) -> Any:
            one = builder.insert_element(vector(None), value, lane(0))
            return builder.shuffle_vector(one, one, ir.VectorType(lane, LANES)(None))

        own_word, shift = builder.lshr(first, integer(6)), builder.and_(first, integer(63))
        own_bits = builder.shl(vector([1 << i for i in range(LANES)]), in_every_lane(shift))
        meets = cgutils.alloca_once_value(builder, vector([-1] * LANES))
        with cgutils.for_range(builder, size) as loop:
            g = builder.zext(item(1, loop.index), integer)
            has = builder.icmp_unsigned("!=", builder.and_(in_every_lane(item(0, g, own_word)), own_bits), vector(None))
            before = builder.load(meets)
            builder.store(builder.select(has, builder.and_(before, in_every_lane(item(0, g, word))), before), meets)
        after = builder.load(meets)
        return cgutils.pack_array(builder, [builder.extract_element(after, lane(i)) for i in range(LANES)])

    return types.UniTuple(types.uint64, LANES)(rows, objects, types.int64, types.int64, types.int64), emit
