// The contents of a single-file bundle say where the reader is, and close once they have been used.
(() => {
  const contents = document.querySelector(".bundle-contents details");
  const pages = [...document.querySelectorAll("main")];
  const current = () => pages.findLast((page) => page.getBoundingClientRect().top < innerHeight / 3) ?? pages[0];
  const showPlace = () => (contents.querySelector(".place").textContent = current().dataset.place);

  function markPlace() {
    const address = `#${current().id}`;
    for (const link of contents.querySelectorAll("a")) link.ariaCurrent = link.hash === address ? "page" : null;
    const list = contents.querySelector("ul");
    const line = list.querySelector("[aria-current]")?.parentElement;
    if (line) list.scrollTop = line.offsetTop - list.clientHeight / 3;
  }

  contents.addEventListener("toggle", markPlace);
  addEventListener("click", ({ target }) => {
    if (target.closest("a") || !contents.contains(target)) contents.open = false;
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && (contents.open = false));
  addEventListener("scroll", showPlace, { passive: true });
  showPlace();
})();
