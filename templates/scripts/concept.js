// What is said about one concept or a pair, and the navigator of the concept list.

const MOST_NEIGHBOURS = 60;
const conceptLink = (intent) => `intent-${members(intent).join(".")}`;

function linkedIntent(page, context) {
  const prefix = `#${page.id ? `${page.id}--` : ""}intent-`;
  if (!location.hash.startsWith(prefix)) return null;
  const indices = location.hash.slice(prefix.length).split(".").filter((text) => /^\d+$/.test(text));
  return bitsOf(indices.map(Number).filter((m) => m < context.attributes.names.length));
}

function setLink(page, concept) {
  const hash = concept ? `#${page.id ? `${page.id}--` : ""}${conceptLink(concept.intent)}` : location.pathname;
  history.replaceState(null, "", hash);
  return hash;
}

function conceptSides(context, { extent, intent }) {
  const side = (title, own, bits) =>
    element("p", { class: "names", tabindex: 0 }, bold(`${title} (${members(bits).length.toLocaleString("en")}) `), own.set(bits));
  return [side("Extent", context.objects, extent), side("Intent", context.attributes, intent)];
}

/** Buttons to the upper and lower neighbours, each named by the attributes that it drops or adds. */
function neighbourButtons(context, concept, choose) {
  const { objects, attributes } = context;
  const uppers = objects.neighbours(concept.intent);
  const lowers = attributes.neighbours(concept.extent);
  const line = (title, sign, sets, intentOf) => {
    const buttons = sets.slice(0, MOST_NEIGHBOURS).map(intentOf).map((intent) => {
      const names = attributes.list(intent ^ concept.intent);
      return button(`${sign} ${names.slice(0, 3).join(", ")}${names.length > 3 ? ` and ${names.length - 3} more` : ""}`, () => choose(intent));
    });
    const rest = sets.length > MOST_NEIGHBOURS ? ` and ${sets.length - MOST_NEIGHBOURS} more` : "";
    return sets.length ? paragraph(bold(`${title} `), buttons, rest) : [];
  };
  return [line("Go up, dropping", "−", uppers, (intent) => intent), line("Go down, adding", "+", lowers, (extent) => attributes.having(extent))];
}

/** Replace a panel's content without losing the keyboard's place. */
function refill(panel, ...children) {
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren(...children.flat(Infinity));
  if (hadFocus) panel.focus({ preventScroll: true });
}

function addNavigator(place, page) {
  const context = contextOf(page);
  const panel = element("div", { class: "panel", tabindex: -1, "aria-live": "polite" });
  const rows = [...page.querySelectorAll("tr[data-intent]")];
  place.append(panel);

  function choose(attributes) {
    const concept = context.concept(attributes);
    for (const row of rows) row.classList.toggle("chosen", row.dataset.intent === concept.intent.toString(16));
    const link = element("a", { href: setLink(page, concept) }, "Link to this concept");
    const close = button("Close", () => panel.replaceChildren());
    refill(panel, conceptSides(context, concept), neighbourButtons(context, concept, choose), paragraph(close, " ", link));
  }

  for (const row of rows) {
    const walk = () => {
      choose(fromHex(row.dataset.intent));
      panel.focus({ preventScroll: true });
    };
    row.cells[0].append(button("walk", walk, { class: "walk", title: "Show it whole, and walk to its neighbours" }));
  }
  followLinks(page, context, choose);
}

function followLinks(page, context, choose) {
  const follow = () => {
    const intent = linkedIntent(page, context);
    if (intent === null) return;
    choose(intent);
    page.querySelector(".explorer.main, .navigator").scrollIntoView({ block: "nearest" });
  };
  addEventListener("hashchange", follow);
  follow();
}
