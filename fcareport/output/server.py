"""The preview server: loopback only, and nothing but the site's own files."""

import html
import mimetypes
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from fcareport.output.manifest import listed_files

REVISION_PATH = "/.revision"
RELOAD = (
    '<script>setInterval(() => fetch("%s").then((reply) => reply.text())'
    '.then((revision) => revision === "%s" || location.reload(), () => {}), 400)</script>'
)
MISSING = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>No page</title>'
    '<body><p>There is no such page at present. <a href="/">Front page</a></p></body></html>'
)


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, site: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site, self.builds = site, 0
        self.files: set[str] = set()
        self.errors: Sequence[str] = ()

    @property
    def revision(self) -> str:
        return f"{self.site.parent.name}-{self.builds}"

    def announce(self, errors: Sequence[str]) -> None:
        """After a build: open pages reload, and show these errors."""
        self.files, self.errors = listed_files(self.site), errors
        self.builds += 1


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path[1:] + "index.html" * path.endswith("/")
        # A page elsewhere can point its own host name at this address; its requests still carry that name.
        if self.headers.get("Host", "localhost").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self._send(HTTPStatus.FORBIDDEN, "text/plain", b"The preview answers only as localhost.")
        elif path == REVISION_PATH:
            self._send(HTTPStatus.OK, "text/plain", self.server.revision.encode())
        elif f"{name}/index.html" in self.server.files:
            self._send(HTTPStatus.FOUND, "text/plain", b"", Location=f"/{quote(name)}/")
        elif name not in self.server.files or not (self.server.site / name).is_file():
            self._send_page(HTTPStatus.NOT_FOUND, MISSING)
        elif name.endswith(".html"):
            self._send_page(HTTPStatus.OK, (self.server.site / name).read_text("utf-8"))
        else:
            kind, packing = mimetypes.guess_type(name)
            self._send(
                HTTPStatus.OK,
                kind if kind and not packing else "application/octet-stream",
                (self.server.site / name).read_bytes(),
            )

    def _send_page(self, status: HTTPStatus, page: str) -> None:
        banner = "".join(f'<p class="cut" role="alert">{html.escape(error)}</p>' for error in self.server.errors)
        page = page.replace("<body>", "<body>" + banner, 1).replace(
            "</body>", RELOAD % (REVISION_PATH, self.server.revision) + "</body>"
        )
        self._send(status, "text/html; charset=utf-8", page.encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes, **headers: str) -> None:
        self.send_response(status)
        for key, value in {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            **headers,
        }.items():
            self.send_header(key, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for the build's messages."""
