// Writing a table as CSV. This follows `to_csv` in fcareport/reading/formats/write.py; both run tests/vectors/csv.json.

/** Tells a spreadsheet that the file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/**
 * A text with an apostrophe before it if a spreadsheet would run it as a formula, and in quotes if it needs them.
 * @param {string} text
 */
function field(text) {
  const safe = /^'*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",\n\r]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {string[][]} rows */
export const toCsv = (rows) => BYTE_ORDER_MARK + rows.map((row) => `${row.map(field).join(",")}\n`).join("");
