// Looking up an object or an attribute, which leads to its concept.

const MOST_MATCHES = 6;

/** `choose(attributes, remark)` shows the concept. */
function lookup(context, choose) {
  const { objects, attributes } = context;
  const label = gettext("Find an object or attribute");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, autocomplete: "off" });
  const matches = element("div", { class: "matches", role: "status", onmousedown: (event) => event.preventDefault() });

  const isPlain = context.kind instanceof ConceptKind;
  const labelled = (name) => gettext("This is the concept with the label %(name)s.", { name });
  const sides = [
    {
      names: attributes,
      label: (name) => (isPlain ? gettext("attribute %(name)s", { name }) : name),
      remark: (name) => gettext("This is the highest concept with the attribute %(name)s.", { name }),
      intent: bit,
    },
    {
      names: objects,
      label: (name) => (isPlain ? gettext("object %(name)s", { name }) : name),
      remark: (name) => gettext("This is the lowest concept with the object %(name)s.", { name }),
      intent: (g) => context.intent(bit(g)),
    },
  ];

  function match({ side, index }) {
    return button(side.label(side.names.one(index)), () => {
      input.value = "";
      input.focus({ preventScroll: true });
      fill(matches);
      choose(side.intent(index), paragraph((isPlain ? side.remark : labelled)(side.names.one(index))));
    });
  }

  function search() {
    const text = input.value.trim();
    if (!text) return fill(matches);
    const found = sides.flatMap((side) =>
      side.names.search(text).map((index) => ({ side, index, name: side.names.names[index] })),
    );
    found.sort((a, b) => (b.name === text) - (a.name === text) || a.name.length - b.name.length);
    const count = found.length - MOST_MATCHES;
    const rest = count > 0 ? element("small", {}, gettext("and %(count)s more", { count })) : null;
    fill(
      matches,
      found.length
        ? [found.slice(0, MOST_MATCHES).map(match), rest]
        : element("small", {}, gettext("No name matches.")),
    );
  }

  input.addEventListener("input", search);
  input.addEventListener("keydown", ({ key }) => key === "Enter" && matches.querySelector("button")?.click());
  return element("div", { class: "lookup" }, input, matches);
}
