// An answer beside what was clicked. One is open at a time, until Escape or a click elsewhere.

let closePopover = () => {};

/** `closed` is called when the answer goes. */
function showPopover(anchor, content, closed = () => {}) {
  closePopover();
  const listening = new AbortController();
  const dismiss = () => {
    closePopover();
    anchor.focus({ preventScroll: true });
  };
  const panel = element("div", { class: "panel popover", role: "status", tabindex: -1 });
  (anchor.closest(".scroll, p, li, dd") ?? anchor).after(panel);
  fill(panel, closeButton(dismiss), content);

  function place() {
    const gap = 6;
    const box = anchor.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const [above, below] = [box.top - 2 * gap, clientHeight - box.bottom - 2 * gap];
    const isBelow = below >= Math.min(above, panel.scrollHeight);
    panel.style.setProperty("--room", `${isBelow ? below : above}px`);
    panel.style.top = `${isBelow ? box.bottom + gap : box.top - gap - panel.offsetHeight}px`;
    panel.style.left = `${Math.max(gap, Math.min(box.left, clientWidth - panel.offsetWidth - gap))}px`;
  }

  place();
  const options = { capture: true, signal: listening.signal };
  for (const type of ["scroll", "resize"]) addEventListener(type, place, options);
  panel.addEventListener("click", place);
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), options);
  addEventListener("click", ({ target }) => panel.contains(target) || closePopover(), options);
  closePopover = () => {
    closePopover = () => {};
    listening.abort();
    panel.remove();
    closed();
  };
}
