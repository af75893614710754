// Choosing two views to nest, and zooming into a node. The state is in the address: #show=VIEW&inner=VIEW&where=a,b.
// A zoom also notes the view that it came `from`, and the views `within` whose own choice of objects it stays.

/** @import { Address } from "./address.js" */
/** @import { LoadedReport } from "./data.js" */
/** @import { Display, State, StateChanges, ViewData, ViewsData } from "./types.js" */
/** @import { LinkToViews } from "./view-settings.js" */
import { goneText, without } from "./address.js";
import { size } from "./bits.js";
import { ComposedPicture } from "./composed-picture.js";
import { Composition, Scope } from "./composition.js";
import { CONCEPT_KEYS, classesLine } from "./concept.js";
import { load, reportOf } from "./data.js";
import { button, caution, closest, download, element, fill, paragraph } from "./elements.js";
import { Explorer } from "./explorer.js";
import { aboutSettings } from "./view-settings.js";
import { isNewVisit } from "./visits.js";
import { gettext, ngettext } from "./words.js";

const ZOOM_KEYS = ["where", "from", "within"];
const NESTING_KEYS = ["show", "inner", ...ZOOM_KEYS];

/**
 * The sentence that says which objects a zoom has.
 * @param {Scope} scope
 */
function zoomSentence(scope) {
  const count = size(scope.objects);
  const attributes = scope.working.attributes.set(scope.shortWhere);
  const sentence = scope.couldBeMore
    ? ngettext(
        "Zoomed into the %(count)s object known to have %(attributes)s.",
        "Zoomed into the %(count)s objects known to have %(attributes)s.",
        count,
        { attributes },
      )
    : ngettext(
        "Zoomed into the %(count)s object with %(attributes)s.",
        "Zoomed into the %(count)s objects with %(attributes)s.",
        count,
        { attributes },
      );
  const limits = scope.listingViews.map(({ title }) => [
    " ",
    gettext("Only the objects of “%(title)s” count.", { title }),
  ]);
  return [sentence, limits];
}

class Nesting {
  /** @type {State} */
  #state = {};
  /** @type {Explorer[]} */
  #explorers = [];
  #status = element("div", { role: "status", tabindex: -1 });
  #figures = element("div", { class: "composed cards" });

