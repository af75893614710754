// The lines of settings with which the build draws a figure that the reader has composed.

/** @import { Composition } from "./composition.js" */
/** @import { Names } from "./names.js" */
/** @import { Content, ViewData, ViewsData } from "./types.js" */
import { members } from "./bits.js";
import { nestedTitle } from "./composition.js";
import { element, paragraph } from "./elements.js";
import { fitsPage } from "./page-fit.js";
import { gettext } from "./words.js";

const MOST_CHOICES = 4;

/**
 * Gives the address of a view with another nested in it, or alone.
 * @typedef {(view: ViewData, inner: ViewData | null) => string} LinkToViews
 */

/**
 * The composition's name, numbered if a view has it already.
 * @type {(composition: Composition, data: ViewsData) => string}
 */
function freeName({ name }, data) {
  const taken = new Set([...data.definedNames, ...data.views.map((view) => view.name)].map((own) => own.toLowerCase()));
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name}-${number}`;
  return free;
}

/**
 * The view as an entry of `views`. JSON's strings are YAML's too.
 * It takes one line, so that it needs to match only one indentation of the author's file.
 * @type {(composition: Composition, name: string) => string}
 */
function entry({ outer, inner, scope, title }, name) {
  const { attributes, objects } = scope.working;
  /** @type {(names: Names, indices: number[]) => string} */
  const list = (names, indices) => `[${indices.map((i) => JSON.stringify(names.keys[i])).join(", ")}]`;
  const settings = [`title: ${JSON.stringify(title)}`, `attributes: ${list(attributes, (outer ?? inner).attributes)}`];
  if (outer) settings.push(`inner: ${list(attributes, inner.attributes)}`);
  if (scope.where) settings.push(`where: ${list(attributes, members(scope.shortWhere))}`);
  if (scope.listingViews.length) settings.push(`objects: ${list(objects, members(scope.objects))}`);
  return `  ${name}: {${settings.join(", ")}, labels: counts}\n`;
}

/**
 * Why the build cannot draw one view nested in another on an article's page, or null if it can.
 * @type {(outer: ViewData, inner: ViewData, data: ViewsData) => string | null}
 */
function obstacle(outer, inner, { mostNodes }) {
  if (outer.attributes.some((m) => inner.attributes.includes(m))) {
    return gettext("No settings draw this figure, since its two views share attributes.");
  }
  const count = outer.intents.length * inner.intents.length;
  if (count > mostNodes) {
    return gettext("This figure has %(count)s nodes, and the build draws at most %(most)s.", {
      count,
      most: mostNodes,
    });
  }
  return fitsPage(outer, inner) ? null : gettext("This figure is too large for an article’s page.");
}

/**
 * Links to the figures that the build can draw and that keep one of the two views, or else to each view alone.
 * @type {(outer: ViewData, inner: ViewData, data: ViewsData, link: LinkToViews) => Content}
 */
function smallerChoices(outer, inner, data, link) {
  const others = data.views.filter((view) => view !== outer && view !== inner);
  const pairs = [[inner, outer], ...others.map((view) => [outer, view]), ...others.map((view) => [view, inner])];
  const possible = pairs.filter(([a, b]) => !obstacle(a, b, data)).slice(0, MOST_CHOICES);
  const links = possible.length
    ? possible.map(([a, b]) => element("a", { href: link(a, b) }, nestedTitle(a, b)))
    : [...new Set([outer, inner])].map((view) => element("a", { href: link(view, null) }, view.title));
  return [
    paragraph(gettext("Choose one of these instead:")),
    element(
      "ul",
      {},
      links.map((link) => element("li", {}, link)),
    ),
  ];
}

/**
 * Whether the build's lattices are smaller than those shown. It computes them for the chosen objects alone,
 * while the page keeps each view's drawing and lets its nodes fade.
 * @param {Composition} composition
 */
function buildDropsNodes({ outer, inner, pairs }) {
  const innerShrinks = inner.covers.some(([lower, upper]) => pairs[0][lower].count === pairs[0][upper].count);
  return innerShrinks || outer?.covers.some(([lower, upper]) => pairs[lower][0].count === pairs[upper][0].count);
}

/**
 * The lines to add, after a sentence on where they go.
 * @type {(composition: Composition, data: ViewsData) => Content}
 */
function lines(composition, data) {
  const line = entry(composition, freeName(composition, data));
  const hasViews = data.definedNames.length > 0 || data.views.some((view) => !/^auto-\d+$/.test(view.name));
  const advice = hasViews
    ? gettext(
        "To get it in every format, add this line under %(views)s in the context’s settings, indented like the other views.",
        { views: element("code", {}, "views:") },
      )
    : gettext("Add these lines to the context’s settings to get it in every format.");
  const difference = gettext(
    "The build draws the same concepts, but leaves out the nodes that this choice of objects has made faint.",
  );
  return [
    paragraph(advice, buildDropsNodes(composition) ? [" ", difference] : null),
    element("pre", {}, hasViews ? line : `views:\n${line}`),
  ];
}

/**
 * The settings for a figure or, if the build could not put it on a page, the reason and some other choices.
 * @type {(composition: Composition, data: ViewsData, link: LinkToViews) => Content}
 */
export function aboutSettings(composition, data, link) {
  const { outer, inner } = composition;
  const reason = outer && obstacle(outer, inner, data);
  return outer && reason ? [paragraph(reason), smallerChoices(outer, inner, data, link)] : lines(composition, data);
}
