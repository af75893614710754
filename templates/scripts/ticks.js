// A tick box for each attribute.

class Ticks {
  /** `changed` gets the ticked set. */
  constructor(attributes, legend, changed) {
    this.boxes = range(attributes.length).map(() => element("input", { type: "checkbox" }));
    this.labels = this.boxes.map((box, m) => element("label", {}, box, attributes.one(m)));
    const onchange = () => changed(this.ticked);
    this.fieldset = element("fieldset", { class: "ticks", onchange }, element("legend", {}, legend), this.labels);
  }

  get ticked() {
    return bitsWhere(this.boxes, (box) => box.checked);
  }

  /** Tick these, and mark what they imply. */
  show(ticked, closure = 0n) {
    this.boxes.forEach((box, m) => {
      box.checked = has(ticked, m);
      this.labels[m].classList.toggle("implied", !box.checked && has(closure, m));
    });
  }
}
