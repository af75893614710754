"""Small contexts whose answers are known from the literature."""

from fcareport.core.context import Context


def lettered(*rows):
    """Objects 1, 2, ... and attributes a, b, ..., from one string of `X`, `.` and `?` for each object."""
    return Context.from_rows([str(g + 1) for g in range(len(rows))], "abcdefghij"[: len(rows[0])], rows)


SHI_1 = lettered("X.X.X", "XX.XX", "XX..X", ".XXX.", ".XXX.")
SHI_2 = lettered("X.?X.", ".X.?.", "X.X.X", "XX..X")
FOUR_BY_FIVE = lettered("XX.XX", "XXX..", "...X.", "XXX..")
N5 = lettered("X..", "XX.", "..X")
M3 = lettered("X..", ".X.", "..X")
