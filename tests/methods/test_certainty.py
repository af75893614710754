"""What holds whatever the missing values are, against every completion."""

import json
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from definitions import EXAMPLES, ROOT, Literal, as_set, context_of
from scaled_tables import flags, scale_completions, scaled_table

import fcareport
from fcareport.core.bits import bits_of, members, to_flags
from fcareport.core.context import Context
from fcareport.core.lattice import concept_lattice
from fcareport.core.scales import Block
from fcareport.methods.certainty import STATUSES, Certainty, DecisionDoubt, Doubt
from fcareport.methods.completion import Completer
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS

VECTORS = json.loads((ROOT / "tests/vectors/certainty.json").read_text("utf-8"))


def cases():
    for seed in range(120):
        context, blocks, columns = scaled_table(seed)
        rng, attributes = random.Random(seed), range(len(context.attributes))
        sets = [frozenset(rng.sample(attributes, rng.randint(0, min(2, len(attributes))))) for _ in range(40)]
        gaps, completed = scale_completions(context, columns)
        for premise, conclusion in zip(sets[::2], sets[1::2], strict=True):
            yield Certainty(context, blocks), gaps, completed, premise, conclusion


def status_of(outcomes):
    return "certain" if all(outcomes) else "depends" if any(outcomes) else "refuted"


def test_the_status_of_an_implication_and_the_gaps_that_decide_it():
    seen = set()
    for certainty, gaps, completed, premise, conclusion in cases():
        breakers = {
            choice: {g for g, row in enumerate(rows) if premise <= row and not conclusion <= row}
            for choice, rows in completed.items()
        }
        sides = bits_of(premise), bits_of(conclusion)
        assert certainty.status(*sides) == status_of([not objects for objects in breakers.values()])
        assert as_set(certainty.doubters(*sides)) == set.union(*breakers.values())
        assert as_set(certainty.refuters(*sides)) == set.intersection(*breakers.values())
        deciding = [
            (g, bits_of(column.attributes))
            for i, (g, column) in enumerate(gaps)
            if any(breakers[choice] != breakers[(*choice[:i], 0, *choice[i + 1 :])] for choice in breakers)
        ]
        assert certainty.deciding(*sides, 10) == (deciding, len(deciding))
        assert certainty.deciding(*sides, 1) == (deciding[:1], len(deciding))
        seen.add(certainty.status(*sides))
    assert len(seen) == 3


def test_the_range_and_status_of_an_association_rule():
    for certainty, _, completed, premise, conclusion in cases():
        counts = [
            (sum(premise | conclusion <= row for row in rows), sum(premise <= row for row in rows))
            for rows in completed.values()
        ]
        supports, confidences = [both for both, _ in counts], [Fraction(b, a) if a else 1 for b, a in counts]
        found = certainty.rule_range(bits_of(premise), bits_of(conclusion))
        assert found == ((min(supports), max(supports)), (min(confidences), max(confidences)))
        reaches = [both >= 2 and 10 * both >= 6 * holders for both, holders in counts]
        assert found.status(2, Decimal("0.6")) == status_of(reaches)


def test_the_status_of_a_concept():
    seen = set()
    for seed in range(120):
        context, blocks, columns = scaled_table(seed)
        certainty, width = Certainty(context, blocks), range(len(context.attributes))
        tables = scale_completions(context, columns)[1].values()
        concepts = [Literal(context_of([[m in row for m in width] for row in rows])).concepts() for rows in tables]
        surviving = certainty.surviving(concept_lattice(certainty.sure), concept_lattice(certainty.possible))
        assert sorted(surviving) == sorted(bits_of(intent) for _, intent in set.intersection(*concepts))
        for extent, intent in set.union(*concepts, Literal(context.filled(True)).concepts()):
            guessed = any(not intent <= rows[g] for rows in tables for g in extent)
            always = all((extent, intent) in others for others in concepts)
            expected = "uses a guess" if guessed else "always" if always else "may change"
            assert certainty.concept_status(bits_of(extent), bits_of(intent)) == expected
            seen.add(expected)
    assert len(seen) == 3


