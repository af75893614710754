"""The architecture holds, and the manual's examples run."""

import ast
import doctest
import re
from collections import Counter
from dataclasses import fields

import pytest
from definitions import ROOT

import fcareport
from fcareport.settings.context import CONTEXT_KEYS
from fcareport.settings.site import SITE_KEYS
from fcareport.settings.views import VIEW_KEYS

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "docs/guides").glob("*.md"))]
LAYERS = [
    "support", "schema", "settings", "core", "reading", "project", "methods", "analysis", "draw", "report", "output",
    "commands", "verify", "studies", "api", "cli", "__init__", "__main__",
]  # fmt: skip


def imports():
    package = ROOT / "fcareport"
    for path in package.rglob("*.py"):
        for statement in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(statement, ast.ImportFrom) and statement.module.startswith("fcareport."):
                yield path.relative_to(package).parts[0].removesuffix(".py"), statement.module.split(".")[1]


def test_imports_run_one_way():
    assert [(user, used) for user, used in imports() if LAYERS.index(used) > LAYERS.index(user)] == []


def test_the_checker_shares_no_algorithm():
    assert {used for user, used in imports() if user == "verify"} <= {"verify", "schema", "support"}


@pytest.mark.parametrize(
    "name", [path.relative_to(ROOT).as_posix() for path in MANUAL if ">>>" in path.read_text("utf-8")]
)
def test_the_examples_in_the_manual_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / name).read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


def test_the_manual_covers_every_setting_and_function():
    manual = "".join(path.read_text("utf-8") for path in MANUAL)
    keys = [*CONTEXT_KEYS, *SITE_KEYS, *VIEW_KEYS]
    assert [key for key in keys if f"`{key}" not in manual] == []
    limits = (ROOT / "docs/limits.md").read_text("utf-8")
    assert [item.name for item in fields(fcareport.Limits) if f"`{item.name}` | {item.default:,}" not in limits] == []
    assert [name for name in fcareport.__all__ if name not in manual or not getattr(fcareport, name)] == []


def prose_of(page):
    return re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))


def test_links_in_the_manual_lead_somewhere():
    for page in MANUAL:
        targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose_of(page))
        assert [target for target in targets if not (page.parent / target).exists()] == []


def test_links_into_the_manual_find_their_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for page in MANUAL:
        links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", prose_of(page))
        assert [link for link in links if link[1] not in anchors(page.parent / link[0] if link[0] else page)] == []


def test_a_class_name_has_one_meaning():
    """The API's classes speak names where those of `core` speak indices."""
    names = Counter(
        node.name
        for path in (ROOT / "fcareport").rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and path.parent.name != "api"
    )
    assert [name for name, count in names.items() if count > 1] == []
