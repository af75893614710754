// Walking from concept to concept without a diagram. The panel stands under the concept's row, where the page has one.

function addWalkButton(row) {
  const title = gettext("Show it whole, and walk to its neighbours");
  row.cells[0].append(element("button", { type: "button", class: "walk", title }, gettext("walk")));
}

class Navigator {
  isMain = true;

  /** `table` lists concepts, and may be null. */
  constructor(place, table, context, address) {
    Object.assign(this, { place, table, context, address, panel: emptyPanel() });
    this.holder = element("tr", { class: "answer-row" }, element("td", {}, this.panel));
    place.append(lookup(context, (attributes, remark) => this.choose(attributes, remark)));
    this.table?.addEventListener("click", (event) => this.#click(event));
    this.#rows.forEach(addWalkButton);
  }

  get #rows() {
    return [...(this.table?.querySelectorAll("tbody:not(.left-out) tr[data-intent]") ?? [])];
  }

  #click({ target }) {
    if (!target.matches(".walk")) return;
    this.choose(fromHex(target.closest("tr").dataset.intent));
    this.panel.focus({ preventScroll: true });
  }

  /** Back undoes a choice that `isStep` of a walk. */
  choose(attributes, remark = null, isStep = false) {
    const concept = this.context.concept(attributes);
    const state = conceptState(this.context, concept);
    const close = () => {
      this.row?.querySelector(".walk").focus({ preventScroll: true });
      this.say(null);
      this.address.record(conceptState(this.context, null));
    };
    const hadFocus = this.panel.contains(document.activeElement);
    this.address.record(state, isStep);
    this.say(
      [
        remark,
        aboutConcept(this.context, concept, (intent) => this.choose(intent, null, true)),
        paragraph(button(gettext("Close"), close), " ", conceptLink(this.address.link(state))),
      ],
      this.#rows.find((row) => row.dataset.intent === concept.intent.toString(16)),
    );
    if (hadFocus) this.panel.focus({ preventScroll: true });
    this.bringIntoView();
  }

  say(content, row = null) {
    this.row?.classList.remove("chosen");
    this.row = row;
    fill(this.panel, content);
    this.holder.remove();
    if (!row) return this.place.append(this.panel);
    const frame = row.closest(".scroll");
    this.holder.cells[0].colSpan = row.cells.length;
    this.holder.cells[0].append(this.panel);
    this.holder.style.setProperty("--room", `${frame.clientWidth}px`);
    row.classList.add("chosen");
    row.after(this.holder);
  }

  bringIntoView() {
    for (const part of [this.panel, this.row?.cells[0]]) part?.scrollIntoView({ block: "nearest" });
  }
}

async function addNavigator(place, address) {
  const table = place.parentNode.querySelector(".navigator ~ * tr[data-intent]")?.closest("table");
  return new Navigator(place, table, await contextOf(place), address);
}
