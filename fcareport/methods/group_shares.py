"""How the share of each attribute differs between groups of objects. Standard."""

from collections.abc import Sequence
from typing import NamedTuple

from fcareport.core.bits import Bits, union
from fcareport.core.context import Context
from fcareport.methods.exact_test import SIGNIFICANCE, TwoByTwo


class Difference(NamedTuple):
    attribute: int
    group: int
    counts: TwoByTwo
    """That group against the others, among the objects of which the attribute is known."""
    p: float
    """Of the exact test, multiplied by the number of tests."""

    @property
    def is_chance(self) -> bool:
        return self.p > SIGNIFICANCE

    @property
    def size(self) -> float:
        return abs(self.counts.share - self.counts.others_share)


def differences(context: Context, groups: Sequence[Bits], evidence: Bits) -> list[Difference]:
    """Return each group against the others in each attribute: the largest first, and those that may be chance last.

    Two groups need only one test. Only the objects in `evidence` count in a test.
    """
    everyone = union(groups)

    def table(m: int, group: int, among: Bits) -> TwoByTwo:
        known = among & context.known(1 << m)
        own, others, having = known & groups[group], known & ~groups[group], context.columns[m]
        return TwoByTwo(*(objects.bit_count() for objects in (own, own & having, others, others & having)))

    tested_groups = range(1 if len(groups) == 2 else len(groups))
    tables = {(m, group): table(m, group, everyone) for m in range(len(context.attributes)) for group in tested_groups}
    tables = {key: counts for key, counts in tables.items() if counts.matched and counts.others}
    found = [
        Difference(m, group, counts, min(1.0, table(m, group, everyone & evidence).p() * len(tables)))
        for (m, group), counts in tables.items()
    ]
    return sorted(found, key=lambda difference: (difference.is_chance, -round(difference.size, 9)))
