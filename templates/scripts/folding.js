// Text as a search compares it.

/** @type {Record<string, string>} */
const AS_TYPED = {
  ...{ ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i" },
  ...{ "≥": ">=", "≤": "<=", "≠": "!=", "−": "-" },
  ...{ "’": "'", "‘": "'", ʼ: "'", "“": '"', "”": '"' },
};
const HARD_TO_TYPE = new RegExp(Object.keys(AS_TYPED).join("|"), "g");

/**
 * Text without accents and capitals, with signs as a keyboard has them, and with one space around each comparison.
 * @param {string} text
 */
export function folded(text) {
  return text
    .toLowerCase()
    .replace(HARD_TO_TYPE, (sign) => AS_TYPED[sign])
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/ ?([<>!]?=|[<>]) ?/g, " $1 ");
}

/**
 * The folded words of a query. Spaces and commas stand between them.
 * @param {string} text
 */
export const searchWords = (text) =>
  folded(text)
    .split(/[\s,、]+/)
    .filter(Boolean);
