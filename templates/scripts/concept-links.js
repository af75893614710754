// Following a link to a concept. If the data have changed so that it may mean another, the reader is asked first.

/** @import { Address } from "./address.js" */
/** @import { Content, Display, State } from "./types.js" */
import { goneText } from "./address.js";
import { CONCEPT_KEYS } from "./concept.js";
import { contextOf } from "./data.js";
import { button, caution, element, paragraph } from "./elements.js";
import { required } from "./lists.js";
import { isNewVisit } from "./visits.js";
import { Walker } from "./walker.js";
import { gettext } from "./words.js";

/**
 * @param {Address} address
 * @param {Set<Display>} displays The page's diagrams and its list of concepts.
 */
export function followConceptLinks(address, displays) {
  const { page } = address;
  /** @type {Display | undefined} */
  let current;
  /** @type {Display | undefined} */
  let spare;

  /**
   * The display of this name. If the page has none, a panel at its top stands in.
   * @param {string | undefined} name
   */
  async function displayNamed(name) {
    const found = [...displays].find((display) => (name === undefined ? display.isMain : display.name === name));
    if (found || !page.dataset.report) return found;
    return (spare ??= new Walker(placeAtTop(page, "navigator"), null, await contextOf(page), address));
  }

  /** @param {State | null} link */
  async function follow(link) {
    current?.say(null);
    if (!link) return displays.forEach((display) => display.say(null));
    const name = link.in?.[0];
    current = await displayNamed(name);
    if (!current) return;
    openConcept(current, link.concept, name);
    if (isNewVisit()) current.bringIntoView();
  }

  return address.watch(() => address.part(CONCEPT_KEYS), follow);
}

/**
 * Add an empty part below a page's navigation.
 * @param {HTMLElement} page
 * @param {string} css Its class.
 */
export function placeAtTop(page, css) {
  const place = element("div", { class: css });
  const navigation = [...page.querySelectorAll(":scope > nav")].at(-1);
  required(navigation ?? page.firstElementChild).after(place);
  return place;
}

/**
 * Say what is wrong with a link, and offer the concept that comes nearest.
 * @param {Display} display
 * @param {Content} notice
 * @param {bigint} attributes
 */
function offer(display, notice, attributes) {
  const label = gettext("Open the largest concept with %(attributes)s", {
    attributes: display.context.attributes.set(attributes, Infinity),
  });
  display.say([caution(notice), paragraph(button(label, () => display.choose(attributes)))]);
}

/**
 * @param {Display} display
 * @param {string[] | undefined} keys The attributes that the link names.
 * @param {string | undefined} name The diagram that it names.
 */
function openConcept(display, keys, name) {
  const { context } = display;
  const { bits, missing } = context.attributes.resolve(keys);
  if (missing.length) return offer(display, goneText(missing), bits);
  if (name !== undefined && name !== display.name) {
    return offer(
      display,
      gettext("This link names the diagram “%(name)s”, which is not on this page.", { name }),
      bits,
    );
  }
  const gained = context.concept(bits).intent & ~bits;
  const remark = gettext(
    "The objects with the attributes of this link also share %(attributes)s, which it does not name.",
    { attributes: context.attributes.set(gained) },
  );
  display.choose(bits, gained ? caution(remark) : null);
}
