"""Bundles for blind review. The authors, their addresses and their paper are invented."""

import base64
import io
import re

import markdown
import pytest
import samples
from PIL import ExifTags, Image, PngImagePlugin

from fcareport.cli import main
from fcareport.output.anonymous.identity import Identity
from fcareport.output.anonymous.images import image_without_metadata
from fcareport.output.anonymous.texts import REMOVED, Redactor
from fcareport.output.archive import unzipped
from fcareport.settings.files import write_values
from fcareport.settings.site import SiteSettings
from fcareport.support.messages import InputError

TABLE = samples.FILES["table.csv"]
SITE = {
    "authors": ["Aaa Firstauthor", "Bb Zweitäutor (Some University)", "甲乙丙"],
    "paper": "10.1234/secret.5",
    "repository": "https://github.com/secret-lab/repo",
}


def identity(*allowed, **changes):
    return Identity([SiteSettings(**SITE | changes)], allowed)


def picture(kind):
    image, out, exif, text = Image.new("RGB", (6, 4), "red"), io.BytesIO(), Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist], exif[ExifTags.Base.Orientation] = "Firstauthor", 6
    text.add_text("Author", "Firstauthor")
    more = {"save_all": True, "append_images": [Image.new("RGB", (6, 4), "blue")]} if kind == "gif" else {}
    image.save(out, kind, exif=exif, pnginfo=text, comment="Firstauthor", xmp=b"Firstauthor", **more)
    return out.getvalue()


DRAWING = f"""<?xml version="1.0"?><!-- Firstauthor -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" e:file="/home/firstauthor/a.svg" width="9" height="9">
<title>Firstauthor</title><metadata><e:by>Firstauthor</e:by></metadata><e:view/><text y="5">Shown</text>
<image href="data:image/png;base64,{base64.b64encode(picture("png")).decode()}"/></svg>"""


def run(project, name, *options):
    return main(["bundle", str(project.source), "-o", str(project.folder / name), "--anonymous", *options])


@pytest.mark.parametrize("options", [[], ["--whole-sources"]])
def test_an_anonymous_bundle_names_nobody(project, options):
    project.write(
        {
            "fcareport.yaml": "# kept by Firstauthor\nsections: [overview]\npages: [more.md]\n" + write_values(SITE),
            "a.xlsx": samples.workbook({"S": samples.TABLE}, author="A. Firstauthor"),
            "a.yaml": "source: [https://github.com/secret-lab/data, https://github.com/others/data]",
            "a.md": "See doi:10.1234/secret.5. ![a](a.jpg) ![b](b.svg)",
            "more.md": "Write to secret@example.org.",
            "a.jpg": picture("jpeg"),
            "b.svg": DRAWING,
        }
    )
    options = [*options, "--allow", "github.com/others"]
    assert run(project, "blind.zip", *options) == run(project, "blind.html") == 0
    files = unzipped((project.folder / "blind.zip").read_bytes())
    files = {name: data for name, data in files.items() if not name.startswith("tool/")}
    parts = [*files.values(), *unzipped(files["sources/a.xlsx"]).values(), (project.folder / "blind.html").read_bytes()]
    assert re.findall(rb"(?i)firstauthor|secret", b"".join(parts)) == []
    assert b"https://github.com/others/data" in files["site/a/downloads.html"]
    assert main(["verify", str(project.folder / "blind.zip")]) == 0


def test_no_bundle_while_no_name_is_known(tmp_path, capsys):
    main(["init", str(tmp_path)])
    assert main(["bundle", str(tmp_path / "contexts"), "-o", str(tmp_path / "a.zip"), "--anonymous"]) == 1
    assert "Set `authors:" in capsys.readouterr().err
    assert not (tmp_path / "a.zip").exists()


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"index.md": "Hello <!-- two\nlines -->.\nAs FIRSTAUTHOR showed.\n"}, "index.md, line 3"),
        ({"firstauthor_2.csv": TABLE}, "firstauthor_2.csv, its name"),
        ({"a.csv": TABLE.replace("oak", "Zweitaeutor")}, "a.csv"),
        ({"a.csv": TABLE.replace("oak", "someone@example.org")}, "a.csv"),
        ({"b.xlsx": samples.workbook({"Aaa": samples.TABLE, "S": samples.TABLE})}, "b.xlsx"),
        ({"a.yaml": "title: 甲乙丙的数据"}, "a.yaml"),
        ({"a.md": "![a](a.svg)", "a.svg": DRAWING.replace("Shown", "Zweitautor")}, "a.svg"),
        ({"templates/assets/fcareport.css": "/* by Bb */"}, "templates/assets/fcareport.css"),
    ],
)
def test_no_bundle_while_a_name_remains(project, files, place, capsys):
    project.write({"fcareport.yaml": write_values(SITE), "a.csv": TABLE} | files)
    assert run(project, "blind.zip") == 1
    assert f"error: {place}: this may identify an author" in capsys.readouterr().err
    assert not (project.folder / "blind.zip").exists()


