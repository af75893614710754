// A view on only some objects, perhaps with another nested in it.
// This follows fcareport/methods/nesting.py; both run tests/vectors/nesting.json.

/** @import { Context } from "./context.js" */
/** @import { Concept, ViewData } from "./types.js" */
import { fromHex, size, union } from "./bits.js";
import { plainText } from "./elements.js";
import { required } from "./lists.js";
import { Names } from "./names.js";
import { gettext, series } from "./words.js";

const MOST_NAMED_OBJECTS = 12;

/**
 * An outer and an inner concept together.
 * @typedef {Concept & { count: number, isConcept: boolean }} Pair
 */

/** Some objects of the working context: those with some attributes, among those of some views. */
export class Scope {
  /**
   * @param {Context} working
   * @param {bigint} where The attributes that the objects must have.
   * @param {ViewData[]} views Those whose own choice of objects applies too.
   */
  constructor(working, where, views) {
    this.working = working;
    this.where = where | union(views.map((view) => fromHex(view.where)));
    /** The views that choose their objects by name or by class, which `where` cannot express. */
    this.listingViews = [...new Set(views)].filter((view) => view.objects !== null);
    this.listed = this.listingViews.reduce(
      (objects, view) => objects & fromHex(required(view.objects)),
      working.allObjects,
    );
    this.objects = this.listed & working.extent(this.where);
  }

  /**
   * The part of it that also has these attributes and belongs to these views.
   * @param {bigint} where
   * @param {ViewData[]} views
   * @returns {Scope}
   */
  narrowed(where, views) {
    return new Scope(this.working, this.where | where, [...this.listingViews, ...views]);
  }

  /** The attributes of `where` that need saying. */
  get shortWhere() {
    return this.working.background.shorten(this.where);
  }

  /** Whether unknown cells keep some objects out. */
  get couldBeMore() {
    return (this.working.undecided(this.where) & this.listed) !== 0n;
  }

  /** Which objects it has, in the words of the build's figures; nothing if all. */
  get description() {
    const { objects, attributes, allObjects } = this.working;
    if (this.objects === allObjects) return "";
    const counts = { count: size(this.objects), total: objects.length };
    if (this.listingViews.length) {
      const names = plainText(series(objects.texts(this.objects).slice(0, MOST_NAMED_OBJECTS), counts.count));
      return gettext("Only the objects %(names)s (%(count)s of %(total)s).", { names, ...counts });
    }
    const values = { conditions: plainText(series(attributes.texts(this.shortWhere))), ...counts };
    return this.couldBeMore
      ? gettext("Only the objects known to have %(conditions)s (%(count)s of %(total)s).", values)
      : gettext("Only the objects with %(conditions)s (%(count)s of %(total)s).", values);
  }
}

/**
 * The part of the working context that some views show. An attribute that comes a second time is marked as inner.
 * @param {Scope} scope
 * @param {ViewData[]} views
 */
function jointContext({ working, objects }, views) {
  const places = views.flatMap((view) => view.attributes);
  const context = working.part(places, objects);
  const { names, subscripts } = context.attributes;
  const marked = names.map((name, i) => (places.indexOf(places[i]) < i ? gettext("%(name)s (inner)", { name }) : name));
  context.attributes = new Names(marked, "m", subscripts);
  return context;
}

/**
 * All pairs, by outer and then by inner concept.
 * A pair is a concept when going down to a lower cover, on either side, always loses an object.
 * @param {Context} context The outer attributes and then the inner ones.
 * @param {Pick<ViewData, "attributes" | "intents" | "covers">} outer
 * @param {Pick<ViewData, "attributes" | "intents" | "covers">} inner
 * @returns {Pair[][]}
 */
function pairsOf(context, outer, inner) {
  const shift = BigInt(outer.attributes.length);
  /** @param {bigint} intent */
  const withExtent = (intent) => ({ intent, extent: context.extent(intent) });
  const outers = outer.intents.map((intent) => withExtent(fromHex(intent)));
  const inners = inner.intents.map((intent) => withExtent(fromHex(intent) << shift));
  const pairs = outers.map((a) =>
    inners.map((b) => {
      const extent = a.extent & b.extent;
      return { intent: a.intent | b.intent, extent, count: size(extent), isConcept: true };
    }),
  );
  /** @type {(lower: Pair, upper: Pair) => void} */
  const compare = (lower, upper) => {
    if (lower.count === upper.count) upper.isConcept = false;
  };
  for (const [lower, upper] of outer.covers) inners.forEach((_, i) => compare(pairs[lower][i], pairs[upper][i]));
  for (const [lower, upper] of inner.covers) pairs.forEach((row) => compare(row[lower], row[upper]));
  return pairs;
}

/** @type {(outer: ViewData, inner: ViewData) => string} */
export const nestedTitle = (outer, inner) =>
  gettext("“%(inner)s” nested in “%(outer)s”", { inner: inner.title, outer: outer.title });

/** A single view counts as nested in this lattice of one concept. */
const NO_VIEW = { attributes: [], intents: ["0"], covers: [] };

export class Composition {
  /**
   * @param {Scope} scope
   * @param {ViewData | null} outer Null for a single view.
   * @param {ViewData} inner
   */
  constructor(scope, outer, inner) {
    const views = outer ? [outer, inner] : [inner];
    this.outer = outer;
    this.inner = inner;
    this.scope = scope.narrowed(0n, views);
    this.context = jointContext(this.scope, views);
    this.pairs = pairsOf(this.context, outer ?? NO_VIEW, inner);
  }

  get title() {
    return this.outer ? nestedTitle(this.outer, this.inner) : this.inner.title;
  }

  /** A name for it as a view of its own. Such names have at most 60 characters. */
  get name() {
    const base = this.outer ? `${this.inner.name}-in-${this.outer.name}` : this.inner.name;
    return `${[...base].slice(0, 48).join("")}-${this.outer ? "nested" : "zoomed"}`;
  }
}
