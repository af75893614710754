"""Zip files that are the same bytes whenever and wherever they are made, and this copy of fcareport as a wheel."""

import base64
import io
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from fcareport.output.open_files import replace_file
from fcareport.support.about import VERSION, own_files

WHEEL = f"fcareport-{VERSION}-py3-none-any.whl"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of the files. One named `mimetype` is not compressed, as OpenDocument requires."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return out.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def own_wheel() -> bytes:
    """Return the running fcareport as a wheel. It is not on PyPI, so this is the sure way to install it elsewhere."""
    distribution, info = metadata.distribution("fcareport"), f"fcareport-{VERSION}.dist-info"
    files = {f"fcareport/{name}": path.read_bytes() for name, path in own_files().items()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (distribution.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: fcareport\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    digests = {
        name: base64.urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode() for name, data in files.items()
    }
    record = "".join(f"{name},sha256={digests[name]},{len(data)}\n" for name, data in files.items())
    return zipped(files | {f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()})


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that it appears complete or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".fcareport-") as folder:
        Path(folder, "new").write_bytes(data)
        replace_file(path, Path(folder, "new"))


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