@pytest.mark.parametrize(
    "text",
    [
        "Zweit&auml;utor", "Zweit&#228;utor", "Zweit%C3%A4utor", r"Zweit\u00e4utor", r"Zweit\"autor",
        r"\author{Zweit{\"a}utor}", r"Zweit\"{a}utor", r"Zweit{\"{a}}utor", r"Gro\ss{}e", r"Dvo\v{r}\'ak",
        r"Bj{\o}rn", "First&shy;author", "First\u200bauthor", "**First**author", "<b>F</b>irstauthor",
        "Zweit&auml;utor<br>and", "Firstauthors data", "Aaas data", "x&#64;example.org",
        "at FirstauthorLab", "/home/afirstauthor/data.csv", "@secret-lab",
    ],
)  # fmt: skip
def test_a_name_is_found_however_it_is_written(text):
    assert identity(authors=[*SITE["authors"], "Bjørn Große-Dvořák"]).traces(text)


def test_a_genitive_is_no_guess():
    assert identity(authors=["Li Doe"]).traces("It does hold for lis.") == []
    assert identity("Firstauthor").traces("Firstauthors data") == []
    assert identity(authors=[r"Zweit\"autor"]).traces("Zweitäutor") == ["Zweitautor"]


def test_a_word_can_be_allowed(project):
    project.write({"fcareport.yaml": write_values(SITE), "a.csv": TABLE.replace("oak", "aaa")})
    assert (run(project, "blind.zip"), run(project, "blind.zip", "--allow", "Aaa")) == (1, 0)
    assert identity("C. Firstauthor").traces("C. Firstauthor, unlike Firstauthor") == ["Firstauthor"]
    assert identity("Aaa", "Firstauthor").traces("Aaa, and Firstauthor, and AaaFirstauthor") == ["AaaFirstauthor"]
    assert identity().traces("主讲：甲老师（乙丙）。甲烷") == ["甲老师", "乙丙"]
    assert identity().traces("<bb> of some university") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[the code](https://github.com/secret-lab/repo_(old) 'title'), here", "the code, here"),
        ("[![badge](https://secret-lab.github.io/b.svg)](https://github.com/secret-lab/repo)", "badge"),
        ("[![b](https://github.com/secret-lab/b.svg)](http://example.org/public)", "[b](http://example.org/public)"),
        ("[one][r], [r][] and [R]\n\n[r]: <https://github.com/secret-lab> 'title'\n", "one, r and R\n\n"),
        ('<a href="mailto:x@example.org">write</a> or <x@example.org>', f"write or {REMOVED}"),
        (
            "**x.name@example.org**, {x,y}@example.org, x [at] example [dot] org.",
            f"**{REMOVED}**, {REMOVED}, {REMOVED}.",
        ),
        ("|git@github.com:secret-lab/repo.git|0000-0002-1825-0097|", f"|{REMOVED}|{REMOVED}|"),
        ("<https://orcid.org/0000-0002-1825-0097>", REMOVED),
        ("https://example.org/~xy/, www.example.org/people/xy. afirstauthor.org", f"{REMOVED}, {REMOVED}. {REMOVED}"),
        (
            "[my home page](https://example.org/xy)\nHomepage: https://example.org/z",
            f"my home page\nHomepage: {REMOVED}",
        ),
        ("见 https://github.com/xy。", f"见 {REMOVED}。"),
        ("[paper](https://doi.org/10.1234/secret.5) (doi:10.1234/secret.5).", f"paper ({REMOVED})."),
    ],
)
def test_addresses_go_and_the_markdown_stays_sound(text, expected):
    result = Redactor(identity("https://example.org/public")).text(text)
    assert result == expected
    assert not re.search(r"[\[\]]|&lt;", markdown.markdown(result))


