// A set that the page shows as "152 objects" gives its names on a click.

/** @import { Context } from "./context.js" */
import { showAnswer } from "./answer.js";
import { fromHex, size } from "./bits.js";
import { classesLine } from "./concept.js";
import { contextOf } from "./data.js";
import { closest, element, findAll, paragraph } from "./elements.js";
import { required } from "./lists.js";
import { MANY_OBJECTS, objectCount } from "./names.js";

const NAMES_AT_FIRST = 300;
const MOST_NAMED = 6;

/**
 * What each counted set that the scripts wrote stands for.
 * @type {WeakMap<Element, { context: Context, objects: bigint }>}
 */
const writtenSets = new WeakMap();

/**
 * Whether tables show these objects by their number rather than by name.
 * @param {Context} context
 * @param {bigint} objects
 */
export const isCounted = (context, objects) => context.objects.length > MANY_OBJECTS && size(objects) > MOST_NAMED;

/**
 * Objects as the build's tables show them.
 * @param {Context} context
 * @param {bigint} objects
 */
export function namedOrCounted(context, objects) {
  if (!isCounted(context, objects)) return context.objects.set(objects, MANY_OBJECTS);
  const made = element("span", { class: "g", role: "button", tabindex: 0 }, objectCount(size(objects)));
  writtenSets.set(made, { context, objects });
  return made;
}

/**
 * What a counted set that the build wrote stands for.
 * @param {HTMLElement} set
 */
async function builtSet(set) {
  const context = await contextOf(set);
  const { extentOf, objects } = set.dataset;
  return { context, objects: objects ? fromHex(objects) : context.extent(fromHex(required(extentOf))) };
}

/** @param {Event} event */
async function showNames(event) {
  const set = closest(event.target, 'span[role="button"]', HTMLElement);
  if (!set) return;
  event.preventDefault();
  const { context, objects } = writtenSets.get(set) ?? (await builtSet(set));
  showAnswer(set, [classesLine(context, objects), paragraph(context.objects.set(objects, NAMES_AT_FIRST))]);
}

/** @param {HTMLElement} page */
export function nameCountedSets(page) {
  for (const set of findAll(page, "[data-extent-of], [data-objects]", HTMLElement)) {
    set.setAttribute("role", "button");
    set.tabIndex = 0;
  }
  page.addEventListener("click", showNames);
  page.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && showNames(event));
}
