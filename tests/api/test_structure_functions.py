"""Structure, discernibility, covering and approximate concepts through the API: names out, whole or refused."""

import numpy as np
import pytest
from definitions import context_of, random_context
from worked_examples import FOUR_BY_FIVE, M3, SHI_1, SHI_2

from fcareport import Context, LimitReached, Limits, concept_lattice
from fcareport.api.approximate import approximate_concepts, worth_looking_up
from fcareport.api.closures import next_closure
from fcareport.api.covering import boolean_factors, concept_reducts
from fcareport.api.laws import structure
from fcareport.api.reduction import discernibility, discernibility_matrix

SHI, FOUR, GAPS = map(Context.wrap, (SHI_1, FOUR_BY_FIVE, SHI_2))


def test_laws_and_witnesses():
    found = structure(SHI)
    assert (found.distributive, found.complemented, found.width, found.congruences) == (False, True, 3, 10)
    assert (found.witness("distributive"), found.witness("complemented")) == ((("1", "d"),), None)
    bottom, low, high, side, top = found.witness("modular")
    assert (low < high, high & side, low | side) == (True, bottom, top)
    assert found.sublattice == found.witness("modular")
    x, y = found.witness("upper_semimodular")
    assert (x in (x & y).upper, (x | y) in y.upper) == (True, False)
    assert [len(chain) for chain in found.witness("graded")] == [5, 4]
    assert [factor.attributes for factor in found.direct_factors] == [("a",), ("b", "c", "d")]
    assert [len(concept_lattice(factor)) for factor in structure(FOUR).subdirect_factors] == [2, 2, 2]
    assert len(found.arrow_closed()) == 10
    assert (structure(FOUR).sublattice, len(structure(Context.wrap(M3)).sublattice)) == (None, 5)
    with pytest.raises(ValueError, match="modular"):
        found.holds("modullar")


def test_the_arrows_still_speak_past_the_limits():
    cube = structure(Context.wrap(context_of(~np.eye(60, dtype=bool))))
    assert (cube.boolean, cube.graded, cube.congruences, len(cube.direct_factors)) == (True, True, 2**60, 60)
    limited = structure(SHI, Limits(concepts=5))
    assert (limited.distributive, limited.congruences) == (False, 10)
    with pytest.raises(LimitReached, match="concepts: 5"):
        limited.holds("modular")
    with pytest.raises(LimitReached, match="steps"):
        cube.antichain  # noqa: B018


def test_discernibility():
    assert discernibility(FOUR) == [("c",), ("d",), ("a", "b")]
    matrix, intents = discernibility_matrix(SHI), [set(concept.intent) for concept in concept_lattice(SHI)]
    assert [[set(cell) for cell in row] for row in matrix.to_numpy()] == [[x ^ y for y in intents] for x in intents]


def test_covers_and_closures():
    reducts = concept_reducts(SHI)
    assert (len(reducts), sorted("".join(concept.intent) for concept in reducts[0])) == (9, ["ae", "b", "bd", "c"])
    factors = boolean_factors(SHI)
    assert factors.iloc[0].tolist() == [("1", "2", "3"), ("a", "e"), 6, 6 / 16]
    assert factors.share.iloc[-1] == 1
    run = next_closure(FOUR)
    assert ["".join(closure) for closure in run[run.taken].closure] == ["", "d", "ab", "abde", "abc", "abcde"]


def test_unknown_cells():
    assert [("1", "3"), ("a",), ("a", "c")] in approximate_concepts(GAPS).to_numpy().tolist()
    assert worth_looking_up(GAPS).to_numpy().tolist() == [["1", "c", 1, 1], ["2", "d", 1, 1]]
    assert worth_looking_up(SHI).empty


@pytest.mark.parametrize(
    "call",
    [
        lambda: structure(SHI).arrow_closed(most=9),
        lambda: discernibility_matrix(SHI, most=44),
        lambda: concept_reducts(SHI, Limits(reducts=8)),
        lambda: boolean_factors(SHI, Limits(steps=500)),
        lambda: next_closure(SHI, most=3),
        lambda: approximate_concepts(GAPS, Limits(concepts=10)),
        lambda: worth_looking_up(GAPS, limits=Limits(steps=50)),
    ],
)
def test_a_result_is_whole_or_refused(call):
    with pytest.raises(LimitReached):
        call()


def test_degenerate_contexts():
    for shape in ((0, 0), (0, 2), (2, 0), (1, 1)):
        context = Context.wrap(random_context(1, shape=shape))
        assert structure(context).to_dataframe().holds.all()
        assert len(concept_reducts(context)) == 1
        assert boolean_factors(context).covered.sum() == context.crosses.sum()
        size = len(concept_lattice(context))
        assert next_closure(context).taken.sum() == len(discernibility_matrix(context)) == size
        assert (len(approximate_concepts(context)), len(discernibility(context))) == (size, size - 1)
