import json

import pytest
from browsing import go
from invented_tables import INVENTED

import fcareport


@pytest.fixture(scope="session")
def invented_site(tmp_path_factory):
    """A site of invented tables."""
    folder = tmp_path_factory.mktemp("invented")
    for name, text in INVENTED.items():
        (folder / "contexts" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "contexts" / name).write_text(text, "utf-8")
    assert len(fcareport.build(folder / "contexts", folder / "site", 1).errors) == 1
    return folder / "site"


@pytest.fixture
def visit(page, invented_site):
    return lambda name, fragment="": go(page, invented_site / name, fragment)


@pytest.fixture
def phone(browser, invented_site):
    tab = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    problems = []
    tab.set_default_timeout(10_000)
    tab.on("pageerror", lambda error: problems.append(str(error)))
    yield lambda name, fragment="": go(tab, invented_site / name, fragment)
    tab.close()
    assert problems == []


@pytest.fixture
def node(page, invented_site):
    """The node of Shi's first example with this intent."""
    concepts = json.loads((invented_site / "shi/report.json").read_text("utf-8"))["concepts"]
    numbers = {"".join("abcde"[m] for m in concept["intent"]): c for c, concept in enumerate(concepts)}
    return lambda intent: page.locator(f'.main .concept[data-node="{numbers[intent]}"]')
