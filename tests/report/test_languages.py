"""The site in Chinese, and in a language that a user adds."""

import json
import re
import shutil
from html import unescape

import pytest
from browsing import activate, go, said, text_of, tick
from definitions import EXAMPLES
from page_text import page_text

import fcareport
from fcareport.cli import main
from fcareport.commands.catalogue import sentences
from fcareport.report.environment import make_environment
from fcareport.report.languages import (
    is_translated,
    locale_of,
    read_catalogue,
    translations_of,
    translations_script,
)
from fcareport.report.translation_checks import checked
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import InputError
from fcareport.support.phrases import Series
from fcareport.support.phrases import said as in_words

CHINESE = read_catalogue((TEMPLATES / "locales/zh.po").read_bytes(), locale_of("zh"))
TABLE = ",a,b\nx,1,0\ny,1,1\n"
PROPER_NAMES = """fcareport report json gzip cxt csv svg pdf png dot tikz latex bibtex sha ascii utf shift ctrl tab
enter esc min max next closure hasse shw zrhl liu ganter duquenne guigues luxenburger belohlavek vychodil pollandt
pawlak wrobel klösgen düntsch gediga gödel łukasiewicz cao qi li lv wei yao mei zhang burmeister gw hw cn fca sty
fisher wilcoxon holm demšar ms"""
"""Formats, keys, formulas and authors, which a Chinese page spells in Latin letters too."""
NOT_OURS = re.compile(
    r'<(code|pre|script|style)\b.*?</\1>|<dl class="facts references".*?</dl>'
    r'|<dt>版本</dt><dd>.*?</dd>|<span class="m">[a-z]+</span>|[a-z]+…|完备化：?[a-z-]+|视图auto-',
    re.DOTALL,
)
"""Code, references, libraries, clauses of one-letter attributes, shortened names, and the ids of methods and views."""


def first(sentence):
    return sentence if isinstance(sentence, str) else sentence[0]


def words_of(text):
    return set(re.findall(r"[a-zà-ž]{2,}", text.lower()))


def with_catalogue(project, text, language="de", table=TABLE):
    settings = f"site_language: {language}"
    return project.write({"a.csv": table, "fcareport.yaml": settings, f"templates/locales/{language}.po": text})


def entry(english, translation):
    return "msgid {}\nmsgstr {}\n\n".format(*(json.dumps(text, ensure_ascii=False) for text in (english, translation)))


@pytest.fixture(scope="module")
def every_sentence():
    return list(sentences())


@pytest.fixture(scope="module")
def chinese_site(tmp_path_factory):
    """The examples, without the authors' English notes and descriptions."""
    source = tmp_path_factory.mktemp("chinese") / "contexts"
    shutil.copytree(EXAMPLES, source, ignore=shutil.ignore_patterns("*.md"))
    (source / "fcareport.yaml").write_text("title: 示例\nsite_language: zh\n", "utf-8")
    for path in source.glob("*/**/*.yaml"):
        path.write_text(
            re.sub(r"(?m)^(title|description|source|note):.*\n( .*\n)*", "", path.read_text("utf-8")), "utf-8"
        )
    for path in source.rglob("*.study.json"):
        path.write_text(re.sub(r'(?m)^"(title|description)":.*\n', "", path.read_text("utf-8")), "utf-8")
    result = fcareport.build(source, source.with_name("site"), 1)
    assert result.errors == []
    return source.with_name("site")


def test_every_sentence_has_its_chinese(every_sentence):
    """`fcareport catalogue zh --templates templates` adds new sentences to the catalogue."""
    translated = {message.id for message in CHINESE if is_translated(message)}
    assert sorted({first(sentence) for sentence, _ in every_sentence} - set(map(first, translated))) == []
    assert len(translated) > 1000


def test_chinese_keeps_placeholders_tags_and_settings():
    kept = re.compile(r"%\(\w+\)s|<code>.*?</code>|<[^>]*>|`[^`]*`")
    for message in map(checked, filter(is_translated, CHINESE)):
        english = message.id[1] if message.pluralizable else message.id
        assert set(kept.findall(first(message.string))) == set(kept.findall(english))


def test_the_scripts_get_each_of_their_sentences(every_sentence):
    given = json.loads(translations_script("zh", {}).split(" = ", 1)[1].rstrip(";\n"))["messages"]
    wanted = {first(sentence) for sentence, file in every_sentence if file.startswith("scripts/")}
    assert set(given) == wanted & set(translations_of("zh", {}).forms)


