// The whole of a long result, as fcareport/report/browser/listings.py encodes it: finding, ordering and writing rows.

/** @import { LoadedReport } from "./data.js" */
/** @import { CodesData, RowsData, SetsData } from "./types.js" */
import { size } from "./bits.js";
import { Context } from "./context.js";
import { isCounted, namedOrCounted } from "./counted.js";
import { load } from "./data.js";
import { plainText } from "./elements.js";
import { greatest, range, required } from "./lists.js";
import { Names, objectCount } from "./names.js";

/** What stands between the names of a set in a saved table, as in the build's CSV files. */
const BETWEEN_NAMES = "; ";

/**
 * Unpack a column's planes: `planes[j][row]` is byte j of that row.
 * @param {string} text
 * @param {number} length The number of rows.
 */
async function inflated(text, length) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return range(bytes.length / length).map((j) => bytes.subarray(j * length, (j + 1) * length));
}

/**
 * The rows that pass a test. This is several times faster than the filter of a typed array.
 * @type {(rows: Uint32Array, test: (row: number) => boolean) => Uint32Array}
 */
function rowsWhere(rows, test) {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (test(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/**
 * Rows ordered by small whole numbers, by counting sort. Equal ones keep their order, in either direction.
 * @type {(rows: Uint32Array, ranks: Uint32Array, isDescending: boolean) => Uint32Array}
 */
export function rowsByRank(rows, ranks, isDescending) {
  const highest = greatest(ranks);
  /** @param {number} row */
  const place = (row) => (isDescending ? highest - ranks[row] : ranks[row]);
  const starts = new Uint32Array(highest + 2);
  for (let i = 0; i < rows.length; i++) starts[place(rows[i]) + 1]++;
  for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
  const ordered = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) ordered[starts[place(rows[i])]++] = rows[i];
  return ordered;
}

/** A set of objects or of attributes in each row. */
export class SetsColumn {
  /** @type {Uint32Array | undefined} */
  #ranks;

  /**
   * @param {SetsData} data
   * @param {Uint8Array[]} planes
   * @param {number} length
   * @param {Context} working
   */
  constructor({ names, areObjects, before }, planes, length, working) {
    this.planes = planes;
    this.length = length;
    this.before = before;
    this.areObjects = areObjects;
    if (names) this.names = new Names(names, areObjects ? "g" : "m");
    else this.names = areObjects ? working.objects : working.attributes;
    this.background = this.names === working.attributes ? working.background : null;
  }

  /** @param {number} row */
  at(row) {
    return this.planes.reduceRight((bits, plane) => (bits << 8n) | BigInt(plane[row]), 0n);
  }

  /**
   * The rows whose sets have all of `wanted` and nothing of `unwanted`.
   * @param {Uint32Array} rows
   * @param {bigint} wanted
   * @returns {Uint32Array}
   */
  matching(rows, wanted, unwanted = 0n) {
    return this.planes.reduce((kept, plane, j) => {
      const [set, mask] = [wanted, wanted | unwanted].map((bits) => Number((bits >> BigInt(8 * j)) & 255n));
      return mask ? rowsWhere(kept, (row) => (plane[row] & mask) === set) : kept;
    }, rows);
  }

  /** Sets are ordered by their size. */
  get ranks() {
    if (this.#ranks) return this.#ranks;
    const ones = range(256).map((byte) => size(BigInt(byte)));
    const ranks = new Uint32Array(this.length);
    for (const plane of this.planes) for (let row = 0; row < ranks.length; row++) ranks[row] += ones[plane[row]];
    return (this.#ranks = ranks);
  }

  /** @param {number} row */
  cell(row) {
    return [this.before, this.names.set(this.background?.shorten(this.at(row)) ?? this.at(row))];
  }

  /** @param {number} row */
  text(row) {
    return this.names.texts(this.at(row)).join(BETWEEN_NAMES);
  }
}

/** The objects that have the attributes of another column. */
export class ExtentsColumn {
  ranks = null;

  /**
   * @param {Context} context
   * @param {SetsColumn} intents
   */
  constructor(context, intents) {
    this.context = context;
    this.intents = intents;
    this.names = context.objects;
  }

  /**
   * The rows whose extents have all these objects.
   * @param {Uint32Array} rows
   * @param {bigint} objects
   */
  matching(rows, objects) {
    return objects ? this.intents.matching(rows, 0n, ~this.context.intent(objects)) : rows;
  }

  /** @param {number} row */
  cell(row) {
    return namedOrCounted(this.context, this.context.extent(this.intents.at(row)));
  }

  /** @param {number} row */
  text(row) {
    const extent = this.context.extent(this.intents.at(row));
    return isCounted(this.context, extent) ? objectCount(size(extent)) : this.names.texts(extent).join(BETWEEN_NAMES);
  }
}

/** A number, or one of a few labels, in each row. */
export class CodedColumn {
  /**
   * @param {CodesData} data
   * @param {Uint32Array} ranks Each row's place among the labels.
   * @param {CodedColumn | null} upper The upper bounds, where the numbers are only lower bounds.
   */
  constructor({ labels, values }, ranks, upper) {
    this.labels = labels;
    this.values = values ?? [];
    this.ranks = ranks;
    this.upper = upper;
  }

  /**
   * @param {CodesData} data
   * @param {number} length
   * @returns {Promise<CodedColumn>}
   */
  static async decode(data, length) {
    const ranks = new Uint32Array(length);
    for (const [j, plane] of (await inflated(data.codes, length)).entries()) {
      for (let row = 0; row < length; row++) ranks[row] |= plane[row] << (8 * j);
    }
    return new CodedColumn(data, ranks, data.upper ? await CodedColumn.decode(data.upper, length) : null);
  }

  /**
   * The rows whose share is at most this percentage.
   * @param {Uint32Array} rows
   * @param {number} percentage
   */
  atMost(rows, percentage) {
    const roundingError = 1e-9;
    return rowsWhere(rows, (row) => 100 * this.values[this.ranks[row]] <= percentage + roundingError);
  }

  /**
   * A row's label, which is HTML that the build has written and escaped.
   * @param {number} row
   */
  #label(row) {
    return document.createRange().createContextualFragment(this.labels[this.ranks[row]]);
  }

  /** @param {number} row */
  cell(row) {
    const low = this.#label(row);
    const high = this.upper && this.upper.#label(row);
    return high && high.textContent !== low.textContent ? [low, "–", high] : low;
  }

  /** @param {number} row */
  text(row) {
    return plainText(this.cell(row));
  }
}

/** @typedef {SetsColumn | ExtentsColumn | CodedColumn} Column */

/**
 * The data of a listing, still packed.
 * @param {string} report
 * @param {string} name
 */
export const rowsData = async (report, name) => /** @type {RowsData} */ (await load(report, `${name}-rows`));

export class Rows {
  /**
   * Each column by its key. Those whose cells only the build can write are missing.
   * @type {Map<string, Column>}
   */
  columns = new Map();

  /** @param {RowsData} data */
  constructor({ length, total, first }) {
    /** The indices of the rows that were shipped. */
    this.all = new Uint32Array(length).map((_, row) => row);
    /** How many rows the result has. */
    this.total = total;
    /** The number that the first row shows. */
    this.first = first;
  }

  /**
   * @param {LoadedReport} report
   * @param {string} name
   */
  static async load({ name: report, context: working }, name) {
    const data = await rowsData(report, name);
    const rows = new Rows(data);
    for (const column of data.columns) {
      if ("codes" in column) rows.columns.set(column.key, await CodedColumn.decode(column, data.length));
      if ("planes" in column) {
        rows.columns.set(
          column.key,
          new SetsColumn(column, await inflated(column.planes, data.length), data.length, working),
        );
      }
    }
    for (const column of data.columns) {
      if (!("of" in column)) continue;
      const context = column.context ? Context.decode(column.context, working) : working;
      rows.columns.set(column.key, new ExtentsColumn(context, rows.sets(column.of)));
    }
    return rows;
  }

  /**
   * The column of sets with this key.
   * @param {string} key
   */
  sets(key) {
    const column = this.columns.get(key);
    return required(column instanceof SetsColumn ? column : null);
  }

  /** The keys of the columns of attributes, which together name a row. */
  get namingKeys() {
    return [...this.columns]
      .filter(([, column]) => column instanceof SetsColumn && !column.areObjects)
      .map(([key]) => key);
  }
}
