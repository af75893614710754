"""The laws and factors of the working context's lattice."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.methods.structure.verdicts import Structure
from fcareport.support.limits import LimitReached


@once
def lattice_structure(analysis: Analysis) -> Structure:
    try:
        lattice = analysis.whole.lattice
    except LimitReached:
        lattice = None
    return Structure(analysis.context, analysis.whole.arrows, lattice, analysis.limits)
