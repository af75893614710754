"""A smoke test in Firefox and in WebKit, from file://."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    driver_program, screen_program = program("WebKitWebDriver"), program("Xvfb")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "") or pytest.skip("WebKit's MiniBrowser is missing")
    )
    options.add_argument("--automation")
    command = [screen_program, "-displayfd", "1", "-screen", "0", "1280x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            environment = {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver_program, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("opened", [firefox, webkit])
def test_exploring_filtering_and_nesting(opened, invented_site):
    with opened() as driver:
        driver.set_window_size(1200, 950)
        driver.implicitly_wait(20)

        def find(selector):
            return driver.find_element("css selector", selector)

        def visit(name, fragment=""):
            driver.get((invented_site / name).as_uri() + fragment)
            find("main.ready")

        visit("shi/index.html", "#concept=b,d")
        assert "{2, 4, 5}" in find(".answering").text
        find('.concept[data-node="0"] ellipse').click()
        assert "{1, 2, 3, 4, 5}" in find(".answering").text
        assert driver.current_url.endswith("#concept=")
        width = find(".viewport svg").rect["width"]
        find('button[aria-label="Zoom in"]').click()
        assert find(".viewport svg").rect["width"] == pytest.approx(1.4 * width, rel=0.02)

        visit("shi/concepts.html")
        find(".filters label:nth-child(2) input").send_keys("d")
        assert "4 of 10 rows" in find(".found-count:has(button)").text

        visit("field/views.html", "#show=places&inner=bodies")
        assert find('.composed .count[data-of="0"] text').get_property("textContent") == "90"
