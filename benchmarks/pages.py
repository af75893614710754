"""How long a large report's pages take to answer, in CPU time of Chromium's main thread.

python benchmarks/pages.py site/mushroom OBJECT
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright


def timed(page: Page, name: str, act: Callable[[], object], answer: str) -> None:
    """`answer` selects what shows that the page has answered."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    before = spent()
    act()
    page.wait_for_selector(answer)
    print(f"{name:<34}{spent() - before:6.3f} s")
    session.detach()


def main(report: Path, name: str) -> None:
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((report / "concepts.html").as_uri())
        field = page.locator(".ready .filters input").first
        field.wait_for()
        timed(page, "first filter, with loading", lambda: field.fill(name), ".found tr")
        field.fill("")
        sort = page.locator("th[data-key=stability] button")
        timed(page, "sorting all concepts", lambda: sort.dispatch_event("click"), "[aria-sort]")

        page.goto((report / "views.html").as_uri())
        outer, inner = (page.locator(".ready .nesting select").nth(place) for place in (0, 1))
        outer.select_option(index=1)
        timed(page, "nesting two views", lambda: inner.select_option(index=2), ".composed .outer")
        page.locator(".card .concept").nth(1).dispatch_event("click")
        zoom = page.locator(".zoom-in")
        timed(page, "zooming, with all other views", lambda: zoom.dispatch_event("click"), ".composed .card")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
