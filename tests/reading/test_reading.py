"""Files as people save them give the clean result, or a message that names the cause."""

import io
import random
import subprocess
import sys
import warnings
import zipfile

import numpy as np
import openpyxl
import pandas
import pytest
import samples
from definitions import EXAMPLES, random_context
from samples import grid, lines, workbook

import fcareport
from fcareport import Context, InputError
from fcareport.core import context as core
from fcareport.output.archive import zipped
from fcareport.reading.dataset import read_datasets
from fcareport.reading.formats.write import context_to_csv, distinct_names, to_burmeister
from fcareport.settings.context import Settings

PAPERS = [
    fcareport.read(EXAMPLES / "papers" / f"{name}.csv")
    for name in ("shi-example-1", "shi-example-2", "living-beings-extended")
]


@pytest.fixture
def read(tmp_path):
    def read_file(content, name="table.csv", **settings):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return fcareport.read(tmp_path / name, **settings)

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield read_file


@pytest.mark.parametrize("name", samples.FILES)
def test_every_format(name, read):
    table = read(samples.FILES[name], name).to_dataframe()
    assert {g: sorted(row.index[row]) for g, row in table.iterrows()} == samples.LISTS


def test_fimi_items_are_in_numeric_order(read):
    context = read("10  2\n\n2 1\n", "basket.dat")
    assert (context.attributes, context.row_strings()) == (("1", "2", "10"), [".XX", "...", "XX."])


