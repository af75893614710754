// Loading a report's data on first use. It comes as scripts, since fetch() fails on file://.

const ownAddress = document.currentScript.src;
const loading = new Map();
const reports = new Map();

/** What REPORT/STEM.js holds, or undefined if there is no such file. A single-file bundle has it all inside. */
function load(report, stem) {
  const key = `${report}/${stem}`;
  const held = () => window.fcareport?.data?.get(key);
  const fetched = (done) => {
    if (held() || !ownAddress) return done();
    const src = new URL(`../${key.split("/").map(encodeURIComponent).join("/")}.js`, ownAddress);
    document.head.append(element("script", { src, onload: done, onerror: done }));
  };
  if (!loading.has(key)) loading.set(key, new Promise(fetched).then(held));
  return loading.get(key);
}

class Report {
  #doubt;

  constructor(name, data) {
    Object.assign(this, { name, data, isFilled: data.isFilled, context: Context.decode(data.working) });
  }

  /** The context of a figure or a table. Without a key it is the working one. */
  async contextNamed(key) {
    return key ? Context.decode(await load(this.name, `context-${key}`), this.context) : this.context;
  }

  /** Judges implications against the unknown cells; null if there are none. */
  get doubt() {
    return (this.#doubt ??= this.data.incomplete ? new Doubt(this.data.incomplete) : null);
  }
}

const reportNameOf = (place) => place.closest("[data-report]").dataset.report;

/** The report that a part of the page belongs to, or undefined if its data are missing. */
function reportOf(place) {
  const name = reportNameOf(place);
  if (!reports.has(name))
    reports.set(
      name,
      load(name, "context").then((data) => data && new Report(name, data)),
    );
  return reports.get(name);
}

const contextOf = async (place) =>
  (await reportOf(place)).contextNamed(place.closest("[data-context]")?.dataset.context);
