// A tick box for each attribute.

/** @import { Names } from "./names.js" */
import { bitsWhere, has } from "./bits.js";
import { element } from "./elements.js";
import { range } from "./lists.js";

export class Ticks {
  /**
   * @param {Names} attributes
   * @param {string} legend
   * @param {(ticked: bigint) => void} changed
   */
  constructor(attributes, legend, changed) {
    this.boxes = range(attributes.length).map(() => element("input", { type: "checkbox" }));
    this.labels = this.boxes.map((box, m) => element("label", {}, box, attributes.one(m)));
    const onchange = () => changed(this.ticked);
    this.fieldset = element("fieldset", { class: "ticks", onchange }, element("legend", {}, legend), this.labels);
  }

  get ticked() {
    return bitsWhere(this.boxes, (box) => box.checked);
  }

  /**
   * Tick these attributes, and mark what they imply.
   * @param {bigint} ticked
   */
  show(ticked, closure = 0n) {
    this.boxes.forEach((box, m) => {
      box.checked = has(ticked, m);
      this.labels[m].classList.toggle("implied", !box.checked && has(closure, m));
    });
  }
}
