// A formal context, as fcareport/report/browser/contexts.py encodes it.

class Context {
  #rows;
  #dual;

  /** `columns[m]` holds the objects of attribute m, and `guessed[m]` those of which the source does not know it. */
  constructor(objects, attributes, columns, guessed = null, blocks = []) {
    Object.assign(this, { objects, attributes, columns, guessed, allObjects: everything(objects.length) });
    this.background = new Background(this, blocks);
    this.kind = new ConceptKind(this);
  }

  /** Names that `data` gives by their places, or not at all, are those of the `whole`. */
  static decode(data, whole) {
    const objects = data.objects ? new Names(data.objects, "g") : whole.objects.select(data.objectPlaces);
    const attributes = data.attributePlaces
      ? whole.attributes.select(data.attributePlaces)
      : new Names(data.attributes, "m");
    const columns = data.columns.map(fromHex);
    const context = new Context(objects, attributes, columns, data.guessed?.map(fromHex), data.blocks);
    context.classes = data.classes && Context.decode(data.classes, context);
    context.places = data.objectPlaces ? undefined : whole ? data.attributePlaces : range(attributes.length);
    context.outerAttributes = data.outerAttributes;
    context.kind = data.kind ? new OtherKind(context, data.kind) : context.kind;
    return context;
  }

  /** The attributes at these places, for only these objects. The objects keep their indices. */
  part(places, objects = this.allObjects) {
    const cut = (columns) => columns && places.map((m) => columns[m] & objects);
    const part = new Context(this.objects, this.attributes.select(places), cut(this.columns), cut(this.guessed));
    return Object.assign(part, { places, allObjects: objects, classes: this.classes });
  }

  /** Some of these attributes, as attributes of the working context. Only a context with `places` can tell. */
  inWhole(attributes) {
    return bitsOf(members(attributes).map((m) => this.places[m]));
  }

  get rows() {
    return (this.#rows ??= transposed(this.columns, this.objects.length));
  }

  /** Objects and attributes exchanged. */
  get dual() {
    const guessed = () => this.guessed && transposed(this.guessed, this.objects.length);
    return (this.#dual ??= new Context(this.attributes, this.objects, this.rows, guessed()));
  }

  /** The objects that have all these attributes. */
  extent(attributes) {
    return members(attributes).reduce((objects, m) => objects & this.columns[m], this.allObjects);
  }

  /** The attributes that all these objects have. */
  intent(objects) {
    return bitsWhere(this.columns, (column) => isSubset(objects, column));
  }

  /** The largest concept that has these attributes. */
  concept(attributes) {
    const extent = this.extent(attributes);
    return { extent, intent: this.intent(extent) };
  }

  upperIntents({ intent }) {
    return largestParts(
      intent,
      members(this.allObjects).map((g) => this.rows[g]),
    );
  }

  lowerExtents({ extent }) {
    return largestParts(extent, this.columns);
  }

  /** The guessed cells among those of these objects and attributes, as pairs [g, m] in the order of the table. */
  guessedCells(objects, attributes) {
    if (!this.guessed) return [];
    const cells = members(attributes).flatMap((m) => members(this.guessed[m] & objects).map((g) => [g, m]));
    return cells.sort((a, b) => a[0] - b[0]);
  }

  /** Pairs [g, m] for use in a sentence. */
  cellNames(cells, most = 8) {
    const named = ([g, m]) => ["(", this.objects.one(g), ", ", this.attributes.one(m), ")"];
    return series(cells.slice(0, most).map(named), cells.length);
  }
}

/** The largest proper intersections of a closed set with the rows or the columns. They are its neighbours. */
function largestParts(whole, lines) {
  const largest = [];
  for (const part of lines.map((line) => line & whole).sort((a, b) => (a < b) - (a > b))) {
    if (part !== whole && !largest.some((kept) => isSubset(part, kept))) largest.push(part);
  }
  return largest;
}
