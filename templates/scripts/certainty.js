// What holds whatever the unknown cells are. This follows fcareport/methods/certainty.py; both run the same vectors.

/** @import { IncompleteData } from "./types.js" */
import { bit, bitsOf, everything, fromHex, has, isSubset, members } from "./bits.js";
import { Context } from "./context.js";

/**
 * One thing that is not known of an object: a cell, or a value with all the attributes of its column.
 * @typedef {[object: number, attributes: number[]]} Gap
 */

/**
 * @typedef {object} Judgement Its indices are those of the incomplete context.
 * @property {"certain" | "refuted" | "depends" | "about unknown cells"} status
 * @property {bigint} refuters The objects that break the implication in every completion.
 * @property {Gap[]} gaps Those that can decide it.
 */

export class Doubt {
  /** @param {IncompleteData} data */
  constructor(data) {
    this.context = Context.decode(data);
    this.unknown = data.unknown.map(fromHex);
    this.origins = data.origins;
    const { background } = this.context;
    /** The attributes that every value of their scale has. */
    this.always = background.closure(0n);
    /** The crosses of every completion. */
    this.sure = this.#filled((m) => has(this.always, m));
    /** The crosses of some completion. */
    this.possible = this.#filled((m) => background.isPossible(bit(m)));
  }

  /**
   * Judge an implication of the working context.
   * @param {bigint} workingPremise
   * @param {bigint} workingConclusion
   * @returns {Judgement}
   */
  judge(workingPremise, workingConclusion) {
    if (!isSubset(workingPremise | workingConclusion, everything(this.origins.length))) {
      return { status: "about unknown cells", refuters: 0n, gaps: [] };
    }
    const [premise, conclusion] = [workingPremise, workingConclusion].map((bits) =>
      bitsOf(members(bits).map((m) => this.origins[m])),
    );
    const news = conclusion & ~this.context.background.closure(premise);
    const doubters = this.possible.extent(premise) & ~this.sure.extent(news);
    const refuters = this.sure.extent(premise) & ~this.#mightHave(conclusion);
    const gaps = this.#gaps([
      { attributes: premise & ~this.always, objects: doubters },
      { attributes: news, objects: doubters & this.#mightHave(premise | conclusion) },
    ]);
    if (!doubters) return { status: "certain", refuters, gaps };
    return { status: refuters ? "refuted" : "depends", refuters, gaps };
  }

  /**
   * The context with crosses in the unknown cells of the attributes that pass a test.
   * @param {(m: number) => boolean} test
   */
  #filled(test) {
    const { objects, attributes, columns } = this.context;
    return new Context(
      objects,
      attributes,
      columns.map((column, m) => (test(m) ? column | this.unknown[m] : column)),
    );
  }

  /** @param {bigint} attributes */
  #mightHave(attributes) {
    return this.context.background.isPossible(attributes) ? this.possible.extent(attributes) : 0n;
  }

  /**
   * The gaps within these rectangles, in the order of the table.
   * @param {{ attributes: bigint, objects: bigint }[]} rectangles
   */
  #gaps(rectangles) {
    /** @type {Map<bigint, bigint>} */
    const objectsOf = new Map();
    for (const { attributes, objects } of rectangles) {
      for (const m of members(attributes)) {
        const column = this.context.background.columnOf(m);
        if (!objectsOf.has(column)) objectsOf.set(column, objects & this.unknown[m]);
      }
    }
    /** @type {Gap[]} */
    const gaps = [];
    for (const [column, objects] of objectsOf) for (const g of members(objects)) gaps.push([g, members(column)]);
    return gaps.sort(([g, first], [h, second]) => g - h || first[0] - second[0]);
  }
}
