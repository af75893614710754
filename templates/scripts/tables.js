// Sorting and filtering of long tables.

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
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  const slider = "unknown" in rows[0].dataset ? element("label", {}, "Unknown cells at most ", share, shareText) : [];
  table.parentNode.before(element("div", { class: "toolbar", oninput: apply }, words, slider, count));
}
