"""Changing an output folder as a whole or not at all.

New files are staged inside the folder, and the old ones are kept as links, before anything visible changes. The
renames that follow are undone if one fails. Where processes can fork, a second process does them: it finishes if the
build is killed, and the build undoes them if it is.
"""

import os
import posixpath
import shutil
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock
from msgspec.structs import replace

from fcareport.output.cache import CACHE, Cache, Record, encode_cache, read_cache
from fcareport.output.manifest import file_list, listed_files, visible_files
from fcareport.output.open_files import remove_file, replace_file
from fcareport.support.about import FILE_LIST, checksum
from fcareport.support.messages import UsageError, listed

STAGE, LOCK = ".fcareport-stage", ".fcareport-lock"


def check_apart(output: Path, *sources: Path) -> None:
    target = output.resolve()
    for source in map(Path.resolve, sources):
        if target.is_relative_to(source) or source.is_relative_to(target):
            raise UsageError(
                f"the output {output} overlaps the sources in {source}. Choose a folder outside them with -o."
            )


@contextmanager
def publication(folder: Path) -> Iterator["Publication"]:
    """Open an output folder for a build, after waiting for any other build into it."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"the output {folder} is a file. Name a folder with -o.")
    if folder.is_dir() and not any((folder / name).exists() for name in (LOCK, CACHE)):
        Publication(folder)  # Refuse someone else's folder before a lock is put in it.
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / LOCK):
        current = Publication(folder)
        shutil.rmtree(folder / STAGE, ignore_errors=True)
        try:
            yield current
        finally:
            shutil.rmtree(folder / STAGE, ignore_errors=True)


class Publication:
    def __init__(self, folder: Path) -> None:
        self.folder, self.cache = folder, read_cache(folder)
        self.present = set(visible_files(folder))
        owned = listed_files(folder).union(self.cache.owned)
        if foreign := sorted(name for name in self.present if name not in owned or (folder / name).is_symlink()):
            raise UsageError(
                f"the output {folder} holds files that fcareport did not write: {listed(foreign, 3)}. "
                "Move them away, or choose an empty folder with -o."
            )
        self.staged: dict[str, Path] = {}
        self._checksums: dict[str, str] = {}

    def holds(self, name: str, digest: str) -> bool:
        if name in self.present and name not in self._checksums:
            self._checksums[name] = checksum((self.folder / name).read_bytes())
        return self._checksums.get(name) == digest

    def holds_all(self, checksums: dict[str, str]) -> bool:
        return all(self.holds(name, digest) for name, digest in checksums.items())

    def stage(self, files: dict[str, bytes]) -> dict[str, str]:
        """Set aside the files that differ from what is there. Returns the checksums of all."""
        checksums = {name: checksum(data) for name, data in files.items()}
        for name, data in files.items():
            if not self.holds(name, checksums[name]) and name not in self.staged:
                self.staged[name] = self._write(f"new{len(self.staged)}", data)
        return checksums

    def commit(self, files: dict[str, str], records: dict[str, Record]) -> None:
        """Make the folder hold just these files, given by their checksums, and a cache with these records."""
        wanted = {*files, *self.stage({FILE_LIST: file_list(files)})}
        cache, stale = Cache(records, sorted(wanted)), sorted(self.present - wanted)
        if not (self.folder / ".nojekyll").exists():
            (self.folder / ".nojekyll").touch()
        if not self.staged and not stale and cache == self.cache:
            return
        journal = self._write("journal", encode_cache(replace(self.cache, owned=sorted(wanted | self.present))))
        self.staged[CACHE] = self._write("cache", encode_cache(cache))
        replace_file(self.folder / CACHE, journal)
        backups = {name: self._backup(name, i) for i, name in enumerate([*self.staged, *stale]) if name in self.present}
        try:
            _all_or_nothing(lambda: self._swap(stale), lambda: self._undo(backups))
        finally:
            self._prune([*stale, *self.staged])

    def _write(self, name: str, data: bytes) -> Path:
        (self.folder / STAGE).mkdir(exist_ok=True)
        (self.folder / STAGE / name).write_bytes(data)
        return self.folder / STAGE / name

    def _backup(self, name: str, number: int) -> Path:
        backup = self.folder / STAGE / f"old{number}"
        backup.unlink(missing_ok=True)  # One that could not be cleared away may still be a link to a published file.
        try:
            backup.hardlink_to(self.folder / name)
        except OSError:  # FAT and some network drives have no links.
            shutil.copyfile(self.folder / name, backup)
        return backup

    def _swap(self, stale: list[str]) -> None:
        """Move the staged files into place, and remove the stale ones.

        New files come first and the front page last, so that even a power cut leaves no link without its target.
        """
        folded = {name.casefold() for name in self.staged}
        folders = _folders_of(self.staged)
        folded_folders = {folder.casefold() for folder in folders}
        in_the_way = [
            name
            for name in stale
            if name.casefold() in folded
            or name.casefold() in folded_folders
            or any(folder.casefold() in folded for folder in _folders_of([name]))
        ]
        self._remove(in_the_way)
        for folder in folders:
            (self.folder / folder).mkdir(parents=True, exist_ok=True)
        last = (CACHE, FILE_LIST, "index.html")
        for name in sorted(self.staged, key=lambda name: (name in last, name in self.present)):
            replace_file(self.folder / name, self.staged[name])
        self._remove(set(stale).difference(in_the_way))

    def _undo(self, backups: dict[str, Path]) -> None:
        """Put the old files back. One that cannot be put back does not stop the others."""
        arrived = [name for name, staged in self.staged.items() if not staged.exists() and name != CACHE]
        for name in arrived:
            if name not in backups:
                with suppress(OSError):
                    self._remove([name])
        for name, backup in backups.items():
            if backup.exists() and (name in arrived or not (self.folder / name).exists()):
                with suppress(OSError):
                    (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    replace_file(self.folder / name, backup)

    def _remove(self, names: Iterable[str]) -> None:
        gone = list(names)
        for name in gone:
            remove_file(self.folder / name)
        self._prune(gone)

    def _prune(self, names: Iterable[str]) -> None:
        """Remove the folders of these files where they are empty."""
        for parent in sorted(_folders_of(names), reverse=True):
            with suppress(OSError):
                (self.folder / parent).rmdir()


def _folders_of(names: Iterable[str]) -> set[str]:
    """Return the folders that hold these files, at every depth."""
    nearest = {PurePosixPath(folder) for folder in set(map(posixpath.dirname, names))}
    return {str(folder) for own in nearest for folder in (own, *own.parents)} - {"."}


def _all_or_nothing(change: Callable[[], None], undo: Callable[[], None]) -> None:
    """Run `change`, and `undo` if it fails. Where possible, a forked process does it, which survives a kill."""

    def attempt() -> None:
        try:
            change()
        except BaseException:
            undo()
            raise

    if not hasattr(os, "fork"):
        return attempt()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        if (child := os.fork()) == 0:
            code = 255
            try:
                os.setsid()
                attempt()
                code = 0
            except OSError as error:
                code = error.errno or 255
            finally:
                os._exit(code)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code:
            undo()
            raise OSError(code, os.strerror(code) if 0 < code < 255 else "the files could not be moved into place")
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    return None
