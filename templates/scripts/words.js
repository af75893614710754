// Sentences in the site's language. Each is a whole literal, so that the catalogues find it.

/** @import { Content, Sentence, Values } from "./types.js" */

const translations = window.fcareport?.translations;
export const language = (translations?.language ?? "en").replaceAll("_", "-");
export const numberFormat = new Intl.NumberFormat(language);

/**
 * Translate a sentence and fill its gaps.
 * @template {Values} [V={}]
 * @param {string} text
 * @param {V} [values]
 */
export function gettext(text, values) {
  return /** @type {Sentence<V>} */ (filledIn(translations?.messages[text]?.[0] || text, values ?? {}));
}

/**
 * Translate a sentence in the form that suits `count`, which also fills the gap of that name.
 * @template {Values} [V={}]
 * @param {string} one
 * @param {string} several
 * @param {number} count
 * @param {V} [values]
 */
export function ngettext(one, several, count, values) {
  // The table of plural forms ends at 199. Larger counts go by their last two digits.
  const place = count < 200 ? count : 100 + (count % 100);
  const translated = translations?.messages[one]?.[translations.plurals[place]];
  return /** @type {Sentence<V>} */ (filledIn(translated || (count === 1 ? one : several), { count, ...values }));
}

/**
 * Put values into the gaps, such as %(name)s, of a sentence. %% stands for a percent sign.
 * @param {string} sentence
 * @param {Values} values
 * @returns {Content}
 */
function filledIn(sentence, values) {
  // Splitting gives text at the even places and the names of the gaps at the odd ones.
  const pieces = sentence.split(/%\((\w+)\)s|%(?=%)/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const value = piece ? values[piece] : "";
    return typeof value === "number" ? numberFormat.format(value) : value;
  });
  return pieces.every((piece) => typeof piece === "string") ? pieces.join("") : pieces;
}

/** @type {(items: Content[], separator?: string) => Content[]} */
export const separated = (items, separator = ", ") => items.flatMap((item, i) => (i ? [separator, item] : [item]));

/**
 * The first items of a list of `total`, by default separated as the language does it.
 * @param {Content[]} items
 * @returns {Content}
 */
export function series(items, total = items.length, separator = translations?.separator ?? ", ") {
  const listed = separated(items, separator);
  const count = total - items.length;
  return count ? gettext("%(items)s and %(count)s more", { items: listed, count }) : listed;
}

/**
 * A share as a percentage, never rounded to none or to all.
 * @param {number} share
 */
export function percent(share) {
  /** @param {number} value */
  const written = (value) => value.toLocaleString(language, { style: "percent" });
  if (share > 0 && share < 0.005) return `<${written(0.01)}`;
  return share < 1 && share >= 0.995 ? `>${written(0.99)}` : written(share);
}
