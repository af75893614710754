"""One context, written in every format."""

import io
import json
from itertools import zip_longest

import odf.table
import odf.text
import openpyxl
import pandas
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet

ROWS = ["X.X.", "XX.X", ".XX.", "X..X"]
OBJECTS, ATTRIBUTES = ["oak", "fir", "moss", "fern"], ["a", "b", "c", "d"]
LISTS = {
    g: [m for m, cell in zip(ATTRIBUTES, row, strict=True) if cell == "X"] for g, row in zip(OBJECTS, ROWS, strict=True)
}
INDICES = [[ATTRIBUTES.index(m) for m in names] for names in LISTS.values()]


def lines(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def grid(context, yes="x", no="", unknown="?", corner=""):
    spelling = {"X": yes, ".": no, "?": unknown}
    body = (
        [name, *(spelling[cell] for cell in row)]
        for name, row in zip(context.objects, context.row_strings(), strict=True)
    )
    return [[corner, *context.attributes], *body]


def workbook(sheets, engine="openpyxl", hidden=(), author=""):
    out = io.BytesIO()
    with pandas.ExcelWriter(out, engine=engine) as writer:
        for name, rows in sheets.items():
            pandas.DataFrame(zip_longest(*rows)).T.to_excel(writer, sheet_name=name, header=False, index=False)
        for name in hidden:
            writer.book[name].sheet_state = "hidden"
        if author:
            writer.book.properties.creator = writer.book.properties.lastModifiedBy = author
    return out.getvalue()


def cex_context():
    """The identifiers run against the positions."""
    attributes = "".join(
        f'<Attribute Identifier="{9 - m}"><Name>{name}</Name></Attribute>' for m, name in enumerate(ATTRIBUTES)
    )
    intents = ("".join(f'<HasAttribute AttributeIdentifier="{9 - m}"/>' for m in row) for row in INDICES)
    objects = "".join(
        f"<Object><Name>{g}</Name><Intent>{has}</Intent></Object>" for g, has in zip(OBJECTS, intents, strict=True)
    )
    return f'<Context Type="Binary"><Attributes>{attributes}</Attributes><Objects>{objects}</Objects></Context>'


def cex(contexts=1):
    drawing = '<Lattices><Lattice><Intent><HasAttribute AttributeIdentifier="9"/></Intent></Lattice></Lattices>'
    return f"<ConceptualSystem><Contexts>{cex_context() * contexts}</Contexts>{drawing}</ConceptualSystem>"


DIGITS = [[str(int(cell == "X")) for cell in row] for row in ROWS]
TABLE = [["", *ATTRIBUTES], *([g, *row] for g, row in zip(OBJECTS, DIGITS, strict=True))]
NAMES = {"objects": OBJECTS, "attributes": ATTRIBUTES}
FILES = {
    "plain.cxt": "\n".join(["B", "", "4", "4", "", *OBJECTS, *ATTRIBUTES, *ROWS]),
    "padded.ctx": " \r\n".join(["B", "no name", "4", "4", *OBJECTS, *ATTRIBUTES, *map(str.lower, ROWS), "", ""]),
    "table.csv": lines(TABLE),
    "table.tsv": lines(TABLE, "\t"),
    "table.txt": lines(TABLE, ";"),
    "pairs.csv": lines([("object", "attribute"), *((g, m) for g, names in LISTS.items() for m in names)]),
    "bare-pairs.csv": lines((g, m) for g, names in LISTS.items() for m in names),
    "conexp.cex": cex(),
    "conexp-in-disguise.cxt": cex(),
    "table-in-disguise.cxt": lines(TABLE),
    "list.oal": "".join(f"{g}:{';'.join(names)}\n" for g, names in LISTS.items()),
    "colibri.con": "% a comment\n" + "".join(f"{g}:\t{' '.join(names)} ; # another\n" for g, names in LISTS.items()),
    "galicia.slf": "\n".join(
        ["[LATTICE]", "4", "4", "[objects]", *OBJECTS, "[Attributes]", *ATTRIBUTES, "[relation]", lines(DIGITS, " ")]
    ),
    "clj.json": json.dumps(NAMES | {"incidence": [[g, m] for g, names in LISTS.items() for m in names]}),
    "old-clj.json": json.dumps(
        {"attributes": ATTRIBUTES, "adjacency-list": [{"object": g, "attributes": ms} for g, ms in LISTS.items()]}
    ),
    "fcapy.json": json.dumps(
        [{"ObjNames": OBJECTS, "Params": {"AttrNames": ATTRIBUTES}}, {"Data": [{"Inds": row} for row in INDICES]}]
    ),
    "concepts.json": json.dumps({"objects": OBJECTS, "properties": ATTRIBUTES, "context": INDICES}),
    "booleans.json": json.dumps(
        {"objects": OBJECTS, "properties": ATTRIBUTES, "context": [[c == "X" for c in row] for row in ROWS]}
    ),
    "book.xlsx": workbook({"Sheet": TABLE}),
    "book.ods": workbook({"Sheet": TABLE}, "odf"),
    "book-in-disguise.csv": workbook({"Sheet": TABLE}),
}


def workbook_with_hidden(extension, table, rows=(), columns=()):
    """One sheet, with the given rows and columns hidden. They count from 0."""
    out = io.BytesIO()
    if extension == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(workbook({"S": table})))
        for i in rows:
            book.active.row_dimensions[i + 1].hidden = True
        for j in columns:
            book.active.column_dimensions["ABCDEFGH"[j]].hidden = True
    elif extension == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("S")
        for i, row in enumerate(table):
            sheet.row(i).hidden = i in rows
            for j, cell in enumerate(row):
                sheet.col(j).hidden = j in columns
                (sheet.row(i).set_cell_error if cell.startswith("#") else sheet.row(i).write)(j, cell)
    else:
        book = OpenDocumentSpreadsheet()
        book.spreadsheet.addElement(sheet := odf.table.Table(name="S"))
        for j in range(len(table[0])):
            sheet.addElement(odf.table.TableColumn(visibility="collapse" if j in columns else "visible"))
        for i, row in enumerate(table):
            sheet.addElement(line := odf.table.TableRow(visibility="filter" if i in rows else "visible"))
            for cell in row:
                error = {"formula": "of:=1/0", "stringvalue": ""} if cell.startswith("#") else {}
                line.addElement(element := odf.table.TableCell(valuetype="string", **error))
                element.addElement(odf.text.P(text=cell))
    book.save(out)
    return out.getvalue()
