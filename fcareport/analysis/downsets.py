"""Both routes from down-sets to concepts."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.downsets import Route, downset_route, image_lattice


@once
def join_route(analysis: Analysis) -> Route:
    return downset_route(analysis.context, analysis.whole.arrows, analysis.limits)


@once
def meet_route(analysis: Analysis) -> Route:
    return downset_route(analysis.context.dual, analysis.whole.arrows.dual, analysis.limits)


@once
def join_images(analysis: Analysis) -> int:
    """Count the different images of the join route's down-sets."""
    return len(image_lattice(analysis.context, analysis.whole.arrows, analysis.limits))


@once
def meet_images(analysis: Analysis) -> int:
    """Count the different images of the meet route's down-sets."""
    return len(image_lattice(analysis.context.dual, analysis.whole.arrows.dual, analysis.limits))