def test_allowed_addresses_stay():
    text = (
        "[Data](https://github.com/others/data), <https://example.org/~xy/paper.pdf>, doi:10.1234/secret.55, [b][1], "
        "https://github.com/secret-lab-2/repo and ![large](a@2x.png).\n\n[1]: https://doi.org/10.1234/other\n"
    )
    allowing = identity("github.com", "https://www.example.org/~xy/", "doi.org")
    assert (Redactor(allowing).text(text), allowing.traces(text)) == (text, [])


@pytest.mark.parametrize(
    ("allowed", "address"),
    [
        ("doi.org", "https://doi.org/10.1234/secret.5"),
        ("github.com", "https://github.com/secret-lab/repo/issues"),
        ("github.com/others", "https://github.com/others-2/data"),
        ("example.org", "https://example.org.example.net/"),
    ],
)
def test_allowing_one_address_allows_no_other(allowed, address):
    assert Redactor(identity(allowed)).text(address) == REMOVED
    assert Redactor(identity(address)).text(f"<{address}>").count(REMOVED) == ("doi" in address)


@pytest.mark.parametrize("address", ["github.com/secret-lab/other", "github.com/afirstauthor", "afirstauthor.io"])
def test_a_name_in_an_address_is_found_on_an_allowed_host(address):
    assert identity("github.com").traces(address)


def test_code_is_no_address():
    assert identity().traces('df.name, scipy.io, np.pi/2, <svg xmlns="http://www.w3.org/2000/svg">') == []


def test_every_address_is_listed_for_the_author_to_allow(project, capsys):
    files = {"a.csv": TABLE.replace("oak", "example.net/oak"), "a.md": "[Ours](https://some-lab.example.org/tool)"}
    project.write(
        {"fcareport.yaml": "sections: [overview]\n" + write_values(SITE), "a.yaml": "object_column: true"} | files
    )
    assert run(project, "blind.zip") == 1
    said = capsys.readouterr().err
    assert "removed for review: https://some-lab.example.org/tool\nTo keep an address" in said
    assert 'a.csv: this may identify an author: "example.net/oak' in said
    assert run(project, "blind.zip", "--allow", "example.net") == 0
    assert unzipped((project.folder / "blind.zip").read_bytes())["sources/a.md"] == b"Ours"


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "webp"])
def test_a_picture_loses_its_metadata_and_looks_the_same(kind):
    data = image_without_metadata(picture(kind), kind)
    assert (b"Firstauthor" in picture(kind), b"Firstauthor" in data) == (True, False)
    before, after = (Image.open(io.BytesIO(side)) for side in (picture(kind), data))
    assert after.convert("RGB").tobytes() == before.convert("RGB").tobytes()
    assert getattr(after, "n_frames", 1) == getattr(before, "n_frames", 1)
    assert after.getexif().get(ExifTags.Base.Orientation) == before.getexif().get(ExifTags.Base.Orientation)


def test_a_drawing_loses_its_metadata():
    text = image_without_metadata(DRAWING.encode(), "svg").decode()
    assert re.findall(r"(?i)firstauthor|editor|shown|<svg ", text) == ["<svg ", "Shown"]
    assert b"Firstauthor" not in base64.b64decode(re.search(r'base64,([^"]*)', text)[1])


def test_a_drawing_keeps_the_order_of_its_words():
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><text>A<tspan>B</tspan><title>x</title>C</text></svg>'
    assert b"<text>A<tspan>B</tspan>C</text>" in image_without_metadata(drawing, "svg")


def test_a_drawing_within_a_drawing_is_refused_if_it_cannot_be_cleaned():
    inner = "data:image/svg+xml;utf8,%3Csvg%3E%3Cmetadata%3EFirstauthor%3C/metadata%3E%3C/svg%3E"
    with pytest.raises(InputError, match="cannot be removed"):
        image_without_metadata(f'<svg><image href="{inner}"/></svg>'.encode(), "svg")


def test_any_home_folder_may_name_an_author():
    text = r"/home/xq7/data, /Users/xq8 and C:\Users\xq9\a.csv, but not pages/home/index.html"
    assert identity().traces(text) == ["/home/xq7", "/Users/xq8", r"C:\Users\xq9"]
