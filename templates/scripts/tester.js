// Testing an implication: a derivation from the basis, or a counterexample.

/** The steps of forward chaining that the goal needs, each with the attributes that it contributes. */
function derivation(basis, premise, goal) {
  const steps = [];
  for (let known = premise, before = -1n; known !== before && !isSubset(goal, known);) {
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

class Tester {
  constructor(place, report, address) {
    Object.assign(this, { place, report, address, context: report.context, panel: emptyPanel() });
    const changed = () => {
      const [premise, conclusion] = this.sides.map((ticks) => ticks.ticked);
      address.record(
        conclusion ? { ...this.#state(premise, conclusion), row: null } : { if: null, then: null, row: null },
      );
      this.#test(premise, conclusion);
    };
    this.sides = [gettext("If an object has"), gettext("then it has")].map(
      (legend) => new Ticks(this.context.attributes, legend, changed),
    );
    place.append(
      element("h2", {}, gettext("Test an implication")),
      ...this.sides.map((ticks) => ticks.fieldset),
      this.panel,
    );
  }

  #state(premise, conclusion) {
    return { if: this.context.attributes.keysOf(premise), then: this.context.attributes.keysOf(conclusion) };
  }

  /** Test the implication that a link names. */
  async follow(link) {
    const found = [link?.if, link?.then].map((keys) => this.context.attributes.resolve(keys ?? []));
    const missing = found.flatMap((side) => side.missing);
    found.forEach((side, i) => this.sides[i].show(missing.length ? 0n : side.bits));
    if (missing.length) fill(this.panel, caution(goneText(missing)));
    else await this.#test(found[0].bits, found[1].bits);
    if (link && !this.address.state.row) this.panel.scrollIntoView({ block: "nearest" });
  }

  async #test(premise, conclusion) {
    if (!conclusion) return fill(this.panel);
    const show = (steps) => {
      const link = element(
        "a",
        { href: this.address.link(this.#state(premise, conclusion)) },
        gettext("Link to this implication"),
      );
      fill(
        this.panel,
        this.#verdict(premise, conclusion),
        this.#certainty(premise, conclusion),
        steps,
        paragraph(link),
      );
    };
    show(null);
    const steps = await this.#derivation(premise, conclusion);
    if (steps && this.sides[0].ticked === premise && this.sides[1].ticked === conclusion) show(steps);
  }

  #verdict(premise, conclusion) {
    const { context } = this;
    const claim = [context.attributes.set(premise), " → ", context.attributes.set(conclusion)];
    const holders = context.extent(premise);
    const exceptions = holders & ~context.extent(conclusion);
    const isIncomplete = this.report.doubt !== null;
    if (exceptions) {
      const verdict = isIncomplete
        ? gettext("%(claim)s does not hold in the working context.", { claim })
        : gettext("%(claim)s does not hold.", { claim });
      return [element("p", { class: "verdict" }, verdict), this.#counterexample(premise, conclusion, exceptions)];
    }
    const values = { claim, support: size(holders) };
    const verdict = isIncomplete
      ? gettext("%(claim)s holds in the working context, with support %(support)s.", values)
      : gettext("%(claim)s holds, with support %(support)s.", values);
    return element("p", { class: "verdict" }, verdict);
  }

  /** An object that is known to break the implication is preferred to one that rests on unknown cells. */
  #counterexample(premise, conclusion, exceptions) {
    const { context } = this;
    const guessedIn = (m) => context.guessed?.[m] ?? 0n;
    const knownToLack = union(members(conclusion).map((m) => exceptions & ~context.columns[m] & ~guessedIn(m)));
    const known = knownToLack & ~union(members(premise).map(guessedIn));
    const [g] = members(known || exceptions);
    const lacking = conclusion & ~context.intent(bit(g));
    const object = context.objects.one(g);
    const surely = bitsOf(members(lacking).filter((m) => !has(guessedIn(m), g)));
    const text = known
      ? gettext("Counterexample: %(object)s has the premise but lacks %(attributes)s.", {
          object,
          attributes: context.attributes.set(surely),
        })
      : gettext("As the table was completed, %(object)s breaks it. That rests on what is unknown: %(cells)s.", {
          object,
          cells: context.cellNames(context.guessedCells(bit(g), premise | lacking)),
        });
    const count = size(exceptions);
    return paragraph(text, " ", count > 1 ? gettext("In all, %(count)s rows of the table break it.", { count }) : null);
  }

  #certainty(premise, conclusion) {
    const { doubt } = this.report;
    if (!doubt) return null;
    const { objects, attributes } = doubt.context;
    const { status, refuters, gaps } = doubt.judge(premise, conclusion);
    if (status === "certain") return paragraph(gettext("It is certain: it holds whatever the unknown cells are."));
    if (status === "refuted") {
      return paragraph(
        gettext("It fails in every completion: %(object)s is known to break it.", {
          object: objects.one(members(refuters)[0]),
        }),
      );
    }
    if (status !== "depends") return paragraph(gettext("It names a column of unknown cells, which no completion has."));
    const named = ([g, column]) => [
      "(",
      objects.one(g),
      ", ",
      column.length > 1 ? attributes.set(bitsOf(column), 3) : attributes.one(column[0]),
      ")",
    ];
    const cells = series(gaps.slice(0, SHORT_SET).map(named), gaps.length);
    return paragraph(gettext("It is possible, but not certain: it depends on the unknown cells %(cells)s.", { cells }));
  }

  /** Why an implication holds; null if it does not, or if the page was given no basis. */
  async #derivation(premise, conclusion) {
    const { context } = this;
    if (!isSubset(conclusion, context.concept(premise).intent)) return null;
    if (isSubset(conclusion, premise)) return paragraph(gettext("The conclusion is part of the premise."));
    if (context.background.holds(premise, conclusion))
      return paragraph(gettext("It holds by construction: the scales allow nothing else."));
    if ("withoutBasis" in this.place.dataset) return null;
    this.basis ??= (await load(this.report.name, "basis"))?.map((text) => text.split(" ").map(fromHex));
    const step = ({ number, from, gained }) => {
      const sets = { premise: context.attributes.set(from), gained: context.attributes.set(gained) };
      return element(
        "li",
        {},
        gettext("By implication %(number)s, %(premise)s gives %(gained)s.", { number: String(number), ...sets }),
      );
    };
    return this.basis ? element("ol", {}, derivation(this.basis, premise, conclusion).map(step)) : null;
  }
}

async function addTester(place, address) {
  const report = await reportOf(place);
  if (!report.context.attributes.length) return;
  const tester = new Tester(place, report, address);
  await address.watch(
    () => address.part(["if", "then"]),
    (link) => tester.follow(link),
  );
}
