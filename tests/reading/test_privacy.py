"""What an author hid or ignored is not read, and is named in no message. All data is invented."""

import io

import odf.opendocument
import odf.style
import odf.table
import openpyxl
import pytest
import xlwt
from reading_helpers import datasets, summary
from samples import cex, lines, workbook, workbook_with_hidden

from fcareport.support.messages import InputError

BOOKS = ("xlsx", "xls", "ods")
TABLE = [
    ["", "a", "phone", "b"],
    ["p", "x", "secret 1", ""],
    ["q", "", "secret 2", "x"],
    ["r", "x", "secret 3", "#DIV/0!"],
]


def error_of(*file):
    with pytest.raises(InputError) as caught:
        datasets(*file)
    return str(caught.value)


def withholds(*file):
    return any(notice.withholds for notice in datasets(*file)[0].notices)


@pytest.mark.parametrize("kind", BOOKS)
def test_hidden_columns_are_skipped_and_errors_are_unknown(kind):
    book = workbook_with_hidden(kind, TABLE, columns=[2])
    assert summary(book, kind) == summary(book, kind, "scales: {phone: ignore}") == "p|q|r / a|b / X.|.X|X?"
    assert withholds(book, kind)


@pytest.mark.parametrize("kind", BOOKS)
def test_hidden_rows_need_a_decision(kind):
    book = workbook_with_hidden(kind, TABLE, rows=[2], columns=[2])
    assert error_of(book, kind).startswith("row 3: hidden")
    assert summary(book, kind, "hidden_rows: skip") == "p|r / a|b / X.|X?"
    assert summary(book, kind, "hidden_rows: read") == "p|q|r / a|b / X.|.X|X?"


def test_places_are_those_of_the_sheet_though_a_column_is_hidden():
    book = workbook_with_hidden("xlsx", [*TABLE[:3], ["r", "x", "secret", "z"]], columns=[2])
    assert error_of(book, "xlsx").startswith('cell D4: "z"')


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("code", [f"secret{chr(97 + i)}" for i in range(11)] + [""]),
        ("code", [f"secret{chr(97 + i)}" for i in range(10)] + ["secreta", "?"]),
        ("contact", ["secret@example.org", "secret@example.org", "other.secret@example.org"]),
        ("where", ["12 Secret Street", "3 Secret Road", "7 Secret Lane"]),
        ("where", [f"{i // 2} Secret Road" for i in range(12)]),
        ("wo", [f"Secretstraße {i // 3}" for i in range(12)]),
        ("home address", ["1 Secret Road", "2 Secret Road"] * 3),
        ("said", ["none"] * 20 + ["a secret of mine", "one more secret here", "the last secret told"]),
        ("comments", [""] * 9 + ["a secret of mine"]),
        ("reach", [f"+4917155500{i}" for i in range(10, 19)]),
    ],
)
def test_free_text_is_never_published_unasked(heading, cells):
    content = lines(
        [["id", heading, "ok"], *([f"p{i}", cell, "yes" if i % 2 else "no"] for i, cell in enumerate(cells))]
    )
    (dataset,) = datasets(content)
    (said,) = (str(notice.message) for notice in dataset.notices if notice.is_announced and notice.withholds)
    assert (f'`scales: {{"{heading}": keep}}`' in said, "secret" in said.lower()) == (True, False)
    assert (dataset.context.attributes, [column.name for column in dataset.public_columns]) == (("ok",), ["ok"])
    assert len(datasets(content, "csv", f"scales: {{{heading}: keep}}")[0].context.attributes) > 1
    assert datasets(content, "csv", f"scales: {{{heading}: ignore}}")[0].context.attributes == ("ok",)


def test_addresses_after_row_numbers_are_no_names():
    content = lines([["", "to", "a", "b"], *([str(i), f"s{i}@example.org", "1", "0"] for i in range(3))])
    assert summary(content) == "0|1|2 / a|b / X.|X.|X."


