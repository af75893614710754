"""An author's Markdown."""

import re

import samples

TABLE = samples.FILES["table.csv"]


def test_notes(project):
    notes = """# Notes

| a | b |
|---|--:|
| $x_1^2$ | costs $5 or $6 |

<script>alert(1)</script><a href="javascript:alert(1)" onclick="alert(1)">link</a> $\\href{javascript:alert(1)}{y}$

![in](pictures/dot.png) ![out](../secret.png) ![far](https://example.org/a.png)
"""
    (project.folder / "secret.png").write_bytes(b"SECRET")
    result = project.write({"a.csv": TABLE, "a.md": notes, "pictures/dot.png": b"first"}).build()
    page = project.page("a/index.html")
    assert "<msubsup>" in page
    assert "costs $5 or $6" in page
    assert not re.search(r"alert\(1\)|example\.org", page)
    assert (len(result.warnings), b"secret" in project.snapshot().values()) == (2, False)
    project.write({"pictures/dot.png": b"second"}).build()
    assert [data for name, data in project.snapshot().items() if "image-" in name] == [b"second"]
