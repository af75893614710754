"""Small invented files of the kinds that other tools write, with what each must give."""

import io
import random

import concepts
import pandas
import pytest
import yaml
from reading_helpers import datasets, summary

from fcareport.core.context import Context
from fcareport.draw.writers.tex import escape
from fcareport.reading.dataset import Dataset, read_datasets
from fcareport.reading.formats.write import distinct_names, to_burmeister
from fcareport.settings.context import SHAPES, Settings
from fcareport.support.messages import InputError

ROUNDS = 40
TWO = "p|q / a|b / X.|.X"
FILES = {
    "write.table.txt": ('"w" "a" "b"\n"1" "p" 1 0\n"2" "q" 0 1\n', TWO),
    "spaces without a corner.txt": ("a b\np 1 0\nq 0 1\n", TWO),
    "words between spaces.txt": ("c s\np red big\nq red big\nr red big\n", "p|q|r / c = red|s = big / XX|XX|XX"),
    "aligned.txt": (
        "           water  night shift\nmill         x\nold forge              x\nkiln         x         x\n",
        "mill|old forge|kiln / water|night shift / X.|.X|XX",
    ),
    "from a paper.txt": ("Table 1. Data\nU a b c\nx1 1 0 *\nx2 0 1 1\n", "x1|x2 / a|b|c / X.?|.XX"),
    "decimal commas between spaces.txt": ("G a b\np 0,5 0,2\nq 0 0,7\n", TWO),
    "Markdown in prose.txt": ("# Title\n\n| | a | b |\n|-|-|-|\n| **p** | ✓ | |\n| q | | ✓ |\n\nMore, here.\n", TWO),
    "Markdown without edges.txt": ("n | a | b\n--- | --- | ---\np | x | \nq | | x\n", TWO),
    "groups with equal names.csv": (",A,A,B\n,u,v,u\np,1,0,1\nq,0,1,1\n", "p|q / A / u|A / v|B / u / X.X|.XX"),
    "groups above words.csv": (",C,C\nU,c,s\np,red,big\nq,red,big\n", "p|q / c = red|s = big / XX|XX"),
    "repeated header.csv": ("n,a,b\np,1,0\nn,a,b\nq,0,1\n", TWO),
    "Rosetta.txt": ("id\tn\nString\tInteger\np\t2\nq\t3\n", "p|q / n = 2|n = 3 / X.|.X"),
    "a sum.csv": ("f,k\np,90\nq,70\nTotal,160\n", "p|q / k = 70|k = 90 / .X|X."),
    "no sum.csv": ("f,k\np,90\nq,70\nTotal,80\n", "p|q|Total / k = 70|k = 80|k = 90 / ..X|X..|.X."),
    "average as a value.csv": (
        "q,n,m\naverage,2,2\naverage,4,4\naverage,3,3\n",
        "1|2|3 / q = average|n = 2|n = 3|n = 4|m = 2|m = 3|m = 4 / XX..X..|X..X..X|X.X..X.",
    ),
    "an object named like a remark.csv": (",a,b\np,x,\nNote: this,,\nq,,x\n", "p|Note: this|q / a|b / X.|..|.X"),
    "fractions.csv": (",a,b\np,½,1/3\nq,0,2/3\n", TWO),
    "seasons.csv": (",s\np,2019/2020\nq,2020/2021\n", "p|q / s = 2019/2020|s = 2020/2021 / X.|.X"),
    "commas in a value.csv": (
        ',c\np,"Lyon, France"\nq,"Nice, France"\n',
        "p|q / c = Lyon, France|c = Nice, France / X.|.X",
    ),
    "answers.csv": (
        ',d\np,"tea (hot, black), jam"\nq,jam\nr,"tea (hot, black)"\n',
        "p|q|r / d: jam|d: tea (hot, black) / XX|X.|.X",
    ),
    "Python lists.csv": (
        ",d\np,\"['tea', 'jam']\"\nq,['jam']\nr,['tea']\ns,[]\n",
        "p|q|r|s / d: jam|d: tea / XX|X.|.X|..",
    ),
    "tick boxes.csv": ("id,Q1,Q2,ok\np,tea,,yes\nq,,jam,no\n", "p|q / Q1 = tea|Q2 = jam|ok / X.X|.X."),
    "melted.csv": ("id,g,variable,value\np,u,a,1\nq,v,a,0\np,u,b,0\nq,v,b,1\n", "p|q / g = u|g = v|a|b / X.X.|.X.X"),
    "counted baskets.csv": (
        "Items,Item 1,Item 2\n2,tea,jam\n1,jam,\n1,tea,\n2,jam,tea\n",
        "1|2|3|4 / tea|jam / XX|.X|X.|XX",
    ),
    "long with a total.csv": ("shop,need,value\np,a,1\np,b,0\nq,a,0\nq,b,1\nTotal,,2\n", TWO),
    "baskets in two cases.csv": ("tea,jam,oil\nJam\nOIL,tea\njam,tea\n", "1|2|3|4 / tea|jam|oil / XXX|.X.|X.X|XX."),
    "dashes for units.csv": (",a,b\n,-,-\np,0.9,0\nq,0.1,0.7\n", TWO),
    "degrees first.csv": ("a,b,\n0.9,0,p\n*,0.7,q\n", "p|q / a|b / X.|?X"),
    "attributes first.csv": ("attribute,object\na,p\nb,q\n", TWO),
    "printed by R.txt": ("       a     b\np   TRUE FALSE\nq  FALSE  TRUE\n", TWO),
    "aligned closely.txt": ("G  a b c\ng1 x   x\ng2   x\ng3 x x\n", "g1|g2|g3 / a|b|c / X.X|.X.|XX."),
    "SurveyMonkey.csv": ("id,Tea?,Jam?\n,Response,Response\np,Yes,No\nq,No,Yes\n", "p|q / Tea?|Jam? / X.|.X"),
    "traditional marks.csv": ("id,a,b\np,有,無\nq,無,有\n", TWO),
    "matrix.dat": ("1 0\n0 1\n", "1|2 / 1|2 / X.|.X"),
    "header.dat": ("a b\np 1 0\nq 0 1\n", TWO),
    "sparse.arff": (
        "@RELATION r\n@ATTRIBUTE 'a b' {'x, y',z}\n@attribute f {0,1}\n@DATA\n'x, y', 1 % why\nz,?\n{1 1}, {2}\n",
        "1|2|3|4 / a b = x, y|a b = z|f / X.X|.X?|X.X|X.X",
    ),
    "KEEL.dat": (
        "@relation r\n@attribute n real [0.0, 9.0]\n@inputs n\n@data\n2.5\n<null>\n3\n",
        "1|2|3 / n = 2.5|n = 3 / X.|??|.X",
    ),
    "fca.tex": (
        '\\begin{cxt}%\n\\atr{$\\alpha$}\\att{gr\\"o\\ss e}\n'
        "\\obj{xu}{\\textbf{p} \\& r}\n%\\obj{xx}{old}\n\\obj{.X}{q}\n\\end{cxt}",
        "p & r|q / α|größe / X.|.X",
    ),
    "family.rcft": ("FormalContext k\n||a|b|\n|p|x||\n|q||x|\n\nRelationalContext r\nsource k\n||p|\n|p|x|\n", TWO),
    "family.rcf": (
        "[Relational Context]\nN\n[Binary Relation]\nk\np | q |\na | b |\n1 0\n0 1\n[END Relational Context]\n",
        TWO,
    ),
    "simple.ctx": ('conexp-clj simple\n{:context [#{q p} #{:b "a"} #{[p "a"] [q :b]}]}', TWO),
    "many-valued.ctx": (
        "conexp-clj simple\n{:many-valued-context [#{1 2} #{c} {[1 c] u, [2 c] v}]}",
        "1|2 / c = u|c = v / X.|.X",
    ),
    "many-valued.json": (
        '{"objects": ["p q", 2], "attributes": ["c d"], "incidence": {"[p q c d]": "red"}}',
        "p q|2 / c d = red / X|?",
    ),
    "anonymous.cxt": ("A\n2\n2\nX.\n.X\n", "1|2 / 1|2 / X.|.X"),
    "spaces.cxt": ("B\n\n3\n2\n\np\nr\nq\na\nb\nX\n  \n X\n", "p|r|q / a|b / X.|..|.X"),
    "signs.con": ("item #2:\tnight shift\t5 %;\nC#:\t5 %;\n", "item #2|C# / night shift|5 % / XX|.X"),
    "lines add up.oal": ("% c: d\np:a\nq\np:b\n", "p|q / a|b / XX|.."),
}


