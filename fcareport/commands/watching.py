"""Waiting for the next change to anything that a build reads."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import watch

from fcareport.project.defaults import SITE_SETTINGS
from fcareport.project.paths import Tree, template_folders, walk

QUIET_MS = 10
"""A save is taken to be over when nothing has changed for this long."""
TICKS_PER_POLL = 10


def changes(source: Path) -> Iterator[None]:
    """Yield at once, and then after every change.

    The watch starts anew each time, since the folders may now be others, and before the yield, so that an edit
    during a build is not missed.
    """
    root, is_folder = (source, True) if source.is_dir() else (source.parent, False)
    while True:
        folders, polled = _places(root, is_folder)
        before = list(map(_state, polled))
        with closing(_ticks(folders, is_folder)) as ticks:
            next(ticks)
            yield
            for tick, has_changed in enumerate(ticks):
                if has_changed or (tick % TICKS_PER_POLL == 0 and list(map(_state, polled)) != before):
                    break


def _places(root: Path, is_folder: bool) -> tuple[list[Path], list[Path]]:
    """Return the folders to watch, and the paths to poll because they may not exist yet or lie elsewhere."""
    tree, templates = Tree(), template_folders(root)
    with suppress(OSError):
        tree = walk(root) if is_folder else tree
    folders = [root, *tree.links, *templates]
    if not is_folder:  # The folder of a single file may be huge, so folders are then watched without those inside.
        folders += [path for folder in templates for path in folder.glob("*") if path.is_dir()]
    above = [folder / name for folder in root.parents for name in SITE_SETTINGS]
    links = [path for path in tree.files if path.is_symlink()]
    return [folder.resolve() for folder in folders if folder.is_dir()], [*folders, *above, *links]


def _state(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino if path.is_dir() else (status.st_ino, status.st_mtime_ns, status.st_size)


def _ticks(folders: list[Path], recursive: bool) -> Generator[bool, None, None]:
    """Yield whether something has changed, every few milliseconds."""
    while not folders:
        time.sleep(QUIET_MS / 1000)
        yield False
    try:
        for found in watch(
            *folders,
            recursive=recursive,
            debounce=300,
            step=QUIET_MS,
            rust_timeout=QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield bool(found)
    except FileNotFoundError:  # A folder went away just now.
        yield True
