// Exploring a drawn lattice: its controls, and the panel that answers them.

/** @import { Address } from "./address.js" */
/** @import { Context } from "./context.js" */
/** @import { DiagramNode } from "./diagram.js" */
/** @import { LabelBox } from "./full-labels.js" */
/** @import { Concept, Content, Display, State } from "./types.js" */
import { linkThrough, without } from "./address.js";
import { fromHex, size } from "./bits.js";
import { CONCEPT_KEYS, aboutConcept, conceptLink, conceptSides, conceptState } from "./concept.js";
import { lightRectangle } from "./cross-table.js";
import { contextOf, reportOf } from "./data.js";
import { Diagram, UNSTRETCHED } from "./diagram.js";
import {
  bold,
  button,
  caution,
  closeButton,
  element,
  emptyPanel,
  fill,
  findAll,
  hint,
  paragraph,
  plainText,
  toggle,
} from "./elements.js";
import { stretchFor, writeFullLabel } from "./full-labels.js";
import { ConceptKind } from "./kinds.js";
import { required } from "./lists.js";
import { lookup } from "./lookup.js";
import { Positions, layoutText } from "./positions.js";
import { Steering } from "./steering.js";
import { Ticks } from "./ticks.js";
import { Viewport } from "./viewport.js";
import { gettext, ngettext } from "./words.js";

/**
 * Why a node is no concept: it shows an implication. Null for a concept.
 * @param {Context} context
 * @param {bigint} intent The node's.
 */
function whyFaint(context, intent) {
  const { attributes } = context;
  const concept = context.concept(intent);
  if (concept.intent === intent) return null;
  const sides = { premise: attributes.set(intent), conclusion: attributes.set(concept.intent & ~intent) };
  const couldBeMore = context.undecided(intent) !== 0n;
  if (!concept.extent) {
    return couldBeMore
      ? gettext("This node is no concept: no object here is known to have %(premise)s.", sides)
      : gettext("This node is no concept: no object here has %(premise)s.", sides);
  }
  return couldBeMore
    ? gettext(
        "This node is no concept: every object here that is known to have %(premise)s also has %(conclusion)s. Its objects form this concept.",
        sides,
      )
    : gettext(
        "This node is no concept: every object here with %(premise)s also has %(conclusion)s. Its objects form this concept.",
        sides,
      );
}

/** @implements {Display} */
export class Explorer {
  /** @type {Concept | null} */
  #chosen = null;
  #isComparing = false;
  /** @type {LabelBox[] | undefined} */
  #fullLabels;
  #panel = emptyPanel();
  #toolbar = element("div", { class: "toolbar", tabindex: -1 });
  #tools;

