"""Every settings line that a message gives is pasted into a settings file, and must settle that message."""

import ast
import re
from pathlib import Path

import pytest
from reading_helpers import advised_lines, datasets, summary
from samples import lines, workbook, workbook_with_hidden

import fcareport.reading
from fcareport.support.messages import InputError

LONG_NAME = "Please tell us, in your own `words`, " + "at length " * 8 + 'what: "else"?'
MAIL = lines(
    [["name", LONG_NAME, "ok"], *([f"p{i}", f"p{i}@example.org", "yes" if i % 2 else "no"] for i in range(4))], "\t"
)
WIDE = lines([["", "town"], *([f"p{i}", f"c{i % 5100}"] for i in range(15_300))])

# The content, its extension, its settings, and what each advised line gives, where that is checked.
QUESTIONS = {
    "hidden rows": (
        workbook_with_hidden("xlsx", [["", "a"], ["p", "x"], ["q", "x"]], rows=[2]),
        "xlsx",
        "",
        ["p / a / X", "p|q / a / X|X"],
    ),
    "no corner beside an ignored column": (
        "a,b\np,x,u\nq,,v\n",
        "csv",
        "scales: {b: ignore}",
        ["p|q / a / X|."],
    ),
    "no format": (
        "tea,jam\njam\nsalt,tea,rice\nrice\ntea\n",
        "xyz",
        "",
        ["1|2|3|4|5 / tea|jam|salt|rice / XX..|.X..|X.XX|...X|X...", None],
    ),
    "FIMI with a header": ("colour size\nred big\nblue big\nred small\n", "dat", "", [None, None]),
    "one row": ("p,x,,x\n", "csv", "", ["p / 1|2|3 / X.X", None]),
    "one column": ('"tea,jam"\njam\n"jam,salt"\n', "csv", "", ["1|2|3 / tea|jam|salt / XX.|.X.|.XX", None]),
    "spaces in baskets": (
        "tea jam\njam\nsalt tea rice\n",
        "csv",
        "shape: baskets",
        ["1|2|3 / tea|jam|salt|rice / XX..|.X..|X.XX", None],
    ),
    "corner": (
        "bird,flies,swims\nduck,x,x,\neagle,x,,\n",
        "csv",
        "",
        ["duck|eagle / flies|swims / XX|X.", "duck|eagle / bird|flies|swims / XX.|X.."],
    ),
    "second heading": (
        ",A,B\n,water,fire\np,1,0\nq,0,1\n",
        "csv",
        "",
        ["p|q / A|B / X.|.X", "p|q / water|fire / X.|.X", "p|q / A / water|B / fire / X.|.X", None],
    ),
    "numbered answers": (
        'id,Q5,a\np,"1,3",x\nq,2,\nr,"1,2",x\ns,"2,3",\n',
        "csv",
        "",
        ["p|q|r|s / Q5: 1|Q5: 2|Q5: 3|a / X.XX|.X..|XX.X|.XX.", None],
    ),
    "sparse and long without a header": (
        "Oslo,rain,763\nOslo,sun,1668\nRome,rain,799\nLima,sun,1230\nBern,rain,1060\n",
        "csv",
        "",
        [None, None],
    ),
    "sodium": (
        "name,symbol,metal\nnitrogen,N,no\nsodium,Na,yes\niron,Fe,yes\ntin,Sn,yes\n",
        "csv",
        "",
        [
            None,
            "nitrogen|sodium|iron|tin / symbol = Fe|symbol = N|symbol = Na|symbol = Sn|metal / .X...|..X.X|X...X|...XX",
        ],
    ),
    "counts in several columns": (
        "team,won,lost\np,3,0\nq,1,1\nr,0,2\ns,0,1\n",
        "csv",
        "",
        [
            *[None] * 7,
            "p|q|r|s / won = 0|won = 1|won = 3|lost = 0|lost = 1|lost = 2 / ..XX..|.X..X.|X....X|X...X.",
        ],
    ),
    "sections": (
        "name,a,b\nBirds,,\nduck,1,1\nowl,1,0\nMammals,,\ndog,0,1\n",
        "csv",
        "",
        ["duck|owl|dog / a|b / XX|X.|.X", None],
    ),
    "below the totals": (
        "name,a,b\nduck,1,1\nowl,1,0\ndog,1,1\nTotal,3,2\nbat,1,0\n",
        "csv",
        "",
        ["duck|owl|dog / a|b / XX|X.|XX", "duck|owl|dog|bat / a|b / XX|X.|XX|X."],
    ),
    "sums under another name": (
        "name,a,b,c\nduck,x,x,\nowl,x,,x\ndog,x,x,x\nPresent,3,2,2\n",
        "csv",
        "",
        ["duck|owl|dog / a|b|c / XX.|X.X|XXX", None],
    ),
    "a second table": (
        "name,a,b\nduck,x,x\nowl,x,\ndog,,x\n,,\nplant,green,tall\noak,x,x\n",
        "csv",
        "",
        ["duck|owl|dog|oak / a|b / XX|X.|.X|XX", "duck|owl|dog / a|b / XX|X.|.X", None],
    ),
    "on its side": (
        "variable,P1,P2,P3\nage,23,35,35\nhome,town,farm,town\nsmoker,yes,no,no\n",
        "csv",
        "",
        ["P1|P2|P3 / age = 23|age = 35|home = farm|home = town|smoker / X..XX|.XX..|.X.X.", None],
    ),
    "a legend beside the table": (
        "name,a,b,,Legend\nduck,1,1,,1 is yes\nowl,1,0,,0 is no\ndog,0,1,,\n",
        "csv",
        "",
        ["duck|owl|dog / a|b / XX|X.|.X", None],
    ),
    "a dot for missing values": (
        "id,age,smoker\np,34,1\nq,.,0\nr,51,.\n",
        "csv",
        "",
        ["p|q|r / age = 34|age = 51|smoker / X.X|??.|.X?", "p|q|r / age = 34|age = 51|smoker / X.X|??.|.X."],
    ),
    "index name": (
        ",A,A\n,water,fire\nshop,,\np,x,\nq,,x\n",
        "csv",
        "",
        ["p|q / water|fire / X.|.X", "shop|p|q / water|fire / ..|X.|.X"],
    ),
    "total": (",a,b\np,x,\nq,x,x\nr,x,x\nTotal,3,5\n", "csv", "", ["p|q|r / a|b / X.|XX|XX", None]),
    "baskets": (
        "tea,jam,salt\njam,rice,salt\neggs,tea,rice\nsalt,jam,eggs\n",
        "csv",
        "",
        ["1|2|3|4 / tea|jam|salt|rice|eggs / XXX..|.XXX.|X..XX|.XX.X", None],
    ),
    "title of baskets": (
        "Sales\ntea,jam\njam\nsalt,tea,jam\n",
        "csv",
        "",
        ["1|2|3 / tea|jam|salt / XX.|.X.|XXX", "1|2|3|4 / Sales|tea|jam|salt / X...|.XX.|..X.|.XXX"],
    ),
    "pairs": (
        "sex,age\nm,old\nm,old\nf,old\nm,old\nf,young\n",
        "csv",
        "",
        [None, "1|2|3|4|5 / sex = f|sex = m|age = old|age = young / .XX.|.XX.|X.X.|.XX.|X..X"],
    ),
    "weights": (
        "sex,age,Freq\nm,old,2\nm,young,0\nf,old,1\nf,young,3\n",
        "csv",
        "",
        ["1|2|3|4|5|6 / sex = f|sex = m|age = old|age = young / .XX.|.XX.|X.X.|X..X|X..X|X..X", None],
    ),
    "long": ("who,what,has\np,fly,1\np,swim,0\nq,fly,0\nq,swim,1\n", "csv", "", ["p|q / fly|swim / X.|.X", None]),
    "gap in a long table": (
        "id,key,value\n,,cm\np,fly,1\np,swim,0\nq,fly,0\nq,swim,1\n",
        "csv",
        "",
        ["p|q / fly|swim / X.|.X"],
    ),
    "varying column": (
        "id,day,variable,value\np,1,fly,1\np,2,swim,0\nq,1,fly,0\nq,1,swim,1\n",
        "csv",
        "",
        ["p|q / fly|swim / X.|.X"],
    ),
    "only mark": (",a,b\np,*,\nq,,*\n", "csv", "", ["p|q / a|b / X.|.X", "p|q / a|b / .?|?.", "p|q / a|b / ?.|.?"]),
    "garbled": ("对象,a,b\n1,＋,－\n2,－,＋\n3,＋,？\n".encode("gbk"), "csv", "encoding: cp1251", [None, None]),
    "slip": (
        ",a,b\np,x,\nq,z,x\nr,x,x\n",
        "csv",
        "",
        ["p|q|r / a|b / X.|XX|XX", "p|q|r / a|b / X?|.X|XX", "p|q|r / a|b / X.|?X|XX", None],
    ),
    "x and o": (",a,b\np,x,o\nq,o,x\n", "csv", "", ["p|q / a|b / .X|X.", "p|q / a|b / X.|.X", "p|q / a|b / XX|XX"]),
    "a stray tick": (",a,b\np,x,\nq,,✓\nr,x,x\n", "csv", "", [None, None, "p|q|r / a|b / X.|.X|XX"]),
    "a stray dash": (",a,b\np,x,\nq,,-\nr,x,x\n", "csv", "", ["p|q|r / a|b / X.|..|XX", "p|q|r / a|b / X?|?.|XX"]),
    "too wide": (WIDE, "csv", "", [None]),
    "NA": (
        ",region\np,NA\nq,EU\nr,SA\n",
        "csv",
        "",
        ["p|q|r / region = EU|region = SA / ??|X.|.X", "p|q|r / region = EU|region = NA|region = SA / .X.|X..|..X"],
    ),
    "decimal": (
        ";n\np;1,234\nq;2,500\n",
        "csv",
        "",
        ["p|q / n = 1234|n = 2500 / X.|.X", "p|q / n = 1.234|n = 2.5 / X.|.X"],
    ),
    "word among numbers": (lines([["", "n"], *zip("pqrstu", [*"23456", "tbd"], strict=True)]), "csv", "", [None, None]),
    "word among degrees": (
        ",a,b,c\np,0.1,0.2,0.3\nq,0.4,0.5,0.6\nr,0.7,0.8,tbd\n",
        "csv",
        "",
        ["p|q|r / a|b|c / ...|.XX|XX?", None],
    ),
    "falling cuts": (
        ",n\np,3\nq,6\n",
        "csv",
        "scales: {n: {ordinal: [5, 4]}}",
        ["p|q / n ≥ 4|n ≥ 5 / ..|XX", "p|q / n ≤ 4|n ≤ 5 / XX|.."],
    ),
}
NOTICES = {
    "no header": "p,1,0\nq,0,1\nr,1,1\n",
    "no names": "a,b,c\n1,0,1\n1,1,0\n0,1,1\n",
    "numbers as names": "age,a\n31,1\n22,0\n45,1\n",
    "data as the header": "Ann,34,red\nBob,29,blue\nCy,41,green\n",
    "left out": MAIL,
    "day and month": lines([["", "day"], *([f"p{i}", f"{1 + i}/{9 - i}/2020"] for i in range(9))]),
    "dates": lines([["", "day"], *([f"p{i}", f"{1 + i}/20/2020"] for i in range(9))]),
    "counts": ",a,b,c,d,e\np,0,2,0,3,0\nq,4,0,0,0,2\n",
    "perhaps several answers": 'name,tags\ndog,"fur, tail"\nfish,fins\n',
    "unknown blanks": ",a,b\np,1,\nq,0,1\n",
    "O and X": ",a,b\np,O,X\nq,X,O\n",
    "pairs": "who,what\np,fly\np,swim\nq,fly\n",
    "long": "id,variable,value\np,fly,1\np,swim,0\nq,fly,0\nq,swim,1\n",
    "baskets": "oak,tall,green\nmoss,green\nfern,green,low\nfir,green,tall\n",
}