def test_the_column_that_breaks_a_limit_is_named():
    rows = ([f"p{i}", f"u{i % 1500}", f"v{i % 1800}", "x"] for i in range(9_000))
    assert '"wide" would give 1,800 attributes' in error_of(lines([["", "narrow", "wide", "ok"], *rows]))


@pytest.mark.parametrize("spelling", ["Diagnosis", "DIAGNOSIS ", "diagnoses", "Diagnosis (ICD)", "main_diagnosis"])
def test_an_ignored_column_is_not_lost_on_a_second_sheet(spelling, project):
    sheets = {
        name: [["", heading, "a"], ["p", "gout", "x"], ["q", "gout", "z"]]
        for name, heading in (("one", "diagnosis"), ("two", spelling))
    }
    sheets["one"][2][2] = "x"
    result = project.write({"w.xlsx": workbook(sheets), "w.yaml": "scales: {diagnosis: ignore}"}).build()
    assert (result.contexts, "spelled almost like" in result.errors[0]) == (["w/one"], True)
    files = [path.read_bytes().lower() for path in project.site.rglob("*") if path.suffix in (".html", ".json", ".cxt")]
    assert not any(b"gout" in data or b"diagnos" in data for data in files)


def test_a_lookalike_can_be_kept():
    sheets = {"one": [["", "mail", "a"], ["p", "u", "x"]], "two": [["", "mail sent", "a"], ["p", "x", "x"]]}
    found = datasets(workbook(sheets), "xlsx", "scales: {mail: ignore, mail sent: keep}")
    assert [dataset.context.attributes for dataset in found] == [("a",), ("mail sent", "a")]


SECRET = ",diagnosis,a\np,x,x\nq,gout,x\nr,x,\n"


@pytest.mark.parametrize(
    ("content", "extension", "settings"),
    [
        (SECRET, "csv", "scales: {illness: ignore}"),
        (SECRET, "csv", "diagnosis: ignore"),
        ("diagnosis,key,value\ngout,a,1\ngout,b,1\n", "csv", "transpose: true\nscales: {diagnosis: ignore}"),
        (",diagnosis,diagnosis.1\np,gout,gout\nq,flu,flu\n", "csv", "scales: {diagnosis: ignore}"),
        (SECRET, "csv", "scales: {ignore: diagnosis}"),
        (SECRET, "csv", "scales: {diagnosis: ignore, diagnosis: nominal}"),
        (SECRET, "csv", "scales: {diagnosis: ignore}\ndecision: [diagnose]"),
        (SECRET, "csv", "scales: {diagnosis: ignore}\nobject_column: diagnose"),
        (
            '{"objects": ["p"], "attributes": [], "incidence": [["p", "diagnosis"]]}',
            "json",
            "scales: {diagnosis: ignore}",
        ),
        ("id,diagnosis\np,gout\np,flu\n", "csv", "shape: pairs\nheader: true\nscales: {diagnosis: ignore}"),
        ("id,key,diagnosis\np,a,gout\np,b,flu\n", "csv", "shape: long\nscales: {diagnosis: ignore}"),
    ],
)
def test_errors_quote_nothing_that_is_ignored(content, extension, settings):
    error = error_of(content, extension, settings)
    assert ("diagnosis" in error, "gout" in error) == (False, False)


