// What holds whatever the unknown cells are. This follows fcareport/methods/certainty.py; both run the same vectors.

/** @import { IncompleteData } from "./types.js" */
/** @import { PartialRow } from "./theory.js" */
import { bit, bitsOf, bitsWhere, everything, fromHex, has, isSubset, members, union } from "./bits.js";
import { Context } from "./context.js";
import { Theory } from "./theory.js";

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
    this.theory = new Theory(
      background.scales,
      data.knowledge.map((sides) => sides.map(fromHex)),
    );
    /** The objects with an unknown cell that the knowledge speaks of. The theory decides for each of them. */
    this.tied = union(members(this.theory.linked).map((m) => this.unknown[m])) | this.#partlyKnown();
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
    const doubters = this.#doubters(premise, conclusion);
    const refuters = this.sure.extent(premise) & ~this.#mightHave(conclusion);
    const couldConfirm = doubters & this.#mightHave(premise | conclusion);
    const gaps = this.#gaps([
      ...members(premise & ~this.always).map((m) => ({ m, objects: doubters })),
      ...members(conclusion & ~premise).map((m) => ({ m, objects: couldConfirm & this.#doubters(premise, bit(m)) })),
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

  /** The objects with a value of which only some attributes are known. */
  #partlyKnown() {
    const ofScales = this.context.background.scales.map((scale) => {
      const unknown = members(scale.attributes).map((m) => this.unknown[m]);
      return union(unknown) & ~unknown.reduce((all, objects) => all & objects);
    });
    return union(ofScales);
  }

  /**
   * The candidates without the tied objects whose row fails the test.
   * @param {bigint} candidates
   * @param {(row: PartialRow) => boolean} test
   */
  #confirmed(candidates, test) {
    const failing = members(candidates & this.tied).filter((g) => {
      const [crosses, unknown] = [this.context.columns, this.unknown].map((columns) =>
        bitsWhere(columns, (objects) => has(objects, g)),
      );
      return !test({ crosses, blanks: everything(this.unknown.length) & ~crosses & ~unknown });
    });
    return candidates & ~bitsOf(failing);
  }

  /**
   * The objects that break the implication in some completion.
   * @param {bigint} premise
   * @param {bigint} conclusion
   */
  #doubters(premise, conclusion) {
    const news = conclusion & ~this.context.background.closure(premise);
    const suspects = this.possible.extent(premise) & ~this.sure.extent(news);
    return this.#confirmed(suspects, (row) => this.theory.canBreak(row, premise, news));
  }

  /** @param {bigint} attributes */
  #mightHave(attributes) {
    if (!this.context.background.isPossible(attributes)) return 0n;
    return this.#confirmed(this.possible.extent(attributes), ({ crosses, blanks }) =>
      this.theory.allows({ crosses: crosses | attributes, blanks }),
    );
  }

  /**
   * The gaps of these objects under these attributes, in the order of the table.
   * @param {{ m: number, objects: bigint }[]} affected
   */
  #gaps(affected) {
    /** @type {Map<bigint, bigint>} */
    const objectsOf = new Map();
    for (const { m, objects } of affected) {
      const column = this.context.background.columnOf(m);
      objectsOf.set(column, (objectsOf.get(column) ?? 0n) | (objects & this.unknown[m]));
    }
    /** @type {Gap[]} */
    const gaps = [];
    for (const [column, objects] of objectsOf) for (const g of members(objects)) gaps.push([g, members(column)]);
    return gaps.sort(([g, first], [h, second]) => g - h || first[0] - second[0]);
  }
}