def pasted(settings, line):
    """A line is added at the end, unless it gives a new value for what the settings say already."""
    key = line.partition(":")[0]
    return line if settings.startswith(f"{key}:") else f"{settings}\n{line}"


def asked(content, extension, settings):
    with pytest.raises(InputError) as caught:
        datasets(content, extension, settings)
    return caught.value


@pytest.mark.parametrize("case", QUESTIONS)
def test_each_answer_settles_its_question(case):
    content, extension, settings, outcomes = QUESTIONS[case]
    question = asked(content, extension, settings).cause
    advice = re.findall(r", set `([^`]+)`\.", question)
    assert len(advice) == len(outcomes)
    for line, outcome in zip(advice, outcomes, strict=True):
        try:
            found = summary(content, extension, pasted(settings, line))
        except InputError as error:  # A wrong answer may lead to the next question.
            assert (outcome, error.cause != question, bool(advised_lines(error.cause))) == (None, True, True), line
        else:
            assert outcome in (found, None)


def sources():
    for path in Path(fcareport.reading.__file__).parent.rglob("*.py"):
        yield path.name, ast.parse(path.read_text("utf-8"))


def calls(tree, name):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name]


def test_every_question_is_among_the_cases():
    asked_there = " ".join(asked(*case[:3]).cause for case in QUESTIONS.values())
    for name, tree in sources():
        for function in ast.walk(tree):
            if isinstance(function, ast.FunctionDef) and function.name not in ("ask", "question") and asks(function):
                texts = [str(node.value) for node in ast.walk(function) if isinstance(node, ast.Constant)]
                assert any(len(text) > 6 and text in asked_there for text in texts), f"{name}, {function.name}"


