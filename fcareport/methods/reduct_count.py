"""The number of reducts alone. Only columns are compared, so it is quick however many objects there are."""

from math import prod

from fcareport.core.arrows import down_arrows
from fcareport.core.bits import equal_classes, where
from fcareport.core.context import Context


def reduct_count(context: Context) -> int:
    """Return how many reducts keep the lattice. Each takes one attribute of each class of equal irreducible columns."""
    irreducible = where(down_arrows(context.crosses.T).any(axis=1))
    return prod(map(len, equal_classes(context.columns, irreducible)))
