"""`serve --open`, with a script in the place of the browser."""

import os
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

BROWSER = """
import http.client, sys, urllib.parse
address = urllib.parse.urlsplit(sys.argv[1])
connection = http.client.HTTPConnection(address.netloc)
connection.request("GET", address.path)
print(sys.argv[1], connection.getresponse().status, flush=True)
"""


@pytest.mark.parametrize(("source", "path"), [("", "/"), ("small table.csv", "/small%20table/index.html")])
def test_a_folder_opens_on_its_front_page_and_a_table_on_its_report(project, tmp_path, source, path):
    project.write({"small table.csv": ",a,b\np,x,\nq,,x\n", "small table.yaml": "sections: []"})
    (tmp_path / "browser.py").write_text(BROWSER)
    environment = os.environ | {"BROWSER": f'"{sys.executable}" "{tmp_path / "browser.py"}" %s'}
    command = [sys.executable, "-m", "fcareport", "serve", project.source / source, "--port", "0", "--open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            announced, (address, status) = server.stdout.readline(), server.stdout.readline().split()
        finally:
            server.terminate()
    assert urlsplit(address).netloc in announced
    assert (urlsplit(address).path, status) == (path, "200")
