"""The example site says what the files in tests/snapshots say. `pytest tests/report --renew-snapshots` renews them."""

import json
import re

import pytest
from definitions import EXAMPLES, ROOT
from page_text import page_text

SNAPSHOTS = ROOT / "tests/snapshots"
REPORTS = sorted(
    path.relative_to(EXAMPLES).with_suffix("").as_posix()
    for path in EXAMPLES.rglob("*")
    if path.suffix in (".csv", ".cxt")
)
MOST_LINES, LONGEST_LINE = 400, 600


def readable(path):
    text = path.read_text("utf-8-sig")
    if path.name == "report.json":
        report = json.loads(text)
        del report["provenance"]["versions"]
        text = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in report.items())
    elif path.suffix == ".html":
        text = re.sub(r"(?m)^Versions:.*\n", "", page_text(text))
    return "".join(f"{line[:LONGEST_LINE]}\n" for line in text.splitlines()[:MOST_LINES])


@pytest.mark.parametrize("name", ["", *REPORTS])
def test_the_pages_and_downloads_are_unchanged(name, example_site, request):
    files = sorted(path for path in (example_site / name).iterdir() if path.suffix in (".html", ".csv", ".json"))
    found = "".join(f"======== {path.name}\n{readable(path)}" for path in files)
    snapshot = SNAPSHOTS / f"{name.rpartition('/')[2] or 'site'}.txt"
    if request.config.getoption("--renew-snapshots"):
        snapshot.write_bytes(found.encode())
    assert found.splitlines() == snapshot.read_text("utf-8").splitlines()
