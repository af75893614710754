import json
import shutil

import pytest
from definitions import EXAMPLES

import fcareport
from fcareport.cli import main

BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def pytest_addoption(parser):
    parser.addoption("--renew-snapshots", action="store_true", help="write tests/snapshots anew")


@pytest.fixture(scope="session")
def example_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("examples") / "site"
    result = fcareport.build(EXAMPLES, site)
    assert result.errors == result.warnings == []
    return site


class Project:
    """A source folder and its site."""

    def __init__(self, folder):
        self.folder, self.source, self.site = folder, folder / "contexts", folder / "site"
        self.source.mkdir(parents=True)

    def write(self, files):
        for name, content in files.items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def build(self, jobs=1):
        return fcareport.build(self.source, self.site, jobs)

    def run(self, *options):
        return main(["build", str(self.source), "-o", str(self.site), "--jobs", "1", *options])

    def page(self, name):
        return (self.site / name).read_text("utf-8")

    def report(self, name):
        return json.loads(self.page(f"{name}/report.json"))

    def snapshot(self, hidden=False):
        files = (path for path in self.site.rglob("*") if path.is_file())
        named = {path.relative_to(self.site).as_posix(): path.read_bytes() for path in files}
        return {name: data for name, data in named.items() if hidden or not name.startswith(".")}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture
def other_project(tmp_path):
    return Project(tmp_path / "another place")


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=BROWSER_FLAGS)


@pytest.fixture
def page(browser):
    """Fails the test on a console error or a request that leaves this machine."""
    tab, problems = browser.new_page(viewport={"width": 1200, "height": 900}), []
    local = ("file:", "data:", "blob:", "http://127.0.0.1")
    tab.set_default_timeout(10_000)
    tab.on("pageerror", lambda error: problems.append(str(error)))
    tab.on("console", lambda message: message.type == "error" and problems.append(message.text))
    tab.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
    yield tab
    tab.close()
    assert problems == []
