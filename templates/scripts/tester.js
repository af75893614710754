// Testing an implication: a derivation from the basis, or a counterexample.

/** The steps of forward chaining that the goal needs, each with the attributes that it contributes. */
function derivation(basis, premise, goal) {
  const steps = [];
  for (let known = premise, before = -1n; known !== before && !isSubset(goal, known); ) {
    before = known;
    for (const [index, [from, to]] of basis.entries()) {
      if (isSubset(from, known) && to & ~known) {
        steps.push({ number: index + 1, from, gained: to & ~known });
        known |= to;
      }
    }
  }
  const needed = [];
  for (const step of steps.reverse()) {
    if (!(step.gained & goal)) continue;
    needed.unshift({ ...step, gained: step.gained & goal });
    goal |= step.from;
  }
  return needed;
}

function addTester(place, page) {
  const context = contextOf(page);
  const { objects, attributes } = context;
  if (!attributes.names.length) return;
  const panel = element("div", { class: "panel", role: "status" });
  let basis;

  function verdict(premise, conclusion) {
    const claim = [attributes.set(premise), " → ", attributes.set(conclusion)];
    const holders = objects.having(premise);
    const exceptions = members(holders & ~objects.having(conclusion));
    if (exceptions.length) {
      const g = exceptions[0];
      const count = `Of the ${counted(members(holders).length, "object")} with the premise, ${exceptions.length} break${exceptions.length > 1 ? "" : "s"} it.`;
      return [
        paragraph(claim, bold(" does not hold.")),
        paragraph("Counterexample: ", objects.one(g), " has the premise but lacks ", attributes.set(conclusion & ~objects.sets[g]), ". ", count),
      ];
    }
    const holds = paragraph(claim, bold(" holds"), `, with support ${members(holders).length}.`);
    if (isSubset(conclusion, premise)) return [holds, paragraph("The conclusion is part of the premise.")];
    basis ??= window.fcareport.bases?.get(page.dataset.report)?.map((text) => text.split(" ").map(fromHex));
    const steps = derivation(basis ?? [], premise, conclusion).map(({ number, from, gained }) =>
      element("li", {}, `By implication ${number}, `, attributes.set(from), " gives ", attributes.set(gained), "."),
    );
    return [holds, element("ol", {}, steps)];
  }

  const test = () => panel.replaceChildren(...(then.ticked() ? verdict(given.ticked(), then.ticked()) : []));
  const given = attributeTicks(context, "If an object has", test);
  const then = attributeTicks(context, "then it has", test);
  place.append(element("h2", {}, "Test an implication"), given.fieldset, then.fieldset, panel);
}
