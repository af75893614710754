// A page's state in the fragment of its address, as in #concept=b,d&in=view-bills. Every value is a list of texts.

const EMPTY_TEXT = "@";

/** Brackets are encoded too, so that the link can stand in Markdown. */
function encodedText(text) {
  const code = encodeURIComponent(text.toWellFormed?.() ?? text).replaceAll("%20", "+");
  return code.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`) || EMPTY_TEXT;
}

/** Forgives a stray %, as a form's data does. */
function decodedText(code) {
  return code === EMPTY_TEXT ? "" : new URLSearchParams(`text=${code}`).get("text");
}

/** A null value is left out. */
function fragmentOf(state) {
  const entries = Object.entries(state).filter(([, list]) => list);
  return entries.map(([key, list]) => `${encodedText(key)}=${list.map(encodedText).join(",")}`).join("&");
}

/** A state of the page that an anchor leads to. */
function linkThrough(anchor, state) {
  const page = anchor.getAttribute("href");
  return page + (page.startsWith("#") ? "--" : "#") + fragmentOf(state);
}

/** The name of a figure or a table in links. That of another report's begins with the report's. */
function ownName(part, name, page) {
  return reportNameOf(part) === page.dataset.report ? name : `${reportNameOf(part)}/${name}`;
}

class Address {
  #watchers = [];

  /** In a single-file bundle every page has an id, with which its fragments begin. */
  constructor(page) {
    this.page = page;
    this.prefix = page.id ? `#${page.id}--` : "#";
    addEventListener("hashchange", async () => {
      for (const watcher of this.#watchers) await this.#notify(watcher);
    });
  }

  get fragment() {
    return location.hash.startsWith(this.prefix) ? location.hash.slice(this.prefix.length) : "";
  }

  get state() {
    const entries = this.fragment
      .split("&")
      .map((entry) => entry.match(/^([^=]+)=(.*)$/))
      .filter(Boolean);
    return Object.fromEntries(
      entries.map(([, key, list]) => [decodedText(key), list ? list.split(",").map(decodedText) : []]),
    );
  }

  link(state) {
    return this.prefix + fragmentOf(state);
  }

  /** Note a change that the page shows already. If it `isStep`, Back undoes it. */
  record(changes, isStep = false) {
    const link = this.link({ ...this.state, ...changes });
    const bare = this.page.id ? `#${this.page.id}` : location.pathname + location.search;
    history[isStep ? "pushState" : "replaceState"](null, "", link === this.prefix ? bare : link);
    for (const watcher of this.#watchers) watcher.seen = JSON.stringify(watcher.read());
  }

  /**
   * Call `changed` with what `read` finds in the address: now if that is not null, and whenever a link or Back
   * changes it.
   */
  watch(read, changed) {
    const watcher = { read, changed, seen: "null" };
    this.#watchers.push(watcher);
    return this.#notify(watcher);
  }

  /** The part of the state that has these keys, or null if it has none of them. */
  part(keys) {
    const entries = Object.entries(this.state).filter(([key]) => keys.includes(key));
    return entries.length ? Object.fromEntries(entries) : null;
  }

  #notify(watcher) {
    const [before, value] = [watcher.seen, watcher.read()];
    watcher.seen = JSON.stringify(value);
    return watcher.seen === before ? undefined : watcher.changed(value);
  }
}

/** What a page says of a link whose names are gone. */
function goneText(missing) {
  return ngettext(
    "This link names the attribute %(names)s, which is not here any more.",
    "This link names the attributes %(names)s, which are not here any more.",
    missing.length,
    { names: element("span", { class: "m" }, series(missing)) },
  );
}
