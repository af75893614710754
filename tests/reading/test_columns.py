"""Each column of an everyday table gets its kind, with no question asked. All data is invented."""

import random
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from reading_helpers import datasets, summary
from samples import lines

from fcareport.core.thresholds import moment_of, roundest
from fcareport.reading.column_records import ColumnKind, Use
from fcareport.support.messages import InputError


def with_column(cells, heading="c", settings=""):
    """The dataset of a table that has names, this column and a column of marks."""
    rows = ([f"p{i}", cell, "yes" if i % 2 else "no"] for i, cell in enumerate(cells))
    (dataset,) = datasets(lines([["name", heading, "ok"], *rows], "\t"), "csv", settings)
    return dataset


def record(cells, heading="c", settings=""):
    return with_column(cells, heading, settings).column_records[1]


def twice(*cells):
    return [*cells, *cells]


@pytest.mark.parametrize(
    ("heading", "cells", "kind", "use"),
    [
        ("shopId", [str(100 + i // 2 * 7) for i in range(20)], ColumnKind.IDENTIFIER, Use.LEFT_OUT),
        ("rank", [str(i) for i in range(1, 12)], ColumnKind.IDENTIFIER, Use.LEFT_OUT),
        ("period code", twice("1", "2", "3"), ColumnKind.MEASUREMENT, Use.ATTRIBUTES),
        ("Customer Name", twice(*(f"Ann {letter}" for letter in "ABCDEFGHI")), ColumnKind.TEXT, Use.LEFT_OUT),
        ("c", [f"title {letter}" for letter in "abcdefghi"], ColumnKind.TEXT, Use.LEFT_OUT),
        ("c", ["$65,548 ", "$1,200", "-$7,000"], ColumnKind.MEASUREMENT, Use.ATTRIBUTES),
        ("c", ["42.1%", "7%", "unknown"], ColumnKind.MEASUREMENT, Use.ATTRIBUTES),
        ("c", twice("0", "1", "2", "3", "4", "5+"), ColumnKind.CATEGORY, Use.ATTRIBUTES),
        ("c", twice("$0 - $24,999", "$25,000 - $49,999", "$150,000+"), ColumnKind.CATEGORY, Use.ATTRIBUTES),
        ("c", twice("No, not at all", "Yes, a little", "Yes, very"), ColumnKind.CATEGORY, Use.ATTRIBUTES),
        ("c", ["tea;jam", "jam", "tea"], ColumnKind.ANSWERS, Use.ATTRIBUTES),
        ("c", ["'yes'", "'no'", "?"], ColumnKind.YES_NO, Use.ATTRIBUTES),
        ("c", [f"{1 + i}/{9 - i}/2020" for i in range(9)], ColumnKind.DATE, Use.LEFT_OUT),
        ("c", [f"Sep-6{i}" for i in range(9)] + ["13-Jul"], ColumnKind.DATE, Use.LEFT_OUT),
    ],
)
def test_kinds(heading, cells, kind, use):
    dataset = with_column(cells, heading)
    own = dataset.column_records[1]
    assert (own.name, own.kind, own.use) == (heading, kind, use)
    assert (own.values is None, own.reason is not None, not own.scale) == (use is Use.LEFT_OUT,) * 3
    assert not any(notice.warning for notice in dataset.notices)
    changed = with_column(cells, heading, own.setting).column_records[1]
    assert (changed.name, changed.use, changed.scale) != (own.name, own.use, own.scale)


def test_records_follow_the_file_and_spare_ignored_columns():
    table = "name,size,secret,tone\np,3,u,red\nq,,v,blue\nr,1.5,w,red\n"
    names, size, tone = datasets(table, settings="scales: {secret: ignore}\nnames: {size: mass}")[0].column_records
    assert (names.use, names.values) == (Use.NAMES, None)
    assert (size.label, size.missing, size.scale, size.values.numbers) == ("mass", 1, "nominal", [Decimal("1.5"), 3])
    assert (tone.values.labels, tone.values.value_of.tolist()) == (["blue", "red"], [1, 0, 1])
    assert (size.select([0, 2]).missing, size.select([0, 2]).values.value_of.tolist()) == (0, [1, 0])


@pytest.mark.parametrize(
    "ordered",
    [
        ["$0 - $24,999", "$25,000 - $49,999", "$100,000 - $149,999", "$150,000+"],
        ["< 1 kg", "1 - 4 kg", "10 - 20 kg", "> 20 kg"],
        ["Mon", "Thur", "Fri", "Sun"],
        ["January", "April", "May"],
    ],
)
def test_categories_come_in_their_natural_order(ordered):
    values = record(twice(*reversed(ordered))).values
    assert (values.labels, values.is_ordered) == (ordered, True)


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%a, %d %b %Y %H:%M", "%Y年%m月%d日",
     "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p", "%d-%b-%y", "%Y, %B", "%b-%y", "%Y-%m"],
)  # fmt: skip
def test_dates_in_any_spelling_are_ordered(spelling):
    days = [datetime(1963, 1, 25) + timedelta(days=997 * i, minutes=97 * i) for i in range(20)]
    random.Random(0).shuffle(days)
    own = record([day.strftime(spelling) for day in days])
    assert (own.kind, own.scale) == (ColumnKind.DATE, "ordinal")
    assert own.values.value_of.tolist() == [sorted(days).index(day) for day in days]
    assert [moment_of(number).year for number in own.values.numbers] == [day.year for day in sorted(days)]


def test_cuts_of_dates_and_times_are_round():
    days = [f"{2000 + i}-03-17 13:08:4{i}" for i in range(8)]
    assert with_column(days).context.attributes[:3] == ("c ≥ 2002-01-01", "c ≥ 2004-01-01", "c ≥ 2006-01-01")
    assert with_column([f"{9 + i}:08" for i in range(8)]).context.attributes[:2] == ("c ≥ 11:00", "c ≥ 13:00")


def test_day_and_month_matter_only_if_they_change_the_order():
    assert with_column([f"1/{i}/2020" for i in range(1, 9)]).context.attributes[0] == "c ≥ 1/3/2020"
    crossed = [f"{1 + i}/{9 - i}/2020" for i in range(9)]
    assert record(crossed, settings="dates: day-first").values.labels[0] == "2020-01-09"
    assert record(crossed, settings="dates: month-first").values.value_of.tolist() == list(range(9))


def test_a_few_dates_stay_as_typed():
    assert with_column(["4/15/2021", "1/20/2021"]).context.attributes[:2] == ("c = 1/20/2021", "c = 4/15/2021")


def test_fractions_that_all_differ_are_degrees_and_no_free_text():
    assert summary(lines([["", "a"], *([f"p{i}", f"{i}/9"] for i in range(1, 9))])).endswith("/ a / .|.|.|.|X|X|X|X")


def test_groups_beside_numbers_are_no_list_of_pairs():
    assert summary("feed,weight\nsoy,179\nsoy,160\noat,136\noat,227\n").startswith("1|2|3|4 / feed = oat|feed = soy|")


def test_time_zones_are_taken_into_account():
    assert record(["2020-01-01T10:00+00:00", "2020-01-01T11:00+02:00"]).values.value_of.tolist() == [1, 0]


def test_like_columns_are_split_alike():
    table = 'name,hair,eyes\np,"red, grey",blue\nq,red,"blue, gold"\nr,grey,green\ns,red,pink\n'
    assert [own.kind for own in datasets(table)[0].column_records[1:]] == [ColumnKind.ANSWERS] * 2


def test_in_a_table_of_counts_zero_is_absence():
    table = ",a,b,c,d,e\np,0,2,0,3,0\nq,4,0,1,0,\n"
    assert summary(table) == "p|q / a ≥ 1|b ≥ 1|c ≥ 1|d ≥ 1|e ≥ 1 / .X.X.|X.X.?"
    assert "a = 0|a = 4" in summary(table, settings="counts: false")
    assert summary(",a\np,0\nq,7\n", settings="counts: true") == "p|q / a ≥ 1 / .|X"


def test_a_lone_label_beside_missing_values_is_no_tick_box():
    assert summary(",a,b\np,tea,red\nq,,blue\nr,tea,\n") == "p|q|r / a = tea|b = blue|b = red / X.X|?X.|X??"


def test_weights_repeat_rows_but_make_no_text_public():
    table = lines([["", "said", "ok", "n"], *([f"p{i}", f"secret {i}", "x", str(i % 3 * 2)] for i in range(6))])
    assert summary(table, settings="weights: n").startswith("p1|p1|p2|p2|p2|p2|p4|p4|p5|p5|p5|p5 / ok /")


@pytest.mark.parametrize(
    ("cell", "settings", "message"),
    [
        *((cell, "weights: n", "line 3, column C: a weight must be") for cell in ("1.5", "-1", "", "many", "1e9")),
        ("999999", "weights: n", "more than the limit"),
        ("1", "weights: m", "no such column"),
    ],
)
def test_bad_weights(cell, settings, message):
    with pytest.raises(InputError, match=message):
        datasets(f",a,n\np,x,2\nq,,{cell}\n", settings=settings)


def test_row_numbers_before_a_list_of_pairs():
    pairs = '"","person","skill"\n"1","p","a"\n"2","p","b"\n"3","q","b"\n'
    assert summary(pairs) == "p|q / a|b / XX|.X"


@pytest.mark.parametrize(
    ("table", "warns"),
    [
        ("Ann,34,red\nBob,29,blue\nCy,41,green\n", True),
        ("land,2019,2020\nOz,5,6\nUr,7,8\n", False),
        ("set,x,y\nI,10,8.04\nI,8,6.95\nII,9,7.5\n", False),
        ("label\nu\nv\nu\nv\n", False),
    ],
)
def test_a_header_that_looks_like_data_is_pointed_out(table, warns):
    (dataset,) = datasets(table)
    assert len(dataset.context.objects) == table.count("\n") - 1
    assert any(notice.warning and "taken for the header" in str(notice.message) for notice in dataset.notices) == warns


def arff(declarations, *rows):
    header = "".join(f"@attribute {declaration}\n" for declaration in declarations)
    return f"@relation r\n{header}@data\n" + "\n".join(rows)


def test_arff_declarations_outrank_guesses():
    numbers = [str(i) for i in range(2, 16)]
    (dataset,) = datasets(arff(["c {" + ",".join(numbers) + "}"], *twice(*numbers)), "arff")
    assert dataset.context.attributes == tuple(f"c = {number}" for number in numbers)
    codes = arff(["c {NA,'?','a\\tb'}"], "NA", "'?'", "?", "'a\\tb'")
    assert summary(codes, "arff") == "1|2|3|4 / c = '?'|c = a b|c = NA / ..X|X..|???|.X."
    dates = arff(['d date "dd/MM/yyyy"'], "02/01/2020", "01/02/2020", "?")
    assert summary(dates, "arff") == "1|2|3 / d = 2020-01-02|d = 2020-02-01 / X.|.X|??"


def test_arff_weights():
    assert summary(arff(["c {u,v}"], "u, {2}", "v", "u,{0}"), "arff") == "1|2|3 / c = u|c = v / X.|X.|.X"
    with pytest.raises(InputError, match=r"line 4.*a weight must be a whole number"):
        datasets(arff(["c {u,v}"], "u, {0.5}"), "arff")


def test_the_roundest_cut_has_the_fewest_digits():
    assert roundest((Decimal("4737.5"), Decimal("4738.2682"))) == 4738
    rng = random.Random(0)
    for _ in range(300):
        low, high = sorted(rng.sample(range(-3000, 3000), 2))
        cut = roundest((Decimal(low) / 100, Decimal(high) / 100)) * 100
        coarsest = next(step for step in (10_000, 1000, 100, 10, 1) if high // step * step > low)
        assert (low < cut <= high, cut % coarsest) == (True, 0)


@pytest.mark.parametrize("scale", ["keep", "downward", "interordinal", "{bins: 4}"])
def test_a_threshold_is_known_by_the_objects_that_it_selects(scale):
    for seed in range(10):
        rng = random.Random(seed)
        cells = [Decimal(rng.randrange(-99_999, 99_999)) / 100 for _ in range(12)]
        dataset = with_column(list(map(str, cells)), settings=f"scales: {{c: {scale}}}")
        extents = dict(zip(dataset.context.attributes[:-1], dataset.context.crosses.T.tolist(), strict=False))

        def selected(name, cells=cells):
            return [eval(name.replace("≤", "<=").replace("≥", ">="), {"c": float(cell)}) for cell in cells]

        assert {name: selected(name) for name in extents} == extents
        names = [f"c {sign} {cell}" for cell in cells for sign in ("≥", ">=", "≤", "<", ">")]
        names += [f"{low} ≤ c < {high}" for low in cells for high in cells]
        for name, found in zip(names, dataset.current_names(names), strict=True):
            assert extents.get(found) == (selected(name) if selected(name) in extents.values() else None), name
