// Sorting and filtering a table by its whole result. What is found stands in a body of its own, which is not printed.

const ROWS_AT_ONCE = 100;
const FEW_ROWS = 5;

class Listing {
  #rows;
  #fields = new Map();

  constructor(table, address) {
    Object.assign(this, { table, address, name: table.dataset.listing, body: table.tBodies[0], sort: "" });
    this.id = ownName(table, this.name, address.page);
    this.heads = [...table.tHead.rows[0].cells];
    this.found = element("tbody", { class: "found" });
    this.status = element("p", { class: "found-count", role: "status" });
    this.more = element("p", { class: "found-more" });
    this.heads.filter((head) => head.matches(":first-child, [data-sorts]")).forEach((head) => this.#addSorting(head));
    const fields = this.heads.filter((head) => head.dataset.filter).map((head) => this.#field(head));
    const isShort = this.body.rows.length <= FEW_ROWS && !Number(table.dataset.start) && !this.#fields.has("unknown");
    const toolbar = element(
      "div",
      { class: "toolbar filters", oninput: () => this.#changed(), onfocusin: () => this.rows },
      fields,
    );
    table.append(this.found);
    table.parentNode.before(...(isShort ? [] : [toolbar]), this.status);
    table.parentNode.after(this.more);
  }

  get rows() {
    return (this.#rows ??= reportOf(this.table).then((report) => Rows.load(report, this.name)));
  }

  #addSorting(head) {
    const key = head.dataset.key ?? "number";
    const sort = () => {
      const [first, second] = head.matches(".n") ? [`-${key}`, key] : [key, `-${key}`];
      this.sort = (this.sort || "number") === first ? second : first;
      if (this.sort === "number") this.sort = "";
      this.#changed();
    };
    fill(head, button([...head.childNodes], sort));
  }

  #field(head) {
    const column = head.textContent.trim();
    const isShare = head.dataset.filter === "share";
    const label = isShare ? gettext("%(column)s at most", { column }) : gettext("“%(column)s” contains", { column });
    const input = isShare
      ? element("input", { type: "range", min: 0, max: 100, value: 100 })
      : element("input", {
          type: "search",
          value: "",
          placeholder: gettext("exact names"),
          autocomplete: "off",
          autocapitalize: "off",
        });
    this.#fields.set(head.dataset.key, input);
    return element("label", {}, label, " ", input, isShare ? element("output", {}, percent(1)) : null);
  }

  /** The keys that this table has in the address. */
  get keys() {
    return ["sort", ...this.#fields.keys()].map((key) => `${this.id}.${key}`);
  }

  get #state() {
    const texts = [
      this.sort,
      ...[...this.#fields.values()].map((input) => (input.value === input.defaultValue ? "" : input.value)),
    ];
    return Object.fromEntries(this.keys.map((key, i) => [key, texts[i] ? [texts[i]] : null]));
  }

  #changed() {
    this.address.record({ ...this.#state, row: null });
    return this.#update();
  }

  async restore(state) {
    const text = (key) => state?.[`${this.id}.${key}`]?.join(",");
    this.sort = text("sort") ?? "";
    for (const [key, input] of this.#fields) input.value = text(key) ?? input.defaultValue;
    await this.#update();
    if (state) this.bringIntoView();
    else if (this.body.querySelector(":target")) this.body.querySelector(":target").scrollIntoView({ block: "center" });
  }

  bringIntoView(part = this.status) {
    const folded = this.table.closest("details");
    if (folded) folded.open = true;
    part.scrollIntoView({ block: "center" });
  }

  async #update() {
    const isPlain = () => !Object.values(this.#state).some(Boolean);
    const rows = isPlain() ? null : await this.rows;
    for (const head of this.heads) {
      const key = head.dataset.key ?? "number";
      head.ariaSort = this.sort === key ? "ascending" : this.sort === `-${key}` ? "descending" : null;
    }
    for (const input of this.#fields.values())
      if (input.type === "range") input.nextSibling.value = percent(input.value / 100);
    if (isPlain()) return this.show(null);
    let found = rows.all;
    for (const [key, input] of this.#fields) {
      const column = rows.columns.get(key);
      if (input.type === "range") {
        found = rowsWhere(found, (row) => 100 * column.values[column.ranks[row]] <= Number(input.value) + 1e-9);
        continue;
      }
      const { bits, stray } = typedNames(column.names, input.value);
      if (stray !== null) return this.show(rows, [], suggestions(column.names, input, stray));
      found = column.matching(found, bits);
    }
    const ranks = rows.columns.get(this.sort.replace(/^-/, ""))?.ranks;
    if (ranks) found = rowsByRank(found, ranks, this.sort.startsWith("-"));
    this.show(rows, this.sort === "-number" ? found.slice().reverse() : found);
  }

  /** Show these of the rows in place of the page's own or, without rows, the page's own again. */
  show(rows, found = [], message = null) {
    const showAll = () => {
      this.address.record({ ...Object.fromEntries(this.keys.map((key) => [key, null])), row: null });
      this.restore(null);
    };
    const paging = this.table.closest(".paged").querySelectorAll(".pager, .cut");
    for (const part of [this.body, ...paging]) leaveOut(part, Boolean(rows));
    fill(this.found);
    fill(this.more);
    fill(this.status, rows ? [message ?? this.#count(rows, found), " ", button(gettext("Reset"), showAll)] : null);
    this.table.parentNode.scrollTop = 0;
    if (rows) this.#append(rows, found);
  }

  #count(rows, found) {
    const count = rows.all.length;
    const text = ngettext("%(found)s of %(count)s row.", "%(found)s of %(count)s rows.", count, {
      found: found.length,
    });
    return count < rows.total
      ? [text, " ", gettext("Only these first rows of %(total)s can be searched here.", { total: rows.total })]
      : text;
  }

  #append(rows, found) {
    const start = this.found.querySelectorAll("tr:not(.answer-row)").length;
    const next = Array.from(found.slice(start, start + ROWS_AT_ONCE), (row) => this.#written(rows, row));
    this.found.append(...next);
    const count = Math.min(ROWS_AT_ONCE, found.length - start - next.length);
    const more = () =>
      button(ngettext("Show %(count)s more row", "Show %(count)s more rows", count), () => this.#append(rows, found));
    const gaps = this.found.querySelector(".elsewhere")
      ? gettext("Cells marked … are written only for the rows that this page lists.")
      : null;
    fill(this.more, count > 0 ? [more(), " "] : null, gaps);
  }

  /** The page's own row with this index, if it has one. */
  ownRow(index) {
    this.own ??= [...this.body.querySelectorAll("tr:not(.answer-row)")];
    return this.own[index - Number(this.table.dataset.start)];
  }

  indexOf(row) {
    this.ownRow(0);
    return Number(row.dataset.row ?? this.own.indexOf(row) + Number(this.table.dataset.start));
  }

  #written(rows, index) {
    const row = this.ownRow(index)?.cloneNode(true) ?? this.#fromData(rows, index);
    for (const name of ["id", "class"]) row.removeAttribute(name);
    row.dataset.row = index;
    return row;
  }

  #fromData(rows, index) {
    const cell = ({ dataset, className }) => {
      const column = rows.columns.get(dataset.key);
      return column
        ? element("td", { class: className }, column.cell(index))
        : element("td", { class: "elsewhere" }, "…");
    };
    const number = element(
      "th",
      { scope: "row" },
      element("a", { href: this.address.prefix }, String(rows.first + index)),
    );
    const row = element("tr", {}, number, this.heads.slice(1).map(cell));
    if (this.body.querySelector(".walk")) {
      row.dataset.intent = rows.columns.get("intent").at(index).toString(16);
      addWalkButton(row);
    }
    return row;
  }
}

async function addListing(table, address) {
  const listing = new Listing(table, address);
  await address.watch(
    () => address.part(listing.keys),
    (state) => listing.restore(state),
  );
  await linkRowsByNames(listing, address);
}
