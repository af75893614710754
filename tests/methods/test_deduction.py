"""Forced cells, their proofs and the judge under knowledge, against every filling of every row."""

import random
from functools import reduce
from itertools import product
from operator import and_, or_

import numpy as np
import pytest
from definitions import Literal, context_of
from theories import consistent_worlds, fillings, partial_rows, random_set, respects, world

from fcareport.core.bits import bits_of, members, to_flags
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.core.scales import Block
from fcareport.methods.certainty import STATUSES, Certainty
from fcareport.methods.completion import Completer
from fcareport.methods.deduction import Contradiction, DeducedTable
from fcareport.methods.informed_guesses import InformedCompleter
from fcareport.methods.lookups import lookups
from fcareport.methods.theory import PartialRow, Theory
from fcareport.support.limits import DEFAULT_LIMITS, Budget


def deduced(context, blocks, implications):
    table = DeducedTable(context, blocks)
    for implication in implications:
        table.accept(*implication)
    return table


def test_a_chain_of_implications_fills_forwards_and_backwards():
    table = deduced(Context.from_rows("123", "abc", ["X??", "??.", "?X?"]), (), [(1, 2), (2, 4)])
    assert table.context().row_strings() == ["XXX", "...", "?XX"]
    proofs = {(item.object, item.attribute): table.proof(item) for item in table.deductions}
    assert proofs[0, 1] == (PartialRow(1, 0), [0])
    assert proofs[1, 1] == (PartialRow(0, 4), [1])


def test_what_every_value_of_a_column_leads_to_is_forced():
    colour = Block([0, 1], np.eye(2, dtype=bool))
    table = deduced(Context.from_rows("1", "rgb", ["???"]), [colour], [(1, 4), (2, 4)])
    assert table.context().row_strings() == ["??X"]


def test_exactly_the_cells_on_which_all_fillings_agree_are_filled():
    outcomes = set()
    for seed in range(400):
        context, blocks, implications, allowed = world(seed)
        options = [fillings(row, allowed) for row in partial_rows(context)]
        outcomes.add(all(options))
        if not all(options):
            with pytest.raises(Contradiction) as caught:
                deduced(context, blocks, implications)
            assert not options[context.objects.index(caught.value.name)]
            continue
        true = [(reduce(and_, rows), context.all_attributes & ~reduce(or_, rows)) for rows in options]
        assert deduced(context, blocks, implications).rows == true
    assert outcomes == {True, False}


def test_each_proof_suffices_and_has_nothing_to_spare():
    proofs = 0
    for context, blocks, implications, _ in consistent_worlds(200):
        table, scales = deduced(context, blocks, implications), Theory(len(context.attributes), blocks)
        everything = context.all_attributes
        rows = [row for row in range(everything + 1) if scales.allows(PartialRow(row, everything & ~row))]
        for item in table.deductions if everything < 2**9 else ():

            def proves(cells, places, item=item, rows=rows, implications=implications):
                allowed = [row for row in rows if respects(row, [implications[i] for i in places])]
                return all(bool(row >> item.attribute & 1) == item.is_cross for row in fillings(cells, allowed))

            cells, used = table.proof(item)
            assert cells == item.row.within(cells.known)
            assert proves(cells, used)
            assert not any(proves(cells, set(used) - {i}) for i in used)
            assert not any(proves(cells.within(~(1 << m)), used) for m in members(cells.known))
            proofs += 1
    assert proofs > 100


def test_the_judge_counts_only_completions_that_respect_the_knowledge():
    changed = 0
    for seed, (context, blocks, implications, allowed) in enumerate(consistent_worlds(300)):
        rng, width = random.Random(seed), len(context.attributes)
        filled = deduced(context, blocks, implications).context()
        judge, options = Certainty(filled, blocks, implications), [fillings(r, allowed) for r in partial_rows(context)]
        pairs = [(random_set(rng, width), random_set(rng, width)) for _ in range(15)] + implications
        for pair in pairs:
            breaks = [[not respects(row, [pair]) for row in rows] for rows in options]
            assert members(judge.doubters(*pair)) == [g for g, own in enumerate(breaks) if any(own)]
            assert members(judge.refuters(*pair)) == [g for g, own in enumerate(breaks) if all(own)]
            status = "refuted" if any(map(all, breaks)) else "depends" if any(map(any, breaks)) else "certain"
            assert judge.status(*pair) == status
            assert status != "depends" or judge.deciding(*pair, 5).total
            holders = [g for g, rows in enumerate(options) if any(not pair[0] & ~row for row in rows)]
            assert members(judge.might_have(pair[0])) == holders
            changed += status != Certainty(filled, blocks).status(*pair)
        codes = judge.statuses(*(to_flags(side, width) for side in zip(*pairs, strict=True)))
        assert [STATUSES[code] for code in codes] == [judge.status(*pair) for pair in pairs]
    assert changed > 50


def test_the_concepts_of_every_completion_that_respects_the_knowledge():
    for context, blocks, implications, allowed in consistent_worlds(120):
        options, width = [fillings(row, allowed) for row in partial_rows(context)], len(context.attributes)
        if np.prod(list(map(len, options))) > 30 or width > 8:
            continue
        judge = Certainty(deduced(context, blocks, implications).context(), blocks, implications)
        concepts = [Literal(context_of(to_flags(rows, width))).concepts() for rows in product(*options)]
        surviving = judge.surviving(concept_lattice(judge.sure), concept_lattice(judge.possible))
        assert sorted(surviving) == sorted(bits_of(intent) for _, intent in set.intersection(*concepts))


def test_a_lookup_counts_what_its_answer_forces():
    judge = Certainty(Context.from_rows("1", "abc", ["??X"]), (), [(1, 2)])
    best = lookups(judge, [(4, 2)], 5, Budget(DEFAULT_LIMITS)).best
    assert [(item.gap.attributes, item.least, item.most) for item in best] == [(2, 1, 1), (1, 0, 1)]


def test_a_contradiction_in_the_last_of_many_columns_is_found_without_trying_all_combinations():
    blocks = [Block([3 * i, 3 * i + 1, 3 * i + 2], np.eye(3, dtype=bool)) for i in range(30)]
    harmless = [(1 << 3 * i | 1 << 91, 1 << 92) for i in range(29)]
    theory = Theory(93, blocks, harmless + [(1 << m, 1 << 90) for m in (87, 88, 89)])
    assert theory.closure(0) == 1 << 90


def test_the_recommended_guesses_of_a_row_respect_the_knowledge_together():
    changed = 0
    for context, blocks, implications, allowed in consistent_worlds(300):
        filled = deduced(context, blocks, implications).context()
        rows = (
            InformedCompleter(filled, DEFAULT_LIMITS, blocks, knowledge=implications).treat("recommended").context.rows
        )
        assert set(rows) <= set(allowed)
        alone = Completer(filled, DEFAULT_LIMITS, blocks).treat("recommended").context.rows
        assert all(row == other for row, other in zip(rows, alone, strict=True) if other in allowed)
        changed += rows != alone
    assert changed > 5
