// Saving dragged nodes as a layout file, which fcareport/draw/diagrams/saved.py reads.

const SAVED_OBJECTS = 5;

/** Each piece has an intent, an x and a y. */
function layoutText(context, pieces) {
  const ownObjects = (intent) => {
    const others = union(context.columns.filter((_, m) => !has(intent, m)));
    return context.extent(intent) & ~others;
  };
  const nodes = pieces.map(({ intent, x, y }) => ({
    intent: context.attributes.keysOf(intent),
    objects: context.objects.keysOf(ownObjects(intent)).slice(0, SAVED_OBJECTS),
    x: Number(x.toFixed(1)),
    y: Number(y.toFixed(1)),
  }));
  return `{"format": 1, "nodes": [\n${nodes.map((node) => JSON.stringify(node)).join(",\n")}\n]}\n`;
}

/** The controls for positions. While a move is unsaved they say so, and the browser asks before it leaves the page. */
class Positions {
  #warn = (event) => event.preventDefault();

  /** `file` is the name to save under; without one, moves are only for looking. `text()` gives its content. */
  constructor(file, text, reset) {
    this.file = file;
    this.status = element("span", { role: "status" });
    const undo = () => {
      reset();
      this.#settle(null);
      this.undoButton.hidden = true;
    };
    const save = () => {
      download(file, "application/json", text());
      this.#settle(gettext("Put %(file)s beside the context’s file and build again.", { file }));
      this.status.scrollIntoView({ block: "nearest" });
    };
    this.undoButton = button(gettext("Undo moves"), undo, { hidden: "" });
    this.saveButton = file ? button(gettext("Save positions"), save) : null;
  }

  moved() {
    this.undoButton.hidden = false;
    if (!this.file) return fill(this.status, gettext("Moves in this diagram are not kept."));
    fill(this.status, gettext("The moves are not saved yet."));
    addEventListener("beforeunload", this.#warn);
  }

  #settle(message) {
    fill(this.status, message);
    removeEventListener("beforeunload", this.#warn);
  }
}
