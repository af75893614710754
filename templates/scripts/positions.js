// Saving dragged nodes as a layout file, which fcareport/draw/diagrams/saved.py reads.

/** @import { Context } from "./context.js" */
/** @import { Diagram } from "./diagram.js" */
/** @import { Content } from "./types.js" */
import { everything, has, union } from "./bits.js";
import { button, download, element, fill } from "./elements.js";
import { range } from "./lists.js";
import { gettext } from "./words.js";

const SAVED_OBJECTS = 5;

/**
 * The content of a layout file. In a nested diagram it places the boxes, which go by the outer attributes.
 * @param {Context} shown
 * @param {Diagram} diagram
 */
export function layoutText(shown, diagram) {
  const context = diagram.isNested ? shown.part(range(shown.outerAttributes)) : shown;
  const lines = diagram.pieces.map((piece) => {
    const intent = piece.intent & everything(context.attributes.length);
    const withOthers = union(context.columns.filter((_, m) => !has(intent, m)));
    return JSON.stringify({
      intent: context.attributes.keysOf(intent),
      objects: context.objects.keysOf(context.extent(intent) & ~withOthers).slice(0, SAVED_OBJECTS),
      x: Number(piece.x.toFixed(1)),
      y: Number(piece.y.toFixed(1)),
    });
  });
  return `{"format": 1, "nodes": [\n${lines.join(",\n")}\n]}\n`;
}

/** The controls for positions. While a move is unsaved they say so, and the browser asks before it leaves the page. */
export class Positions {
  status = element("span", { role: "status" });
  /** @param {Event} event */
  #askBeforeLeaving = (event) => event.preventDefault();

  /**
   * @param {string | undefined} file The name to save under. Without one, moves are only for looking.
   * @param {() => string} text Gives the file's content.
   * @param {() => void} reset Undoes the moves.
   */
  constructor(file, text, reset) {
    const undo = () => {
      reset();
      this.#settle(null);
      this.undoButton.hidden = true;
    };
    this.undoButton = button(gettext("Undo moves"), undo, { hidden: "" });
    this.saveButton = file ? button(gettext("Save positions"), () => this.#save(file, text())) : null;
  }

  moved() {
    this.undoButton.hidden = false;
    if (!this.saveButton) return fill(this.status, gettext("Moves in this diagram are not kept."));
    fill(this.status, gettext("The moves are not saved yet."));
    addEventListener("beforeunload", this.#askBeforeLeaving);
  }

  /**
   * @param {string} file
   * @param {string} text
   */
  #save(file, text) {
    download(file, "application/json", text);
    this.#settle(gettext("Put %(file)s beside the context’s file and build again.", { file }));
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** @param {Content} message */
  #settle(message) {
    fill(this.status, message);
    removeEventListener("beforeunload", this.#askBeforeLeaving);
  }
}
