// Pointing at cells of a cross table.

/** Light up a concept's rectangle in the cross table. */
function lightRectangle(table, concept) {
  for (const cell of table.querySelectorAll(".lit")) cell.classList.remove("lit");
  if (!concept) return;
  const columns = members(concept.intent).map((m) => m + 1);
  for (const column of columns) table.tHead.rows[0].cells[column]?.classList.add("lit");
  const rows = [...table.tBodies[0].rows];
  for (const g of members(concept.extent)) {
    const row = rows[g - Number(table.dataset.start ?? 0)];
    for (const column of row ? [0, ...columns] : []) row.cells[column]?.classList.add("lit");
  }
}

/** Scroll a cell into view, clear of the names that stay at the table's top and left. */
function revealCell(cell) {
  const corner = cell.closest("table").tHead.rows[0].cells[0];
  cell.closest(".scroll").style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}
