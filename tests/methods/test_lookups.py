"""What looking up one unknown value would settle, against every completion."""

from scaled_tables import scale_completions, scaled_table

from fcareport.core.basis import canonical_basis
from fcareport.core.bits import bits_of, members
from fcareport.methods.certainty import Certainty
from fcareport.methods.lookups import lookups
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import Budget


def outcomes(sides, completions):
    premise, conclusion = (set(members(side)) for side in sides)
    return {all(conclusion <= row for row in rows if premise <= row) for rows in completions}


def test_each_answer_settles_what_the_completions_say():
    seen = set()
    for seed in range(120):
        context, blocks, columns = scaled_table(seed)
        implications = [rule[:2] for rule in canonical_basis(context.filled(seed % 2 == 0))]
        gaps, completed = scale_completions(context, columns)
        undecided = [i for i, sides in enumerate(implications) if len(outcomes(sides, completed.values())) == 2]
        expected = []
        for place, (g, column) in enumerate(gaps):
            answers = []
            for value, pattern in enumerate(column.patterns):
                left = [rows for choice, rows in completed.items() if choice[place] == value]
                settled = ([i for i in undecided if outcomes(implications[i], left) == {end}] for end in (True, False))
                answers.append((bits_of(m for m, has in zip(column.attributes, pattern, strict=True) if has), *settled))
            if any(counts := [len(confirmed + refuted) for _, confirmed, refuted in answers]):
                expected.append(((-max(counts), -min(counts)), ((g, bits_of(column.attributes)), answers)))
        found = lookups(Certainty(context, blocks), implications, 100, Budget(LIMITS))
        assert list(found.open) == undecided
        assert found.best == [lookup for _, lookup in sorted(expected, key=lambda item: item[0])]
        assert lookups(Certainty(context, blocks), implications, 1, Budget(LIMITS)).best == found.best[:1]
        seen |= {(bool(a.confirmed), bool(a.refuted)) for lookup in found.best for a in lookup.answers}
    assert len(seen) == 4
