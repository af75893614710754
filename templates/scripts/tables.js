// Sorting and filtering of long tables, and the reasons in the arrow table.

function makeSortable(table) {
  const body = table.tBodies[0];
  const collator = new Intl.Collator("en", { numeric: true });
  for (const head of table.tHead.rows[0].cells) {
    if (head.querySelector(".unseen")) continue;
    const key = (row) => row.cells[head.cellIndex].textContent.trim();
    const number = (row) => (/^\d/.test(key(row)) ? parseFloat(key(row).replaceAll(",", "")) : Number.MAX_VALUE);
    const compare = head.matches(".n") ? (a, b) => number(a) - number(b) : (a, b) => collator.compare(key(a), key(b));
    const sort = () => {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
    };
    head.replaceChildren(button(head.textContent.trim(), sort));
  }
  if (!table.matches(".contexts") && (body.rows.length > 5 || body.querySelector("[data-unknown]"))) addFilter(table);
}

function addFilter(table) {
  const rows = [...table.tBodies[0].rows];
  const words = element("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter the rows" });
  const share = element("input", { type: "range", min: 0, max: 100, value: 100 });
  const shareText = element("span", {}, "100%");
  const count = element("span", { role: "status" });
  const apply = () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    const text = (row) => [...row.querySelectorAll("td:not(.n)")].map((cell) => cell.textContent).join(" ").toLowerCase();
    for (const row of rows) {
      row.hidden = 100 * (row.dataset.unknown ?? 0) > +share.value + 0.01 || !wanted.every((word) => text(row).includes(word));
    }
    shareText.textContent = `${share.value}%`;
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${counted(rows.length, "row")}`;
  };
  const slider = "unknown" in rows[0].dataset ? element("label", {}, "Unknown cells at most ", share, shareText) : [];
  table.parentNode.before(element("div", { class: "toolbar", oninput: apply }, words, slider, count));
}

function explainArrows(table, context) {
  const isArrow = (cell) => cell?.matches("tbody td") && /[↙↗↕]/.test(cell.textContent);
  const cells = [...table.querySelectorAll("tbody td")].filter(isArrow);
  if (!cells.length) return;
  const panel = element("div", { class: "panel", role: "status" }, paragraph("Choose an arrow to see why it is there."));
  table.parentNode.after(panel);
  for (const cell of cells) cell.classList.add("arrow");
  let current = cells[0];
  current.tabIndex = 0;

  function focus(cell) {
    current.removeAttribute("tabindex");
    current = cell;
    cell.tabIndex = 0;
    cell.focus();
  }

  function reason(own, other, i, j, arrow, line) {
    const larger = members(own.having(own.sets[i])).filter((k) => own.sets[k] !== own.sets[i]);
    const lacking = larger.find((k) => !(own.sets[k] & bit(j)));
    const start = [`The ${line} of `, own.one(i), " is ", other.set(own.sets[i], 30), ". "];
    if (lacking !== undefined) {
      return paragraph(bold(`No ${arrow}: `), start, `The ${line} of `, own.one(lacking), " is larger and still lacks ", other.one(j), ".");
    }
    const rest = larger.length
      ? [`The larger ${line}s are those of `, own.set(bitsOf(larger), 30), ", and each has ", other.one(j), "."]
      : `No ${line} is larger.`;
    return paragraph(bold(`${arrow}: `), start, rest);
  }

  function explain(cell) {
    focus(cell);
    table.querySelector(".lit")?.classList.remove("lit");
    cell.classList.add("lit");
    const g = +table.dataset.start + cell.parentNode.sectionRowIndex;
    const m = cell.cellIndex - 1;
    const { objects, attributes } = context;
    panel.replaceChildren(
      paragraph(objects.one(g), " lacks ", attributes.one(m), "."),
      reason(objects, attributes, g, m, "↙", "row"),
      reason(attributes, objects, m, g, "↗", "column"),
    );
  }

  table.addEventListener("click", ({ target }) => isArrow(target) && explain(target));
  table.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" || event.key === " ") explain(current);
    else if (step) {
      const line = /Up|Down/.test(event.key) ? cells.filter((cell) => cell.cellIndex === current.cellIndex) : cells;
      focus(line[line.indexOf(current) + step] ?? current);
    } else return;
    event.preventDefault();
  });
}

/** Light up a concept's rectangle in the cross table. */
function lightRectangle(table, concept) {
  for (const cell of table.querySelectorAll(".lit")) cell.classList.remove("lit");
  if (!concept) return;
  const columns = members(concept.intent).map((m) => m + 1);
  for (const column of columns) table.tHead.rows[0].cells[column]?.classList.add("lit");
  const rows = table.tBodies[0].rows;
  for (const g of members(concept.extent)) {
    for (const column of g < rows.length ? [0, ...columns] : []) rows[g].cells[column]?.classList.add("lit");
  }
}

/** Shrink wide cross tables to the paper, and open what is folded. */
function prepareForPrint() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const table of document.querySelectorAll(".cross")) {
    table.style.setProperty("--print-zoom", Math.min(1, 880 / table.scrollWidth));
  }
}