@pytest.mark.parametrize("name", FILES)
def test_files_of_other_tools(name):
    content, expected = FILES[name]
    assert summary(content, name.rpartition(".")[2]) == expected


@pytest.mark.parametrize(
    ("content", "extension", "shape"),
    [
        ("A title\n\np,q\na,1,0\nb,0,1\n", "csv", ""),
        ("attribute,object\na,p\nb,q\n", "csv", "shape: pairs\nheader: true"),
        ("what,who,value\na,p,1\na,q,0\nb,p,0\nb,q,1\n", "csv", ""),
        ("B\n\n2\n2\n\na\nb\np\nq\nX.\n.X\n", "cxt", ""),
    ],
)
def test_transposing(content, extension, shape):
    assert summary(content, extension, f"transpose: true\n{shape}") == TWO


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("мельница", "cp1251"),
        ("水車小屋", "cp932"),
        ("磨坊與麵包", "big5"),
        ("방앗간", "cp949"),
        ("Łódź młyn", "cp1250"),
        ("μύλος", "cp1253"),
    ],
)
def test_encodings(name, encoding):
    assert datasets(f",{name},b\n{name},1,0\nq,0,1\n".encode(encoding))[0].context.objects == (name, "q")


@pytest.mark.parametrize(
    ("content", "extension", "message"),
    [
        ("FORMAL_CONTEXT\n k = 2, 2", "csc", "ConScript"),
        ("<conceptualSchema>", "csx", "ToscanaJ"),
        ("<Galicia_Document>", "xml", "Galicia"),
        ("id,variable,value\np,a,1\np,b,1\np,a,0\n", "csv", "line 2: .*another value in line 4"),
        ("G a b c\n1 × × \n2  × ×\n3 ×  ×\n", "csv", "line 2: the row has 3 cells"),
        ("U a b c\np 1 0 1\nq 1 1\nr 0 1 1\n", "csv", "line 3: the row has 3 cells"),
        ("\\begin{cxt}\\att{a}\n\\obj{xx}{p}\\end{cxt}", "tex", "line 2: the row has 2 cells"),
        ("@relation r\n@attribute a real\n@data\n1,2\n", "arff", "line 4: the row has 2 values"),
    ],
)
def test_refusals(content, extension, message):
    with pytest.raises(InputError, match=message):
        datasets(content, extension)


