from definitions import Literal, minimal, subsets

from fcareport.api.random_contexts import random_context
from fcareport.methods.reduct_count import reduct_count


def test_the_count_is_that_of_the_minimal_sets_that_keep_the_lattice():
    for seed in range(60):
        context = random_context(seed % 5, seed % 7, 0.5, seed).core
        literal = Literal(context)
        reducts = minimal(kept for kept in subsets(literal.M) if literal.extents(kept) == literal.extents())
        assert reduct_count(context) == len(reducts)
