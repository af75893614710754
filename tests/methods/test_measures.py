"""Stability, association rules and memberships against the definitions."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas
import pytest
from definitions import Literal, as_set, context_of, random_context, subsets

import fcareport
from fcareport.core.lattice import concept_lattice
from fcareport.methods.stability import stability, stability_bounds

CONTEXTS = [random_context(seed, most=6) for seed in range(120)]


def test_stability_and_its_bounds():
    for context in CONTEXTS:
        lattice, literal = concept_lattice(context), Literal(context)
        exact, bounds = stability(lattice), stability_bounds(lattice)
        for c, (extent, intent) in enumerate(
            zip(map(as_set, lattice.extents), map(as_set, lattice.intents), strict=True)
        ):
            share = sum(literal.intent(part) == intent for part in subsets(extent)) / 2 ** len(extent)
            assert exact.low[c] == pytest.approx(share)
            assert bounds.low[c] <= share <= bounds.high[c]


def test_association_rules_apply_their_thresholds_exactly():
    for context in CONTEXTS:
        literal, rules = (
            Literal(context),
            fcareport.association_rules(fcareport.Context.wrap(context), min_support=0.2, min_confidence=0.6),
        )
        expected = {
            (literal.intent(up), literal.intent(low) - literal.intent(up), len(low))
            for low, up in literal.covers()
            if low
            and Fraction(len(low), len(literal.G)) >= Fraction(1, 5)
            and Fraction(len(low), len(up)) >= Fraction(3, 5)
        }
        indices = [
            [frozenset(int(name[1:]) for name in names) for names in rules[side]] for side in ("premise", "conclusion")
        ]
        assert Counter(zip(*indices, rules.support, strict=True)) == Counter(expected)


def test_fuzzy_concepts_and_memberships():
    for seed in range(30):
        degrees = np.random.default_rng(seed).choice([np.nan, 0, 0.3, 0.5, 0.7, 1], (5, 4))
        context = fcareport.Context.from_dataframe(pandas.DataFrame(degrees), window=[Decimal("0.3"), 0.7])
        found = fcareport.fuzzy_concepts(context)
        similar = Literal(context_of(np.isnan(degrees) | ((degrees >= 0.3) & (degrees <= 0.7))))
        assert {
            (frozenset(map(int, c.extent)), frozenset(map(int, c.intent))) for c in found.itertuples()
        } == similar.concepts()
        for concept in found.itertuples():
            for g, membership in zip(concept.extent, concept.membership, strict=True):
                known = [degrees[int(g), int(m)] for m in concept.intent if not np.isnan(degrees[int(g), int(m)])]
                assert membership == (min(known, default=None) if concept.intent else 1)
