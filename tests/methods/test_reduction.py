"""Reducts and removals against the definitions."""

from definitions import Literal, minimal, random_context, subsets

from fcareport.core.arrows import arrows
from fcareport.methods.reduction import reduce_attributes

CONTEXTS = [random_context(seed, most=6) for seed in range(120)]


def test_reducts_classes_and_removals():
    for context in CONTEXTS:
        literal, found = Literal(context), reduce_attributes(context, arrows(context))
        reducts = minimal(d for d in subsets(literal.M) if literal.extents(d) == literal.extents())
        assert (set(map(frozenset, found.reducts())), found.count) == (reducts, len(reducts))
        assert set(found.core) == frozenset.intersection(*reducts)
        assert set(found.unnecessary) == literal.M - frozenset.union(*reducts)
        assert sorted(found.core + found.relative + found.unnecessary) == sorted(literal.M)
        assert all(literal.extent([gone]) == literal.extent([kept]) for gone, kept in found.duplicates)
        for removal in found.removals():
            assert literal.extent(removal.factors) == literal.extent([removal.attribute])
            assert set(removal.factors) <= set(found.reduced)