@pytest.mark.parametrize("name", FILES)
def test_damaged_files_give_a_context_or_a_message(name):
    text, rng, outcomes = FILES[name][0], random.Random(name), set()
    lines = ["", "", "transpose: true", "header: false", "header: [1, 2]", "skip_rows: [1]", "object_column: 2"]
    lines += [f"shape: {shape}" for shape in SHAPES]
    settings = [Settings().with_key(*_entry(line)) if line else Settings() for line in lines]
    for _ in range(ROUNDS):
        start, noise = rng.randrange(len(text)), "".join(rng.choices('\n\n,,;"\t:|[]{}\\x01?-  ', k=rng.randint(0, 3)))
        damaged = text[:start] + noise + (text[start + rng.randint(0, 9) :] if rng.random() < 0.8 else "")
        try:
            results = read_datasets(damaged.encode(), name.rpartition(".")[2], rng.choice(settings))
        except InputError as error:
            results = [("", error)]
        outcomes |= {type(result) for _, result in results}
    assert outcomes == {Dataset, InputError}


def _entry(line):
    return next(iter(yaml.load(line, yaml.BaseLoader).items()))


def test_names_that_we_write_for_tex_are_read_back():
    for name in ["x < 3", "x > 3 | y", 'a "b"', "2^n", "¬ p", "⊥", "5 % & $_#", "{a}", "n ≥ 18", "a~b\\c", "Größe"]:
        content = f"\\begin{{cxt}}\\att{{{escape(name)}}}\\obj{{x}}{{p}}\\end{{cxt}}"
        assert summary(content, "tex") == f"p / {name} / X"


def test_a_window_and_a_cell_agree_on_a_third():
    assert summary(",a\np,1/3\nq,1/4\n", settings="window: [1/3, 1]") == "p|q / a / X|."


def test_repeated_names_are_told_apart_for_other_tools():
    assert distinct_names(["a", "a", "a (2)", "", "a", "4"]) == ["a", "a (3)", "a (2)", "4", "a (4)", "4 (2)"]
    opened = concepts.Context.fromstring(to_burmeister(Context.from_rows("pp", "aa", ["X.", ".X"])), "cxt")
    assert opened.bools == [(True, False), (False, True)]


@pytest.mark.parametrize("column", ["5.1 4.9 5.1 6.3 4.7", "1.1 1.2 1.3 2.1 2.2", "31 22 45 22 19", "u v u u v"])
def test_a_first_column_of_data_needs_no_confirmation(column):
    (dataset,) = datasets("length,kind,size\n" + "".join(f"{cell},a,big\n" for cell in column.split()))
    assert dataset.context.objects == ("1", "2", "3", "4", "5")
    assert not any(notice.warning for notice in dataset.notices)


BIRDS = "duck,1,1,0\nowl,1,0,0\nbat,1,0,1\ndog,0,1,1\n"
AS_BIRDS = "duck|owl|bat|dog / flies|swims|fur / XX.|X..|X.X|.XX"


