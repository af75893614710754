"""What all parts of the schema share."""

from typing import Annotated

from msgspec import Meta, Struct

Indices = list[int]
Pair = Annotated[list[int], Meta(min_length=2, max_length=2)]
Value = str | int | float


class Part(Struct, gc=False):
    """An object of the file. None refers back to another, so the garbage collector can pass over the many rows."""
