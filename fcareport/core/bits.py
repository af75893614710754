"""Sets of indices in three forms: Python integers, boolean arrays and packed 64-bit words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bits: TypeAlias = int
"""A set of indices: i is a member when bit i is set."""
Flags: TypeAlias = NDArray[np.bool_]
Words: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.integer]
Floats: TypeAlias = NDArray[np.floating]
Label = TypeVar("Label")
CELLS_AT_ONCE = 1_000_000


def bits_of(indices: Iterable[int]) -> Bits:
    return sum(1 << i for i in set(map(int, indices)))


def everything(size: int) -> Bits:
    """Return the set of the indices 0 to `size` - 1."""
    return (1 << size) - 1


def lowest(bits: Bits) -> int:
    """Return the least index in a set, or -1 if it is empty."""
    return (bits & -bits).bit_length() - 1


def is_subset(small: Bits, large: Bits) -> bool:
    return small & large == small


def where(flags: ArrayLike) -> list[int]:
    """The indices at which a row of flags is true."""
    return np.flatnonzero(flags).tolist()


def members(bits: Bits) -> list[int]:
    """The indices in a set, rising."""
    if bits.bit_count() > 24:
        return where(to_flags([bits], bits.bit_length())[0])
    found = []
    while bits:
        highest = bits.bit_length() - 1
        found.append(highest)
        bits ^= 1 << highest
    return found[::-1]


def labels_where(flags: Flags, labels: Sequence[Label]) -> Iterator[list[Label]]:
    """For each row, the labels of the columns in which it is true."""
    rows, columns = np.divmod(np.flatnonzero(flags), max(1, len(labels)))  # Ten times as fast as `nonzero`.
    items = np.array(labels, object)[columns].tolist()
    ends = np.bincount(rows, minlength=len(flags)).cumsum().tolist()
    return (items[start:end] for start, end in pairwise([0, *ends]))


def labels_of(sets: Sequence[Bits], labels: Sequence[Label]) -> Iterator[list[Label]]:
    """For each set, the labels of its members. For many sets this is several times faster than `members`."""
    step = max(100, CELLS_AT_ONCE // max(1, len(labels)))
    for start in range(0, len(sets), step):
        yield from labels_where(to_flags(sets[start : start + step], len(labels)), labels)


def union(sets: Iterable[Bits]) -> Bits:
    result = 0
    for bits in sets:
        result |= bits
    return result


def _words_for(width: int) -> int:
    return max(1, math.ceil(width / 64))


def pack(flags: Flags) -> Words:
    """Return each row of a boolean matrix as 64-bit words, at least one."""
    count, width = flags.shape
    packed = np.zeros((count, 8 * _words_for(width)), np.uint8)
    packed[:, : math.ceil(width / 8)] = np.packbits(flags, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(words: Words, width: int) -> Flags:
    return np.unpackbits(words.view(np.uint8), axis=1, count=width, bitorder="little").view(np.bool_)


def spread(words: Words, places: Sequence[int], width: int) -> Words:
    """Return the sets with each member i moved to `places[i]`, in rows of this width."""
    wider = np.zeros((len(words), _words_for(width)), np.uint64)
    for old, new in enumerate(places):
        wider[:, new // 64] |= (words[:, old // 64] >> old % 64 & 1) << new % 64
    return wider


def words_to_bits(words: Words) -> list[Bits]:
    data, step = words.tobytes(), 8 * words.shape[1]
    return [int.from_bytes(data[start : start + step], "little") for start in range(0, len(data), step)]


def to_bits(flags: Flags) -> list[Bits]:
    """Return each row of a boolean matrix as a set."""
    return words_to_bits(pack(flags))


def to_flags(sets: Sequence[Bits], width: int) -> Flags:
    """Return a boolean matrix with one row for each set."""
    words = _words_for(width)
    data = b"".join(bits.to_bytes(8 * words, "little") for bits in sets)
    return unpack(np.frombuffer(data, np.uint64).reshape(len(sets), words), width)


def sizes(words: Words) -> Indices:
    """Return the number of members of each packed set."""
    return np.asarray(np.bitwise_count(words).sum(axis=1, dtype=np.int64))


def row_keys(words: Words) -> NDArray[np.generic]:
    """One sortable value for each row, equal for equal rows."""
    return words[:, 0] if words.shape[1] == 1 else words.view(f"V{8 * words.shape[1]}")[:, 0]


def distinct_rows(words: Words) -> tuple[Words, Indices, Indices]:
    """The different rows, the place of each given row among them, and how often each occurs."""
    _, first, place, counts = np.unique(row_keys(words), return_index=True, return_inverse=True, return_counts=True)
    return words[first], place, counts


def equal_classes(sets: Sequence[Bits], among: Iterable[int]) -> list[list[int]]:
    """The given indices, grouped where their sets are equal, in order of first occurrence."""
    classes: dict[Bits, list[int]] = {}
    for i in among:
        classes.setdefault(sets[i], []).append(i)
    return list(classes.values())
