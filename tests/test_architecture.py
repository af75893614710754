"""The architecture holds, and the manual's examples run."""

import ast
import doctest
import re
from dataclasses import fields

import pytest
from definitions import ROOT

import fcareport
from fcareport.settings.context import CONTEXT_KEYS
from fcareport.settings.site import SITE_KEYS

LAYERS = [
    "support", "settings", "core", "reading", "project", "methods", "analysis", "draw", "report", "output",
    "commands", "verify", "api", "cli", "__init__", "__main__",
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
    assert {used for user, used in imports() if user == "verify"} == {"verify", "support"}


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_the_examples_in_the_manual_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / name).read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS).run(examples)
    assert result.attempted
    assert not result.failed


def test_the_manual_covers_every_setting_and_function():
    settings, api = ((ROOT / "docs" / name).read_text("utf-8") for name in ("settings.md", "api.md"))
    keys = [*CONTEXT_KEYS, *SITE_KEYS]
    assert [key for key in keys if f"`{key}" not in settings] == []
    limits = (ROOT / "docs/limits.md").read_text("utf-8")
    assert [item.name for item in fields(fcareport.Limits) if f"`{item.name}` | {item.default:,}" not in limits] == []
    assert [name for name in fcareport.__all__ if name not in api or not getattr(fcareport, name)] == []


def test_links_in_the_manual_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
        assert [target for target in targets if not (page.parent / target).exists()] == []
