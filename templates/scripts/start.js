// Everything here only adds to pages that are readable without it. A single-file bundle holds many pages.

async function enliven(page) {
  const address = new Address(page);
  const each = (selector, enhance) =>
    Promise.all([...page.querySelectorAll(selector)].map((found) => enhance(found, address)));
  page.classList.add("scripted");
  nameCountedSets(page);
  const displays = new Set(
    (await Promise.all([each(".explorer", addExplorer), each(".navigator", addNavigator)])).flat(),
  );
  await Promise.all([
    each("table[data-listing]", addListing),
    each("table.contexts", makeSortable),
    each("table.arrows", explainArrows),
    each(".tester", addTester),
    each(".search", addSearch),
    each(".nesting", (place) => addNesting(place, address, displays)),
  ]);
  await followConceptLinks(address, displays);
  page.classList.add("ready");
}

document.querySelectorAll("main").forEach(enliven);
preparePrinting();