@pytest.mark.parametrize("method", ["zero", "extend", "drop-attributes", "drop-objects"])
def test_many_implications_at_once_get_the_same_statuses(method):
    for seed in range(60):
        context, blocks, _ = scaled_table(seed, missing=2 + seed % 2 * 9, most_objects=5 + seed % 2 * 140)
        treated, rng = Completer(context, LIMITS).treat(method), random.Random(seed)
        doubt, width = Doubt(Certainty(context, blocks), treated.attributes), len(treated.attributes)
        sides = [[rng.getrandbits(width) & rng.getrandbits(width) for _ in range(30)] for _ in range(2)]
        found = doubt.statuses(*(to_flags(sets, width) for sets in sides))
        assert [STATUSES[code] for code in found] == list(map(doubt.status, *sides))


def test_seven_concepts_of_the_papers_example_survive():
    certainty = Certainty(fcareport.read(EXAMPLES / "papers/shi-example-2.csv", completion=None).core)
    assert len(certainty.surviving(concept_lattice(certainty.sure), concept_lattice(certainty.possible))) == 7


def test_a_decision_rule_can_rest_on_a_condition_or_on_a_decision():
    conditions = Context.from_rows("1234", "abc", ["X..", "?X.", "..X", "..X"])
    decisions = Context.from_rows("1234", "de", ["X.", ".X", "X.", "?."])
    doubt = DecisionDoubt(Doubt(Certainty(conditions), range(3)), decisions)
    assert (doubt.status(0b001, 0), doubt.deciding(0b001, 0, 5).first) == ("depends", [(1, 0b0001)])
    assert (doubt.status(0b100, 0), doubt.deciding(0b100, 0, 5).first) == ("depends", [(3, 0b1000)])
    assert (doubt.status(0b010, 1), doubt.status(0b100, 1)) == ("certain", "refuted")


def test_a_working_context_is_judged_against_the_original():
    context = Context.from_rows("123", "abc", ["?XX", "XX?", ".X."])

    def doubt(method):
        return Doubt(Certainty(context), Completer(context, LIMITS).treat(method).attributes)

    assert doubt("drop-attributes").status(0, 0b1) == "certain"  # The one attribute left is b.
    assert doubt("zero").status(0, 0b1) == "refuted"
    assert doubt("extend").status(0b001, 0b100) == "depends"
    assert doubt("extend").status(0b1000, 0b100) == "about unknown cells"
    assert doubt("extend").rule_range(0b1000, 0b100) is None


@pytest.mark.parametrize("table", VECTORS["tables"], ids=lambda table: table["name"])
def test_the_vectors_that_the_page_script_also_runs(table):
    context = Context.from_rows(table["objects"], table["attributes"], table["rows"])
    blocks = [Block(scale["attributes"], flags(scale["patterns"])) for scale in table["scales"]]
    certainty = Certainty(context, blocks, [tuple(map(bits_of, sides)) for sides in table.get("knowledge", [])])
    for case in table["cases"]:
        sides = bits_of(case["premise"]), bits_of(case["conclusion"])
        assert certainty.status(*sides) == case["status"]
        assert certainty.background.holds(*sides) == case["by_construction"]
        assert members(certainty.refuters(*sides)) == case["refuters"]
        assert [[g, members(column)] for g, column in certainty.deciding(*sides, 100).first] == case["deciding"]
        assert list(map(members, certainty.background.shorten_rule(*sides))) == case["shortened"]


def test_a_missing_value_is_one_value_of_its_scale():
    table = VECTORS["tables"][0]
    answers = {
        tuple(", ".join(table["attributes"][m] for m in case[side]) for side in ("premise", "conclusion")): case
        for case in table["cases"]
    }
    assert answers["age ≥ 65", "age ≥ 18"]["status"] == "certain"
    assert answers["colour = green, colour = red", "colour = blue"]["status"] == "certain"
    assert answers["age ≥ 18, colour = blue", "age ≥ 65"]["deciding"] == [[7, [0, 1]], [7, [2, 3, 4]]]
