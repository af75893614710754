// A view on only some objects, perhaps with another nested in it. This follows fcareport/methods/nesting.py.

class Composition {
  /** `outer` is null for a single view. `where` are the working attributes that the objects must have. */
  constructor(working, outer, inner, where) {
    const views = outer ? [outer, inner] : [inner];
    const listed = views.filter((view) => view.objects).map((view) => fromHex(view.objects));
    Object.assign(this, { working, outer, inner, isListed: listed.length > 0 });
    this.where = where | union(views.map((view) => fromHex(view.where)));
    this.objects = listed.reduce((a, b) => a & b, working.extent(this.where));
    this.context = working.part(
      views.flatMap((view) => view.attributes),
      this.objects,
    );
    const isShared = (i) => this.context.places.indexOf(this.context.places[i]) < i;
    const { names, subscripts } = this.context.attributes;
    const marked = names.map((name, i) => (isShared(i) ? gettext("%(name)s (inner)", { name }) : name));
    this.context.attributes = new Names(marked, "m", subscripts);

    const shift = BigInt(outer?.attributes.length ?? 0);
    const concepts = (intents) => intents.map((intent) => ({ intent, extent: this.context.extent(intent) }));
    const inners = concepts(inner.intents.map((intent) => fromHex(intent) << shift));
    const pair = (a, b) => ({
      intent: a.intent | b.intent,
      extent: a.extent & b.extent,
      count: size(a.extent & b.extent),
      isConcept: true,
    });
    /** `pairs[o][i]` belongs to an outer and an inner concept. */
    this.pairs = concepts(outer?.intents.map(fromHex) ?? [0n]).map((a) => inners.map((b) => pair(a, b)));

    // A pair is a concept when going down to a lower cover, on either side, always loses an object.
    const compare = (lower, upper) => (upper.isConcept &&= lower.count < upper.count);
    for (const [lower, upper] of outer?.covers ?? [])
      inners.forEach((_, i) => compare(this.pairs[lower][i], this.pairs[upper][i]));
    for (const [lower, upper] of inner.covers) this.pairs.forEach((row) => compare(row[lower], row[upper]));
  }

  get title() {
    const { outer, inner } = this;
    return outer
      ? gettext("“%(inner)s” nested in “%(outer)s”", { inner: inner.title, outer: outer.title })
      : inner.title;
  }

  /** Which objects it has, as plain text; nothing if all. */
  get scope() {
    const { attributes, background } = this.working;
    const count = size(this.objects);
    if (this.isListed) return ngettext("Only %(count)s chosen object", "Only %(count)s chosen objects", count);
    const names = attributes.texts(background.shorten(this.where)).join(", ");
    return (
      names &&
      ngettext("Only the %(count)s object with %(names)s", "Only the %(count)s objects with %(names)s", count, {
        names,
      })
    );
  }

  /** A name for it as a view of its own. */
  get name() {
    const base = this.outer ? `${this.inner.name}-in-${this.outer.name}` : this.inner.name;
    return `${[...base].slice(0, 50).join("")}-${this.outer ? "nested" : "zoomed"}`;
  }

  /** The lines for NAME.yaml that make the build draw the same. JSON's strings are YAML's too. */
  get settings() {
    const { attributes, objects } = this.working;
    const list = (key, names, indices) =>
      `    ${key}: [${indices.map((i) => JSON.stringify(names.keys[i])).join(", ")}]\n`;
    // The settings take an attribute in only one part. The concepts are the same.
    const inner = this.outer ? this.inner.attributes.filter((m) => !this.outer.attributes.includes(m)) : [];
    return [
      `views:\n  ${this.name}:\n`,
      list("attributes", attributes, (this.outer ?? this.inner).attributes),
      inner.length ? list("inner", attributes, inner) : "",
      this.where ? list("where", attributes, members(this.working.background.shorten(this.where))) : "",
      this.isListed ? list("objects", objects, members(this.objects)) : "",
      "    labels: counts\n",
    ].join("");
  }
}
