// A set that the page shows as "152 objects" gives its names on a click.

const NAMES_AT_FIRST = 300;
const [MANY_OBJECTS, MOST_NAMED] = [40, 6];
/** The context and the objects of each counted set that the scripts wrote. */
const writtenSets = new WeakMap();

/** Objects as the build's tables show them: by name if they are few, and else by their number. */
function namedOrCounted(context, objects) {
  const count = size(objects);
  if (context.objects.length <= MANY_OBJECTS || count <= MOST_NAMED) return context.objects.set(objects, MANY_OBJECTS);
  const made = element(
    "span",
    { class: "g", role: "button", tabindex: 0 },
    ngettext("%(count)s object", "%(count)s objects", count),
  );
  writtenSets.set(made, [context, objects]);
  return made;
}

async function builtSet(set) {
  const context = await contextOf(set);
  const { extentOf, objects } = set.dataset;
  return [context, objects ? fromHex(objects) : context.extent(fromHex(extentOf))];
}

function nameCountedSets(page) {
  async function open(event) {
    const set = event.target.closest('span[role="button"]');
    if (!set) return;
    event.preventDefault();
    const [context, objects] = writtenSets.get(set) ?? (await builtSet(set));
    showPopover(set, [classesLine(context, objects), paragraph(context.objects.set(objects, NAMES_AT_FIRST))]);
  }

  for (const set of page.querySelectorAll("[data-extent-of], [data-objects]")) {
    set.setAttribute("role", "button");
    set.tabIndex = 0;
  }
  page.addEventListener("click", open);
  page.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && open(event));
}
