// Sentences in the site's language. Each is a whole literal, so that the catalogues find it.

const translations = window.fcareport?.translations;
const language = (translations?.language ?? "en").replaceAll("_", "-");
const numberFormat = new Intl.NumberFormat(language);

const gettext = (text, values = {}) => placed(translations?.messages[text]?.[0] || text, values);

/** `count` chooses the form, and is a value too. */
function ngettext(one, several, count, values = {}) {
  const translated = translations?.messages[one]?.[translations.plurals[count < 200 ? count : 100 + (count % 100)]];
  return placed(translated || (count === 1 ? one : several), { count, ...values });
}

/** Text if all values are text or numbers, or else a list of text and nodes. */
function placed(sentence, values) {
  const written = (value) => (typeof value === "number" ? numberFormat.format(value) : value);
  const pieces = sentence
    .split(/%\((\w+)\)s|%(?=%)/)
    .map((piece, i) => (i % 2 ? (piece ? written(values[piece]) : "") : piece));
  return pieces.every((piece) => typeof piece === "string") ? pieces.join("") : pieces;
}

const separated = (items, separator = ", ") => items.flatMap((item, i) => (i ? [separator, item] : [item]));

/** The first items of a list of `total`. A sentence separates them as its language does, and a set by commas. */
function series(items, total = items.length, between = translations?.separator ?? ", ") {
  const [listed, count] = [separated(items, between), total - items.length];
  return count ? gettext("%(items)s and %(count)s more", { items: listed, count }) : listed;
}

/** A share is never rounded to none or to all. */
function percent(share) {
  const written = (value) => value.toLocaleString(language, { style: "percent" });
  if (share > 0 && share < 0.005) return `<${written(0.01)}`;
  return share < 1 && share >= 0.995 ? `>${written(0.99)}` : written(share);
}

/** Text as a search compares it: without accents and capitals, and with ≥ and ≤ as a keyboard has them. */
function folded(text) {
  const plain = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", "≥": ">=", "≤": "<=" };
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđı≥≤]/g, (letter) => plain[letter]);
}

const searchWords = (text) => folded(text).split(/\s+/).filter(Boolean);
