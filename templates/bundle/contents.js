// The contents of a single-file bundle say where the reader is, and close once they have been used.
(() => {
  const contents = /** @type {HTMLDetailsElement} */ (document.querySelector(".bundle-contents details"));
  const place = /** @type {HTMLElement} */ (contents.querySelector(".place"));
  const list = /** @type {HTMLElement} */ (contents.querySelector("ul"));
  const pages = [...document.querySelectorAll("main")];
  const currentPage = () => pages.findLast((page) => page.getBoundingClientRect().top < innerHeight / 3) ?? pages[0];

  function showPlace() {
    place.textContent = currentPage().dataset.place ?? "";
  }

  function markPlace() {
    const address = `#${currentPage().id}`;
    for (const link of list.querySelectorAll("a")) link.ariaCurrent = link.hash === address ? "page" : null;
    const line = list.querySelector("[aria-current]")?.parentElement;
    if (line) list.scrollTop = line.offsetTop - list.clientHeight / 3;
  }

  contents.addEventListener("toggle", markPlace);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && (target.closest("a") || !contents.contains(target))) contents.open = false;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") contents.open = false;
  });
  addEventListener("scroll", showPlace, { passive: true });
  showPlace();
})();
