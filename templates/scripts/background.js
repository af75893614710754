// Scales as background knowledge. This follows fcareport/methods/background.py; both run tests/vectors/certainty.json.

/** @import { BlockData } from "./types.js" */
import { bit, bitsOf, everything, fromHex, has, isSubset, members, union } from "./bits.js";
import { required } from "./lists.js";

/**
 * The attributes of one column, and the patterns of crosses that its scale allows.
 * @typedef {{ attributes: bigint, patterns: bigint[] }} Scale
 */

/**
 * What all patterns of a scale with these attributes share, or null if no pattern has them.
 * @param {Scale} scale
 * @param {bigint} attributes
 */
function impliedBy(scale, attributes) {
  const fitting = scale.patterns.filter((pattern) => isSubset(attributes & scale.attributes, pattern));
  return fitting.length ? fitting.reduce((shared, pattern) => shared & pattern) : null;
}

export class Background {
  /** @type {Map<number, bigint>} */
  #weaker = new Map();

  /**
   * @param {bigint[]} columns The objects of each attribute of the context.
   * @param {BlockData[]} blocks
   */
  constructor(columns, blocks) {
    this.columns = columns;
    /** @type {Scale[]} */
    this.scales = blocks.map(({ attributes, patterns }) => ({
      attributes: fromHex(attributes),
      patterns: patterns.map(fromHex),
    }));
    this.scaled = union(this.scales.map((scale) => scale.attributes));
  }

  /**
   * Whether some combination of values has all these attributes.
   * @param {bigint} attributes
   */
  isPossible(attributes) {
    return this.scales.every((scale) => impliedBy(scale, attributes) !== null);
  }

  /**
   * What every combination of values with these attributes has; everything if there is no such combination.
   * @param {bigint} attributes
   */
  closure(attributes) {
    if (!this.isPossible(attributes)) return everything(this.columns.length);
    return attributes | union(this.scales.map((scale) => required(impliedBy(scale, attributes))));
  }

  /**
   * Whether an implication holds by the scales alone.
   * @param {bigint} premise
   * @param {bigint} conclusion
   */
  holds(premise, conclusion) {
    return isSubset(conclusion, this.closure(premise));
  }

  /**
   * The attributes that come from the same column as m, itself included.
   * @param {number} m
   */
  columnOf(m) {
    return this.#scaleOf(m)?.attributes ?? bit(m);
  }

  /**
   * The attributes without those that another of them brings along. The rest has the same objects.
   * @param {bigint} attributes
   */
  shorten(attributes) {
    return attributes & ~this.#broughtBy(attributes);
  }

  /**
   * Both sides shortened. The conclusion also loses what the premise brings along, unless that is all of it.
   * @param {bigint} premise
   * @param {bigint} conclusion
   */
  shortenRule(premise, conclusion) {
    const news = conclusion & ~this.#broughtBy(premise);
    return [this.shorten(premise), this.shorten(news || conclusion)];
  }

  /** @param {number} m */
  #scaleOf(m) {
    return this.scales.find((scale) => has(scale.attributes, m));
  }

  /** @param {bigint} attributes */
  #broughtBy(attributes) {
    return union(members(attributes & this.scaled).map((m) => this.#weakerThan(m)));
  }

  /**
   * What m brings along by its scale, and in the context too. Of two that bring each other, the first is stronger.
   * @param {number} m
   */
  #weakerThan(m) {
    if (!this.#weaker.has(m)) {
      const scale = required(this.#scaleOf(m));
      /** @param {number} n */
      const brought = (n) => impliedBy(scale, bit(n)) ?? 0n;
      /** @param {number} n */
      const isWeaker = (n) => isSubset(this.columns[m], this.columns[n]) && (n > m || !has(brought(n), m));
      this.#weaker.set(m, bitsOf(members(brought(m)).filter(isWeaker)));
    }
    return required(this.#weaker.get(m));
  }
}
