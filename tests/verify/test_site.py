"""`verify` on whole bundles and sites that were tampered with."""

import gzip
import json
import re
import zipfile
from hashlib import sha256

import pytest

from fcareport.cli import main
from fcareport.schema import decode_report
from fcareport.settings.context import CONTEXT_KEYS
from fcareport.verify import claims
from fcareport.verify.case import Case
from fcareport.verify.claims import FalseClaim
from fcareport.verify.downloads import DOWNLOADS
from fcareport.verify.files import FileSet
from fcareport.verify.settings import SHAPING
from fcareport.verify.site import verify

LIST = "site/fcareport-files.txt"


class Bundle:
    """The part of the bundle that concerns one report."""

    def __init__(self, unpacked, name, path):
        kept = (f"site/{name}/", "sources/")
        self.files = {file: data for file, data in unpacked.items() if file.startswith(kept)}
        self.folder, self.path = kept[0], path
        self.report = json.loads(self.files[self.folder + "report.json"])
        self.renew()

    def renew(self):
        """As someone would who wants the checksums to agree."""
        self.files[self.folder + "report.json"] = json.dumps(self.report).encode()
        site = {name[5:]: data for name, data in self.files.items() if name.startswith(self.folder)}
        self.files[LIST] = "".join(f"{sha256(data).hexdigest()}  {name}\n" for name, data in site.items()).encode()
        return self

    def replace(self, name, old, new):
        assert old.encode() in self.files[name]
        self.files[name] = self.files[name].replace(old.encode(), new.encode(), 1)
        return self

    def verify(self):
        with zipfile.ZipFile(self.path, "w") as archive:
            for name, data in self.files.items():
                archive.writestr(name, data)
        return verify(self.path)

    def false(self):
        return " ".join(self.verify().false)


@pytest.fixture
def bundle(unpacked, tmp_path):
    return lambda name="people": Bundle(unpacked, name, tmp_path / "bundle.zip")


def test_the_examples_verify(example_site, capsys):
    assert main(["verify", str(example_site)]) == 0
    assert "not checked: the checksums of the sources" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["people", "extended", "dropped", "graded", "decisions", "marks", "repeats"])
def test_a_true_bundle_verifies_with_nothing_left_out_of_its_report(bundle, name):
    result = bundle(name).verify()
    assert result.false == []
    assert [line for line in result.unchecked if line.startswith("site/")] == []


def test_a_folder_without_reports_does_not_verify(tmp_path):
    assert main(["verify", str(tmp_path)]) == 1


def test_another_table_as_the_working_context_with_all_its_results(bundle):
    true, other = bundle("people"), bundle("extended")
    other.report["provenance"] = true.report["provenance"]
    assert "the working context has other names than the completion `zero` gives" in other.renew().false()


@pytest.mark.parametrize("name", ["people", "graded"])
def test_one_known_cell_changed_in_the_working_context(bundle, name):
    lying = bundle(name)
    rows, m = lying.report["working"]["rows"], lying.report["rows"][0].index("X")
    rows[0] = f"{rows[0][:m]}.{rows[0][m + 1 :]}"
    assert "the working context: row 0 is not" in lying.renew().false()


def test_every_status_set_to_certain(bundle):
    lying = bundle()
    for item in lying.report["implications"]:
        item["status"] = "certain"
    name = lying.folder + "implications.csv"
    lying.files[name] = lying.files[name].replace(b"depends", b"certain")
    assert "the status of implication" in lying.renew().false()


def test_a_scale_narrowed_to_make_more_certain(bundle):
    lying = bundle()
    lying.report["scaling"][0]["patterns"] = ["X.", "XX"]
    assert "the scale does not allow" in lying.renew().false()


def test_a_page_edited_missing_or_added(bundle):
    page = "site/people/index.html"
    assert "changed since the build: people/index.html" in bundle().replace(page, "<body", "<body hidden").false()
    lying = bundle()
    lying.files["site/people/more.html"] = lying.files.pop(page)
    assert "listed, but missing: people/index.html" in lying.false()
    assert any("not from the build: people/more.html" in line for line in lying.verify().unchecked)


def test_line_ends_changed_by_git_are_no_edit(bundle):
    checked_out = bundle()
    for name, data in checked_out.files.items():
        if name.endswith((".html", ".csv", ".cxt", ".tex", ".txt", ".yaml")):
            checked_out.files[name] = data.replace(b"\n", b"\r\n")
    assert checked_out.false() == ""


def edits(name, text):
    """Small changes at the end of a table, and the loss of its last row."""
    if name.endswith(".tex"):
        yield text.replace(r"\ensuremath{\times}", "", 1)
        yield text.replace("\nq & ", "\nz & ")
        return
    *others, last = text.splitlines(keepends=True)
    yield "".join(others)
    if name.endswith(".cxt"):
        yield "".join(others) + {"X": "."}.get(last[0], "X") + last[1:]
        yield text.replace("\nq\n", "\nz\n")
    else:
        cells = last.removesuffix("\n").split(",")
        for i, cell in enumerate(cells):
            yield "".join(others) + ",".join([*cells[:i], "0" if cell in ("1", "1.0") else "1", *cells[i + 1 :]]) + "\n"