@pytest.mark.parametrize(
    "below",
    [
        "Total,3,2,2\n%,75%,50%,50%",
        "Mean,0.75,0.5,0.5\nSD,0.5,0.58,0.58",
        "Share,0.75,0.5,0.5\nSum,3,2,2\nN,4,4,4",
    ],
)
def test_other_statistics_go_with_a_total_if_they_are_right(below):
    assert summary(f"name,flies,swims,fur\n{BIRDS}{below}\n") == AS_BIRDS


def test_least_and_greatest_values_go_with_a_mean_but_a_pupil_called_max_stays():
    marks = "name,a,b\nAnn,7,8\nBob,6,5\nCy,8,8\n"
    assert summary(marks + "Min,6,5\nMax,8,8\nMean,7,7\n").startswith("Ann|Bob|Cy /")
    assert summary(marks + "Max,8,8\nMean,7.25,7.25\n").startswith("Ann|Bob|Cy|Max /")


def test_a_total_may_carry_a_remark():
    table = "name,a,b,c,state\nAnn,1,0,1,new\nBob,1,1,1,old\nCy,1,1,0,old\nTotal,3,2,2,checked twice\n"
    assert summary(table).startswith("Ann|Bob|Cy /")


def test_a_last_object_that_equals_the_mean_stays():
    assert summary("name,a,b\nAnn,6,8\nBob,8,6\nCy,7,7\nMean,7,7\n").startswith("Ann|Bob|Cy /")


def test_what_pandas_writes_of_a_named_index_is_no_object():
    frame = pandas.read_csv(io.StringIO(f"animal,flies,swims,fur\n{BIRDS}"), index_col=0)
    assert summary(frame.to_string(), "txt", "format: table") == AS_BIRDS
    grouped = frame.set_axis(pandas.MultiIndex.from_product([["has"], frame.columns]), axis=1)
    grouped.to_excel(saved := io.BytesIO(), engine="openpyxl")
    assert summary(saved.getvalue(), "xlsx") == AS_BIRDS


@pytest.mark.parametrize("earlier", ["Unnamed: 0", "X"])
def test_row_numbers_that_were_read_and_written_again(earlier):
    rows = "".join(f"{i},{i},{row}\n" for i, row in enumerate(BIRDS.split(), 1))
    assert summary(f",{earlier},animal,flies,swims,fur\n{rows}") == AS_BIRDS


def test_a_column_x_of_rising_numbers_may_be_a_coordinate():
    assert "X = 2" in summary(",X,Y\n1,1,5\n2,2,5\n3,3,7\n")


def test_headings_that_one_space_keeps_apart():
    table = " person  age group\nAnn Lee   23     A\nBob Ray   35     B\n Di Fox   35     A\n"
    expected = "Ann Lee|Bob Ray|Di Fox / age = 23|age = 35|group = A|group = B / X.X.|.X.X|.XX."
    assert summary(table, "txt", "format: table") == expected


def test_items_that_spaces_separate():
    baskets = "TID,Items\nT1,tea jam\nT2,jam\nT3,tea salt\N{NO-BREAK SPACE}jam\nT4,salt\n"
    assert summary(baskets) == "T1|T2|T3|T4 / Items: jam|Items: salt|Items: tea / X.X|X..|XXX|.X."
    assert summary("object,attribute\np,has wings\nq,has fur\n") == "p|q / has wings|has fur / X.|.X"
    assert "item = dark red" in summary("name,item,a\np,red,x\nq,dark red,\nr,blue,x\ns,dark blue,\n")


def test_baskets_with_a_colon_after_the_name():
    baskets = "duck: flies, swims\nowl: flies\nbat: flies, fur\ndog: swims, fur\n"
    assert summary(baskets, settings="shape: baskets") == AS_BIRDS


def test_a_second_heading_that_spells_out_the_first():
    table = "ResponseId,Q1,Q2\nResponse ID,Home,Work\nR_1,town,sales\nR_2,farm,sales\nR_3,town,desk\n"
    assert summary(table).startswith("R_1|R_2|R_3 / Q1 = farm|Q1 = town|Q2 = desk|Q2 = sales /")


def test_a_universe_whose_values_are_named_like_its_attributes():
    assert summary("U,a,b\nx1,a,b\nx2,b,b\nx3,a,a\n") == "x1|x2|x3 / a = a|a = b|b = a|b = b / X..X|.X.X|X.X."


def test_the_first_of_a_series_of_questions_names_no_objects():
    (dataset,) = datasets("Q1,Q2,Q3\n4,5,3\n2,2,1\n5,3,4\n3,1,2\n4,4,4\n")
    assert [column.name for column in dataset.scaled] == ["Q1", "Q2", "Q3"]


def test_marks_with_a_decimal_comma_are_no_lists_of_answers():
    assert "mark = 1.3" in summary("name;mark;a\np;1,3;x\nq;1,7;\nr;2,3;x\ns;2;\n")
