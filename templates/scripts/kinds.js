// How each kind of lattice speaks of a concept of its context. The other kinds are those of fcareport/methods/kinds.py.

/** @import { Context } from "./context.js" */
/** @import { Concept, Content, DerivedSideData, KindData } from "./types.js" */
import { bitsOf, everything, members, size } from "./bits.js";
import { LONG_SET, MANY_OBJECTS, Names, objectCount } from "./names.js";
import { gettext } from "./words.js";

const STEP_NAMES = 3;
const SUMMARY_NAMES = 8;

/** @typedef {{ names: Names, bits: bigint }} NamedSet */

/**
 * One line of what a panel says about a concept.
 * @typedef {{ title: string, content: Content }} Side
 */

/**
 * @param {NamedSet} objects
 * @param {boolean} isCounted
 */
function namesOrCount({ names, bits }, isCounted) {
  const count = size(bits);
  return isCounted || count > LONG_SET ? [objectCount(count)] : names.texts(bits);
}

/** The ordinary concept lattice. */
export class ConceptKind {
  /** Whether a concept further up has more attributes. */
  growsUpward = false;
  /** Whether the context's objects are those of the table. */
  countsObjects = true;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /**
   * @param {Concept} concept
   * @returns {Side[]}
   */
  sides({ extent, intent }) {
    const { objects, attributes } = this.context;
    const mostObjects = objects.length > MANY_OBJECTS ? SUMMARY_NAMES : MANY_OBJECTS;
    return [
      { title: gettext("Extent (%(count)s)", { count: size(extent) }), content: objects.set(extent, mostObjects) },
      { title: gettext("Intent (%(count)s)", { count: size(intent) }), content: attributes.set(intent, LONG_SET) },
    ];
  }

  /**
   * The attributes of the concept with this intent, in short.
   * @param {bigint} intent
   */
  summary(intent) {
    const { attributes, background } = this.context;
    return attributes.brief(background.shorten(intent), SUMMARY_NAMES);
  }

  /**
   * The attributes in which two neighbours differ.
   * @param {Concept} first
   * @param {Concept} second
   */
  difference(first, second) {
    return this.context.attributes.series(first.intent ^ second.intent, STEP_NAMES);
  }

  /**
   * The texts for above and for below a node.
   * @param {Concept} concept
   * @param {boolean} isCounted
   */
  fullLabels({ extent, intent }, isCounted) {
    const { objects, attributes } = this.context;
    return { above: attributes.texts(intent), below: namesOrCount({ names: objects, bits: extent }, isCounted) };
  }
}

/** The objects or the attributes of a table, from which those of another kind's context are derived. */
class DerivedSide {
  /**
   * @param {DerivedSideData} data
   * @param {"g" | "m"} css
   */
  constructor({ names, origins }, css) {
    this.names = new Names(names, css);
    this.origins = origins.map(([source, mode, degree]) => ({ source, mode, degree }));
  }

  /**
   * A set of the originals themselves.
   * @param {bigint} bits
   * @returns {NamedSet}
   */
  own(bits) {
    return { names: this.names, bits };
  }

  /**
   * The originals behind these derived ones: all, or those of one mode.
   * @param {bigint} derived
   * @param {"plain" | "negated"} [mode]
   */
  sources(derived, mode) {
    const origins = members(derived).map((i) => this.origins[i]);
    return this.own(bitsOf(origins.filter((origin) => !mode || origin.mode === mode).map(({ source }) => source)));
  }

  /**
   * The originals that are not behind these derived ones.
   * @param {bigint} derived
   */
  others(derived) {
    return this.own(everything(this.names.length) & ~this.sources(derived).bits);
  }

  /**
   * The originals with the highest degree that each has, as names of their own.
   * @param {bigint} derived
   * @returns {NamedSet}
   */
  graded(derived) {
    /** @type {Map<number, number>} */
    const degrees = new Map();
    for (const { source, degree } of members(derived).map((i) => this.origins[i])) {
      degrees.set(source, Math.max(degree, degrees.get(source) ?? 0));
    }
    const texts = [...degrees].map(
      ([source, degree]) => this.names.text(source) + (degree < 1 ? ` (${Number(degree.toFixed(3))})` : ""),
    );
    return { names: new Names(texts, this.names.css), bits: everything(texts.length) };
  }
}

/**
 * A part of a concept in the table's own terms. Its title has a gap for its size.
 * @typedef {{ title: (values: { count: number }) => string, set: NamedSet }} Part
 */

/**
 * For each kind, the parts of a concept of its derived context.
 * @type {Record<string, (kind: OtherKind, concept: Concept) => Part[]>}
 */
