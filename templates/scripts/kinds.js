// How each kind of lattice speaks of a concept of its context. The other kinds are those of fcareport/methods/kinds.py.

const STEP_NAMES = 3;
const SUMMARY_NAMES = 8;

function namesOrCount(objects, bits, isCounted) {
  const count = size(bits);
  return isCounted || count > LONG_SET
    ? [ngettext("%(count)s object", "%(count)s objects", count)]
    : objects.texts(bits);
}

class ConceptKind {
  /** Whether a concept further up has more attributes. */
  growsUpward = false;
  /** Whether the context's objects are those of the table. */
  countsObjects = true;

  constructor(context) {
    this.context = context;
  }

  /** Pairs of a title and a set. */
  sides({ extent, intent }) {
    return [
      [
        gettext("Extent (%(count)s)", { count: size(extent) }),
        this.context.objects.set(extent, this.context.objects.length > MANY_OBJECTS ? SUMMARY_NAMES : MANY_OBJECTS),
      ],
      [gettext("Intent (%(count)s)", { count: size(intent) }), this.context.attributes.set(intent, LONG_SET)],
    ];
  }

  /** The attributes of the concept with this intent, in short. */
  summary(intent) {
    const { attributes, background } = this.context;
    return attributes.brief(background.shorten(intent), SUMMARY_NAMES);
  }

  /** The attributes in which two neighbours differ. */
  difference(first, second) {
    return this.context.attributes.series(first.intent ^ second.intent, STEP_NAMES);
  }

  /** The texts for above and for below a node. */
  fullLabels({ extent, intent }, isCounted) {
    return [this.context.attributes.texts(intent), namesOrCount(this.context.objects, extent, isCounted)];
  }
}

/** The objects or the attributes of a table, and the [source, mode, degree] that each derived one stands for. */
class DerivedSide {
  constructor({ names, origins }, css) {
    Object.assign(this, { names: new Names(names, css), origins });
  }

  /** The originals behind these derived ones: all, or those of one mode. */
  sources(derived, mode) {
    const origins = members(derived).map((i) => this.origins[i]);
    return bitsOf(origins.filter((origin) => !mode || origin[1] === mode).map(([source]) => source));
  }

  /** The originals that are not behind these derived ones. */
  others(derived) {
    return everything(this.names.length) & ~this.sources(derived);
  }

  /** The originals with the highest degree that each has, as names of their own. */
  graded(derived) {
    const degrees = new Map();
    for (const [source, , degree] of members(derived).map((i) => this.origins[i]))
      degrees.set(source, Math.max(degree, degrees.get(source) ?? 0));
    const texts = [...degrees].map(
      ([source, degree]) => this.names.text(source) + (degree < 1 ? ` (${Number(degree.toFixed(3))})` : ""),
    );
    return [new Names(texts, this.names.css), everything(texts.length)];
  }
}

/** For each kind, the parts of a concept of its derived context, each as [title for a count, names, set]. */
const KIND_PARTS = {
  "property-oriented": (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Objects (%(count)s)", { count }), objects.names, extent],
    [(count) => gettext("Some of them have (%(count)s)", { count }), attributes.names, attributes.others(intent)],
    [(count) => gettext("None of them has (%(count)s)", { count }), attributes.names, attributes.sources(intent)],
  ],
  "object-oriented": (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Objects (%(count)s)", { count }), objects.names, objects.others(intent)],
    [(count) => gettext("Only these objects have (%(count)s)", { count }), attributes.names, extent],
  ],
  "three-way": (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Objects (%(count)s)", { count }), objects.names, extent],
    [(count) => gettext("All have (%(count)s)", { count }), attributes.names, attributes.sources(intent, "plain")],
    [(count) => gettext("All lack (%(count)s)", { count }), attributes.names, attributes.sources(intent, "negated")],
  ],
  "attribute-three-way": (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Attributes (%(count)s)", { count }), attributes.names, intent],
    [(count) => gettext("Have all of them (%(count)s)", { count }), objects.names, objects.sources(extent, "plain")],
    [(count) => gettext("Have none of them (%(count)s)", { count }), objects.names, objects.sources(extent, "negated")],
  ],
  approximate: (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Objects (%(count)s)", { count }), objects.names, extent],
    [(count) => gettext("Surely share (%(count)s)", { count }), attributes.names, attributes.sources(intent, "plain")],
    [(count) => gettext("Possibly share (%(count)s)", { count }), attributes.names, attributes.sources(intent)],
  ],
  fuzzy: (objects, attributes, { extent, intent }) => [
    [(count) => gettext("Objects, to the degree (%(count)s)", { count }), ...objects.graded(extent)],
    [(count) => gettext("Attributes, to the degree (%(count)s)", { count }), ...attributes.graded(intent)],
  ],
};

class OtherKind {
  constructor(context, { name, objects, attributes }) {
    Object.assign(this, {
      context,
      objects: new DerivedSide(objects, "g"),
      attributes: new DerivedSide(attributes, "m"),
    });
    this.isFuzzy = name === "goedel" || name === "lukasiewicz";
    this.partsOf = KIND_PARTS[this.isFuzzy ? "fuzzy" : name];
    this.growsUpward = name === "property-oriented" || name === "object-oriented";
    this.countsObjects = ["property-oriented", "three-way", "approximate"].includes(name);
  }

  #parts(concept) {
    return this.partsOf(this.objects, this.attributes, concept);
  }

  /**
   * The names and the set that stand for a concept's attributes. Where ¬ or ◇ tells them apart, those are the
   * derived ones.
   */
  #attributesOf(concept) {
    return this.growsUpward || this.isFuzzy
      ? this.#parts(concept)[1].slice(1)
      : [this.context.attributes, concept.intent];
  }

  sides(concept) {
    return this.#parts(concept).map(([title, names, bits]) => [title(size(bits)), names.set(bits)]);
  }

  summary(intent) {
    const [names, bits] = this.#attributesOf(this.context.concept(intent));
    return names.brief(bits, SUMMARY_NAMES);
  }

  difference(first, second) {
    const [names, bits] = this.isFuzzy
      ? this.attributes.graded(first.intent ^ second.intent)
      : [this.#attributesOf(first)[0], this.#attributesOf(first)[1] ^ this.#attributesOf(second)[1]];
    return names.series(bits, STEP_NAMES);
  }

  fullLabels(concept, isCounted) {
    const [attributes, intent] = this.#attributesOf(concept);
    const [objects, extent] =
      this.growsUpward || this.isFuzzy ? this.#parts(concept)[0].slice(1) : [this.context.objects, concept.extent];
    return [attributes.texts(intent), namesOrCount(objects, extent, isCounted)];
  }
}