@pytest.mark.parametrize(
    ("content", "settings", "expected"),
    [
        ("id,variable,value\np,fly,1\np,gout,1\nq,fly,0\n", "scales: {gout: ignore}", "p|q / fly / X|."),
        ("id,variable,value\np,fly,1\np,run,1\nq,fly,0\nq,run,0\n", "scales: {id: ignore}", "1|2 / fly|run / XX|.."),
        (
            "id,variable,value,note\np,fly,1,u\np,run,1,v\nq,fly,0,w\nq,run,0,\n",
            "scales: {note: ignore}",
            "p|q / fly|run / XX|..",
        ),
        ("tea,gout\ngout\njam,tea,gout\n", "scales: {gout: ignore}", "1|2|3 / tea|jam / X.|..|XX"),
        ("id,item 1,item 2\nann,tea,jam\nbo,jam\n", "shape: baskets\nscales: {id: ignore}", "1|2 / tea|jam / XX|.X"),
        ("f,p,q\ngout,x,\nfly,,x\n", "transpose: true\nscales: {gout: ignore}", "p|q / fly / .|X"),
        ("n\tgout\ta\ns\td\td\nm\ti\t\np\tu\tx\nq\tv\t\n", "", "p|q / a / X|."),
    ],
)
def test_ignoring_works_in_every_shape(content, settings, expected):
    assert (summary(content, "csv", settings), withholds(content, "csv", settings)) == (expected, True)


PLAIN = "n,a,b\np,1,0\nq,0,1\nr,1,1\n"


@pytest.mark.parametrize(
    ("content", "extension", "settings"),
    [
        ("A title\n" + PLAIN, "csv", ""),
        ("A title\n" + PLAIN, "csv", "header: 2"),
        (PLAIN + "Source: a book\n", "csv", ""),
        (PLAIN + "Total,2,2\n", "csv", ""),
        (PLAIN, "csv", "skip_rows: [2]"),
        (PLAIN.replace("\n", "\n,(cm),(kg)\n", 1), "csv", ""),
        ("n,group,group\n" + PLAIN, "csv", ""),
        ("object,attribute\np,a\np,b\n", "csv", ""),
        ("Words\n|n|a|\n|--|--|\n|p|x|\n", "txt", ""),
        ("% words\np:a\n", "oal", ""),
        ("p: a ; # words\n", "con", ""),
        ("% words\n@relation r\n@attribute a {u,v}\n@data\nu\nv\n", "arff", ""),
        ("Words \\begin{cxt}\\att{a}\\obj{x}{p}\\end{cxt}", "tex", ""),
        (cex(2), "cex", "sheet: 1"),
    ],
    ids=range(14),
)
def test_what_is_skipped_is_known_to_be_withheld(content, extension, settings):
    assert withholds(content, extension, settings)


def test_other_sheets_are_withheld_and_blank_rows_are_not():
    rows = [line.split(",") for line in PLAIN.split()]
    assert withholds(workbook({"S": rows, "T": rows}), "xlsx", "sheet: S")
    assert withholds(workbook({"S": rows, "T": [["Words"]]}), "xlsx")
    assert not withholds(PLAIN.replace("\n", "\n\n"))


WARDS = "name,ward,diagnosis,seen\n" + "".join(f"p{i},{'we'[i % 2]}ing,gout,x\n" for i in range(12))


@pytest.mark.parametrize(
    ("content", "shape"),
    [
        (WARDS + "q,gout,x\n", ""),
        (WARDS + "Doe, J,wing,gout,\n", ""),
        (WARDS + "gout\n", ""),
        ("name,fever,cough,diagnosis\np,x,,flu\nq,,x,flu\nr,x,gout\n", ""),
        ("id,key,value,diagnosis\np,a,1,flu\np,b,1,flu\nq,a,gout\n", "shape: long"),
        ("id,item,diagnosis\np,a,flu\np,b,flu\nq,gout\n", "shape: pairs"),
    ],
)
def test_no_cell_slips_out_of_an_ignored_column(content, shape):
    error = error_of(content, "csv", "scales: {diagnosis: ignore}\n" + shape)
    assert error.startswith(f"line {len(content.splitlines())}: the row has")
    assert "gout" not in error


def test_even_rows_may_end_in_a_separator_beside_an_ignored_column():
    assert summary("name,a,diagnosis\np,x,gout,\nq,,flu,\n", "csv", "scales: {diagnosis: ignore}") == "p|q / a / X|."


