// Paper gets the whole page, whatever was folded or scrolled. The style sheet undoes filters and zooms.

const PAPER_WIDTH = 880;

function preparePrinting() {
  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const details of opened) details.open = true;
    for (const table of document.querySelectorAll(".cross"))
      table.style.setProperty("--print-zoom", Math.min(1, PAPER_WIDTH / table.scrollWidth));
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
  });
}
