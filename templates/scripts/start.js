// Everything here only adds to pages that are readable without it. A single-file bundle holds many pages.

for (const page of document.querySelectorAll("main")) {
  const each = (selector, enhance) => page.querySelectorAll(selector).forEach((found) => enhance(found, page));
  each("table.sortable", makeSortable);
  each("table.arrows", (table) => explainArrows(table, contextOf(page)));
  each(".explorer", (figure) => new Explorer(figure, page));
  each(".navigator", addNavigator);
  each(".tester", addTester);
  each(".search", addSearch);
}
addEventListener("beforeprint", prepareForPrint);
