"""Builds are incremental, reproducible and safe."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import samples

import fcareport
from fcareport.commands import page_updates, toolkit, workers
from fcareport.report import computing
from fcareport.report.assembly import merged
from fcareport.schema import CountsData, DecisionData, ReportData

TABLE = samples.FILES["table.csv"]
CHANGED = {"a.csv": TABLE + "yew,1,1,1,0\n", "new.csv": TABLE}
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")


@pytest.fixture
def built(project):
    project.write({"a.csv": TABLE, "b.csv": TABLE, "sub/c.csv": TABLE}).build()
    return project


def command(project, prelude=""):
    code = f"import sys\n{prelude}\nfrom fcareport.cli import main\nsys.exit(main())"
    return [sys.executable, "-c", code, "build", project.source, "-o", project.site]


def test_only_what_changed_is_built_and_the_result_equals_a_clean_build(built, other_project):
    assert built.build().rebuilt == []
    (built.source / "sub/c.csv").unlink()
    assert built.write(CHANGED).build().rebuilt == ["a.csv", "new.csv"]
    assert built.write({"b.yaml": "title: B"}).build().rebuilt == ["b.csv"]
    other_project.write(CHANGED | {"b.csv": TABLE, "b.yaml": "title: B"}).build(jobs=2)
    assert built.snapshot(hidden=True) == other_project.snapshot(hidden=True)
    assert not (built.site / "sub").exists()


def test_one_source_on_several_cores_gives_the_same_site(project, other_project):
    rows = (f"g{g}," + ",".join("x" * (g != m) for m in range(6)) for g in range(6))
    files = {"cube.csv": "\n".join([",a,b,c,d,e,f", *rows])}
    assert project.write(files).build(jobs=1).errors == other_project.write(files).build(jobs=2).errors == []
    assert project.snapshot(hidden=True) == other_project.snapshot(hidden=True)


@pytest.fixture
def produced(monkeypatch):
    """The sections that builds compute from now on."""
    names, produce = [], computing.run_chapter
    monkeypatch.setattr(computing, "run_chapter", lambda *given: names.append(given[1].name) or produce(*given))
    return names


@pytest.mark.parametrize(
    ("edit", "sections"),
    [
        ({"a.md": "Another *note*."}, []),
        ({"fcareport.yaml": "title: Another\nauthors: [A. Group]"}, []),
        ({"a.yaml": "title: A\nviews: {v: {attributes: [a]}, w: {attributes: [b]}}"}, []),
        ({"a.yaml": "views: {v: {attributes: [a, c]}, w: {attributes: [b]}}"}, ["views", "view-v"]),
        ({"a.view-w.layout.json": '{"format": 1, "nodes": [{"intent": [], "x": 0, "y": 0}]}'}, ["view-w"]),
    ],
)
def test_an_edit_redoes_only_its_own_part(project, other_project, request, edit, sections):
    files = {"a.csv": TABLE, "a.md": "A note.", "a.yaml": "views: {v: {attributes: [a]}, w: {attributes: [b]}}"}
    project.write(files).build()
    other_project.write(files | edit).build()
    produced = request.getfixturevalue("produced")
    assert project.write(edit).build().rebuilt == ["a.csv"]
    assert produced == sections
    assert project.snapshot(hidden=True) == other_project.snapshot(hidden=True)


def test_a_key_that_moves_into_the_defaults_is_read_anew(project, other_project):
    table = {"t.dat": "1 2 3\n2 3 4\n1 3 5\n"}
    moved = {"t.yaml": "title: T", "fcareport.yaml": "defaults: {shape: table}"}
    assert project.write(table | {"t.yaml": "title: T\nshape: table"}).build().errors == []
    assert project.write(moved).build().errors == other_project.write(table | moved).build().errors
    assert project.snapshot(hidden=True) == other_project.snapshot(hidden=True)


def test_two_sections_may_not_give_the_same_result():
    first = ReportData(limits=["a"], decision=DecisionData(consistent=True))
    both = merged(first, ReportData(limits=["b"], decision=DecisionData(listed=2)))
    assert both == ReportData(limits=["a", "b"], decision=DecisionData(consistent=True, listed=2))
    with pytest.raises(ValueError, match="the same result"):
        merged(*[ReportData(counts=CountsData(1, 0, 0))] * 2)


def test_each_section_is_the_same_whether_or_not_the_others_ran(project):
    table = ",x,y,z,class\np,red,?,0.5,u\nq,blue,1,2,v\nr,red,0,3,v\ns,blue,0,3,u\n"
    project.write({"a.csv": table, "a.yaml": "decision: class\nviews: {v: {attributes: [x]}}"}).build()
    before = project.snapshot(hidden=True)
    for path in sorted((project.site / ".fcareport-products").iterdir()):
        path.write_bytes(b"damaged")
        project.build()
        assert project.snapshot(hidden=True) == before


def test_an_empty_folder_deletes_nothing(built):
    before = built.snapshot(hidden=True)
    for path in built.source.rglob("*.csv"):
        path.unlink()
    assert "no context found" in built.build().errors[0]
    assert built.snapshot(hidden=True) == before


@pytest.mark.parametrize("name", ["a.csv", "a.yaml"])
def test_a_source_edited_during_a_build_and_restored_is_not_left_stale(project, other_project, monkeypatch, name):
    files, compute = {"a.csv": TABLE, "a.yaml": "title: A"}, workers.compute_source

    def meddling(*given):
        project.write({name: {"a.csv": CHANGED["a.csv"], "a.yaml": "title: B\ndecision: a"}[name]})
        computed = compute(*given)
        project.write(files)
        return computed

    with monkeypatch.context() as patch:
        patch.setattr(workers, "compute_source", meddling)
        project.write(files).build()
    project.build()
    other_project.write(files).build()
    assert project.snapshot(hidden=True) == other_project.snapshot(hidden=True)


def test_an_image_saved_during_a_build_is_not_left_stale(project, monkeypatch):
    add = page_updates.PageGroup.add
    with monkeypatch.context() as patch:
        patch.setattr(page_updates.PageGroup, "add", lambda *given: project.write({"dot.png": b"new"}) and add(*given))
        project.write({"a.csv": TABLE, "a.md": "![dot](dot.png)", "dot.png": b"old"}).build()
    project.build()
    assert [data for name, data in project.snapshot().items() if "image-" in name] == [b"new"]


def test_another_version_builds_everything_again(built, monkeypatch):
    monkeypatch.setattr(toolkit, "fingerprint", lambda: "another")
    assert len(built.build().rebuilt) == 3


@pytest.mark.parametrize("name", ["a/lattice.svg", "index.html", ".fcareport-cache", "fcareport-files.txt"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text('{"records": 1')])
def test_a_missing_or_damaged_file_is_made_again(built, name, damage):
    before = built.snapshot(hidden=True)
    damage(built.site / name)
    built.build()
    assert built.snapshot(hidden=True) == before


def test_a_build_that_changes_only_words_loads_no_kernel(built):
    prelude = "import atexit; atexit.register(lambda: print(sorted({'numba', 'numpy', 'pandas'} & set(sys.modules))))"
    for edit in ({}, {"a.md": "A note with $x^2$."}, {"fcareport.yaml": "title: Another"}):
        built.write(edit)
        assert subprocess.run(command(built, prelude), capture_output=True, text=True).stdout.endswith("[]\n")


def test_builds_are_the_same_in_any_folder_and_under_any_hash_seed(project, other_project):
    files = CHANGED | {
        "m.csv": ",x,y,class\np,red,?,u\nq,blue,1,v\nr,red,0,v\n",
        "m.yaml": "decision: class",
        "book.xlsx": samples.FILES["book.xlsx"],
    }
    for seed, each in enumerate([project.write(files), other_project.write(files)], 1):
        environment = os.environ | {"PYTHONHASHSEED": str(seed)}
        subprocess.run(command(each), env=environment, check=True)
        for name in ("all.zip", "all.html"):
            subprocess.run(
                [sys.executable, "-m", "fcareport", "bundle", "-o", name], cwd=each.folder, env=environment, check=True
            )
    assert project.snapshot(hidden=True) == other_project.snapshot(hidden=True)
    for name in ("all.zip", "all.html"):
        assert (project.folder / name).read_bytes() == (other_project.folder / name).read_bytes()


def test_someone_elses_files_are_never_touched(project):
    project.write({"a.csv": TABLE}).site.mkdir()
    (project.site / "index.html").write_text("mine")
    assert project.run() == 2
    assert project.snapshot(hidden=True) == {"index.html": b"mine"}
    (project.site / "index.html").rename(project.site / "CNAME")
    (project.site / ".hidden").write_text("mine")
    assert project.run() == 0
    (project.site / "a/mine.txt").write_text("mine")
    assert project.run() == 2
    assert [project.page(name) for name in ("CNAME", ".hidden", "a/mine.txt")] == ["mine"] * 3


def test_neither_a_link_nor_the_file_list_leads_outside(built):
    outside = built.folder / "outside.txt"
    outside.write_text("mine")
    with (built.site / "fcareport-files.txt").open("a") as listing:
        listing.write(f"{'0' * 64}  ../outside.txt\n")
    assert built.run() == 0
    (built.site / "a/index.html").unlink()
    try:
        (built.site / "a/index.html").symlink_to(outside)
    except OSError:
        pytest.skip("this account may not make links")
    assert built.run() == 2
    assert outside.read_text() == "mine"


def test_an_output_that_overlaps_the_sources_is_refused(built):
    for output in (built.source, built.source / "out", built.folder):
        with pytest.raises(fcareport.UsageError, match="overlaps"):
            fcareport.build(built.source, output)


def failing(method, calls, fail):
    """Calls `fail` in place of that call of a method of Path, once."""
    original, count = getattr(Path, method), iter(range(10**6))

    def replacement(path, *arguments, **keywords):
        if next(count) == calls:
            fail()
        return original(path, *arguments, **keywords)

    return replacement


def disk_full():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("method", "calls"), [("write_bytes", 5), *(("replace", n) for n in (0, 1, 20, 45)), ("unlink", 3)]
)
def test_an_io_error_leaves_the_previous_site(built, monkeypatch, method, calls):
    before = built.snapshot()
    (built.source / "b.csv").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(Path, method, failing(method, calls, disk_full))
        assert built.write(CHANGED).run() == 1
    assert built.snapshot() == before
    assert (built.run(), fcareport.verify_site(built.site).false) == (0, [])


@needs_fork
@pytest.mark.parametrize("victim", ["os.getpid()", "-build"])
@pytest.mark.parametrize(("method", "calls"), [("write_bytes", 5), ("replace", 30)])
def test_a_kill_leaves_the_old_site_or_the_new(built, other_project, victim, method, calls):
    before = built.snapshot()
    other_project.write({"b.csv": TABLE, "sub/c.csv": TABLE} | CHANGED).build()
    prelude = f"""
import os, pathlib
build, original, count = os.getpid(), pathlib.Path.{method}, iter(range(10**6))
def dying(*arguments):
    if next(count) == {calls}:
        os.kill({victim}, {int(signal.SIGKILL)})
    return original(*arguments)
pathlib.Path.{method} = dying
"""
    # The pipe stays open until every process of the build has ended.
    assert subprocess.run(
        command(built.write(CHANGED), prelude), capture_output=True, start_new_session=True, timeout=120
    ).returncode
    assert built.snapshot() in (before, other_project.snapshot())
    built.build()
    assert built.snapshot(hidden=True) == other_project.snapshot(hidden=True)


def test_two_builds_at_once(project, other_project):
    other_project.write(CHANGED).build()
    builds = [subprocess.Popen(command(project.write(CHANGED))) for _ in range(2)]
    assert [build.wait(120) for build in builds] == [0, 0]
    assert project.snapshot() == other_project.snapshot()


def test_a_template_in_the_wrong_place_is_not_passed_over_in_silence(project):
    [warning] = project.write({"a.csv": ",m\ng,x\n", "templates/arrows.html.jinja": "Mine"}).build().warnings
    assert "templates/pages/arrows.html.jinja" in warning
