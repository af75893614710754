// Testing an implication that the reader ticks: a derivation from the basis, or a counterexample.

/** @import { Address } from "./address.js" */
/** @import { LoadedReport } from "./data.js" */
/** @import { State } from "./types.js" */
/** @import { Implication } from "./verdict.js" */
import { goneText, without } from "./address.js";
import { fromHex, isSubset } from "./bits.js";
import { load, reportOf } from "./data.js";
import { caution, element, emptyPanel, fill, paragraph } from "./elements.js";
import { rowsData } from "./rows.js";
import { Ticks } from "./ticks.js";
import { certainty, verdict } from "./verdict.js";
import { isNewVisit } from "./visits.js";
import { gettext } from "./words.js";

/** The tables that list the basis between them. */
const BASIS_LISTINGS = ["implications", "unsupported", "by-construction"];

/**
 * One use of an implication of the basis, with the attributes that it contributes.
 * @typedef {{ number: number, premise: bigint, gained: bigint }} Step
 */

/**
 * The steps of forward chaining that the conclusion needs.
 * @type {(basis: Implication[], goal: Implication) => Step[]}
 */
function derivation(basis, goal) {
  const steps = [];
  let known = goal.premise;
  let before;
  while (known !== before && !isSubset(goal.conclusion, known)) {
    before = known;
    for (const [index, { premise, conclusion }] of basis.entries()) {
      if (!isSubset(premise, known) || isSubset(conclusion, known)) continue;
      steps.push({ number: index + 1, premise, gained: conclusion & ~known });
      known |= conclusion;
    }
  }
  const needed = [];
  let wanted = goal.conclusion;
  for (const step of steps.reverse()) {
    if (!(step.gained & wanted)) continue;
    needed.unshift({ ...step, gained: step.gained & wanted });
    wanted |= step.premise;
  }
  return needed;
}

/**
 * The basis, or undefined if its file is missing.
 * @param {string} report
 */
async function loadBasis(report) {
  const lines = /** @type {string[] | undefined} */ (await load(report, "basis"));
  return lines?.map((line) => {
    const [premise, conclusion] = line.split(" ").map(fromHex);
    return { premise, conclusion };
  });
}

class Tester {
  /** @type {Promise<Implication[] | undefined> | undefined} */
  #basis;
  #panel = emptyPanel();

  /**
   * @param {HTMLElement} place
   * @param {LoadedReport} report
   * @param {Address} address
   */
  constructor(place, report, address) {
    this.report = report;
    this.address = address;
    this.context = report.context;
    this.hasBasis = !("withoutBasis" in place.dataset);
    this.premise = new Ticks(this.context.attributes, gettext("If an object has"), () => this.#changed());
    this.conclusion = new Ticks(this.context.attributes, gettext("then it has"), () => this.#changed());
    const heading = element("h2", {}, gettext("Test an implication"));
    place.append(heading, this.premise.fieldset, this.conclusion.fieldset, this.#panel);
  }

  /** @returns {Implication} */
  get #ticked() {
    return { premise: this.premise.ticked, conclusion: this.conclusion.ticked };
  }

  /** @param {Implication} implication */
  #state({ premise, conclusion }) {
    return { if: this.context.attributes.keysOf(premise), then: this.context.attributes.keysOf(conclusion) };
  }

  #changed() {
    const state = this.conclusion.ticked ? this.#state(this.#ticked) : without(["if", "then"]);
    this.address.record({ ...state, row: null });
    return this.#test();
  }

  /**
   * Test the implication that a link names.
   * @param {State | null} link
   */
  async follow(link) {
    const [premise, conclusion] = ["if", "then"].map((key) => this.context.attributes.resolve(link?.[key]));
    const missing = [...premise.missing, ...conclusion.missing];
    this.premise.show(missing.length ? 0n : premise.bits);
    this.conclusion.show(missing.length ? 0n : conclusion.bits);
    if (missing.length) fill(this.#panel, caution(goneText(missing)));
    else await this.#test();
    if (link && isNewVisit() && !this.address.state.row) this.#panel.scrollIntoView({ block: "nearest" });
  }

  /** The verdict shows at once. The derivation follows when the basis has loaded. */
  async #test() {
    const implication = this.#ticked;
    if (!implication.conclusion) return fill(this.#panel);
    const { doubt } = this.report;
    const href = this.address.link(this.#state(implication));
    const lastLine = paragraph(element("a", { href }, gettext("Link to this implication")));
    fill(this.#panel, verdict(this.report, implication), doubt && paragraph(certainty(doubt, implication)), lastLine);
    const reason = await this.#reason(implication);
    if (reason) lastLine.before(reason);
  }

  /**
   * Why an implication holds; null if it does not, or if the page was given no basis.
   * @param {Implication} implication
   */
  async #reason(implication) {
    const { premise, conclusion } = implication;
    if (!isSubset(conclusion, this.context.concept(premise).intent)) return null;
    if (isSubset(conclusion, premise)) return paragraph(gettext("The conclusion is part of the premise."));
    if (this.context.background.holds(premise, conclusion)) {
      return paragraph(gettext("It holds by construction: the scales allow nothing else."));
    }
    const basis = this.hasBasis && (await (this.#basis ??= loadBasis(this.report.name)));
    if (!basis) return null;
    const steps = derivation(basis, implication).map((step) => this.#stepLine(step, implication));
    return element("ol", {}, await Promise.all(steps));
  }

  /**
   * @param {Step} step
   * @param {Implication} goal Its test stays on the page when the reader follows the step's link.
   */
  async #stepLine({ number, premise, gained }, goal) {
    const listing = await this.#listingWith(number);
    const href = listing && this.address.link({ ...this.#state(goal), row: [listing, String(number)] });
    const { attributes } = this.context;
    const values = {
      number: element("a", { href }, String(number)),
      premise: attributes.set(premise),
      gained: attributes.set(gained),
    };
    return element("li", {}, gettext("By implication %(number)s, %(premise)s gives %(gained)s.", values));
  }

  /**
   * The name of the table on this page to which the implication of this number belongs.
   * @param {number} number
   */
  async #listingWith(number) {
    for (const name of BASIS_LISTINGS) {
      if (!this.address.page.querySelector(`[data-listing="${name}"]`)) continue;
      const { first, length } = await rowsData(this.report.name, name);
      if (first <= number && number < first + length) return name;
    }
    return undefined;
  }
}

/**
 * @param {HTMLElement} place
 * @param {Address} address
 */
export async function addTester(place, address) {
  const report = await reportOf(place);
  if (!report.context.attributes.length) return;
  const tester = new Tester(place, report, address);
  await address.watch(
    () => address.part(["if", "then"]),
    (link) => tester.follow(link),
  );
}
