"""A kernel runs whatever the state of its cache on disk."""

import errno
import importlib.util
import sys

import numba
import pytest

SOURCE = "from fcareport.core.compiled import kernel\n\n@kernel\ndef twice(n):\n    return 2 * n\n"


@pytest.fixture
def fresh_kernel(tmp_path, monkeypatch):
    """Each call imports the kernel anew, as another run of the program would."""
    (tmp_path / "doubling.py").write_text(SOURCE)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")

    def load():
        spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "doubling", module)
        spec.loader.exec_module(module)
        return module.twice

    return load


def comes_from_the_cache(twice):
    assert twice(21) == 42
    return bool(twice.stats.cache_hits)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not take the home folder from the environment")
def test_no_folder_can_be_written(fresh_kernel, tmp_path, monkeypatch):
    """A file in the place of each folder stops even root."""
    for name in ("__pycache__", "home"):
        (tmp_path / name).touch()
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert [comes_from_the_cache(fresh_kernel()) for _ in range(2)] == [False, False]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_is_written_anew(fresh_kernel, tmp_path, pattern):
    assert not comes_from_the_cache(fresh_kernel())
    (path,) = (tmp_path / "__pycache__").glob(pattern)
    path.write_bytes(path.read_bytes()[:40])
    assert [comes_from_the_cache(fresh_kernel()) for _ in range(2)] == [False, True]


def test_the_disk_is_full(fresh_kernel, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", refuse)
    assert not comes_from_the_cache(fresh_kernel())
