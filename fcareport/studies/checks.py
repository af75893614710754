"""Checking an answer. Each function returns a witness that it is wrong, or `None` if it is right."""

from collections.abc import Sequence, Set

import numpy as np

from fcareport.core.bits import Bits, Flags, bits_of, lowest, members, union
from fcareport.core.context import Context
from fcareport.core.hitting import by_size
from fcareport.schema.study_file import Fault, Witness
from fcareport.studies.answers import FoundConcept, SetReader
from fcareport.studies.reduct_conditions import ReductConditions


def _witness(fault: Fault, context: Context, attributes: Bits, object: int | None = None) -> Witness:
    return Witness(fault, [context.attributes[m] for m in members(attributes)], object)


def check_concepts(found: Sequence[FoundConcept], context: Context, intents: Set[Bits]) -> Witness | None:
    given = {concept.intent for concept in found}
    if false := given - intents:
        return _witness("false intent", context, min(false, key=by_size))
    if missing := intents - given:
        return _witness("missing intent", context, min(missing, key=by_size))
    namesakes = [bits_of(same) for same in SetReader(context.objects, "object").by_name.values() if len(same) > 1]
    for extent, intent in found:
        if extent is None:
            continue
        true = context.extent(intent)
        # A repeated name stands for all objects that have it, so it is right if one of those belongs.
        excused = union(bits for bits in namesakes if bits & true and bits & extent == bits)
        if differing := (extent ^ true) & ~excused:
            return _witness("false extent", context, intent, lowest(differing))
    return None


def check_reduct(kept: Bits, conditions: ReductConditions) -> Witness | None:
    if breach := conditions.breach(kept):
        return _witness("too few", conditions.context, *breach)
    if (spare := conditions.spare(kept)) is not None:
        return _witness("spare", conditions.context, 1 << spare)
    return None


def check_completion(crosses: Flags, unknown: Flags, given: Context) -> Witness | None:
    faults: dict[Fault, Flags] = {"unknown cell": unknown, "changed cell": (crosses != given.crosses) & ~given.unknown}
    for fault, cells in faults.items():
        if cells.any():
            g, m = np.argwhere(cells)[0].tolist()
            return _witness(fault, given, 1 << m, g)
    return None
