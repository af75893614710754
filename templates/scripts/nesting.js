// Choosing two views to nest, and zooming into a node. The state is in the address: #show=VIEW&inner=VIEW&where=a,b.

const NESTING_KEYS = ["show", "inner", "where", "from"];

class Nesting {
  #state = {};
  #explorers = [];

  /** The figures that are made here join the page's `displays`, so that links can name their concepts. */
  constructor(place, report, data, address, displays) {
    Object.assign(this, { place, report, data, address, displays, working: report.context });
    const select = (key, none) =>
      element(
        "select",
        { onchange: ({ target }) => this.#go({ [key]: target.value ? [target.value] : null }) },
        element("option", { value: "" }, none),
        data.views.map(({ name, title }) => element("option", { value: name }, title)),
      );
    this.selects = { show: select("show", "—"), inner: select("inner", "—") };
    const swap = () => this.#go({ show: this.#state.inner, inner: this.#state.show });
    this.swapButton = button(gettext("Swap"), swap);
    this.status = element("div", { role: "status", tabindex: -1 });
    this.figures = element("div", { class: "composed cards" });
    const label = (text, control) => element("label", {}, text, " ", control);
    const toolbar = [
      label(gettext("Outer view"), this.selects.show),
      label(gettext("Inner view"), this.selects.inner),
      this.swapButton,
    ];
    fill(place, element("div", { class: "toolbar" }, toolbar), this.status, this.figures);
    this.show(null);
  }

  bringIntoView() {
    this.place.scrollIntoView({ block: "start" });
    this.status.focus({ preventScroll: true });
  }

  #go(changes) {
    const state = { ...Object.fromEntries(NESTING_KEYS.map((key) => [key, null])), ...this.#state, ...changes };
    this.address.record({ ...state, concept: null, in: null }, true);
    this.show(this.address.part(NESTING_KEYS));
  }

  show(state) {
    this.#state = state ?? {};
    const { views } = this.data;
    const names = ["show", "inner"].map((key) => this.#state[key]?.[0]);
    const chosen = names.map((name) => views.find((view) => view.name === name));
    const lost = names.find((name, k) => name !== undefined && !chosen[k]);
    const { bits: where, missing } = this.working.attributes.resolve(this.#state.where ?? []);
    [this.selects.show.value, this.selects.inner.value] = chosen.map((view) => view?.name ?? "");
    this.swapButton.disabled = !chosen.every(Boolean);
    const fault = missing.length
      ? goneText(missing)
      : lost !== undefined &&
        gettext("This link names the view “%(name)s”, which is not here any more.", { name: lost });
    const reset = button(gettext("Reset"), () => this.#go({ show: null, inner: null, where: null, from: null }));
    fill(this.status, fault ? caution(fault, " ", reset) : this.#state.where ? this.#aboutZoom(where) : null);
    this.#draw(fault ? [] : this.#compositions(chosen.filter(Boolean), where));
  }

  /** A zoom without a chosen view shows all views but the one that it came from. */
  #compositions(chosen, where) {
    if (chosen.length === 2) return [new Composition(this.working, ...chosen, where)];
    const others = this.data.views.filter(
      (view) => this.data.views.length === 1 || view.name !== this.#state.from?.[0],
    );
    return (chosen.length || !this.#state.where ? chosen : others).map(
      (view) => new Composition(this.working, null, view, where),
    );
  }

  #aboutZoom(where) {
    const { working } = this;
    const objects = working.extent(where);
    const attributes = working.attributes.set(working.background.shorten(where));
    const text = ngettext(
      "Zoomed into the %(count)s object with %(attributes)s.",
      "Zoomed into the %(count)s objects with %(attributes)s.",
      size(objects),
      { attributes },
    );
    const out = button(gettext("Show all objects"), () => this.#go({ where: null, from: null }));
    return element("div", { class: "panel" }, paragraph(text, " ", out), classesLine(working, objects));
  }

  #draw(compositions) {
    for (const explorer of this.#explorers) this.displays.delete(explorer);
    const figures = compositions.map((composition) => this.#figure(composition));
    const card = (figure, k) =>
      element(
        "div",
        { class: figures.length > 1 ? "card" : "alone" },
        element("h3", {}, compositions[k].title),
        figure,
      );
    fill(this.figures, figures.map(card));
    this.#explorers = compositions.map((composition, k) => {
      const state = { ...this.#state };
      const zoomLink = (intent) => {
        const where = composition.where | composition.context.inWhole(intent);
        return this.address.link({
          where: this.working.attributes.keysOf(where),
          from: composition.outer ? null : [composition.inner.name],
        });
      };
      return new Explorer(figures[k], composition.context, this.address, { state, zoomLink });
    });
    for (const explorer of this.#explorers) this.displays.add(explorer);
  }

  #figure(composition) {
    const { pairs, name } = composition;
    const picture = () => new ComposedPicture(composition, this.data).svg();
    const save = () => {
      const file = `${this.report.name.split("/").at(-1)}-view-${name}.svg`;
      download(file, "image/svg+xml", new XMLSerializer().serializeToString(picture()));
    };
    const intents = pairs
      .flat()
      .map(({ intent }) => intent.toString(16))
      .join(" ");
    return element(
      "figure",
      { class: "explorer", "data-name": name, "data-intents": intents, "data-labels": "counts" },
      element("div", { class: "viewport" }, picture()),
      element(
        "figcaption",
        {},
        element("span", { class: "download" }, button(gettext("Save as SVG"), save)),
        element(
          "details",
          { class: "download" },
          element("summary", {}, gettext("Settings that draw this figure")),
          paragraph(gettext("Add these lines to the context’s settings to get it in every format.")),
          element("pre", {}, composition.settings),
        ),
      ),
    );
  }
}

async function addNesting(place, address, displays) {
  const report = await reportOf(place);
  const nesting = new Nesting(place, report, await load(report.name, "views"), address, displays);
  await address.watch(
    () => address.part(NESTING_KEYS),
    (state) => {
      nesting.show(state);
      if (state) nesting.bringIntoView();
    },
  );
  // A second zoom into the same node leaves the state as it is.
  address.page.addEventListener("click", ({ target }) => target.matches(".zoom-in") && nesting.bringIntoView());
}
