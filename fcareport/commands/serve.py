"""Live preview: build into a temporary folder, serve it, and build again whenever a source changes."""

import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from watchfiles import watch

from fcareport.commands.build import BuildResult, build
from fcareport.output.server import PreviewServer
from fcareport.project.sources import check_exists
from fcareport.support.messages import InputError, UsageError


def serve(source: Path, port: int, conclude: Callable[[BuildResult], object]) -> None:
    """Until Ctrl-C. An error in a source is shown on the pages and stops nothing."""
    check_exists(source)
    root = source.resolve() if source.is_dir() else source.resolve().parent
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory() as folder, _server(Path(folder, "site"), port) as server, suppress(KeyboardInterrupt):

        def rebuild() -> None:
            try:
                result = build(source, server.site, jobs=1)
            except (InputError, UsageError, OSError) as error:
                result = BuildResult([], [], [str(error)], [], [])
            conclude(result)
            server.announce(result.errors)

        # The watcher starts before the first build, so that an edit during that build is not missed.
        folders = [path for path in (root, root.parent / "templates") if path.is_dir()]
        changes = watch(*folders, recursive=source.is_dir(), yield_on_timeout=True, rust_timeout=300)
        next(changes)
        rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Preview at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        for changed in changes:
            if changed:
                rebuild()


def _server(site: Path, port: int) -> PreviewServer:
    try:
        return PreviewServer(site, port)
    except (OSError, OverflowError) as error:
        raise UsageError(f"port {port} cannot be used ({error}). Choose another with --port.") from None
