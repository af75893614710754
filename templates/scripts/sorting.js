// Sorting a short table, such as the front page's, by what its cells say.

function makeSortable(table) {
  const body = table.tBodies[0];
  const collator = new Intl.Collator(language, { numeric: true });
  for (const head of table.tHead.rows[0].cells) {
    if (head.querySelector(".unseen")) continue;
    const text = (row) => row.cells[head.cellIndex].textContent.trim();
    const number = (row) => (/^\d/.test(text(row)) ? Number(text(row).replace(/\D/g, "")) : Number.MAX_VALUE);
    const compare = head.matches(".n") ? (a, b) => number(a) - number(b) : (a, b) => collator.compare(text(a), text(b));
    const sort = () => {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      for (const other of head.parentNode.cells) other.ariaSort = null;
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
    };
    fill(head, button(head.textContent.trim(), sort));
  }
}
