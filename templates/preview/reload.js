// Reloads the page as soon as a build ends, at the place where the reader was.
(() => {
  const { revision } = document.currentScript.dataset;
  const key = `fcareport-preview ${location.pathname}`;
  const isStandIn = document.body.classList.contains("preview-missing");
  const folds = () => [...document.querySelectorAll("main details")];

  function restorePlace() {
    const place = JSON.parse(sessionStorage.getItem(key));
    if (!place || isStandIn) return;
    sessionStorage.removeItem(key);
    if (folds().length === place.open.length) folds().forEach((fold, i) => (fold.open = place.open[i]));
    scrollTo({ top: place.top, behavior: "instant" });
    setTimeout(() => (history.scrollRestoration = "auto"));
  }

  function reload() {
    const place = { top: scrollY, open: folds().map((fold) => fold.open) };
    // After a stand-in, the browser would go back to the top of that, not to where the reader was.
    if (isStandIn) history.scrollRestoration = "manual";
    else sessionStorage.setItem(key, JSON.stringify(place));
    location.reload();
  }

  // The server holds the answer back until there is a new build. A hidden tab does not ask, since
  // a browser keeps only six connections to one server.
  let asking = new AbortController();
  async function waitForBuild() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    while (!document.hidden && !signal.aborted) {
      try {
        const reply = await fetch(`/.revision?${revision}`, { signal });
        if ((await reply.text()) !== revision) return reload();
      } catch {
        await new Promise((resume) => setTimeout(resume, 1000));
      }
    }
  }

  addEventListener("load", restorePlace);
  document.addEventListener("visibilitychange", waitForBuild);
  waitForBuild();
})();
