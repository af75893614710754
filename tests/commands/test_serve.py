"""The preview."""

import http.client
import re
import shutil
import subprocess
import sys
import time

import pytest
import samples

from fcareport.output.preview_page import LatestBuild, previewed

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
    project.write({"fcareport.yaml": "title: Mended", "templates/base.html.jinja": "{{ 1 / 0 }}"})
    assert eventually(lambda: "division by zero" in get(preview, "/a/")[1])
    shutil.rmtree(project.source / "templates")
    assert eventually(lambda: "Mended" in get(preview, "/a/")[1])


def test_the_preview_notices_new_and_replaced_folders(project, other_project, preview):
    def shows(path, text):
        return eventually(lambda: text in get(preview, path)[1])

    for rule in ("b {}", "i {}"):
        project.write({"../templates/assets/fcareport.css": rule + "/* mine */"})
        assert shows("/assets/fcareport.css", rule + "/* mine */")
    project.source.rename(project.folder / "old")
    other_project.write({"a.csv": TABLE, "a.md": "Moved in."}).source.rename(project.source)
    assert shows("/a/", "Moved in.")
    shutil.rmtree(project.source)
    assert eventually(lambda: "preview-messages" in get(preview, "/a/")[1])
    for text in ("Made anew.", "Edited there."):
        project.write({"a.csv": TABLE, "a.md": text})
        assert shows("/a/", text)
    project.write({"../fcareport.yaml": "title: From above"})
    assert shows("/a/", "From above")


def test_messages_appear_where_the_author_is_looking(project, preview, browser):
    page = browser.new_page()
    page.set_default_timeout(30_000)

    def is_in_view(text):
        box = page.wait_for_selector(f".preview-messages li:has-text('{text}')").bounding_box()
        return 0 <= box["y"] < page.viewport_size["height"]

    page.goto(f"http://127.0.0.1:{preview}/a/index.html")
    page.evaluate("scrollTo({top: 400, behavior: 'instant'})")
    project.write({"a.yaml": "title: Renamed\ntitel: <b>"})
    assert is_in_view("Warning: a.yaml, line 2")
    assert page.title() == "Renamed"
    page.wait_for_function("scrollY === 400")
    project.write({"a.yaml": "title: a: b"})
    assert is_in_view("Error: a.yaml, line 1")
    project.write({"a.yaml": "title: Mended"})
    page.wait_for_function("document.title === 'Mended' && scrollY === 400")
    assert page.locator(".preview-messages").count() == 0
    page.close()


def test_warnings_about_other_pages_stay_folded():
    latest = LatestBuild("1", [], ["g/b.md, line 1: see `<i>`."])
    unfolded = [
        name
        for name in ("a/index.html", "g/b/rules.html", "g/bb/index.html", "index.html")
        if "<details open>" in previewed("", name, latest)
    ]
    assert unfolded == ["g/b/rules.html", "index.html"]
    assert "see <code>&lt;i&gt;</code>." in previewed("", "a/index.html", latest)