  /**
   * @param {HTMLElement} figure
   * @param {Context} context
   * @param {Address} address
   * @param {((intent: bigint) => string) | null} zoomLink Leads to the views of a concept's objects.
   * @param {State} state What a link needs to bring the figure itself back.
   */
  constructor(figure, context, address, zoomLink, state = {}) {
    this.figure = figure;
    this.context = context;
    this.address = address;
    this.zoomLink = zoomLink;
    this.state = state;
    this.isMain = figure.matches(".main");
    this.name = address.nameOf(figure, required(figure.dataset.name));
    figure.classList.add("live");
    this.viewport = new Viewport(findAll(figure, ".viewport", HTMLElement)[0]);
    this.diagram = new Diagram(this.viewport.svg, required(figure.dataset.intents).split(" ").map(fromHex));
    this.positions = new Positions(
      figure.dataset.layout,
      () => layoutText(context, this.diagram),
      () => this.#undoMoves(),
    );
    this.steering = new Steering(
      this.diagram,
      this.viewport,
      (node, isSecond) => this.#pick(node, isSecond),
      () => this.#moved(),
    );
    const showsWorkingContext = this.isMain && !figure.dataset.context;
    this.crossTable = showsWorkingContext ? findAll(address.page, "table.working", HTMLTableElement).at(0) : undefined;
    const hasTicks = this.isMain && context.kind instanceof ConceptKind;
    const legend = gettext("Tick attributes to see their closure");
    this.ticks = hasTicks ? new Ticks(context.attributes, legend, (ticked) => this.#showClosure(ticked)) : null;
    this.#tools = [
      this.diagram.isNested ? null : toggle(gettext("Full labels"), (isOn) => this.#showFullLabels(isOn)),
      this.steering.moveButton(),
      this.positions.saveButton,
      lookup(context, (attributes, remark) => this.#goTo(attributes, remark, false)),
    ];
    this.#addControls();
    this.say(null);
  }

  #addControls() {
    for (const { group, intent } of this.diagram.nodes) {
      const attributes = plainText(this.context.kind.summary(intent));
      group.setAttribute("aria-label", gettext("Concept with %(attributes)s", { attributes }));
    }
    // Among many small figures, each keeps its further tools folded.
    const unfold = button("…", () => this.#unfoldTools(), { class: "unfold", "aria-label": gettext("More tools") });
    fill(this.#toolbar, this.viewport.buttons(), this.figure.closest(".card") ? unfold : this.#tools);
    this.figure.prepend(this.#toolbar);
    this.viewport.frame.after(
      element("p", { class: "moves" }, this.positions.status, " ", this.positions.undoButton),
      element("div", { class: "controls" }, this.ticks?.fieldset ?? null, this.#panel),
    );
  }

  #unfoldTools() {
    if (this.#toolbar.querySelector(".unfold")) fill(this.#toolbar, this.viewport.buttons(), this.#tools);
  }

  #moved() {
    this.positions.moved();
    this.#unfoldTools();
    this.viewport.enclose();
  }

  #undoMoves() {
    this.diagram.reset();
    this.viewport.enclose();
  }

  /** @param {boolean} isOn */
  #showFullLabels(isOn) {
    const { context, diagram, figure, viewport } = this;
    const areCounted = figure.dataset.labels === "counts" || figure.dataset.labels === "shares";
    this.#fullLabels ??= diagram.nodes.map((node) =>
      writeFullLabel(node, diagram.pieceOf(node), context.kind.fullLabels(context.concept(node.intent), areCounted)),
    );
    figure.classList.toggle("full", isOn);
    diagram.spread(isOn ? stretchFor(this.#fullLabels) : UNSTRETCHED);
    viewport.enclose();
    if (isOn) viewport.makeLegible();
    else viewport.fit();
    viewport.reveal((this.#nodeOf(this.#chosen) ?? diagram.nodes[0]).circle);
  }

  /** @param {Concept | null} concept */
  #nodeOf(concept) {
    return this.diagram.nodes.find((node) => node.intent === concept?.intent);
  }

  /**
   * @param {DiagramNode | null} node
   * @param {boolean} isSecond
   */
  #pick(node, isSecond) {
    if (!node) return this.#clear();
    if (this.#chosen && (isSecond || this.#isComparing)) this.#compare(this.#chosen, this.context.concept(node.intent));
    else {
      const reason = whyFaint(this.context, node.intent);
      this.choose(node.intent, reason && caution(reason));
    }
    this.steering.reveal(node);
  }

  #clear() {
    if (this.#panel.matches(".answering")) this.address.record(without(CONCEPT_KEYS));
    this.say(null);
  }

  /**
   * Show a concept, and scroll the page to its node.
   * @param {bigint} attributes
   * @param {Content} remark
   * @param {boolean} isStep Whether Back undoes it.
   */
  #goTo(attributes, remark, isStep) {
    this.choose(attributes, remark, isStep);
    const node = this.#nodeOf(this.#chosen);
    if (node) this.steering.reveal(node);
  }

  /**
   * Show the largest concept that has these attributes. The page does not scroll.
   * @param {bigint} attributes
   * @param {Content} remark
   */
  choose(attributes, remark = null, isStep = false) {
    const { context, address } = this;
    const concept = context.concept(attributes);
    const node = this.#nodeOf(concept);
    const state = conceptState(context, concept, this.isMain ? null : this.name);
    const content = [
      remark,
      node ? null : paragraph(gettext("This concept lies outside the diagram.")),
      aboutConcept(context, concept, (intent) => this.#goTo(intent, null, true), this.#zoomLine(concept)),
      paragraph(this.#compareButton(), " ", conceptLink(address.link({ ...this.state, ...state }))),
    ];
    address.record(state, isStep);
    this.say(content, [concept]);
    if (!node) return;
    this.steering.offerFocus(node);
    this.viewport.reveal(node.circle);
  }

  #compareButton() {
    const made = button(gettext("Compare"), () => {
      this.#isComparing = true;
      made.textContent = gettext("Now choose another");
    });
    return made;
  }

  /** @param {Concept} concept */
  #zoomLine({ extent, intent }) {
    if (!this.zoomLink || !extent || extent === this.context.allObjects) return null;
    const text = ngettext(
      "Zoom in: see the views for only this object",
      "Zoom in: see the views for only these %(count)s objects",
      size(extent),
    );
    return paragraph(element("a", { href: this.zoomLink(intent), class: "zoom-in" }, text));
  }

  /** @param {bigint} ticked */
  #showClosure(ticked) {
    if (!ticked) return this.#clear();
    const { attributes } = this.context;
    const { intent } = this.context.concept(ticked);
    this.choose(
      ticked,
      paragraph(bold(gettext("Closure")), " ", attributes.set(ticked), "″ = ", attributes.set(intent)),
    );
    this.ticks?.show(ticked, intent);
  }

  /**
   * @param {Concept} first
   * @param {Concept} second
   */
  #compare(first, second) {
    const { context } = this;
    const join = context.concept(first.intent & second.intent);
    const meet = context.concept(first.intent | second.intent);
    const intents = { first: context.kind.summary(first.intent), second: context.kind.summary(second.intent) };
    const content = [
      paragraph(gettext("The concepts with the intents %(first)s and %(second)s.", intents)),
      paragraph(bold(gettext("Join, the lowest concept above both:"))),
      element("div", { class: "within" }, conceptSides(context, join)),
      paragraph(bold(gettext("Meet, the highest concept below both:"))),
      element("div", { class: "within" }, conceptSides(context, meet)),
    ];
    this.say(content, [first, second], [join, meet]);
  }

  /**
   * Fill the panel, and light up the concepts that it speaks of.
   * @param {Content} content
   * @param {Concept[]} chosen
   * @param {Concept[]} bounds The join and the meet of two chosen concepts.
   */
  say(content, chosen = [], bounds = []) {
    this.#isComparing = false;
    this.#light(chosen, bounds);
    const invitation = gettext("Choose a concept to see its objects and attributes, or to compare it with another.");
    if (content)
      fill(
        this.#panel,
        closeButton(() => this.#clear()),
        content,
      );
    else fill(this.#panel, this.isMain ? hint(invitation) : null);
    this.#panel.classList.toggle("answering", content !== null);
    if (content) this.#panel.scrollTop = 0;
  }

  /**
   * @param {Concept[]} chosen
   * @param {Concept[]} bounds
   */
  #light(chosen, bounds) {
    this.#chosen = chosen[0] ?? null;
    this.viewport.subject = this.#nodeOf(this.#chosen)?.circle ?? null;
    this.diagram.light(chosen, bounds);
    this.ticks?.show(0n);
    if (this.crossTable) lightRectangle(this.crossTable, chosen.length === 1 ? chosen[0] : null);
  }

  bringIntoView() {
    this.figure.scrollIntoView({ block: "start" });
    const node = this.#nodeOf(this.#chosen);
    if (node) this.steering.reveal(node);
    else this.#panel.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Make a figure of the build explorable.
 * @param {HTMLElement} figure
 * @param {Address} address
 */
export async function addExplorer(figure, address) {
  const context = await contextOf(figure);
  const { attributes } = (await reportOf(figure)).context;
  const viewsPage = figure.querySelector("a.zoom");
  if (!viewsPage || !context.places) return new Explorer(figure, context, address, null);
  const from = figure.dataset.name?.match(/^view-(.*)/)?.slice(1);
  /** @param {bigint} intent */
  const zoomLink = (intent) => linkThrough(viewsPage, { where: attributes.keysOf(context.inWhole(intent)), from });
  return new Explorer(figure, context, address, zoomLink);
}