  /**
   * @param {HTMLElement} place
   * @param {LoadedReport} report
   * @param {ViewsData} data
   * @param {Address} address
   * @param {Set<Display>} displays The figures that are made here join them, so that links can name their concepts.
   */
  constructor(place, report, data, address, displays) {
    this.place = place;
    this.report = report;
    this.data = data;
    this.address = address;
    this.displays = displays;
    this.outerSelect = this.#select("show");
    this.innerSelect = this.#select("inner");
    this.swapButton = button(gettext("Swap"), () => this.#go({ show: this.#state.inner, inner: this.#state.show }));
    const toolbar = element(
      "div",
      { class: "toolbar" },
      element("label", {}, gettext("Outer view"), " ", this.outerSelect),
      element("label", {}, gettext("Inner view"), " ", this.innerSelect),
      this.swapButton,
    );
    fill(place, toolbar, this.#status, this.#figures);
    this.show({});
  }

  /** @param {string} key */
  #select(key) {
    const options = this.data.views.map(({ name, title }) => element("option", { value: name }, title));
    const select = element("select", {}, element("option", { value: "" }, "—"), options);
    select.addEventListener("change", () => this.#go({ [key]: select.value ? [select.value] : null }));
    return select;
  }

  bringIntoView() {
    this.place.scrollIntoView({ block: "start" });
    this.#status.focus({ preventScroll: true });
  }

  /**
   * Take a step that Back undoes.
   * @param {StateChanges} changes
   */
  #go(changes) {
    this.address.record({ ...without(NESTING_KEYS), ...this.#state, ...changes, ...without(CONCEPT_KEYS) }, true);
    this.show(this.address.part(NESTING_KEYS) ?? {});
  }

  /**
   * The views that a key of the state names, as far as they still exist.
   * @param {string} key
   */
  #viewsAt(key) {
    return this.data.views.filter((view) => this.#state[key]?.includes(view.name));
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const outer = this.#viewsAt("show").at(0);
    const inner = this.#viewsAt("inner").at(0);
    this.outerSelect.value = outer ? outer.name : "";
    this.innerSelect.value = inner ? inner.name : "";
    this.swapButton.disabled = !outer || !inner;
    const fault = this.#fault();
    if (fault) {
      fill(
        this.#status,
        caution(
          fault,
          " ",
          button(gettext("Reset"), () => this.#go(without(NESTING_KEYS))),
        ),
      );
      return this.#draw([]);
    }
    const working = this.report.context;
    const scope = new Scope(working, working.attributes.resolve(state.where).bits, this.#viewsAt("within"));
    fill(this.#status, state.where ? this.#aboutZoom(scope) : null);
    this.#draw(this.#compositions(scope, outer, inner));
  }

  /** What the state names that is gone, as a sentence; or null. */
  #fault() {
    const { missing } = this.report.context.attributes.resolve(this.#state.where);
    if (missing.length) return goneText(missing);
    const names = ["show", "inner", "within"].flatMap((key) => this.#state[key] ?? []);
    const name = names.find((name) => !this.data.views.some((view) => view.name === name));
    return name === undefined
      ? null
      : gettext("This link names the view “%(name)s”, which is not here any more.", { name });
  }

  /**
   * The figures to draw. A zoom without a chosen view shows all views but the one that it came from.
   * @param {Scope} scope
   * @param {ViewData} [outer]
   * @param {ViewData} [inner]
   */
  #compositions(scope, outer, inner) {
    if (outer && inner) return [new Composition(scope, outer, inner)];
    const chosen = outer ?? inner;
    if (chosen) return [new Composition(scope, null, chosen)];
    if (!this.#state.where) return [];
    const others = this.data.views.filter((view) => !this.#viewsAt("from").includes(view));
    return (others.length ? others : this.data.views).map((view) => new Composition(scope, null, view));
  }

  /** @param {Scope} scope */
  #aboutZoom(scope) {
    const zoomOut = button(gettext("Show all objects"), () => this.#go(without(ZOOM_KEYS)));
    return element(
      "div",
      { class: "panel" },
      paragraph(zoomSentence(scope), " ", zoomOut),
      classesLine(scope.working, scope.objects),
    );
  }

  /** @param {Composition[]} compositions */
  #draw(compositions) {
    for (const explorer of this.#explorers) this.displays.delete(explorer);
    fill(this.#figures);
    this.#explorers = compositions.map((composition) => {
      const figure = this.#figure(composition);
      const heading = element("h3", {}, composition.title);
      this.#figures.append(element("div", { class: compositions.length > 1 ? "card" : "alone" }, heading, figure));
      return new Explorer(
        figure,
        composition.context,
        this.address,
        (intent) => this.#zoomLink(composition, intent),
        this.#state,
      );
    });
    for (const explorer of this.#explorers) this.displays.add(explorer);
  }

  /**
   * The link to the objects of a node. A nested figure stays nested, and a single view gives way to the others.
   * @param {Composition} composition
   * @param {bigint} intent
   */
  #zoomLink({ scope, context, outer, inner }, intent) {
    const where = scope.working.attributes.keysOf(scope.where | context.inWhole(intent));
    const within = scope.listingViews.length ? scope.listingViews.map((view) => view.name) : null;
    if (outer) return this.address.link({ show: [outer.name], inner: [inner.name], where, within });
    return this.address.link({ where, from: [inner.name], within });
  }

  /** @param {Composition} composition */
  #figure(composition) {
    const { pairs, name } = composition;
    const picture = () => new ComposedPicture(composition, this.data).svg();
    const save = () =>
      download(
        this.report.fileName(`view-${name}.svg`),
        "image/svg+xml",
        new XMLSerializer().serializeToString(picture()),
      );
    const intents = pairs.flat().map(({ intent }) => intent.toString(16));
    /** @type {LinkToViews} */
    const link = (view, inner) =>
      this.address.link({ ...this.#state, show: [view.name], inner: inner && [inner.name] });
    const summary = element("summary", {}, gettext("Settings that draw this figure"));
    const caption = element(
      "figcaption",
      {},
      element("span", { class: "download" }, button(gettext("Save as SVG"), save)),
      element("details", { class: "download" }, summary, aboutSettings(composition, this.data, link)),
    );
    const attributes = {
      class: "explorer",
      "data-name": name,
      "data-intents": intents.join(" "),
      "data-labels": "counts",
    };
    return element("figure", attributes, element("div", { class: "viewport" }, picture()), caption);
  }
}

/**
 * @param {HTMLElement} place
 * @param {Address} address
 * @param {Set<Display>} displays
 */
export async function addNesting(place, address, displays) {
  const report = await reportOf(place);
  const data = /** @type {ViewsData} */ (await load(report.name, "views"));
  const nesting = new Nesting(place, report, data, address, displays);
  await address.watch(
    () => address.part(NESTING_KEYS),
    (state) => {
      nesting.show(state ?? {});
      if (state && isNewVisit()) nesting.bringIntoView();
    },
  );
  // A second zoom into the same node leaves the state as it is.
  address.page.addEventListener(
    "click",
    ({ target }) => closest(target, ".zoom-in", Element) && nesting.bringIntoView(),
  );
}