SAVED = {
    "semicolons": lambda c: lines(grid(c), ";"),
    "tabs and CR": lambda c: lines(grid(c), "\t").replace("\n", "\r"),
    "spaces after commas": lambda c: lines(grid(c, "1", "0"), ", "),
    "quoted": lambda c: lines([f'"{cell}"' for cell in row] for row in grid(c)),
    "words": lambda c: lines(grid(c, "TRUE", "False", "NA", "name")),
    "decimals": lambda c: lines(grid(c, "1,0", "0,0", "N/A"), ";"),
    "ticks and crosses": lambda c: lines(grid(c, "✓", "x")),
    "ticks and ballots": lambda c: lines(grid(c, "✔️", "✗")),
    "full width": lambda c: lines(grid(c, "１", "０", "？")),
    "BOM": lambda c: lines(grid(c, "×")).encode("utf-8-sig"),
    "UTF-16": lambda c: lines(grid(c, "×"), "\t").encode("utf-16"),
    "Windows-1252": lambda c: lines(grid(c, "×", corner="Größe")).encode("cp1252"),
    "GBK": lambda c: lines(grid(c, "是", "否", corner="对象名称")).encode("gbk"),
    "blank rows": lambda c: "\n,,,\n" + lines(grid(c)).replace("\n", "\n\n"),
    "title": lambda c: "Table 1, as collected\n\n" + lines(grid(c), ";"),
    "padded title": lambda c: lines([["Table 1"] + [""] * len(c.attributes), *grid(c, "1", "0")]),
    "metadata": lambda c: "Exported,2020-01-01\nBy,the lab\n" + lines(grid(c, corner="id")),
    "separator line": lambda c: "sep=;\n" + lines(grid(c), ";"),
    "no corner": lambda c: lines(grid(c))[1:],
    "no corner with digits": lambda c: lines(grid(c, "1", "0"))[1:],
    "trailing separators": lambda c: lines([*row, ""] for row in grid(c, "1", "0")),
    "short rows": lambda c: "\n".join(line.rstrip(",") for line in lines(grid(c)).split("\n")),
    "totals and a footnote": lambda c: lines(
        [*grid(c), ["Total", *map(str, c.crosses.sum(axis=0))], ["Source: a book"]]
    ),
    "xlsx in a corner": lambda c: workbook({"S": [["", "A title"], [], *(["", *row] for row in grid(c, 1, 0))]}),
    "exponents": lambda c: lines(grid(c, "1.00E+00", "0e0")),
    "names last": lambda c: lines([*row[1:], row[0]] for row in grid(c, "yes", "no")),
    "units": lambda c: lines([(rows := grid(c, "1", "0"))[0], ["", *["(flag)"] * len(c.attributes)], *rows[1:]]),
    "plus and minus": lambda c: lines(grid(c, "+", "-")),
    "comment": lambda c: "# one" + ", more" * len(c.attributes) + "\n" + lines(grid(c, corner="n")),
    "Markdown": lambda c: lines((["", *row, ""] for row in grid(c)), "|").replace("\n", "\n|---|:---:|\n", 1),
    "row totals": lambda c: lines([*row, str(row.count("x")) if i else "Total"] for i, row in enumerate(grid(c))),
    "mean and legend": lambda c: lines(
        [*grid(c), ["Mean", *map("{:.2f}".format, c.crosses.mean(axis=0))], [], ["x = present"]]
    ),
    "error cells": lambda c: workbook({"S": grid(c, unknown="#REF!")}),
    "ods": lambda c: workbook({"S": grid(c)}, "odf"),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_papers_tables_as_people_save_them(way, read):
    for context in PAPERS:
        assert read(SAVED[way](context)) == context


def test_names_stay_as_typed(read):
    context = read(',01,1,NA,a,a\nNA,x,,,x,\n01,,x,,,\n01,,,x,,x\n" null ",x,x,,,\n')
    assert (context.objects, context.attributes) == (("NA", "01", "01", "null"), ("01", "1", "NA", "a", "a"))
    assert read(",x,y,n\np,1,0,1\nq,0,1,1\n").attributes == ("x", "y", "n")


def test_a_blank_is_unknown_only_where_no_is_written(read):
    assert read(",a,b\np,1,\nq,,1\n").row_strings() == ["X.", ".X"]
    assert read(",a,b\np,1,\nq,0,1\n").row_strings() == ["X?", ".X"]
    assert read(",a,b,c\np,X,,no\nq,,X,yes\n").row_strings() == ["X..", ".XX"]
    assert read(",a,b,c\np,1,,0\nq,,1,1\n", decision="c").row_strings() == ["X.", ".X"]
    assert read(",a,b\np,1,\nq,0,1\n", cells={"no": [""]}).row_strings() == ["X.", ".X"]
    assert read(",a,b,c\np,x,,red\nq,,no,red\nr,x,yes,\ns,x,yes,blue\n").row_strings() == [
        "X?.X",
        "...X",
        "XX??",
        "XXX.",
    ]


def test_no_row_or_column_is_dropped_for_a_missing_header(read):
    with pytest.warns(UserWarning, match="`header: false`"):
        assert read("p,1,0\nq,0,1\nr,1,1\n").crosses.shape == (3, 2)
    assert read("p,1,0\nq,0,1\nr,1,1\n", header=False).crosses.shape == (3, 2)
    assert read("a,b,c\n1,0,1\n1,1,0\n0,1,1\n").crosses.shape == (3, 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", ",a,b\np,*,\nq,,*\n", r'line 2, column B: "\*" is the only mark.*cells: \{yes: \["\*"\]\}'),
        ("t.csv", ",a,b\np,¡Á,\nq,,¡Á\n", "encoding:"),
        ("t.csv", ",a,b\np,x,\nq,z,x\nr,x,x\n", 'line 3, column B: "z" stands in a table of crosses'),
        ("t.csv", ",a,b\np,1,0\nq,0,11\nr,1,1\n", 'line 3, column C: "11"'),
        ("t.csv", ",a,b\np,1,0\nq,0\n", "line 3: the row has 2 cells"),
        ("t.csv", ",a,b\np,1,0\nq,0,1,1\n", "line 3: the row has 4 cells"),
        ("t.csv", ',a,b\np,1,0\n"q,0,1\nr,1,1\n', "line 3: the row cannot be split"),
        ("t.csv", ";n;c\np;1,234;red\nq;2,500;blue\n", r"can be 1234 or 1\.234"),
        ("t.csv", ";n;c\np;1.200;red\nq;900;blue\n", r"can be 1\.200 or 1200"),
        ("t.csv", "bird,flies,swims\nduck,x,x,\neagle,x,,\n", "line 1: .*`corner: true`"),
        (
            "t.xlsx",
            workbook({"S": [["", "a"], ["p", "x"], ["q", '=IF(1,"x","")']]}),
            "cell B3: .*without a stored value",
        ),
        ("t.csv", "", "the file is empty"),
        ("t.xlsx", workbook({"S": [["", "a", "b"], ["p", "x", "x"], ["q", "x", "xx"]]}), 'cell C3: "xx"'),
        ("t.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("t.cxt", "T\n\n1\n1\n1\n", "triadic"),
        ("t.cxt", "B\n\n2\n2\n\np\na\nb\nX.\n.X\n", "line 3: the counts promise"),
        ("t.cxt", "B\n\n1\n2\n\np\na\nb\nXo\n", 'line 9: .* found "o"'),
        ("t.con", "p: a b\nq: a ;", "line 1: .* semicolon"),
        ("t.json", '{"objects": ["p"], "attributes": ["a"], "incidence": [["p", "b"]]}', '"b" is not declared'),
    ],
    ids=lambda value: "book" if isinstance(value, bytes) else None,
)
def test_messages_name_the_place_and_the_cause(name, content, message, read):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        read(content, name)


def test_the_suggested_settings_resolve_the_ambiguity(read):
    assert read(",a,b\np,*,\nq,,*\n", cells={"yes": ["*"]}).row_strings() == ["X.", ".X"]
    assert read(",a,b\np,×,\nq,,×\n".encode("gbk"), encoding="gbk").row_strings() == ["X.", ".X"]
    assert read(";n;c\np;1,234;red\nq;2,500;red\n", decimal=",").attributes[:2] == ("n = 1.234", "n = 2.5")


@pytest.mark.parametrize(
    ("scale", "attributes", "rows"),
    [
        ("nominal", ["n = 5", "n = 18", "n = 70"], ["X..", ".X.", "..X", "???"]),
        ({"ordinal": [18, 65]}, ["n ≥ 18", "n ≥ 65"], ["..", "X.", "XX", "??"]),
        ({"interordinal": [18]}, ["n ≤ 18", "n ≥ 18"], ["X.", "XX", ".X", "??"]),
        ({"bins": [18, 65]}, ["n < 18", "18 ≤ n < 65", "n ≥ 65"], ["X..", ".X.", "..X", "???"]),
        ("ordinal", ["n ≥ 18", "n ≥ 70"], ["..", "X.", "XX", "??"]),
        ("ignore", [], ["", "", "", ""]),
    ],
)
def test_scales(scale, attributes, rows, read):
    context = read(",n\np,5\nq,18\nr,70\ns,NA\n", scales={"n": scale})
    assert (list(context.attributes), context.row_strings()) == (attributes, rows)


def test_default_scales(read):
    table = [
        ["", "age", "sex", "pet", "owns"],
        *([f"p{i}", str(20 + i), "XY"[i % 2], ["Cat", "cat ", "dog"][i % 3], "yes"] for i in range(12)),
    ]
    expected = ("age ≥ 23", "age ≥ 26", "age ≥ 29", "sex = X", "sex = Y", "pet = Cat", "pet = dog", "owns")
    assert read(lines(table)).attributes == expected
    ordered = read(",size\np,low\nq,High\nr,mid\n", scales={"size": {"ordinal": ["low", "mid", "high"]}})
    assert (ordered.attributes, ordered.row_strings()) == (("size ≥ mid", "size ≥ high"), ["..", "XX", "X."])


@pytest.mark.parametrize(
    "cells", [("1200", "35", "7"), ("1.200", "35", "7,0"), ("1200 kg", "35 kg", "7kg"), ("$1,200.00", "$35", "$7")]
)
def test_numbers_as_people_type_them(cells, read):
    assert read(lines([["", "n"], *zip("pqr", cells, strict=True)], ";")).attributes == ("n = 7", "n = 35", "n = 1200")


def test_the_whole_table_decides_the_decimal_mark(read):
    assert read(";n;m\np;1.200;2,5\nq;35;2,5\n").attributes == ("n = 35", "n = 1200", "m = 2.5")


def test_one_thousand_is_not_one(read):
    assert read(";n\np;1.000\nq;900\nr;1.200,50\n").attributes == ("n = 900", "n = 1000", "n = 1200.5")


def test_dates_are_ordered(read):
    context = read(",day\np,2020-01-31\nq,2020-10-01\nr,\n", scales={"day": {"ordinal": ["2020-06-01"]}})
    assert (context.attributes, context.row_strings()) == (("day ≥ 2020-06-01",), [".", "X", "?"])


def test_a_hidden_column_is_not_read(read):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook({"S": [["", "a", "phone", "b"], ["p", "x", 123, ""], ["q", "", 456, "x"]]}))
    )
    book.active.column_dimensions["C"].hidden = True
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue(), "a.xlsx") == Context.from_rows("pq", "ab", ["X.", ".X"])


