// Loading a report's data on first use. It comes as scripts, since fetch() fails on file://.

/** @import { ContextData, ReportData } from "./types.js" */
import { Doubt } from "./certainty.js";
import { Context } from "./context.js";
import { element } from "./elements.js";
import { required } from "./lists.js";

/** Empty in a single-file bundle, which has all data inside. */
const ownAddress = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();
/** @type {Map<string, Promise<LoadedReport | undefined>>} */
const reports = new Map();

/** @param {string} key */
async function runDataScript(key) {
  if (ownAddress && !window.fcareport?.data?.has(key)) {
    const src = new URL(`../${key.split("/").map(encodeURIComponent).join("/")}.js`, ownAddress).href;
    await new Promise((done) => document.head.append(element("script", { src, onload: done, onerror: done })));
  }
  return window.fcareport?.data?.get(key);
}

/**
 * What REPORT/STEM.js holds, or undefined if there is no such file.
 * @param {string} report
 * @param {string} stem
 */
export function load(report, stem) {
  const key = `${report}/${stem}`;
  if (!loading.has(key)) loading.set(key, runDataScript(key));
  return required(loading.get(key));
}

export class LoadedReport {
  #incomplete;
  /** @type {Doubt | undefined} */
  #doubt;

  /**
   * @param {string} name
   * @param {ReportData} data
   */
  constructor(name, data) {
    this.name = name;
    /** The working context. */
    this.context = Context.decode(data.working);
    this.context.isFilled = data.isFilled;
    this.#incomplete = data.incomplete;
  }

  /** Judges implications against the unknown cells; null if there are none. */
  get doubt() {
    return this.#incomplete && (this.#doubt ??= new Doubt(this.#incomplete));
  }

  /**
   * The name under which a reader saves something of this report.
   * @param {string} ending
   */
  fileName(ending) {
    return `${this.name.split("/").at(-1)}-${ending}`;
  }
}

/** @param {Element} place */
export const reportNameOf = (place) => required(place.closest("[data-report]")?.getAttribute("data-report"));

/** @param {string} name */
async function loadReport(name) {
  const data = /** @type {ReportData | undefined} */ (await load(name, "context"));
  return data && new LoadedReport(name, data);
}

/**
 * The report of this name, or undefined if its data are missing.
 * @param {string} name
 */
export function reportNamed(name) {
  if (!reports.has(name)) reports.set(name, loadReport(name));
  return required(reports.get(name));
}

/**
 * The report that a part of the page belongs to.
 * @param {Element} place
 */
export const reportOf = async (place) => required(await reportNamed(reportNameOf(place)));

/**
 * The context of a figure or a table. Unless it names another, that is the working one.
 * @param {Element} place
 */
export async function contextOf(place) {
  const { name, context } = await reportOf(place);
  const key = place.closest("[data-context]")?.getAttribute("data-context");
  return key ? Context.decode(/** @type {ContextData} */ (await load(name, `context-${key}`)), context) : context;
}