def asks(function):
    return calls(function, "question") or any(getattr(node, "attr", "") == "ask" for node in ast.walk(function))


def test_all_questions_come_in_one_round():
    table = "name,a,b,region\n" + "".join(f"p{i},{i + 2},{i * 3 + 2},EU\n" for i in range(6)) + "q,tbd,later,NA\n"
    first, second, third = str(asked(table, "csv", "")).splitlines()
    assert ('"tbd"' in first, '"later"' in second, '"NA"' in third) == (True, True, True)
    answers = "\n".join(advised_lines(line)[0] for line in (first, second, third))
    assert summary(table, settings=answers).endswith("|" + "?" * 13)


def advising(content, settings=""):
    (dataset,) = datasets(content, "csv", settings)
    return [notice for notice in dataset.notices if advised_lines(str(notice.message))]


@pytest.mark.parametrize("case", NOTICES)
def test_each_line_in_a_notice_has_its_effect(case):
    notices = advising(NOTICES[case])
    assert notices
    for notice in notices:
        for line in advised_lines(str(notice.message)):
            assert notice.message not in [other.message for other in advising(NOTICES[case], line)]


def test_every_advising_notice_is_among_the_cases():
    seen = {notice.message.phrase.singular for content in NOTICES.values() for notice in advising(content)}
    written = {call.args[0].value for _, tree in sources() for call in calls(tree, "Phrase")}
    assert {text for text in written if advised_lines(text)} <= seen