@pytest.mark.parametrize("name", [name for name in DOWNLOADS if "drop-attributes" not in name])
def test_an_edited_download_with_its_checksum_renewed(bundle, name):
    lying = bundle()
    for text in edits(name, lying.files[lying.folder + name].decode()):
        case = Case(decode_report(lying.files[lying.folder + "report.json"]), FileSet({name: text.encode}))
        with pytest.raises((FalseClaim, LookupError, ValueError)):
            DOWNLOADS[name](case, name)
    lying.files[lying.folder + name] = text.encode()
    assert lying.renew().false()


def test_a_compressed_download_is_read(bundle):
    packed = bundle()
    context = packed.files.pop("site/people/context.cxt")
    assert "context.cxt is missing" in packed.renew().false()
    packed.files["site/people/context.cxt.gz"] = gzip.compress(context)
    data = packed.files.pop("site/people/rules.csv")
    packed.files["site/people/rules.csv.gz"] = gzip.compress(data)
    assert packed.renew().false() == ""
    packed.files["site/people/rules.csv.gz"] = gzip.compress(data + b"pet,age,1,1.0,1.0,certain\n")
    assert "no association rule" in packed.renew().false()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("people.yaml", "65", "60"),
        ("people.yaml", "min_confidence", "description"),
        ("people.yaml", "min_confidence", "completion: one\nmin_confidence"),
        ("fcareport.yaml", "0.2", "0.3"),
    ],
)
def test_an_edited_settings_file(bundle, name, old, new):
    assert "by the files in sources/" in bundle().replace(f"sources/{name}", old, new).false()


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("people", "65", "60", "not cut where the settings say"),
        ("people", "0.5", "0.6", "min_confidence"),
        ("people", "nominal", "ordinal", "the scale of the column"),
        ("decisions", "k", "f", "the setting `decision`"),
        ("extended", "extend", "one", "the completion `one`"),
        ("graded", "0.5", "0.7", "graded.window"),
    ],
)
def test_a_setting_edited_in_both_places(bundle, name, old, new, message):
    lying = bundle(name).replace(f"sources/{name}.yaml", old, new)
    settings = json.dumps(lying.report["provenance"]["settings"]).replace(f'"{old}"', f'"{new}"', 1)
    lying.report["provenance"]["settings"] = json.loads(settings)
    assert message in lying.renew().false()


def test_an_edited_source(bundle):
    assert "has another checksum" in bundle().replace("sources/people.csv", "red", "blue").false()


def test_what_no_check_covers_is_named(bundle):
    newer = bundle()
    newer.report["novelty"] = {"a": 1}
    newer.report["concepts"][3]["lift"] = 2
    newer.files["site/people/novelty.csv"] = b"a\n"
    name = "site/people/decision-rules.csv"
    newer.files[name] = newer.files[name].replace(b"\n", b",lift\n")
    result = newer.renew().verify()
    said = " ".join(result.unchecked)
    assert result.false == []
    assert re.search(r"no check covers: .*concepts\.lift.* novelty\.", said)
    assert "novelty.csv, which no check covers" in said
    assert "in decision-rules.csv, the column lift" in said


@pytest.mark.parametrize("key", ["arrows", "structure", "topology", "views"])
def test_a_deleted_result_is_named(bundle, key):
    thinned = bundle()
    views = [f"the view {view['name']}" for view in thinned.report["views"]]
    del thinned.report[key]
    [line] = [line for line in thinned.renew().verify().unchecked if "not written" in line]
    assert line.endswith(f"not written: {', '.join(sorted(views)[:5])} and 3 more." if key == "views" else f": {key}.")


def test_lists_too_long_for_the_report_are_taken_from_the_downloads(bundle):
    large = bundle()
    large.report |= dict.fromkeys(["concepts", "covers", "arrows", "implications"], None)
    large.report["limits"] = ["Too long."]
    large.report["association"]["rules"] = None
    result = large.renew().verify()
    assert result.false == []
    assert "site/people/report.json: the arrows: left out of the report." in result.unchecked
    assert "concepts.csv, row 2" in large.replace("site/people/concepts.csv", "\n0,9,", "\n0,8,").renew().false()


def test_a_check_that_costs_too_much_is_named_and_not_confirmed(bundle, monkeypatch):
    monkeypatch.setattr(claims, "EFFORT", 1)
    result = bundle().verify()
    assert result.false == []
    assert "site/people/report.json: the covers: too large to check from the definitions." in result.unchecked
    assert "covers" not in result.confirmed[0]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"format": 1}', b'{"format": 1, "rows": 3, "provenance": {}}', b"[" * 100_000]
)
def test_a_report_that_is_none(bundle, content):
    broken = bundle()
    broken.files["site/people/report.json"] = content
    assert broken.verify().false[0].startswith("site/people/report.json: it")


def test_every_setting_that_shapes_a_result_must_be_stated():
    only_shown = {"title", "source", "size", "language", "description", "note", "sections", "labels", "figures"}
    assert set(SHAPING) == set(CONTEXT_KEYS) - only_shown