def test_no_generated_english_is_left_on_a_page_or_in_a_figure(chinese_site):
    source, left, files = chinese_site.with_name("contexts"), {}, []
    for report in chinese_site.rglob("report.json"):
        name = report.parent.relative_to(chinese_site).as_posix()
        own = words_of(" ".join([name, *(path.read_text("utf-8") for path in source.glob(f"{name}.*"))]))
        files += [(path, own) for pattern in ("*.html", "*.svg") for path in report.parent.glob(pattern)]
    names = words_of(" ".join(path.relative_to(source).as_posix() for path in source.rglob("*")))
    for path, own in [*files, (chinese_site / "guide.html", set()), (chinese_site / "index.html", names)]:
        html = NOT_OURS.sub(" ", path.read_text("utf-8"))
        labels = re.findall(r'\b(?:title|aria-label|alt|placeholder)="([^"]*)"', html)
        words = words_of(unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *labels]))) - own - words_of(PROPER_NAMES)
        for word in words:
            left.setdefault(word, path.relative_to(chinese_site).as_posix())
    assert len(files) > 150
    assert not left, str(left)


def test_a_page_reads_as_chinese(chinese_site):
    html = (chinese_site / "papers/shi-example-1/arrows.html").read_text("utf-8")
    assert '<html lang="zh">' in html
    assert "表中有7个双箭头。无须构造概念格，即可由此得到4个并不可约概念和4个交不可约概念。" in page_text(html)
    assert "a、e" in page_text(html)
    completion = page_text((chinese_site / "papers/shi-example-2/completion.html").read_text("utf-8"))
    assert "此处I₁有8个概念，I₂有11个，故从I₂出发。" in completion


def test_no_measure_word_is_doubled(chinese_site):
    """As it would be if a sentence took "3 objects" for a bare number."""
    doubled = re.compile(r"\d(?:[个条](?:对象|属性|概念|蕴含|规则|约简|叉号)?|行|步)[个条]")
    texts = (re.sub(r"<[^>]*>", "", path.read_text("utf-8")) for path in chinese_site.rglob("*.html"))
    assert [found for text in texts for found in doubled.findall(text) if "个条" not in found] == []


def test_the_scripts_speak_chinese(page, chinese_site):
    go(page, chinese_site / "papers/shi-example-1/index.html")
    activate(page.locator('.concept[data-node="2"]').first, by_keyboard=True)
    assert said(page).replace("×", "").strip().startswith("外延（3） {1, 4, 5} 内涵（1） {c}")
    assert words_of(text_of(page.locator(".explorer").first)) <= words_of(PROPER_NAMES)
    go(page, chinese_site / "papers/shi-example-1/implications.html")
    tick(page, 0, "d")
    tick(page, 1, "b")
    assert "成立，支持度为3。" in said(page)


def test_users_text_stays_text_in_chinese(project):
    name = "<b>甲。 乙%(count)s&"
    project.write({"a.csv": f",{name},b,c\nx,1,0,1\ny,1,1,1\nz,0,1,0\n", "fcareport.yaml": "site_language: zh"})
    assert project.build().errors == []
    assert f"净化：与{name}的列相同。" in page_text(project.page("a/reduction.html"))
    assert not any("<b>甲" in path.read_text("utf-8") for path in project.site.rglob("*.html"))


def test_an_authors_chinese_is_set_as_chinese(project, page):
    note = "第一句。\n**第二**句写到\n下一行，\nwith English\nwords.\n\n    代码。\n    保留\n"
    settings = "site_language: zh\nauthors: [甲, 乙]"
    table = ",需要水分,long name,c,d,e,f\nx,1,0,1,0,1,0\ny,1,1,0,1,0,0\n"
    assert project.write({"a.csv": table, "a.md": note, "fcareport.yaml": settings}).build().errors == []
    text = page_text(project.page("a/index.html"))
    assert "第一句。第二句写到下一行，with English words." in text
    assert "代码。\n保留" in project.page("a/index.html")
    assert "甲、乙。由fcareport" in text
    assert not re.search(r"成立。 ", page_text(project.page("a/structure.html")).replace("。 定义", ""))
    heads = go(page, project.site / "a/index.html").locator(".cross.turned thead th > span")
    assert heads.evaluate_all("all => all.map(head => getComputedStyle(head).transform == 'none')")[:2] == [True, False]


