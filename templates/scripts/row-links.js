// A row's number links to it by the names in it, as in #row=rules&if=a&then=b, so that the link outlasts a change of
// the data.

function linkRowsByNames(listing, address) {
  const { table } = listing;
  let marked;

  async function stateOf(row) {
    const rows = await listing.rows;
    const sides = Object.fromEntries(
      rows.naming.map(([key, column]) => [key, column.names.keysOf(column.at(listing.indexOf(row)))]),
    );
    if (row.querySelector(".walk")) return { concept: sides.intent };
    return rows.naming.length ? { row: [listing.id], ...sides } : null;
  }

  async function rename(event) {
    const link = event.target.closest("tbody th > a:first-child");
    if (!link) return;
    if (event.type === "click" && !event.ctrlKey && !event.metaKey) event.preventDefault();
    const state = await stateOf(link.closest("tr"));
    if (state) link.href = address.link(state);
    if (event.defaultPrevented) location.hash = link.hash;
  }

  async function follow(state) {
    marked?.classList.remove("chosen");
    if (!state) return address.part(listing.keys) || listing.show(null);
    const rows = await listing.rows;
    const sides = rows.naming.map(([key, column]) => ({ column, ...column.names.resolve(state[key] ?? []) }));
    const missing = sides.flatMap((side) => side.missing);
    const found = sides.reduce((kept, { column, bits }) => column.matching(kept, bits, ~bits), rows.all);
    if (missing.length) listing.show(rows, [], goneText(missing));
    else if (!found.length)
      listing.show(rows, [], gettext("The row that this link names is not in the table any more."));
    else if (found.length > 1 || !listing.ownRow(found[0])) listing.show(rows, found);
    else {
      listing.show(null);
      marked = listing.ownRow(found[0]);
      marked.classList.add("chosen");
      return listing.bringIntoView(marked);
    }
    listing.bringIntoView();
  }

  for (const type of ["pointerover", "focusin", "click"]) table.addEventListener(type, rename);
  return address.watch(() => (address.state.row?.[0] === listing.id ? address.state : null), follow);
}