@pytest.mark.parametrize("name", ["lattice.svg", "view-red.svg"])
def test_a_line_moved_or_a_node_lost_in_a_diagram(bundle, name):
    file = f"site/people/{name}"
    assert "are not the covers" in bundle().replace(file, 'd="M', 'd="M1').renew().false()
    assert "the number of nodes" in bundle().replace(file, 'class="concept"', "").renew().false()


SECTION_KEYS = {
    "scaling": "scaling",
    "completion": "completion",
    "approximate": "approximate_concepts lookups",
    "views": "views",
    "concepts": "concepts covers next_closure",
    "downsets": "downsets",
    "topology": "topology",
    "arrows": "arrows irreducibles",
    "structure": "structure",
    "reduction": "reduction",
    "covering": "concept_reduction",
    "implications": "implications",
    "rules": "association",
}
SECTION_FILES = {
    "completion": "completion-",
    "views": "view-",
    "concepts": "concepts.",
    "arrows": "arrows.",
    "reduction": "reduced.",
    "implications": "implications.",
    "rules": "rules.",
    "decision": "decision-rules.",
    "classes": "descriptions.",
}


def with_one_section(whole, kept):
    """Take out the keys and the downloads of all other sections. The first page always gives `scaling`."""
    for section, keys in SECTION_KEYS.items():
        for key in keys.split() if section not in (kept, "scaling") else ():
            whole.report.pop(key, None)
    decision = whole.report.get("decision", {})
    for key in set(decision) - {"attributes", "rows", "given", "unknown_cells"}:
        if kept != ("classes" if key in ("descriptions", "values", "evidence") else "decision"):
            del decision[key]
    gone = tuple(whole.folder + start for section, start in SECTION_FILES.items() if section != kept)
    whole.files = {name: data for name, data in whole.files.items() if not name.startswith(gone)}
    return whole.renew()


@pytest.mark.parametrize("name", ["people", "dropped", "marks", "pentagon"])
def test_each_section_verifies_alone(bundle, name):
    for section in SECTION_KEYS | SECTION_FILES:
        result = with_one_section(bundle(name), section).verify()
        assert result.false == [], section
        [line] = [line for line in result.unchecked if line.startswith("site/")]
        assert line.startswith(f"site/{name}/report.json: not written: ")
        assert "counts" in result.confirmed[0]


@pytest.mark.parametrize("key", ["concepts", "covers", "implications"])
def test_a_count_without_its_list_is_recounted(bundle, key):
    lying = with_one_section(bundle(), "scaling")
    lying.report["counts"][key] += 1
    assert f"counts.{key} is" in lying.renew().false()


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("file", ["concepts.csv", "implications.csv", "rules.csv"])
def test_a_file_that_is_cut_short_is_checked_as_far_as_it_goes(bundle, file, is_listed):
    large, name = bundle(), f"site/people/{file}"
    if not is_listed:
        large.report |= dict.fromkeys(["concepts", "covers", "implications"], None)
        large.report["association"]["rules"] = None
    head = large.files[name].decode().splitlines(keepends=True)[:5]
    large.files[name] = "".join(head).encode()
    large.report["limits"] = [f"other-{file} holds only the first 4 rows."]
    assert f"the number of rows of {file}" in large.renew().false()
    large.report["limits"] = [f"{file} holds only the first 4 rows."]
    assert large.renew().false() == ""
    headings, cells = head[0].strip().split(","), head[-1].strip().split(",")
    for place in (place for place, heading in enumerate(headings) if is_listed or heading != "stability"):
        wrong = [*cells[:place], "77", *cells[place + 1 :]]
        large.files[name] = ("".join(head[:-1]) + ",".join(wrong) + "\n").encode()
        assert f"{file}, row 5" in large.renew().false(), headings[place]


def test_the_cut_lists_of_a_short_report_verify(project, monkeypatch):
    for module in ("section", "sections.rules"):
        monkeypatch.setattr(f"fcareport.report.{module}.SHORT_LIST_ROWS", 10)
    monkeypatch.setattr("fcareport.report.report.Report.is_short", True)
    lines = [",a,b,c,d,e,f,g", *(f"o{g}," + ",".join(f"{g * 37 % 128:07b}") for g in range(1, 20))]
    project.write({"table.csv": "\n".join(lines), "table.yaml": "min_confidence: 0.5"})
    project.run()
    for name in ("implications.csv", "rules.csv"):
        assert len((project.site / "table" / name).read_text("utf-8").splitlines()) == 11
    result = verify(project.site)
    assert result.false == []
    assert "data files" in result.confirmed[0]


def test_an_unknown_class_is_written_as_unknown_and_may_be_blank_in_old_files(bundle):
    old = bundle()
    assert "\n??\n" in old.files["site/people/decisions.cxt"].decode()
    old.replace("site/people/decisions.cxt", "??", "..").replace("site/people/decisions.csv", "w,?,?", "w,0,0")
    assert old.renew().false() == ""
    assert "row 0 of decisions.csv" in bundle().replace("site/people/decisions.csv", "p,0", "p,?").renew().false()