const PARTS_OF_KIND = {
  "property-oriented": ({ objects, attributes, hasOpenCells }, { extent, intent }) => [
    { title: (values) => gettext("Objects (%(count)s)", values), set: objects.own(extent) },
    { title: (values) => gettext("Some of them have (%(count)s)", values), set: attributes.others(intent) },
    {
      title: (values) =>
        hasOpenCells
          ? gettext("None of them is known to have (%(count)s)", values)
          : gettext("None of them has (%(count)s)", values),
      set: attributes.sources(intent),
    },
  ],
  "object-oriented": ({ objects, attributes, hasOpenCells }, { extent, intent }) => [
    { title: (values) => gettext("Objects (%(count)s)", values), set: objects.others(intent) },
    {
      title: (values) =>
        hasOpenCells
          ? gettext("Only these objects are known to have (%(count)s)", values)
          : gettext("Only these objects have (%(count)s)", values),
      set: attributes.own(extent),
    },
  ],
  "three-way": ({ objects, attributes }, { extent, intent }) => [
    { title: (values) => gettext("Objects (%(count)s)", values), set: objects.own(extent) },
    { title: (values) => gettext("All have (%(count)s)", values), set: attributes.sources(intent, "plain") },
    { title: (values) => gettext("All lack (%(count)s)", values), set: attributes.sources(intent, "negated") },
  ],
  "attribute-three-way": ({ objects, attributes }, { extent, intent }) => [
    { title: (values) => gettext("Attributes (%(count)s)", values), set: attributes.own(intent) },
    { title: (values) => gettext("Have all of them (%(count)s)", values), set: objects.sources(extent, "plain") },
    { title: (values) => gettext("Have none of them (%(count)s)", values), set: objects.sources(extent, "negated") },
  ],
  approximate: ({ objects, attributes }, { extent, intent }) => [
    { title: (values) => gettext("Objects (%(count)s)", values), set: objects.own(extent) },
    { title: (values) => gettext("Surely share (%(count)s)", values), set: attributes.sources(intent, "plain") },
    { title: (values) => gettext("Possibly share (%(count)s)", values), set: attributes.sources(intent) },
  ],
  fuzzy: ({ objects, attributes }, { extent, intent }) => [
    { title: (values) => gettext("Objects, to the degree (%(count)s)", values), set: objects.graded(extent) },
    { title: (values) => gettext("Attributes, to the degree (%(count)s)", values), set: attributes.graded(intent) },
  ],
};

/** A lattice that is the concept lattice of a derived context. It has the methods of `ConceptKind`. */
export class OtherKind {
  /**
   * @param {Context} context The derived one.
   * @param {KindData} data
   * @param {boolean} hasOpenCells Whether the table has unknown cells that were left blank.
   */
  constructor(context, { name, objects, attributes }, hasOpenCells) {
    this.context = context;
    this.objects = new DerivedSide(objects, "g");
    this.attributes = new DerivedSide(attributes, "m");
    this.hasOpenCells = hasOpenCells;
    this.isFuzzy = name === "goedel" || name === "lukasiewicz";
    this.partsOf = PARTS_OF_KIND[this.isFuzzy ? "fuzzy" : name];
    this.growsUpward = name === "property-oriented" || name === "object-oriented";
    this.countsObjects = ["property-oriented", "three-way", "approximate"].includes(name);
  }

  /**
   * The two sets that label a concept. Where ¬ or ◇ tells the derived names apart, they consist of those.
   * @param {Concept} concept
   * @returns {{ objects: NamedSet, attributes: NamedSet }}
   */
  #labelSets(concept) {
    if (this.growsUpward || this.isFuzzy) {
      const [objects, attributes] = this.partsOf(this, concept);
      return { objects: objects.set, attributes: attributes.set };
    }
    return {
      objects: { names: this.context.objects, bits: concept.extent },
      attributes: { names: this.context.attributes, bits: concept.intent },
    };
  }

  /**
   * @param {Concept} concept
   * @returns {Side[]}
   */
  sides(concept) {
    return this.partsOf(this, concept).map(({ title, set }) => ({
      title: title({ count: size(set.bits) }),
      content: set.names.set(set.bits),
    }));
  }

  /** @param {bigint} intent */
  summary(intent) {
    const { names, bits } = this.#labelSets(this.context.concept(intent)).attributes;
    return names.brief(bits, SUMMARY_NAMES);
  }

  /**
   * @param {Concept} first
   * @param {Concept} second
   */
  difference(first, second) {
    if (this.isFuzzy) {
      const { names, bits } = this.attributes.graded(first.intent ^ second.intent);
      return names.series(bits, STEP_NAMES);
    }
    const [own, other] = [first, second].map((concept) => this.#labelSets(concept).attributes);
    return own.names.series(own.bits ^ other.bits, STEP_NAMES);
  }

  /**
   * @param {Concept} concept
   * @param {boolean} isCounted
   */
  fullLabels(concept, isCounted) {
    const { objects, attributes } = this.#labelSets(concept);
    return { above: attributes.names.texts(attributes.bits), below: namesOrCount(objects, isCounted) };
  }
}
