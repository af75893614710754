"""The preview."""

import http.client
import re
import subprocess
import sys
import time

import pytest
import samples

TABLE = samples.FILES["table.csv"]


@pytest.fixture
def preview(project):
    project.write({"a.csv": TABLE})
    server = subprocess.Popen(
        [sys.executable, "-m", "fcareport", "serve", project.source, "--port", "0"], stdout=subprocess.PIPE, text=True
    )
    yield int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
    server.terminate()
    server.wait(30)


def get(port, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read().decode()


def eventually(condition):
    return any(condition() or time.sleep(0.1) for _ in range(600))


def test_the_preview_serves_only_the_site_and_survives_errors(project, preview):
    assert get(preview, "/a/report.json")[0] == 200
    for path in ("/../contexts/a.csv", "/%2e%2e/site/index.html", "/.fcareport-cache", f"/{project.source}/a.csv"):
        assert get(preview, path)[0] == 404
    assert get(preview, "/", Host="example.org")[0] == 403
    project.write({"fcareport.yaml": "title: a: b"})
    assert eventually(lambda: "not valid YAML" in get(preview, "/a/")[1])
    project.write({"fcareport.yaml": "title: Mended"})
    assert eventually(lambda: "Mended" in get(preview, "/a/")[1])


def test_the_preview_reloads_the_browser(project, preview, page):
    page.goto(f"http://127.0.0.1:{preview}/a/index.html")
    project.write({"a.yaml": "title: Renamed"})
    page.wait_for_selector("h1:has-text('Renamed')", timeout=60_000)
    assert page.title() == "Renamed"
    page.goto("about:blank")
