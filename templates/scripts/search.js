// Searching the front page: its contexts with their names and groups, the author's pages, and the files that could not
// be read.

const MOST_HITS = 6;

/** A row of the table of contexts, or an item of a list. */
class SearchEntry {
  sides = [];

  constructor(item) {
    this.item = item;
    this.group = item.closest(".scroll, ul");
    this.heading = this.group.previousElementSibling;
    const parts = item.matches("tr") ? [...item.cells] : [item];
    const texts = [this.heading, ...parts].map((part) => part.textContent);
    this.text = folded([...texts, item.dataset.report ?? "", item.dataset.text ?? ""].join(" "));
    this.hits = (item.querySelector("th") ?? item).appendChild(element("small", { class: "hits" }));
  }

  async loadNames() {
    const context = this.item.dataset.report && (await reportOf(this.item))?.context;
    if (!context) return;
    const anchor = this.item.querySelector("th a");
    const link = (intent) => linkThrough(anchor, { concept: context.attributes.keysOf(intent) });
    this.sides = [
      {
        names: context.objects,
        say: (names) => gettext("objects: %(names)s", { names }),
        link: (g) => link(context.intent(bit(g))),
      },
      {
        names: context.attributes,
        say: (names) => gettext("attributes: %(names)s", { names }),
        link: (m) => link(context.concept(bit(m)).intent),
      },
      {
        names: context.classes?.attributes,
        say: (names) => gettext("decisions: %(names)s", { names }),
        link: () => anchor.getAttribute("href"),
      },
    ].filter((side) => side.names);
  }

  /** Stay if every word occurs somewhere, and point out the names that hold most of them. */
  filter(words) {
    const occurs = (word) =>
      this.text.includes(word) || this.sides.some(({ names }) => names.folded.some((name) => name.includes(word)));
    const isFound = words.every(occurs);
    leaveOut(this.item, !isFound);
    fill(this.hits, isFound ? this.sides.map((side) => this.#hitsIn(side, words)) : null);
    return isFound;
  }

  #hitsIn({ names, say, link }, words) {
    const telling = words.filter((word) => words.length === 1 || /[\p{L}\p{N}]/u.test(word));
    const scores = names.folded.map((name) => telling.filter((word) => name.includes(word)).length);
    const best = scores.reduce((a, b) => Math.max(a, b), 1);
    const found = range(names.length)
      .filter((i) => scores[i] === best)
      .sort((a, b) => names.names[a].length - names.names[b].length);
    const links = found.slice(0, MOST_HITS).map((i) => element("a", { href: link(i) }, names.text(i)));
    return found.length ? [element("mark", {}, say(series(links, found.length))), " "] : null;
  }
}

function addSearch(place, address) {
  const entries = [...address.page.querySelectorAll("tr[data-report], .errors li, .own-pages li")].map(
    (item) => new SearchEntry(item),
  );
  const label = gettext("Search contexts, names and pages");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label });
  const status = element("span", { role: "status" });
  let loaded;

  async function search() {
    await (loaded ??= Promise.all(entries.map((entry) => entry.loadNames())));
    const words = searchWords(input.value);
    const found = entries.filter((entry) => entry.filter(words));
    for (const { group, heading } of entries)
      for (const part of [group, heading]) leaveOut(part, !found.some((entry) => entry.group === group));
    fill(
      status,
      words.length ? gettext("%(found)s of %(total)s", { found: found.length, total: entries.length }) : null,
    );
  }

  input.addEventListener("input", () => {
    address.record({ search: input.value ? [input.value] : null });
    search();
  });
  place.append(element("div", { class: "toolbar" }, input, status));
  return address.watch(
    () => address.part(["search"]),
    (state) => {
      input.value = state?.search.join(",") ?? "";
      return search();
    },
  );
}
