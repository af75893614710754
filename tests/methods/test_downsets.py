"""Irreducibles and down-sets against the definitions, on seeded random contexts."""

from collections import Counter

from definitions import Literal, as_set, random_context, subsets

from fcareport.core.arrows import arrows
from fcareport.methods.downsets import downset_route, image_lattice
from fcareport.methods.irreducibles import join_irreducibles
from fcareport.support.limits import DEFAULT_LIMITS as LIMITS

CONTEXTS = [random_context(seed, most=6) for seed in range(120)]


def join_irreducible_extents(literal):
    return [extent for extent, count in Counter(up for _, up in literal.covers()).items() if count == 1]


def downsets_of(sets):
    return [chosen for chosen in subsets(sets) if all(low in chosen for up in chosen for low in sets if low < up)]


def test_irreducibles_have_one_lower_cover_and_a_witness():
    for context in CONTEXTS:
        literal, relation = Literal(context), arrows(context)
        found = join_irreducibles(context, relation)
        extents = [literal.extent(literal.intent(item.objects)) for item in found]
        assert Counter(extents) == Counter(join_irreducible_extents(literal))
        assert all(relation.both[g, item.witness] for item in found for g in item.objects)


def test_every_step_of_the_downset_routes():
    for context in CONTEXTS + [context.dual for context in CONTEXTS]:
        literal, route = Literal(context), downset_route(context, arrows(context), LIMITS)
        sets, images = list(map(as_set, route.sets)), [step.image for step in route.steps]
        listed = [frozenset(sets[i] for i in as_set(step.downset)) for step in route.steps]
        assert Counter(listed) == Counter(downsets_of(join_irreducible_extents(literal)))
        for number, (step, downset) in enumerate(zip(route.steps, listed, strict=True)):
            assert as_set(step.image) == literal.intent(frozenset().union(*downset))
            assert step.repeats == (None if (first := images.index(step.image)) == number else first)
        assert set(map(as_set, images)) == {intent for _, intent in literal.concepts()}
        assert set(image_lattice(context, arrows(context), LIMITS).intents) == set(images)
