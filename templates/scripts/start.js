// Everything here only adds to pages that are readable without it. A single-file bundle holds many pages.

async function enliven(page) {
  const address = new Address(page);
  const each = (selector, enhance) => Promise.all([...page.querySelectorAll(selector)].map((found) => enhance(found, address)));
  nameCountedSets(page);
  const [explorers, navigators] = await Promise.all([
    each(".explorer", async (figure) => new Explorer(figure, await contextOf(figure), address)),
    each(".navigator", async (place) => new Navigator(place, await contextOf(place), address)),
    each("table.sortable", makeSortable),
    each("table.arrows", explainArrows),
    each(".tester", addTester),
    each(".search", addSearch),
  ]);
  await followConceptLinks(address, [...explorers, ...navigators]);
  page.classList.add("ready");
}

document.querySelectorAll("main").forEach(enliven);
preparePrinting();