def test_dataframes_are_read_as_files_are():
    def rows(data, **settings):
        return Context.from_dataframe(pandas.DataFrame(data), **settings).row_strings()

    assert rows({"a": np.array([0.1, 0.7], np.float32)}, window=[0.7, 1]) == [".", "X"]
    assert rows({"a": ["x", None], "b": [None, "x"]}) == ["X.", ".X"]
    assert rows({"a": [1, None, 0]}) == ["X", "?", "."]
    assert rows({"a": pandas.Categorical(["high", "low"], ["low", "mid", "high"], ordered=True)}) == ["XX", ".."]
    for context in PAPERS:
        assert Context.from_dataframe(context.to_dataframe()) == context


def test_a_word_among_numbers_is_named(read):
    with pytest.raises(InputError, match='line 7, column B: "tbd" stands in a column of numbers'):
        read(lines([["", "n"], *zip("pqrstu", [*"23456", "tbd"], strict=True)]))


def test_a_cell_merged_down_a_column_holds_for_each_row(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook({"S": [["", "kind"], ["p", "tree"], ["q"], ["r", "herb"]]})))
    book.active.merge_cells("B2:B3")
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue(), "a.xlsx").row_strings() == [".X", ".X", "X."]


def test_degrees_are_compared_as_typed(read):
    content = ";a;b;class\np;0,3;0,29999999999999999999;u\nq;0,70;*;v\n"
    context = read(content, window=[0.3, 0.7], decision="class")
    assert (context.row_strings(), context.decisions.attributes) == (["X.", "X?"], ("class = u", "class = v"))


