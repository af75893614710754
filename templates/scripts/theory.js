// Which rows can exist, given the scales and the knowledge. This follows fcareport/methods/theory.py.

/** @import { Scale } from "./background.js" */
import { bit, isSubset, members, union } from "./bits.js";

/**
 * What is known of one object. The attributes in neither set are unknown.
 * @typedef {{ crosses: bigint, blanks: bigint }} PartialRow
 */

/** @type {(scale: Scale, row: PartialRow) => bigint[]} */
function fitting({ attributes, patterns }, { crosses, blanks }) {
  return patterns.filter((pattern) => isSubset(crosses & attributes, pattern) && !(pattern & blanks));
}

export class Theory {
  /**
   * @param {Scale[]} scales
   * @param {bigint[][]} implications Each is a premise and a conclusion.
   */
  constructor(scales, implications) {
    this.scales = scales;
    this.implications = implications;
    const mentioned = union(implications.flat());
    this.linkedScales = scales.filter((scale) => scale.attributes & mentioned);
    /** The attributes of the implications, with the others of their columns. */
    this.linked = mentioned | union(this.linkedScales.map((scale) => scale.attributes));
  }

  /**
   * Whether the unknown cells of a row can be filled so that it respects the theory.
   * @param {PartialRow} row
   */
  allows(row) {
    const chained = this.#chain(row);
    return chained !== null && this.#search(chained, new Map());
  }

  /**
   * Whether some allowed filling of a row has the premise and lacks some of the conclusion.
   * @param {PartialRow} row
   * @param {bigint} premise
   * @param {bigint} conclusion
   */
  canBreak({ crosses, blanks }, premise, conclusion) {
    return members(conclusion).some((m) => this.allows({ crosses: crosses | premise, blanks: blanks | bit(m) }));
  }

  /**
   * The row with all crosses that forward chaining adds, or null if that leads to a contradiction.
   * @param {PartialRow} row
   */
  #chain({ crosses, blanks }) {
    while (!(crosses & blanks)) {
      const before = crosses;
      for (const scale of this.scales) {
        const patterns = fitting(scale, { crosses, blanks });
        if (!patterns.length) return null;
        crosses |= patterns.reduce((shared, pattern) => shared & pattern);
      }
      for (const [premise, conclusion] of this.implications) if (isSubset(premise, crosses)) crosses |= conclusion;
      if (crosses === before) return { crosses, blanks };
    }
    return null;
  }

  /**
   * Try the values of the undecided columns, first those of the column whose values have failed most often.
   * @param {PartialRow} row
   * @param {Map<Scale, number>} failures
   * @returns {boolean}
   */
  #search(row, failures) {
    const undecided = this.linkedScales.filter((own) => !fitting(own, row).includes(row.crosses & own.attributes));
    const [scale] = undecided.sort((first, second) => (failures.get(second) ?? 0) - (failures.get(first) ?? 0));
    if (!scale) return true;
    return fitting(scale, row).some((pattern) => {
      const next = this.#chain({ crosses: row.crosses | pattern, blanks: row.blanks | (scale.attributes & ~pattern) });
      if (!next) failures.set(scale, (failures.get(scale) ?? 0) + 1);
      return next !== null && this.#search(next, failures);
    });
  }
}
