// Telling a link that was just followed from a return by Back, Forward or a reload.
// A link scrolls to what it names. On a return the browser restores the reader's place, and nothing may scroll.

/** Kept with each entry of the browser's history that has been shown. */
export const VISITED = "visited";

let wasVisited = false;

export const isNewVisit = () => !wasVisited;

/** Start keeping track. Call this before anything else listens for changes of the address. */
export function trackVisits() {
  function noteVisit() {
    wasVisited = history.state === VISITED;
    history.replaceState(VISITED, "");
  }
  noteVisit();
  addEventListener("hashchange", noteVisit);
}
