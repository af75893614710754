"""A starter project that builds at once, with a workflow for GitHub Pages."""

import json
import shlex
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from fcareport.output.archive import WHEEL, own_wheel, write_whole
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import UsageError

WORKFLOW = ".github/workflows/pages.yml"


def write_starter(folder: Path, install_from: str = "") -> Iterator[str]:
    """Write the starter project, and yield a line about each file. A file that exists is left as it is."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Name a folder.")
    if install_from.lower() == "fcareport" or "${{" in install_from:
        raise UsageError("--install-from needs an address or a path for pip. fcareport is not on PyPI.")
    starter = TEMPLATES / "starter"
    files = {f"contexts/{path.name}": path.read_bytes() for path in sorted(starter.glob("contexts/[!.]*"))}
    source = install_from or public_origin(metadata.distribution("fcareport").read_text("direct_url.json"))
    if not source:
        source = f".github/{WHEEL}"
        files[source] = own_wheel()
    command = json.dumps(f"python -m pip install {shlex.quote(source)}")
    files[WORKFLOW] = (starter / "pages.yml").read_text("utf-8").replace("INSTALL_COMMAND", command).encode()
    files[".gitignore"] = b"/site/\n"
    for name, data in files.items():
        if (folder / name).exists() or (folder / name).is_symlink():
            yield f"kept {folder / name}, which exists"
        else:
            write_whole(folder / name, data)
            yield f"wrote {folder / name}"
    yield f"The workflow installs fcareport from {source}."
    yield "Next: set `authors` in contexts/fcareport.yaml, and run `fcareport serve` in that folder."
    yield "To publish, push it to GitHub and set Settings > Pages > Source to GitHub Actions."


def public_origin(direct_url: str | None) -> str:
    """Return the address that pip installed fcareport from, if it is HTTPS and needs no login, or else ""."""
    origin = json.loads(direct_url or "{}")
    address = urlsplit(origin.get("url", ""))
    if address.scheme != "https" or address.username or address.query or "." not in (address.hostname or ""):
        return ""
    url: str = address.geturl()
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if "subdirectory" in origin:
        url += f"#subdirectory={origin['subdirectory']}"
    return url
