// The lines of settings with which the build draws a figure that the reader has composed.

/** @import { Composition } from "./composition.js" */
/** @import { Names } from "./names.js" */
/** @import { Content, ViewsData } from "./types.js" */
import { members } from "./bits.js";
import { element, paragraph } from "./elements.js";
import { gettext } from "./words.js";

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
 * Why the build would not draw this figure, or null if it would.
 * @type {(composition: Composition, data: ViewsData) => Content}
 */
function obstacle({ outer, inner, pairs }, { mostNodes }) {
  if (outer?.attributes.some((m) => inner.attributes.includes(m))) {
    return gettext("No settings draw this figure, since its two views share attributes. Choose two that do not.");
  }
  const count = pairs.flat().length;
  if (count <= mostNodes) return null;
  return gettext("This figure has %(count)s nodes, and the build draws at most %(most)s. Choose a smaller view.", {
    count,
    most: mostNodes,
  });
}

/**
 * The lines with a sentence on where they go, or why there are none.
 * @type {(composition: Composition, data: ViewsData) => Content}
 */
export function aboutSettings(composition, data) {
  const reason = obstacle(composition, data);
  if (reason) return paragraph(reason);
  const line = entry(composition, freeName(composition, data));
  const hasViews = data.definedNames.length > 0 || data.views.some((view) => !/^auto-\d+$/.test(view.name));
  if (!hasViews) {
    return [
      paragraph(gettext("Add these lines to the context’s settings to get it in every format.")),
      element("pre", {}, `views:\n${line}`),
    ];
  }
  const values = { views: element("code", {}, "views:") };
  const advice = gettext(
    "To get it in every format, add this line under %(views)s in the context’s settings, indented like the other views.",
    values,
  );
  return [paragraph(advice), element("pre", {}, line)];
}