def test_a_user_adds_a_language_with_one_catalogue(project, monkeypatch):
    monkeypatch.chdir(project.write({"a.csv": TABLE, "fcareport.yaml": "site_language: pl"}).folder)
    assert main(["catalogue", "pl"]) == 0
    path = project.source / "templates/locales/pl.po"
    text = path.read_text("utf-8").replace('"Overview"\nmsgstr ""', '"Overview"\nmsgstr "Przegląd"')
    plural = 'msgid_plural "%(count)s objects"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\nmsgstr[2] "{}"'
    text = text.replace(plural.format("", "", ""), plural.format("obiekt", "%(count)s obiekty", "%(count)s obiektów"))
    path.write_text(text, "utf-8")
    assert project.build().errors == []
    assert "Przegląd" in project.page("a/index.html")
    assert "The 2 obiekty and 2 attributes" in page_text(project.page("a/index.html"))
    polish = translations_of("pl", {"locales/pl.po": path.read_bytes()})
    forms = [polish.ngettext("%(count)s object", "%(count)s objects", n).split()[-1] for n in (1, 5, 1001, 1022, 1012)]
    assert forms == ["obiekt", "obiektów", "obiektów", "obiekty", "obiektów"]

    assert main(["catalogue", "pl"]) == 0
    assert path.read_text("utf-8") == text
    assert not re.search(r"Date|EMAIL|FULL NAME|li\.org|VERSION", text.split("\n\n")[0])


def test_a_copy_of_the_chinese_catalogue_says_who_made_it(tmp_path):
    assert main(["catalogue", "zh", "--templates", str(tmp_path)]) == 0
    text = (tmp_path / "locales/zh.po").read_text("utf-8")
    assert "a language model's" in text.split("\n\n")[0]
    assert 'msgid "Extent"\nmsgstr "外延"' in text


def test_a_few_sentences_go_over_ours_as_windows_saves_them(project):
    text = "\ufeff" + (entry("Overview", "总览") + entry("Full labels", "全部标签")).replace("\n", "\r\n")
    assert with_catalogue(project, text, "zh").build().errors == []
    assert all(word in project.page("a/index.html") for word in ("总览", "概念格"))
    assert '"Full labels": ["全部标签"]' in project.page("assets/fcareport.js")


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Paper: %(paper)s", "Aufsatz: %(aufsatz)s", "has `%(aufsatz)s`, which is no placeholder"),
        ("Paper: %(paper)s", "Aufsatz: %(paper)", "has `%(paper)`, which is no placeholder"),
        ("Paper: %(paper)s", "Aufsatz: %(paper)d", "has `%(paper)d`, which is no placeholder"),
        ("Paper: %(paper)s", "Aufsatz", "lacks the placeholder `%(paper)s`"),
        ("Density", "Dichte in %", "Write a percent sign as %%"),
        ("Density", "<i>Dichte</i>", "must have no tag"),
        ("Density", 'die "Dichte"', "straight quotation mark"),
        ("g <b>↕</b> m: both hold.", "g <b>↕ m: beides.", "must have just the tags `<b></b>`"),
        ("g <b>↕</b> m: both hold.", "g </b>↕<b> m: beides.", "each closed in turn"),
        ("`%(key)s:` has no effect on this file.", "`%(key)s: wirkt nicht.", "backtick"),
    ],
)
def test_a_faulty_translation_is_refused_by_its_sentence(project, capsys, english, translation, fault):
    assert with_catalogue(project, entry("Overview", "Überblick") + entry(english, translation)).run() == 1
    told = "".join(capsys.readouterr())
    assert f'templates/locales/de.po, line 4: the translation of "{english}"' in told
    assert fault in told


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (entry("Overview", "Überblick").encode("cp1252"), "Save it as UTF-8"),
        (b'msgid "Overview"\nmsgtsr "x"\n', "line 2"),
        (entry("", "Plural-Forms: nplurals=2; plural=n/0;\n").encode(), "Plural-Forms"),
        (entry("", "Plural-Forms: nplurals=2; plural=many;\n").encode(), "Plural-Forms"),
    ],
)
def test_a_file_that_is_no_catalogue_is_refused_and_not_overwritten(tmp_path, data, fault):
    with pytest.raises(InputError, match=f"templates/locales/de.po.*{fault}"):
        translations_of("de", {"locales/de.po": data})
    if fault != "Plural-Forms":
        (path := tmp_path / "locales/de.po").parent.mkdir()
        path.write_bytes(data)
        assert main(["catalogue", "de", "--templates", str(tmp_path)]) != 0
        assert path.read_bytes() == data


def test_an_unknown_language_names_those_that_there_are():
    with pytest.raises(InputError, match=r"en, zh.*fcareport catalogue fr"):
        translations_of("fr", {})


def test_numbers_and_lists_are_the_languages_own():
    german = {"locales/de.po": b""}
    template = make_environment(german, "de").from_string("{{ 1234567|number }} {{ 0.5|percent }}")
    assert template.render() == "1.234.567 50\xa0%"
    assert in_words(10**30, translations_of("de", german)) == "1" + ".000" * 10
    assert in_words(Series(("a", "b", 1200, "d"), most=3), translations_of("zh", {})) == "a、b、1,200及另外1个"
