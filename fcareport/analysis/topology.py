"""The attribute topology and the search of its paths."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.topology import PathSearch, Topology, attribute_topology, search_paths
from fcareport.support.limits import LimitReached


@once
def topology(analysis: Analysis) -> Topology:
    return attribute_topology(analysis.context)


@once
def path_search(analysis: Analysis) -> PathSearch:
    return search_paths(topology(analysis), analysis.limits)


def search_finds_the_lattice(analysis: Analysis) -> bool | None:
    """Return whether the path search finds exactly the concepts, or `None` if a limit prevents the comparison."""
    if (found := path_search(analysis).concepts) is None:
        return None
    try:
        lattice = analysis.whole.lattice
    except LimitReached:
        return None
    return found == dict(zip(lattice.extents, lattice.intents, strict=True))
