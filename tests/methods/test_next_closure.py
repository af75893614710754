"""Next Closure, step by step."""

from dataclasses import replace

import pytest
from definitions import Literal, as_set, random_context, subsets
from worked_examples import SHI_1

from fcareport.methods.next_closure import next_closure
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS
from fcareport.support.limits import LimitReached


def test_every_intent_comes_in_lectic_order_and_every_attempt_is_true():
    for context in map(random_context, range(120)):
        literal, run = Literal(context), next_closure(context, LIMITS)
        intents = {literal.closure(attributes) for attributes in subsets(literal.M)}
        lectic = sorted(intents, key=lambda intent: [m in intent for m in sorted(literal.M)])
        assert list(map(as_set, run.intents)) == lectic
        for current, m, candidate, closure, obstacle in run.attempts:
            assert as_set(candidate) == {n for n in as_set(current) if n < m} | {m}
            assert as_set(closure) == literal.closure(as_set(candidate))
            assert obstacle == min((n for n in as_set(closure & ~current) if n < m), default=None)


def test_a_run_is_whole_or_refused():
    length = len(next_closure(SHI_1, LIMITS).attempts)
    assert len(next_closure(SHI_1, replace(LIMITS, trace=length)).intents) == 10
    with pytest.raises(LimitReached):
        next_closure(SHI_1, replace(LIMITS, trace=length - 1))
