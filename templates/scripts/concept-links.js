// Following a link to a concept. A link that the data no longer bear out opens nothing unasked.

const POSITIONS = /^intent-([\d.]*)$/;

/**
 * `displays` are the page's diagrams and its list of concepts. Each has a `name`, a `context`, and the methods
 * `choose(attributes)`, `say(content)` and `bringIntoView()`. Links without a name are for the one that `isMain`.
 */
function followConceptLinks(address, displays) {
  const { page } = address;
  let current, spare;

  async function displayNamed(name) {
    const found = [...displays].find((display) => (name === undefined ? display.isMain : display.name === name));
    if (found || !page.dataset.report) return found;
    return (spare ??= new Navigator(placeAtTop(page), null, await contextOf(page), address));
  }

  async function follow(link) {
    current?.say(null);
    if (!link) return displays.forEach((display) => display.say(null));
    const name = link.in?.[0];
    current = await displayNamed(name);
    if (!current) return;
    if (link.positions !== undefined) offerByPositions(current, link.positions);
    else openByNames(current, link.concept ?? [], name === undefined || name === current.name ? null : name);
    current.bringIntoView();
  }

  const read = () => {
    const positions = address.fragment.match(POSITIONS)?.[1];
    return positions === undefined ? address.part(["concept", "in"]) : { positions };
  };
  return address.watch(read, follow);
}

function placeAtTop(page) {
  const place = element("div", { class: "navigator" });
  ([...page.querySelectorAll(":scope > nav")].at(-1) ?? page.firstElementChild).after(place);
  return place;
}

function offer(display, notice, attributes) {
  const label = gettext("Open the largest concept with %(attributes)s", {
    attributes: display.context.attributes.set(attributes, Infinity),
  });
  display.say([notice, paragraph(button(label, () => display.choose(attributes)))]);
}

function openByNames(display, keys, lostFigure) {
  const { context } = display;
  const { bits, missing } = context.attributes.resolve(keys);
  const gained = context.concept(bits).intent & ~bits;
  if (missing.length) offer(display, caution(goneText(missing)), bits);
  else if (lostFigure !== null) {
    offer(
      display,
      caution(gettext("This link names the diagram “%(name)s”, which is not on this page.", { name: lostFigure })),
      bits,
    );
  } else if (gained) {
    const attributes = context.attributes.set(gained);
    display.choose(
      bits,
      caution(
        gettext("The objects with the attributes of this link also share %(attributes)s, which it does not name.", {
          attributes,
        }),
      ),
    );
  } else display.choose(bits);
}

/** Version 0.1 wrote links such as #intent-0.2, which count columns. */
function offerByPositions(display, positions) {
  const indices = positions.split(".").filter(Boolean).map(Number);
  const notice = caution(
    gettext(
      "This link gives attributes by their positions in the table. If the columns have changed since, it meant another concept.",
    ),
  );
  if (indices.every((m) => m < display.context.attributes.length)) offer(display, notice, bitsOf(indices));
  else
    display.say(
      caution(gettext("This link gives attributes by their positions, and the table no longer has so many.")),
    );
}