def test_both_answers_on_o_and_x():
    assert summary(NOTICES["O and X"], settings="cells: {yes: [O]}") == "p|q / a|b / X.|.X"
    assert summary(NOTICES["O and X"], settings="cells: {yes: [X]}") == "p|q / a|b / .X|X."


def test_answers_to_several_questions_add_up():
    settings = "cells: {yes: [v]}\nscales: {c: ignore}\nskip_rows: [4]\n"
    settings += "cells: {yes: [w]}\nscales: {d: ignore}\nskip_rows: [5-6]"
    assert summary(",a,b,c,d\np,v,,1,2\nq,,w,3,4\nr\ns\nt\n", settings=settings) == "p|q / a|b / X.|.X"


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        *(
            ("cxt", line)
            for line in ("header: false", "separator: tab", "shape: long", "sheet: 2", "cells: {yes: [o]}")
        ),
        *(
            ("csv", line)
            for line in ("hidden_rows: skip", "window: [0, 1]", "cells: {no: [o]}", 'decimal: ","', "skip_rows: [9]")
        ),
        *(("xlsx", line) for line in ("encoding: gbk", "separator: tab")),
    ],
)
def test_a_setting_without_effect_says_so(kind, line):
    rows = [["", "a"], ["p", "x"], ["q", "x"]]
    content = {"cxt": "B\n\n1\n1\n\np\na\nX\n", "csv": lines(rows), "xlsx": workbook({"S": rows})}[kind]
    (dataset,) = datasets(content, kind, line)
    warnings = [str(notice.message) for notice in dataset.notices if notice.warning]
    assert warnings == [f"`{line.partition(':')[0]}:` has no effect on this file."]


def test_the_defaults_of_a_site_may_be_without_effect(project):
    result = project.write({"a.cxt": "B\n\n1\n1\n\np\na\nX\n", "fcareport.yaml": "separator: tab"}).build()
    assert (result.errors, result.warnings) == ([], [])
