// The whole of a long result, as fcareport/report/browser/listings.py encodes it: finding, ordering and writing its
// rows.

/** A column's planes: `planes[j][row]` is byte j of that row. */
async function inflated(text, length) {
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) packed[i] = binary.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return range(bytes.length / length).map((j) => bytes.subarray(j * length, (j + 1) * length));
}

/** The rows that pass a test. This is several times faster than the filter of a typed array. */
function rowsWhere(rows, test) {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (test(rows[i])) kept[count++] = rows[i];
  return kept.subarray(0, count);
}

/** Rows ordered by small whole numbers. Equal ones keep their order, in either direction. */
function rowsByRank(rows, ranks, isDescending) {
  const highest = ranks.reduce((a, b) => Math.max(a, b), 0);
  const place = (row) => (isDescending ? highest - ranks[row] : ranks[row]);
  const starts = new Uint32Array(highest + 2);
  for (let i = 0; i < rows.length; i++) starts[place(rows[i]) + 1]++;
  for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
  const ordered = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) ordered[starts[place(rows[i])]++] = rows[i];
  return ordered;
}

class SetsColumn {
  #ranks;

  constructor(planes, length, names, before) {
    Object.assign(this, { planes, length, names, before });
  }

  static async decode(data, length, working) {
    const css = data.areObjects ? "g" : "m";
    const names = data.names ? new Names(data.names, css) : data.areObjects ? working.objects : working.attributes;
    const column = new SetsColumn(await inflated(data.planes, length), length, names, data.before);
    column.background = names === working.attributes ? working.background : null;
    return column;
  }

  at(row) {
    return this.planes.reduceRight((bits, plane) => (bits << 8n) | BigInt(plane[row]), 0n);
  }

  /** The rows whose sets have all of `wanted` and nothing of `unwanted`. */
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

  cell(row) {
    return [this.before, this.names.set(this.background?.shorten(this.at(row)) ?? this.at(row))];
  }
}

/** The objects that have the attributes of another column. */
class ExtentsColumn {
  constructor(context, intents) {
    Object.assign(this, { context, intents, names: context.objects });
  }

  matching(rows, objects) {
    return objects ? this.intents.matching(rows, 0n, ~this.context.intent(objects)) : rows;
  }

  cell(row) {
    return namedOrCounted(this.context, this.context.extent(this.intents.at(row)));
  }
}

/** Numbers, or one of a few labels. The labels are HTML that the build has escaped. */
class CodedColumn {
  static async decode({ codes, labels, values, upper }, length) {
    const ranks = new Uint32Array(length);
    (await inflated(codes, length)).forEach((plane, j) =>
      plane.forEach((byte, row) => (ranks[row] |= byte << (8 * j))),
    );
    return Object.assign(new CodedColumn(), {
      ranks,
      labels,
      values,
      upper: upper && (await CodedColumn.decode(upper, length)),
    });
  }

  #label(row) {
    return this.labels[this.ranks[row]];
  }

  cell(row) {
    const [low, high] = [this.#label(row), (this.upper ?? this).#label(row)];
    return document.createRange().createContextualFragment(low === high ? low : `${low}–${high}`);
  }
}

class Rows {
  /** `columns` has each column by its key, or null where only the build can write its cells. */
  static async load(report, name) {
    const { length, total, first, columns } = await load(report.name, `${name}-rows`);
    const decode = (data) =>
      (data.planes ? SetsColumn : data.codes ? CodedColumn : null)?.decode(data, length, report.context) ?? null;
    const decoded = new Map(await Promise.all(columns.map(async (data) => [data.key, await decode(data)])));
    for (const { key, of, context } of columns.filter((data) => data.of)) {
      decoded.set(
        key,
        new ExtentsColumn(context ? Context.decode(context, report.context) : report.context, decoded.get(of)),
      );
    }
    const all = new Uint32Array(length);
    for (let row = 0; row < length; row++) all[row] = row;
    return Object.assign(new Rows(), { all, total, first, columns: decoded });
  }

  /** The columns of attributes, which together name a row. */
  get naming() {
    return [...this.columns].filter(([, column]) => column instanceof SetsColumn && column.names.css === "m");
  }
}
