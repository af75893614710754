// What holds whatever the unknown cells are. This follows fcareport/methods/certainty.py; both run the same vectors.

class Doubt {
  constructor(data) {
    this.context = Context.decode(data);
    this.unknown = data.unknown.map(fromHex);
    this.origins = data.origins;
    const { objects, attributes, columns, background } = this.context;
    const filled = (test) =>
      new Context(
        objects,
        attributes,
        columns.map((column, m) => (test(m) ? column | this.unknown[m] : column)),
      );
    this.always = background.closure(0n);
    this.sure = filled((m) => has(this.always, m));
    this.possible = filled((m) => background.isPossible(bit(m)));
  }

  /**
   * The status of an implication of the working context, with its evidence in the numbering of the incomplete one:
   * the objects that break it in every completion, and the gaps [object, the attributes of a column] that can decide it.
   */
  judge(workingPremise, workingConclusion) {
    if ((workingPremise | workingConclusion) >> BigInt(this.origins.length)) return { status: "about unknown cells" };
    const [premise, conclusion] = [workingPremise, workingConclusion].map((bits) =>
      bitsOf(members(bits).map((m) => this.origins[m])),
    );
    const news = conclusion & ~this.context.background.closure(premise);
    const doubters = this.possible.extent(premise) & ~this.sure.extent(news);
    const refuters = this.sure.extent(premise) & ~this.#mightHave(conclusion);
    const gaps = this.#gaps([
      [premise & ~this.always, doubters],
      [news, doubters & this.#mightHave(premise | conclusion)],
    ]);
    return { status: !doubters ? "certain" : refuters ? "refuted" : "depends", refuters, gaps };
  }

  #mightHave(attributes) {
    return this.context.background.isPossible(attributes) ? this.possible.extent(attributes) : 0n;
  }

  #gaps(sides) {
    const objectsOf = new Map();
    for (const [attributes, objects] of sides) {
      for (const m of members(attributes)) {
        const column = this.context.background.columnOf(m);
        if (!objectsOf.has(column)) objectsOf.set(column, objects & this.unknown[m]);
      }
    }
    const gaps = [...objectsOf].flatMap(([column, objects]) => members(objects).map((g) => [g, members(column)]));
    return gaps.sort((a, b) => a[0] - b[0] || a[1][0] - b[1][0]);
  }
}
