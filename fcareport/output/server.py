"""The preview server: loopback only, and nothing but the site's own files."""

import mimetypes
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import quote, unquote, urlsplit

from fcareport.output.manifest import listed_files
from fcareport.output.preview_page import LatestBuild, previewed, stand_in

REVISION_PATH = "/.revision"
LONGEST_WAIT = 20
"""Seconds for which a page waits for the next build before it asks again."""
_TYPES = mimetypes.MimeTypes()
"""Python's own table of file types, since that of Windows often calls a script plain text."""


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # There it would let two previews share a port.

    def __init__(self, site: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site, self.latest = site, LatestBuild()
        self.files: set[str] = set()
        self._builds, self._built = 0, threading.Condition()

    def announce(self, errors: Sequence[str], warnings: Sequence[str]) -> None:
        """Make the open pages reload after a build, and show these messages."""
        with self._built:
            self._builds += 1
            self.files = listed_files(self.site)
            self.latest = LatestBuild(f"{self.site.parent.name}-{self._builds}", errors, warnings)
            self._built.notify_all()

    def revision_after(self, seen: str) -> str:
        with self._built:
            self._built.wait_for(lambda: self.latest.revision != seen, LONGEST_WAIT)
            return self.latest.revision

    def read(self, name: str) -> bytes | None:
        """Return a file of the site, or None. A build may be removing it just now."""
        with suppress(OSError):
            return (self.site / name).read_bytes() if name in self.files else None
        return None


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def handle(self) -> None:
        with suppress(ConnectionError):  # The tab was closed, or went to another page.
            super().handle()

    def do_GET(self) -> None:
        address, latest = urlsplit(self.path), self.server.latest
        name = unquote(address.path).removeprefix("/")
        if address.path.endswith("/"):
            name += "index.html"
        # A page elsewhere can point its own host name at this address; its requests still carry that name.
        if self.headers.get("Host", "localhost").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self._send(HTTPStatus.FORBIDDEN, "text/plain", b"The preview answers only as localhost.")
        elif address.path == REVISION_PATH:
            self._send(HTTPStatus.OK, "text/plain", self.server.revision_after(address.query).encode())
        elif f"{name}/index.html" in self.server.files:
            self._send(HTTPStatus.FOUND, "text/plain", b"", Location=f"/{quote(name)}/")
        elif (data := self.server.read(name)) is None:
            self._send_page(HTTPStatus.NOT_FOUND, previewed(stand_in(), name, latest))
        elif name.endswith(".html"):
            self._send_page(HTTPStatus.OK, previewed(data.decode(errors="replace"), name, latest))
        else:
            kind, packing = _TYPES.guess_type(name)
            self._send(HTTPStatus.OK, kind if kind and not packing else "application/octet-stream", data)

    def _send_page(self, status: HTTPStatus, page: str) -> None:
        self._send(status, "text/html; charset=utf-8", page.encode(errors="replace"))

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
        """Log nothing: the terminal is kept for the build's messages."""