def test_an_ignored_heading_is_not_moved_by_a_guess():
    content, settings = "ward,diagnosis\np,west,gout\nq,east,flu\n", "scales: {diagnosis: ignore}\n"
    assert "`corner: false`" in error_of(content, "csv", settings)
    assert "gout" not in summary(content, "csv", settings + "corner: false")


def test_addresses_name_the_objects_only_if_asked_or_headed_otherwise():
    rows = "10 Secret Street,x,\n11 Secret Street,,x\n"
    assert summary("address,a,b\n" + rows) == summary("mail,a,b\np@example.org,x,\nq@example.org,,x\n")
    assert summary("address,a,b\n" + rows) == "1|2 / a|b / X.|.X"
    assert summary("address,a,b\n" + rows, "csv", "scales: {address: ignore}") == "1|2 / a|b / X.|.X"
    assert summary("address,a,b\n" + rows, "csv", "object_column: true") == summary("building,a,b\n" + rows)


def test_values_that_only_resemble_addresses_are_read():
    rows = ([f"car {i}", f"{2 + i % 2 * 2} Wheel Drive", f"{i % 4 + 1} lane road"] for i in range(12))
    assert len(datasets(lines([["name", "drive", "tested on"], *rows]))[0].context.attributes) == 6


def squeezed(kind, points):
    """TABLE without its error, with so much room for its third row and third column."""
    table, out = TABLE[:3], io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(workbook({"S": table})))
        book.active.row_dimensions[3].height, book.active.column_dimensions["C"].width = points, points / 5
    elif kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("S")
        for i, row in enumerate(table):
            for j, cell in enumerate(row):
                sheet.write(i, j, cell)
        sheet.row(2).height_mismatch, sheet.row(2).height, sheet.col(2).width = True, points * 20, points * 50
    else:
        book = odf.opendocument.load(io.BytesIO(workbook_with_hidden(kind, table)))
        for family, element, size in (
            ("table-row", odf.table.TableRow, odf.style.TableRowProperties(rowheight=f"{points}pt")),
            ("table-column", odf.table.TableColumn, odf.style.TableColumnProperties(columnwidth=f"{points / 72:f}in")),
        ):
            book.automaticstyles.addElement(style := odf.style.Style(name=family, family=family))
            style.addElement(size)
            book.getElementsByType(element)[2].setAttribute("stylename", family)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("kind", BOOKS)
def test_rows_and_columns_too_small_to_read_are_hidden(kind):
    assert error_of(squeezed(kind, 1), kind).startswith("row 3: hidden")
    assert summary(squeezed(kind, 1), kind, "hidden_rows: skip") == "p / a|b / X."
    assert "phone = secret 2" in summary(squeezed(kind, 10), kind, "scales: {phone: nominal}")


def test_a_column_that_another_sheet_hides_needs_a_decision():
    rows = [["", "a", "diagnosis"], ["p", "x", "gout"], ["q", "", "flu"]]
    book, out = openpyxl.load_workbook(io.BytesIO(workbook({"one": rows, "two": rows}))), io.BytesIO()
    book["one"].column_dimensions["C"].hidden = True
    book.save(out)
    error = error_of(out.getvalue(), "xlsx")
    assert (error.startswith("column C: a column with this heading is hidden"), "diagnosis" in error) == (True, False)
    for scale, widths in (("ignore", [1, 1]), ("keep", [1, 3])):
        found = datasets(out.getvalue(), "xlsx", f"scales: {{diagnosis: {scale}}}")
        assert [len(dataset.context.attributes) for dataset in found] == widths


def test_a_first_column_of_surnames_does_not_name_the_objects():
    table = "surname,age,smokes\n" + "".join(
        f"Person {letter},{20 + i},{i % 2}\n" for i, letter in enumerate("ABCDEFGHIJ")
    )
    assert "Person" not in summary(table)
    assert summary(table, settings="object_column: true").startswith("Person A|Person B")
