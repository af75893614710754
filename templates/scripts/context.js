// A formal context, as fcareport/report/browser/contexts.py encodes it.

/** @import { BlockData, Concept, ContextData } from "./types.js" */
import { Background } from "./background.js";
import { bitsOf, bitsWhere, everything, fromHex, isSubset, members, transposed } from "./bits.js";
import { ConceptKind, OtherKind } from "./kinds.js";
import { range, required } from "./lists.js";
import { Names } from "./names.js";
import { series } from "./words.js";

/** @typedef {[g: number, m: number]} Cell */

const MOST_NAMED_CELLS = 8;

export class Context {
  /**
   * The decisions of the same objects.
   * @type {Context | null}
   */
  classes = null;
  /**
   * Where each attribute stands in the working context, if the objects are numbered as there.
   * @type {number[] | null}
   */
  places = null;
  /** In the context of a nested diagram, how many of the attributes are the outer ones. They come first. */
  outerAttributes = 0;
  /** Whether the author chose to have the unknown cells guessed. Otherwise they are blank, but are not a no. */
  isFilled = false;
  /** @type {Context | null} */
  #whole = null;
  /** @type {bigint[] | undefined} */
  #rows;
  /** @type {Context | undefined} */
  #dual;

  /**
   * @param {Names} objects
   * @param {Names} attributes
   * @param {bigint[]} columns The objects of each attribute.
   * @param {bigint[] | null} guessed For each attribute, the objects of which the source does not know it.
   * @param {BlockData[]} blocks
   */
  constructor(objects, attributes, columns, guessed = null, blocks = []) {
    this.objects = objects;
    this.attributes = attributes;
    this.columns = columns;
    this.guessed = guessed;
    this.allObjects = everything(objects.length);
    this.background = new Background(columns, blocks);
    /** @type {ConceptKind | OtherKind} */
    this.kind = new ConceptKind(this);
  }

  /**
   * @param {ContextData} data
   * @param {Context} [whole] It has the names that `data` gives by their places, or not at all.
   * @returns {Context}
   */
  static decode(data, whole) {
    const objects = data.objects ? new Names(data.objects, "g") : required(whole).objects.select(data.objectPlaces);
    const attributes = data.attributePlaces
      ? required(whole).attributes.select(data.attributePlaces)
      : new Names(data.attributes, "m");
    const context = new Context(
      objects,
      attributes,
      data.columns.map(fromHex),
      data.guessed?.map(fromHex),
      data.blocks,
    );
    context.outerAttributes = data.outerAttributes ?? 0;
    if (data.classes) context.classes = Context.decode(data.classes, context);
    if (whole) context.#standOn(whole, data);
    else context.places = range(attributes.length);
    return context;
  }

  /**
   * @param {Context} whole
   * @param {ContextData} data
   */
  #standOn(whole, data) {
    this.isFilled = whole.isFilled;
    if (data.attributePlaces && !data.objectPlaces) this.places = data.attributePlaces;
    if (data.kind) this.kind = new OtherKind(this, data.kind, whole.hasOpenCells);
  }

  /**
   * The attributes at these places, for only these objects. The objects keep their indices.
   * @param {number[]} places
   */
  part(places, objects = this.allObjects) {
    /** @param {bigint[]} columns */
    const cut = (columns) => places.map((m) => columns[m] & objects);
    const part = new Context(
      this.objects,
      this.attributes.select(places),
      cut(this.columns),
      this.guessed && cut(this.guessed),
    );
    part.places = places;
    part.allObjects = objects;
    part.classes = this.classes;
    part.isFilled = this.isFilled;
    part.#whole = this;
    return part;
  }

  /**
   * Some of these attributes, as attributes of the working context. Only a context with `places` can tell.
   * @param {bigint} attributes
   */
  inWhole(attributes) {
    const places = required(this.places);
    return bitsOf(members(attributes).map((m) => places[m]));
  }

  get rows() {
    return (this.#rows ??= transposed(this.columns, this.objects.length));
  }

  /**
   * The context with objects and attributes exchanged.
   * @returns {Context}
   */
  get dual() {
    this.#dual ??= new Context(
      this.attributes,
      this.objects,
      this.rows,
      this.guessed && transposed(this.guessed, this.objects.length),
    );
    return this.#dual;
  }

  /**
   * The objects that have all these attributes.
   * @param {bigint} attributes
   */
  extent(attributes) {
    return members(attributes).reduce((objects, m) => objects & this.columns[m], this.allObjects);
  }

  /**
   * The attributes that all these objects have.
   * @param {bigint} objects
   */
  intent(objects) {
    return bitsWhere(this.columns, (column) => isSubset(objects, column));
  }

  /**
   * The largest concept that has these attributes.
   * @param {bigint} attributes
   * @returns {Concept}
   */
  concept(attributes) {
    const extent = this.extent(attributes);
    return { extent, intent: this.intent(extent) };
  }

  /** @param {Concept} concept */
  upperIntents({ intent }) {
    const rows = members(this.allObjects).map((g) => this.rows[g]);
    return largestParts(intent, rows);
  }

  /** @param {Concept} concept */
  lowerExtents({ extent }) {
    return largestParts(extent, this.columns);
  }

  /** Whether there are unknown cells that no completion has guessed. */
  get hasOpenCells() {
    return this.guessed !== null && !this.isFilled;
  }

  /**
   * The objects of which the source does not know attribute m.
   * @param {number} m
   */
  guessedIn(m) {
    return this.guessed?.[m] ?? 0n;
  }

  /**
   * The objects that have all these attributes for some values of the unknown cells.
   * @param {bigint} attributes
   * @returns {bigint}
   */
  mightHave(attributes) {
    if (this.#whole) return this.#whole.mightHave(this.inWhole(attributes)) & this.allObjects;
    if (!this.background.isPossible(attributes)) return 0n;
    return members(attributes).reduce((objects, m) => objects & (this.columns[m] | this.guessedIn(m)), this.allObjects);
  }

  /**
   * The objects that are outside the extent of these attributes only because unknown cells were left blank.
   * @param {bigint} attributes
   */
  undecided(attributes) {
    return this.hasOpenCells ? this.mightHave(attributes) & ~this.extent(attributes) : 0n;
  }

  /**
   * The guessed cells among those of these objects and attributes, in the order of the table.
   * @param {bigint} objects
   * @param {bigint} attributes
   */
  guessedCells(objects, attributes) {
    /** @type {Cell[]} */
    const cells = [];
    for (const m of members(attributes)) for (const g of members(this.guessedIn(m) & objects)) cells.push([g, m]);
    return cells.sort(([g], [h]) => g - h);
  }

  /**
   * The first of these cells, for use in a sentence.
   * @param {Cell[]} cells
   */
  cellNames(cells) {
    const named = cells
      .slice(0, MOST_NAMED_CELLS)
      .map(([g, m]) => ["(", this.objects.one(g), ", ", this.attributes.one(m), ")"]);
    return series(named, cells.length);
  }
}

/**
 * The largest proper intersections of a closed set with the rows or the columns. They are its neighbours.
 * @param {bigint} whole
 * @param {bigint[]} lines
 */
function largestParts(whole, lines) {
  // As numbers, sets come after their subsets. So falling order meets each largest part before what it contains.
  const falling = lines.map((line) => line & whole).sort((a, b) => Number(a < b) - Number(a > b));
  /** @type {bigint[]} */
  const largest = [];
  for (const part of falling) {
    if (part !== whole && !largest.some((kept) => isSubset(part, kept))) largest.push(part);
  }
  return largest;
}
