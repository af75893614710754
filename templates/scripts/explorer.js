// Exploring a drawn lattice: its controls, and the panel that answers them.

class Explorer {
  #chosen = null;
  #isComparing = false;
  #fullLabels;

  /**
   * `state` is what a link needs to bring the figure itself back. `zoomLink(intent)` leads to the views of a
   * concept's objects.
   */
  constructor(figure, context, address, { state = {}, zoomLink = null }) {
    Object.assign(this, {
      figure,
      context,
      address,
      state,
      zoomLink,
      isMain: figure.matches(".main"),
      panel: emptyPanel(),
    });
    this.name = ownName(figure, figure.dataset.name, address.page);
    figure.classList.add("live");
    this.viewport = new Viewport(figure.querySelector(".viewport"));
    this.diagram = new Diagram(this.viewport.svg, figure.dataset.intents.split(" ").map(fromHex));
    this.positions = new Positions(
      figure.dataset.layout,
      () => this.#layout(),
      () => this.#redraw(() => this.diagram.reset()),
    );
    this.steering = new Steering(this.diagram, this.viewport, {
      pick: (node, isSecond) => this.#pick(node, isSecond),
      moved: () => this.#moved(),
    });
    this.table = this.isMain && !figure.dataset.context ? address.page.querySelector("table.working") : null;
    const hasTicks = this.isMain && context.kind instanceof ConceptKind;
    this.ticks = hasTicks
      ? new Ticks(context.attributes, gettext("Tick attributes to see their closure"), (bits) => this.#close(bits))
      : null;
    for (const { group, intent } of this.diagram.nodes) {
      group.setAttribute(
        "aria-label",
        gettext("Concept with %(attributes)s", { attributes: this.#described(intent).textContent }),
      );
    }
    figure.prepend(this.#toolbar());
    this.viewport.frame.after(
      element("p", { class: "moves" }, this.positions.status, " ", this.positions.undoButton),
      element("div", { class: "controls" }, this.ticks?.fieldset ?? null, this.panel),
    );
    this.say(null);
  }

  /** Among many small figures, each keeps its further tools folded. */
  #toolbar() {
    const tools = [
      this.diagram.isNested ? null : toggle(gettext("Full labels"), (isOn) => this.#showFullLabels(isOn)),
      this.steering.moveButton(),
      this.positions.saveButton,
      lookup(this.context, (attributes, remark) => this.choose(attributes, remark)),
    ];
    const toolbar = element("div", { class: "toolbar", tabindex: -1 });
    const fillWith = (further) => fill(toolbar, this.viewport.buttons(), further);
    this.unfoldTools = () => toolbar.contains(tools.at(-1)) || fillWith(tools);
    fillWith(
      this.figure.closest(".card") ? button("…", this.unfoldTools, { "aria-label": gettext("More tools") }) : tools,
    );
    return toolbar;
  }

  #moved() {
    this.positions.moved();
    this.unfoldTools();
    this.viewport.enclose();
  }

  #described(intent) {
    return element("span", {}, this.context.kind.summary(intent));
  }

  #layout() {
    const { context, diagram } = this;
    if (!diagram.isNested) return layoutText(context, diagram.pieces);
    const outer = everything(context.outerAttributes);
    return layoutText(
      context.part(members(outer)),
      diagram.pieces.map((piece) => ({ ...piece, intent: piece.intent & outer })),
    );
  }

  #redraw(change) {
    change();
    this.viewport.enclose();
  }

