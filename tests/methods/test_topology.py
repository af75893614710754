"""The path search against the definition of a concept."""

import numpy as np
from definitions import Literal, as_set, random_context

from fcareport.methods.topology import Outcome, attribute_topology, search_paths
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS

CONTEXTS = [random_context(seed, most=6) for seed in range(120)]


def test_the_path_search_finds_exactly_the_concepts():
    for context in CONTEXTS + [random_context(seed, shape=(8, 8)) for seed in range(60)]:
        topology = attribute_topology(context)
        search, purified = search_paths(topology, LIMITS), Literal(topology.context)
        assert {(as_set(a), as_set(b)) for a, b in search.concepts.items()} == Literal(context).concepts()
        for item in search.centres:
            for end in item.tree:
                path, extent = as_set(end.path), as_set(end.extent)
                assert extent == purified.extent(path)
                assert not extent or (end.outcome is Outcome.CONCEPT) == (purified.closure(path) == path)
                assert end.outcome is not Outcome.SEEN or item.tree[end.cause].extent == end.extent
                assert end.outcome is not Outcome.DROPPED or end.cause in purified.closure(path) - path
        for m, n in np.ndindex(len(purified.M), len(purified.M)):
            own, other = purified.extent([m]), purified.extent([n])
            assert as_set(topology.adjacency(m, n)) == (frozenset() if m != n and own <= other else own & other)
            assert topology.incidence(m, n) == (-1 if own <= other else int(bool(own & other)))
