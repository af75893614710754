"""This copy of fcareport: its version, its files and the libraries that shape its output."""

from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

VERSION = "0.3.0"
PACKAGE = Path(__file__).parent.parent
# A wheel holds the templates inside the package; a checkout holds them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
ATTACHMENTS = "attachments"
"""The folder of a site that holds the attached files."""
FILE_LIST = "fcareport-files.txt"
"""In a site, the checksum of every file that a build wrote."""
LIBRARIES = (
    "chardet", "jinja2", "latex2mathml", "markdown", "matplotlib", "nh3", "numba", "numpy", "pygraphviz",
    "python-calamine",
)  # fmt: skip
"""The libraries whose versions a site shows. Those of the further ones only go into the fingerprint."""
FURTHER_LIBRARIES = (
    "babel", "defusedxml", "edn-format", "graphviz", "msgspec", "pylatexenc", "pymdown-extensions", "pypdf", "pyyaml",
)  # fmt: skip


@cache
def versions() -> dict[str, str]:
    return {"fcareport": VERSION} | {name: metadata.version(name) for name in LIBRARIES}


def own_files() -> dict[str, Path]:
    """The code and the templates, by their path within an installed package."""
    code = {path.relative_to(PACKAGE).as_posix(): path for path in [*PACKAGE.rglob("*.py"), PACKAGE / "py.typed"]}
    found = filter(Path.is_file, TEMPLATES.rglob("[!.]*"))
    templates = {f"templates/{path.relative_to(TEMPLATES).as_posix()}": path for path in found}
    return dict(sorted((code | templates).items()))


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def digest(*values: object) -> str:
    """A checksum of values whose `repr` says all about them."""
    return checksum(ascii(values).encode())


def fingerprint() -> str:
    """Return a checksum of the code, the templates and the libraries' versions, on which the output depends."""
    libraries = versions(), [metadata.version(name) for name in FURTHER_LIBRARIES]
    return checksum(repr(libraries).encode() + b"".join(path.read_bytes() for path in own_files().values()))
