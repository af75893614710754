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

  /** What the unknown cells mean for an implication: its known counterexamples, and the cells that could make one. */
  function doubts(premise, conclusion) {
    const data = window.fcareport.contexts.get(page.dataset.report).incomplete;
    if (!data || premise >> BigInt(data.width) || conclusion >> BigInt(data.width)) return [];
    const cells = [];
    for (const [g, name] of data.objects.entries()) {
      const [known, unknown] = [data.rows[g], data.unknown[g]].map(fromHex);
      const [possible, rest] = [known | unknown, conclusion & ~premise];
      if (!isSubset(premise, possible) || isSubset(rest, known)) continue;
      if (isSubset(premise, known) && !isSubset(rest, possible)) {
        return paragraph(bold("It fails in every completion: "), `${name} is known to break it.`);
      }
      const atStake = unknown & (isSubset(rest, possible) ? premise | rest : premise);
      cells.push(...attributes.list(atStake).map((attribute) => `(${name}, ${attribute})`));
    }
    const named = cells.slice(0, 30).join(", ") + (cells.length > 30 ? ` and ${cells.length - 30} more` : "");
    return cells.length
      ? paragraph(bold("It is possible, but not certain: "), `it depends on the unknown cells ${named}.`)
      : paragraph(bold("It is certain: "), "it holds whatever the unknown cells are.");
  }

  function verdict(premise, conclusion) {
    const claim = [attributes.set(premise), " → ", attributes.set(conclusion)];
    const doubt = doubts(premise, conclusion);
    const where = Array.isArray(doubt) ? "" : " in the working context";
    const holders = objects.having(premise);
    const exceptions = members(holders & ~objects.having(conclusion));
    if (exceptions.length) {
      const g = exceptions[0];
      const others = exceptions.length > 1 ? ` It is one of ${exceptions.length} such objects.` : "";
      return [
        paragraph(claim, bold(" does not hold"), where, "."),
        paragraph("Counterexample: ", objects.one(g), " has the premise but lacks ", attributes.set(conclusion & ~objects.sets[g]), ".", others),
        doubt,
      ];
    }
    const holds = [paragraph(claim, bold(" holds"), where, `, with support ${members(holders).length}.`), doubt];
    if (isSubset(conclusion, premise)) return [holds, paragraph("The conclusion is part of the premise.")];
    basis ??= window.fcareport.bases?.get(page.dataset.report)?.map((text) => text.split(" ").map(fromHex));
    const steps = derivation(basis ?? [], premise, conclusion).map(({ number, from, gained }) =>
      element("li", {}, `By implication ${number}, `, attributes.set(from), " gives ", attributes.set(gained), "."),
    );
    return [holds, element("ol", {}, steps)];
  }

  const test = () => panel.replaceChildren(...(then.ticked() ? verdict(given.ticked(), then.ticked()).flat(Infinity) : []));
  const given = attributeTicks(context, "If an object has", test);
  const then = attributeTicks(context, "then it has", test);
  place.append(element("h2", {}, "Test an implication"), given.fieldset, then.fieldset, panel);
}
