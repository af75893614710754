// Exploring a lattice by mouse and keyboard.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HINT = "Choose a concept to see its objects and attributes. Shift-click a second one for their meet and join.";

class Explorer {
  constructor(figure, page) {
    Object.assign(this, { figure, page, chosen: null, isComparing: false });
    this.context = contextOf(page, figure.dataset.context);
    this.diagram = new Diagram(figure);
    this.isMain = figure.matches(".main");
    this.table = this.isMain && page.querySelector("table.working");
    this.panel = element("div", { class: "panel", tabindex: -1, "aria-live": "polite" });
    this.ticks = this.isMain && attributeTicks(this.context, "Tick attributes to see their closure", (bits) => this.close(bits));
    figure.prepend(this.toolbar());
    figure.append(element("div", { class: "controls" }, this.panel, this.ticks ? this.ticks.fieldset : []));
    figure.classList.add("live");
    this.listen();
    this.show([], [], this.isMain ? paragraph(HINT) : []);
    if (this.isMain) followLinks(page, this.context, (intent) => this.choose(intent));
  }

  toolbar() {
    const { diagram, figure } = this;
    const toggleLabels = ({ target }) => {
      if (!figure.querySelector(".whole")) diagram.addFullLabels(this.context);
      target.setAttribute("aria-pressed", figure.classList.toggle("full"));
    };
    const save = () => {
      const href = URL.createObjectURL(new Blob([diagram.layout(this.context)], { type: "application/json" }));
      element("a", { href, download: figure.dataset.layout }).click();
      refill(this.panel, paragraph(`Put ${figure.dataset.layout} beside the context's file and build again.`));
    };
    return element(
      "div",
      { class: "toolbar" },
      button("+", () => diagram.zoom(1.4), { "aria-label": "Zoom in" }),
      button("−", () => diagram.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
      button("Fit", () => diagram.fit()),
      button("Full labels", toggleLabels, { "aria-pressed": false }),
      figure.dataset.layout ? button("Save positions", save) : [],
    );
  }

  listen() {
    const { diagram } = this;
    const viewport = diagram.svg.parentNode;
    diagram.svg.setAttribute("role", "group");
    diagram.svg.setAttribute("aria-label", "Line diagram. The arrow keys move between concepts, and Enter chooses one.");
    for (const { group, intent, index } of diagram.nodes) {
      group.setAttribute("role", "button");
      group.setAttribute("tabindex", index ? -1 : 0);
      group.setAttribute("aria-label", `Concept with ${this.context.attributes.set(intent, 8).textContent}`);
    }
    viewport.addEventListener("pointerdown", (event) => event.button === 0 && this.drag(event));
    viewport.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    viewport.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      diagram.zoom(Math.exp(-event.deltaY / 300), event);
    }, { passive: false });
  }

  /** A press that hardly moves is a click. Otherwise it drags the node or, from the background, the view. */
  drag(start) {
    const { diagram } = this;
    const node = diagram.nodeAt(start.target);
    const origin = node && { x: node.x, y: node.y };
    const finished = new AbortController();
    let last = null;
    addEventListener("pointermove", (event) => {
      const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!last && Math.hypot(dx, dy) < 4) return;
      if (node) diagram.move(node, origin.x + dx * diagram.unit, origin.y + dy * diagram.unit);
      else diagram.pan(event.clientX - (last ?? start).clientX, event.clientY - (last ?? start).clientY);
      last = event;
    }, finished);
    addEventListener("pointercancel", () => finished.abort(), finished);
    addEventListener("pointerup", (event) => {
      finished.abort();
      if (!last) this.pick(node, event.shiftKey);
    }, finished);
  }

  press({ key, target, shiftKey, ctrlKey, metaKey }) {
    const { diagram } = this;
    const node = diagram.nodeAt(target);
    const [dx, dy] = DIRECTIONS[key] ?? [];
    if (key in DIRECTIONS && (ctrlKey || metaKey)) diagram.pan(-40 * dx, -40 * dy);
    else if (ctrlKey || metaKey || !node) return false;
    else if (key in DIRECTIONS && shiftKey) diagram.move(node, node.x + 10 * dx, node.y + 10 * dy);
    else if (key in DIRECTIONS) this.focus(diagram.toward(node, dx, dy));
    else if (key === "Enter" || key === " ") this.pick(node, shiftKey);
    else if (key === "Escape") this.pick(null);
    else if (key === "+" || key === "=") diagram.zoom(1.4);
    else if (key === "-") diagram.zoom(1 / 1.4);
    else if (key === "0") diagram.fit();
    else return false;
    return true;
  }

  focus(node) {
    for (const other of this.diagram.nodes) other.group.setAttribute("tabindex", other === node ? 0 : -1);
    node.group.focus({ preventScroll: true });
    this.diagram.reveal(node);
  }

  pick(node, isSecond) {
    if (node && this.chosen && (isSecond || this.isComparing)) this.compare(this.chosen, this.context.concept(node.intent));
    else this.choose(node ? node.intent : null);
  }

  choose(attributes, ticked = null) {
    const { context } = this;
    const concept = (this.chosen = attributes === null ? null : context.concept(attributes));
    const link = this.isMain && setLink(this.page, concept);
    this.showTicks(ticked ?? 0n, ticked === null ? 0n : concept.intent);
    if (!concept) return this.show([], [], this.isMain ? paragraph(HINT) : []);
    const compare = ({ target }) => {
      this.isComparing = true;
      target.textContent = "Now choose another";
    };
    this.show([concept], [], [
      ticked === null ? [] : paragraph(bold("Closure "), context.attributes.set(ticked), "″ = ", context.attributes.set(concept.intent)),
      this.diagram.nodes.some((node) => node.intent === concept.intent) ? [] : paragraph("This concept lies outside the diagram."),
      conceptSides(context, concept),
      neighbourButtons(context, concept, (intent) => this.choose(intent)),
      paragraph(button("Compare", compare), " ", link ? element("a", { href: link }, "Link to this concept") : []),
    ]);
  }

  close(ticked) {
    this.choose(ticked || null, ticked || null);
  }

  showTicks(ticked, closure) {
    this.ticks?.boxes?.forEach((box, m) => {
      box.checked = Boolean(ticked & bit(m));
      this.ticks.labels[m].classList.toggle("implied", !box.checked && Boolean(closure & bit(m)));
    });
  }

  compare(first, second) {
    const { attributes } = this.context;
    const join = this.context.concept(first.intent & second.intent);
    const meet = this.context.concept(first.intent | second.intent);
    this.show([first, second], [join, meet], [
      paragraph("The concepts with the intents ", attributes.set(first.intent, 8), " and ", attributes.set(second.intent, 8), "."),
      paragraph(bold("Join"), ", the lowest concept above both:"),
      element("div", { class: "within" }, conceptSides(this.context, join)),
      paragraph(bold("Meet"), ", the highest concept below both:"),
      element("div", { class: "within" }, conceptSides(this.context, meet)),
    ]);
  }

  /** Light up what is comparable with the chosen concepts and, for a pair, lies between their meet and join. */
  show(chosen, bounds, content) {
    const [join, meet] = bounds;
    const isWithin = (intent) => !join || (isSubset(join.intent, intent) && isSubset(intent, meet.intent));
    const isAbove = (node, concept) => isSubset(node.intent, concept.intent) && isWithin(node.intent);
    const isBelow = (node, concept) => isSubset(concept.intent, node.intent) && isWithin(node.intent);
    for (const node of this.diagram.nodes) {
      const isLit = chosen.some((concept) => isAbove(node, concept) || isBelow(node, concept));
      for (const part of node.parts) part.classList.toggle("lit", isLit);
      node.group.classList.toggle("chosen", chosen.some(({ intent }) => intent === node.intent));
      node.group.classList.toggle("bound", bounds.some(({ intent }) => intent === node.intent));
    }
    for (const { group, lower, upper } of this.diagram.edges) {
      const isLit = (concept) => [isAbove, isBelow].some((test) => test(lower, concept) && test(upper, concept));
      group.classList.toggle("lit", chosen.some(isLit));
    }
    this.isComparing = false;
    this.figure.classList.toggle("choosing", chosen.length > 0);
    if (this.table) lightRectangle(this.table, chosen.length === 1 && chosen[0]);
    refill(this.panel, content);
  }
}
