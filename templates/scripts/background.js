// Scales as background knowledge. This follows fcareport/methods/background.py; both run tests/vectors/certainty.json.

class Background {
  #weaker = new Map();

  /** A block has the attributes of one column, and the patterns of crosses that its scale allows. */
  constructor(context, blocks) {
    this.context = context;
    this.scales = blocks.map(({ attributes, patterns }) => ({
      attributes: fromHex(attributes),
      patterns: patterns.map(fromHex),
    }));
    this.scaled = union(this.scales.map((scale) => scale.attributes));
  }

  /** For each scale, what all its patterns with these attributes share; null where no pattern has them. */
  #implied(attributes, scales = this.scales) {
    return scales.map((scale) => {
      const fitting = scale.patterns.filter((pattern) => isSubset(attributes & scale.attributes, pattern));
      return fitting.length ? fitting.reduce((shared, pattern) => shared & pattern) : null;
    });
  }

  isPossible(attributes) {
    return !this.#implied(attributes).includes(null);
  }

  /** What every combination of values with these attributes has; everything if there is no such combination. */
  closure(attributes) {
    const implied = this.#implied(attributes);
    return implied.includes(null) ? everything(this.context.attributes.length) : attributes | union(implied);
  }

  holds(premise, conclusion) {
    return isSubset(conclusion, this.closure(premise));
  }

  /** The attributes that come from the same column as m, itself included. */
  columnOf(m) {
    return this.#scaleOf(m)?.attributes ?? bit(m);
  }

  /** Without the attributes that another of them brings along. The rest has the same objects. */
  shorten(attributes) {
    return attributes & ~this.#broughtBy(attributes);
  }

  /** Both sides shortened. The conclusion also loses what the premise brings along, unless that is all of it. */
  shortenRule(premise, conclusion) {
    return [this.shorten(premise), this.shorten(conclusion & ~this.#broughtBy(premise) || conclusion)];
  }

  #scaleOf(m) {
    return this.scales.find((scale) => has(scale.attributes, m));
  }

  #broughtBy(attributes) {
    return union(members(attributes & this.scaled).map((m) => this.#weakerThan(m)));
  }

  /** What m brings along by its scale, and in the context too. Of two that bring each other, the first is stronger. */
  #weakerThan(m) {
    if (!this.#weaker.has(m)) {
      const { columns } = this.context;
      const brought = (n) => this.#implied(bit(n), [this.#scaleOf(m)])[0] ?? 0n;
      const isWeaker = (n) => isSubset(columns[m], columns[n]) && (n > m || !has(brought(n), m));
      this.#weaker.set(m, bitsOf(members(brought(m)).filter(isWeaker)));
    }
    return this.#weaker.get(m);
  }
}
