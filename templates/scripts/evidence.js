// The numbers behind a claim in an author's text. They are counted from the context and its classes, so every page of a
// report can show them: #having=a,b for the objects with some attributes, and #having=a&also=c for a rule.

/** @import { Address } from "./address.js" */
/** @import { Content, State } from "./types.js" */
import { goneText, without } from "./address.js";
import { bitsWhere, everything, isSubset, members, size, union } from "./bits.js";
import { classesLine } from "./concept.js";
import { placeAtTop } from "./concept-links.js";
import { Context } from "./context.js";
import { reportOf } from "./data.js";
import { caution, closeButton, element, emptyPanel, fill, paragraph } from "./elements.js";
import { Names } from "./names.js";
import { isNewVisit } from "./visits.js";
import { gettext, percent } from "./words.js";

const KEYS = ["having", "also"];

/**
 * A context with its classes as further attributes.
 * @param {Context} context
 */
function withClasses(context) {
  const { classes } = context;
  if (!classes) return context;
  /** @param {Context} part */
  const guessed = (part) => part.columns.map((_, m) => part.guessedIn(m));
  const joint = new Context(
    context.objects,
    new Names([...context.attributes.names, ...classes.attributes.names], "m"),
    [...context.columns, ...classes.columns],
    [...guessed(context), ...guessed(classes)],
  );
  joint.background = context.background;
  joint.classes = classes;
  return joint;
}

/** @param {Content} text */
const headline = (text) => element("p", { class: "verdict" }, text);

class Evidence {
  /** @param {Context} working */
  constructor(working) {
    this.working = working;
    this.context = withClasses(working);
    this.conditions = everything(working.attributes.length);
  }

  /**
   * The objects of which attribute m is not known. A completion decides conditions, but never a class.
   * @param {number} m
   */
  #unknownIn(m) {
    const isDecided = this.working.isFilled && m < this.working.attributes.length;
    return isDecided ? 0n : this.context.guessedIn(m);
  }

  /**
   * The objects that have these attributes for some values of the unknown cells.
   * @param {bigint} attributes
   */
  #mightHave(attributes) {
    const { context } = this;
    if (!context.background.isPossible(attributes)) return context.extent(attributes);
    const possible = members(attributes).map((m) => context.columns[m] | this.#unknownIn(m));
    return possible.reduce((objects, column) => objects & column, context.allObjects);
  }

  /** @param {bigint} attributes */
  ofObjects(attributes) {
    const { context } = this;
    const objects = context.extent(attributes);
    const most = size(this.#mightHave(attributes));
    const unknown = union(members(attributes).map((m) => this.#unknownIn(m)));
    const shared = bitsWhere(context.columns, (column) => isSubset(objects, column)) & this.conditions;
    const values = {
      attributes: context.attributes.set(attributes),
      ...counts(objects, context.allObjects & ~unknown),
    };
    return [
      headline(gettext("Objects with %(attributes)s: %(count)s of %(total)s (%(share)s).", values)),
      leftOutLine(unknown),
      most > size(objects) ? paragraph(gettext("Unknown cells could raise the count to %(most)s.", { most })) : null,
      objects ? this.#namesOf(objects, shared) : null,
    ];
  }

  /** @type {(objects: bigint, shared: bigint) => Content} */
  #namesOf(objects, shared) {
    const { context } = this;
    return [
      paragraph(context.objects.set(objects)),
      paragraph(gettext("They share %(attributes)s.", { attributes: context.attributes.set(shared) })),
      classesLine(context, objects),
    ];
  }

  /** @type {(premise: bigint, conclusion: bigint) => Content} */
  ofRule(premise, conclusion) {
    const { context } = this;
    const unknown = union(members(premise | conclusion).map((m) => this.#unknownIn(m)));
    const holders = context.extent(premise) & ~unknown;
    const confirming = holders & context.extent(conclusion);
    // No completion makes an exception known, so these are found without any guessed cell.
    const guessedInPremise = union(members(premise).map((m) => context.guessedIn(m)));
    const exceptions = context.extent(premise) & ~guessedInPremise & ~context.mightHave(conclusion);
    const values = {
      premise: context.attributes.set(premise),
      conclusion: context.attributes.set(conclusion),
      ...counts(confirming, holders),
    };
    /** @param {bigint} objects */
    const named = (objects) => ({ count: size(objects), objects: context.objects.set(objects) });
    return [
      headline(
        gettext("Objects with %(premise)s that also have %(conclusion)s: %(count)s of %(total)s (%(share)s).", values),
      ),
      leftOutLine(this.#mightHave(premise) & unknown),
      paragraph(gettext("Examples (%(count)s): %(objects)s", named(confirming))),
      paragraph(gettext("Known exceptions (%(count)s): %(objects)s", named(exceptions))),
    ];
  }

  /** @param {State} link */
  of(link) {
    const [having, also] = KEYS.map((key) => this.context.attributes.resolve(link[key]));
    const missing = [...having.missing, ...also.missing];
    if (missing.length) return caution(goneText(missing));
    const isCompleted = this.working.isFilled && this.working.guessed;
    return [
      link.also ? this.ofRule(having.bits, also.bits) : this.ofObjects(having.bits),
      isCompleted ? caution(gettext("This is counted in the completed table.")) : null,
    ];
  }
}

/** @type {(part: bigint, whole: bigint) => { count: number, total: number, share: string }} */
function counts(part, whole) {
  return { count: size(part), total: size(whole), share: whole ? percent(size(part) / size(whole)) : "–" };
}

/** @param {bigint} objects */
function leftOutLine(objects) {
  return objects ? paragraph(gettext("Left out for unknown cells: %(count)s.", { count: size(objects) })) : null;
}

/**
 * Show the numbers that the address asks for, in a panel at the top of a report's page.
 * @param {Address} address
 */
export function followEvidenceLinks(address) {
  const { page } = address;
  /** @type {HTMLElement | undefined} */
  let place;

  function close() {
    address.record(without(KEYS));
    place?.remove();
  }

  /** @param {State | null} link */
  async function follow(link) {
    place?.remove();
    if (!link || !page.dataset.report) return;
    const evidence = new Evidence((await reportOf(page)).context);
    const panel = emptyPanel();
    fill(panel, closeButton(close), evidence.of(link));
    place = placeAtTop(page, "evidence");
    place.append(panel);
    if (isNewVisit()) panel.scrollIntoView({ block: "nearest" });
  }

  return address.watch(() => address.part(KEYS), follow);
}