  #showFullLabels(isOn) {
    const { context, diagram, figure } = this;
    const isCounted = ["counts", "shares"].includes(figure.dataset.labels);
    this.#fullLabels ??= new FullLabels(diagram, (intent) =>
      context.kind.fullLabels(context.concept(intent), isCounted),
    );
    figure.classList.toggle("full", isOn);
    this.#redraw(() => diagram.spread(isOn ? this.#fullLabels.stretch : { x: 1, y: 1 }));
    if (isOn) this.viewport.makeLegible();
    else this.viewport.fit();
    this.viewport.reveal((this.#nodeOf(this.#chosen) ?? diagram.nodes[0]).circle);
  }

  #nodeOf(concept) {
    return this.diagram.nodes.find((node) => node.intent === concept?.intent);
  }

  #pick(node, isSecond) {
    if (!node) return this.#clear();
    if (this.#chosen && (isSecond || this.#isComparing)) this.#compare(this.#chosen, this.context.concept(node.intent));
    else this.#open(node.intent, this.#whyFaint(node));
    this.steering.reveal(node);
  }

  /** A node that is no concept shows an implication. */
  #whyFaint({ intent }) {
    const { attributes } = this.context;
    const concept = this.context.concept(intent);
    if (concept.intent === intent) return null;
    const sides = { premise: attributes.set(intent), conclusion: attributes.set(concept.intent & ~intent) };
    return caution(
      concept.extent
        ? gettext(
            "This node is no concept: every object here with %(premise)s also has %(conclusion)s. Its objects form this concept.",
            sides,
          )
        : gettext("This node is no concept: no object here has %(premise)s.", sides),
    );
  }

  #clear() {
    if (this.panel.matches(".answering")) this.address.record(conceptState(this.context, null));
    this.say(null);
  }

  /** Show the largest concept that has these attributes. */
  choose(attributes, remark = null) {
    this.#open(attributes, remark);
    const node = this.#nodeOf(this.#chosen);
    if (node) this.steering.reveal(node);
  }

  #open(attributes, remark) {
    const { context } = this;
    const concept = context.concept(attributes);
    const node = this.#nodeOf(concept);
    const state = conceptState(context, concept, this.isMain ? null : this.name);
    const compare = ({ target }) => {
      this.#isComparing = true;
      target.textContent = gettext("Now choose another");
    };
    this.address.record(state);
    this.say(
      [
        remark,
        node ? null : paragraph(gettext("This concept lies outside the diagram.")),
        aboutConcept(context, concept, (intent) => this.choose(intent), this.#zoomLine(concept)),
        paragraph(
          button(gettext("Compare"), compare),
          " ",
          conceptLink(this.address.link({ ...this.state, ...state })),
        ),
      ],
      [concept],
    );
    if (!node) return;
    this.steering.offerFocus(node);
    this.viewport.reveal(node.circle);
  }

  #zoomLine({ extent, intent }) {
    if (!this.zoomLink || !extent || extent === this.context.allObjects) return null;
    const text = ngettext(
      "Zoom in: see the views for only this object",
      "Zoom in: see the views for only these %(count)s objects",
      size(extent),
    );
    return paragraph(element("a", { href: this.zoomLink(intent), class: "zoom-in" }, text));
  }

  /** The page does not scroll here, so that the tick boxes stay under the pointer. */
  #close(ticked) {
    if (!ticked) return this.#clear();
    const { attributes } = this.context;
    const { intent } = this.context.concept(ticked);
    this.#open(
      ticked,
      paragraph(bold(gettext("Closure")), " ", attributes.set(ticked), "″ = ", attributes.set(intent)),
    );
    this.ticks.show(ticked, intent);
  }

  #compare(first, second) {
    const { context } = this;
    const join = context.concept(first.intent & second.intent);
    const meet = context.concept(first.intent | second.intent);
    const intents = { first: this.#described(first.intent), second: this.#described(second.intent) };
    this.say(
      [
        paragraph(gettext("The concepts with the intents %(first)s and %(second)s.", intents)),
        paragraph(bold(gettext("Join, the lowest concept above both:"))),
        element("div", { class: "within" }, conceptSides(context, join)),
        paragraph(bold(gettext("Meet, the highest concept below both:"))),
        element("div", { class: "within" }, conceptSides(context, meet)),
      ],
      [first, second],
      [join, meet],
    );
  }

  /** Fill the panel, and light up the concepts that it speaks of. */
  say(content, chosen = [], bounds = []) {
    const hint = () =>
      element(
        "p",
        { class: "hint" },
        gettext("Choose a concept to see its objects and attributes, or to compare it with another."),
      );
    this.#chosen = chosen[0] ?? null;
    this.#isComparing = false;
    this.diagram.light(chosen, bounds);
    this.ticks?.show(0n);
    if (this.table) lightRectangle(this.table, chosen.length === 1 ? chosen[0] : null);
    fill(this.panel, content ? [closeButton(() => this.#clear()), content] : this.isMain ? hint() : null);
    this.panel.classList.toggle("answering", content !== null);
    if (content) this.panel.scrollTop = 0;
  }

  bringIntoView() {
    this.figure.scrollIntoView({ block: "start" });
    const node = this.#nodeOf(this.#chosen);
    if (node) this.steering.reveal(node);
    else this.panel.scrollIntoView({ block: "nearest" });
  }
}

async function addExplorer(figure, address) {
  const context = await contextOf(figure);
  const { attributes } = (await reportOf(figure)).context;
  const views = figure.querySelector("a.zoom");
  const zoomLink = (intent) => {
    const from = figure.dataset.name.match(/^view-(.*)/)?.slice(1);
    return linkThrough(views, { where: attributes.keysOf(context.inWhole(intent)), from });
  };
  return new Explorer(figure, context, address, { zoomLink: views && context.places ? zoomLink : null });
}