def test_write_then_read_is_the_identity(read):
    awkward = ["=1+1", "-2", "'=x", "NA", "01", 'a,"b"', "猫", "C:\\", "x", "Total", "a;b", "Note: this", "# b c"]
    for seed in range(120):
        plain, rng = random_context(seed, unknown=seed % 3), random.Random(seed)
        names = (tuple(rng.choices(awkward, k=size)) for size in plain.crosses.shape)
        context = core.Context(*names, plain.crosses, plain.unknown)
        distinct = (tuple(distinct_names(side)) for side in (context.objects, context.attributes))
        assert read(to_burmeister(context), "copy.cxt").core == core.Context(*distinct, plain.crosses, plain.unknown)
        if plain.crosses.size:
            assert read(context_to_csv(context)).core == context


def test_a_line_break_in_a_name_loses_no_row(read):
    assert read(context_to_csv(Context.from_rows("pq", ["a\nb", "c"], ["X.", ".X"]))) == Context.from_rows(
        "pq", ["a b", "c"], ["X.", ".X"]
    )


def test_a_formula_stays_text_in_a_spreadsheet():
    assert context_to_csv(Context.from_rows(["=1+1"], ["@a"], ["X"])) == "\ufeff,'@a\n'=1+1,1\n"


@pytest.mark.parametrize("name", [*samples.FILES, "many-valued.csv", "graded.csv"])
def test_damaged_files_never_give_a_traceback(name):
    others = {"many-valued.csv": "examples/planets.csv", "graded.csv": "papers/diagnosis.csv"}
    content = (EXAMPLES / others[name]).read_bytes() if name in others else samples.FILES[name]
    data, rng, refused = content.encode() if isinstance(content, str) else content, random.Random(name), 0
    for _ in range(150):
        start = rng.randrange(len(data))
        noise = bytes(rng.choices(b'\n\n,;"\t:[]{}<>x01?-\x00\xff ', k=rng.randint(0, 3)))
        damaged = data[:start] + (noise + data[start + rng.randint(0, 9) :] if rng.random() < 0.8 else b"")
        try:
            results = [result for _, result in read_datasets(damaged, name.rpartition(".")[2], Settings())]
        except InputError as error:
            results = [error]
        refused += any(isinstance(result, InputError) and bool(result.cause) for result in results)
    assert refused


def changed_book(engine, part, old, new):
    with zipfile.ZipFile(io.BytesIO(workbook({"S": samples.TABLE}, engine))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def inflating_book():
    out = io.BytesIO()
    with (
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/big.xml", "w") as part,
    ):
        for _ in range(301):
            part.write(b" " * 1_000_000)
    return out.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_oversized_input_is_refused_under_a_memory_cap(project):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    repeats = (
        b'<table:table-row table:number-rows-repeated="900000"><table:table-cell table:number-columns-repeated="9000" '
    )
    cases = {
        "rows.cxt": ("B\n\n1000000000\n5\n\na\n", "more than the limit"),
        "rows.slf": ("[Lattice]\n100000\n100000\n", "more than the limit"),
        "pairs.dat": ("".join(f"{i}\n" for i in range(40_000)), "more than the limit"),
        "entities.cex": (
            f'<!DOCTYPE x [<!ENTITY e0 "a">{entities}]><ConceptualSystem>&e9;</ConceptualSystem>',
            "entities",
        ),
        "aliases.yaml": ("a: &a [x, x]\nb: [*a, *a]\n", "aliases"),
        "inflating.xlsx": (inflating_book(), "unpacks to"),
        "far.xlsx": (changed_book("openpyxl", "xl/worksheets/sheet1.xml", b'r="E5"', b'r="XFD1048576"'), "span more"),
        "far.ods": (changed_book("odf", "content.xml", b"<table:table-row><table:table-cell ", repeats), "span more"),
    }
    project.write({name: content for name, (content, _) in cases.items()} | {"aliases.csv": samples.FILES["table.csv"]})
    capped = "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (10**9,) * 2); "
    capped += "runpy.run_module('fcareport', run_name='__main__')"
    run = subprocess.run(
        [sys.executable, "-c", capped, "check", project.source], capture_output=True, encoding="utf-8", timeout=120
    )
    assert run.returncode == 1
    for name, (_, message) in cases.items():
        assert any(name in line and message in line for line in run.stderr.splitlines()), run.stderr
