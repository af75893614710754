// Reloads the page as soon as a build ends, at the place where the reader was.
(() => {
  /** @typedef {{ top: number, open: boolean[] }} Place */

  const key = `fcareport-preview ${location.pathname}`;
  const folds = () => [...document.querySelectorAll("details")].filter((fold) => fold.closest("main"));
  let revision = document.currentScript?.dataset.revision;
  /** @type {Place | null} */
  const lastPlace = JSON.parse(sessionStorage.getItem(key) ?? "null");
  /** How near to the last place this page let us come. A page with an error may be too short for it. */
  let reached = 0;

  function restorePlace() {
    if (!lastPlace) return;
    sessionStorage.removeItem(key);
    if (folds().length === lastPlace.open.length) folds().forEach((fold, i) => (fold.open = lastPlace.open[i]));
    scrollTo({ top: lastPlace.top, behavior: "instant" });
    reached = scrollY;
    setTimeout(() => (history.scrollRestoration = "auto"));
  }

  /** Until the reader scrolls, the place stays the one that we tried to reach. */
  function rememberPlace() {
    const isStillWanted = lastPlace && scrollY === reached && reached < lastPlace.top - 1;
    const place = isStillWanted ? lastPlace : { top: scrollY, open: folds().map((fold) => fold.open) };
    sessionStorage.setItem(key, JSON.stringify(place));
    history.scrollRestoration = "manual";
  }

  // The server holds the answer back until there is a new build. A hidden tab does not ask, since
  // a browser keeps only six connections to one server.
  let asking = new AbortController();
  async function followBuilds() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    while (!document.hidden && !signal.aborted) {
      try {
        const latest = await (await fetch(`/.revision?${revision}`, { signal })).text();
        if (latest === revision) continue;
        // The loop goes on, since a reader with unsaved moves may choose to stay.
        revision = latest;
        rememberPlace();
        location.reload();
      } catch {
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }

  addEventListener("load", restorePlace);
  document.addEventListener("visibilitychange", followBuilds);
  followBuilds();
})();
