"""Live preview: build into a temporary folder, serve it, and build again whenever a source changes."""

import signal
import threading
import traceback
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fcareport.commands.build import BuildResult, build
from fcareport.commands.watching import changes
from fcareport.output.server import PreviewServer
from fcareport.project.paths import absolute
from fcareport.project.sources import check_exists
from fcareport.support.messages import InputError, UsageError


def serve(source: Path, port: int, conclude: Callable[[BuildResult], object], opens_browser: bool = False) -> None:
    """Serve the preview until Ctrl-C. An error in a source is shown on the pages and stops nothing."""
    check_exists(source)
    source = absolute(source)  # The folder that we are in may be replaced.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory() as folder, _server(Path(folder, "site"), port) as server, suppress(KeyboardInterrupt):
        for builds, _ in enumerate(changes(source)):
            result = _attempt(source, server.site)
            server.announce(result.errors, result.warnings)
            conclude(result)
            if not builds:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                address = f"http://127.0.0.1:{server.server_address[1]}/"
                print(f"Preview at {address} (Ctrl-C stops it)", flush=True)
                if opens_browser:
                    # A browser that runs in the terminal would hold up the builds.
                    threading.Thread(target=_open, args=[address + _first_page(source, result)], daemon=True).start()


def _first_page(source: Path, result: BuildResult) -> str:
    """Return the report of a single table, and otherwise the front page."""
    return f"{quote(result.contexts[0])}/index.html" if source.is_file() and len(result.contexts) == 1 else ""


def _open(address: str) -> None:
    if not webbrowser.open(address):
        print(f"No browser could be started. Open {address} yourself.", flush=True)


def _attempt(source: Path, site: Path) -> BuildResult:
    try:
        return build(source, site, jobs=1)
    except (InputError, UsageError, OSError) as error:
        message = str(error)
    except Exception as error:  # A slip in a user's template can raise anything.
        traceback.print_exc()
        message = f"the build failed with {type(error).__name__}: {error}. The terminal says where."
    return BuildResult([], [], [message], [], [])


def _server(site: Path, port: int) -> PreviewServer:
    try:
        return PreviewServer(site, port)
    except (OSError, OverflowError) as error:
        raise UsageError(f"port {port} cannot be used ({error}). Choose another with --port.") from None
