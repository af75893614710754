// Searching the front page for contexts, and inside them for objects and attributes.

function addSearch(place, page) {
  const rows = [...page.querySelectorAll("tr[data-report]")];
  const input = element("input", { type: "search", placeholder: "Search contexts, objects and attributes", "aria-label": "Search" });
  const count = element("span", { role: "status" });
  const dataOf = (row) => window.fcareport?.contexts?.get(row.dataset.report)?.[""];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const hits = rows.map((row) => row.querySelector("th").appendChild(element("small", { class: "hits" })));

  // Each context's names are loaded on first use, as a script, since fetch() fails on file://.
  const load = (row) =>
    new Promise((done) => {
      if (dataOf(row)) return done();
      document.head.append(element("script", { src: new URL("context.js", row.querySelector("a").href), onload: done, onerror: done }));
    });
  let loading;

  function search() {
    const wanted = input.value.trim().toLowerCase();
    rows.forEach((row, i) => {
      const found = ["objects", "attributes"].flatMap((side) => {
        const names = wanted ? (dataOf(row)?.[side] ?? []).filter((name) => name.toLowerCase().includes(wanted)) : [];
        const rest = names.length > 6 ? ` and ${names.length - 6} more` : "";
        return names.length ? [element("mark", {}, `${side}: ${names.slice(0, 6).join(", ")}${rest}`), " "] : [];
      });
      hits[i].replaceChildren(...found);
      row.hidden = !found.length && !texts[i].includes(wanted);
    });
    for (const table of page.querySelectorAll("table.contexts")) {
      table.parentNode.hidden = table.parentNode.previousElementSibling.hidden = !table.querySelector("tbody tr:not([hidden])");
    }
    count.textContent = wanted ? `${rows.filter((row) => !row.hidden).length} of ${counted(rows.length, "context")}` : "";
  }

  input.addEventListener("input", () => (loading ??= Promise.all(rows.map(load))).then(search));
  place.append(element("div", { class: "toolbar" }, input, count));
}
