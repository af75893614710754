// An answer under the table or the sentence that was clicked, so that it hides nothing that could be clicked next.
// Under a long table it stays at the bottom of the window. One is open at a time.

/** @import { Content } from "./types.js" */
import { closeButton, element, fill } from "./elements.js";

const GAP = 8;

/** @type {(() => void) | null} */
let closeOpenAnswer = null;

/**
 * @param {HTMLElement} anchor What was clicked.
 * @param {Content} content
 * @param {() => void} [closed] Called when the answer goes.
 */
export function showAnswer(anchor, content, closed) {
  const topBefore = anchor.getBoundingClientRect().top;
  closeOpenAnswer?.();
  const listening = new AbortController();
  const panel = element("div", { class: "panel answer", role: "status", tabindex: -1 });

  function close() {
    closeOpenAnswer = null;
    listening.abort();
    panel.remove();
    closed?.();
  }

  function dismiss() {
    close();
    anchor.focus({ preventScroll: true });
  }

  const holder = anchor.closest(".scroll, p, li, dd") ?? anchor;
  if (holder.matches("li, dd")) holder.append(panel);
  else holder.after(panel);
  fill(panel, closeButton(dismiss), content);
  closeOpenAnswer = close;
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), { signal: listening.signal });

  // Closing an answer further up must not move the anchor, and the new answer must not lie over it.
  scrollBy(0, anchor.getBoundingClientRect().top - topBefore);
  const covered = anchor.getBoundingClientRect().bottom - panel.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered + GAP);
}
