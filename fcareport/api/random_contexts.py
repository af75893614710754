"""Random contexts."""

from typing import Literal

from fcareport.api.contexts import Context
from fcareport.methods.random_contexts import dirichlet_crosses, independent_crosses
from fcareport.support.limits import check_size

USUAL_DENSITY = 0.2


def random_context(
    objects: int,
    attributes: int,
    density: float | None = None,
    seed: int = 0,
    model: Literal["independent", "dirichlet"] = "independent",
) -> Context:
    """Return a random context. Each cell is a cross with the probability `density`, which is 0.2 by default.

    The model "dirichlet" draws a distribution of row sizes first, and so takes no density.
    """
    if objects < 0 or attributes < 0:
        raise ValueError("the numbers of objects and of attributes cannot be negative")
    check_size(objects, attributes)
    if model == "dirichlet":
        if density is not None:
            raise ValueError('the model "dirichlet" draws its own density; leave `density` out')
        return Context.from_array(dirichlet_crosses(objects, attributes, seed))
    if model != "independent":
        raise ValueError('`model` must be "independent" or "dirichlet"')
    if not 0 <= (density := USUAL_DENSITY if density is None else density) <= 1:
        raise ValueError("`density` must be from 0 to 1")
    return Context.from_array(independent_crosses(objects, attributes, density, seed))
