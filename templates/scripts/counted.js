// A set that the page shows as "152 objects" gives its names on a click.

const COUNTED = "[data-extent-of], [data-objects]";
const NAMES_AT_FIRST = 300;

function markCounted(place) {
  for (const set of place.querySelectorAll(COUNTED)) {
    set.setAttribute("role", "button");
    set.tabIndex = 0;
  }
}

function nameCountedSets(page) {
  async function open(event) {
    const set = event.target.closest(COUNTED);
    if (!set) return;
    event.preventDefault();
    const context = await contextOf(set);
    const { extentOf, objects } = set.dataset;
    const bits = objects ? fromHex(objects) : context.extent(fromHex(extentOf));
    showPopover(set, [paragraph(context.objects.set(bits, NAMES_AT_FIRST)), classesLine(context, bits)]);
  }

  markCounted(page);
  page.addEventListener("click", open);
  page.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && open(event));
}
