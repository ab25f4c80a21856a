import base64
import subprocess
import sys

import pytest
from PIL import Image

from reader import ReaderError
from reader.book.section_source import SectionSource
from tests.support.reading import encoded, ink, ink_box

PNG = encoded(Image.new("L", (90, 90)))
MHTML = f"""From: <Saved by a browser>
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html"; boundary="B"

--B
Content-Type: text/html; charset=utf-8
Content-Transfer-Encoding: quoted-printable
Content-Location: https://example.org/a/page.html

<title>Saved</title><p>caf=C3=A9 a=
u lait<img src=3D"../i/a b.png">
--B
Content-Type: image/png
Content-Transfer-Encoding: base64
Content-Location: https://example.org/i/
 a%20b.png

{base64.b64encode(PNG).decode()}
--B
Content-Type: text/css
Content-ID: <sheet@x>

p {{}}
--B--
"""
SAMPLES = {
    "html": ("<P>café <B>au</B> lait</P>\n", "caféaulait"),
    "text": ("<<café>> a <b> &amp;\n\nx<y\n", "<<café>>a<b>&amp;x<y"),
    "mhtml": (MHTML, "caféaulait"),
}


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(("newline", "name"), [("\n", "a.txt"), ("\r\n", "A B.HTML")])
def test_the_format_comes_from_the_content(book, kind, codec, newline, name):
    source, shown = SAMPLES[kind]
    assert ink(book(source.replace("\n", newline).encode(codec), name).page.text) == shown


def test_mhtml_has_its_own_pictures_and_sheets_and_no_others(book, document, write):
    opened = book(MHTML)
    assert (opened.title, opened.page.has_pictures) == ("Saved", True)
    write(PNG, "beside.png")
    source = SectionSource(document(MHTML), 0)
    assert source.style_sheet(source.resolve("cid:sheet@x")) == "p {}"
    assert source.resolve("beside.png") is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "SVG"])
def test_a_picture_is_a_book_of_one_page(book, kind):
    svg = '<?xml version="1.0"?><!-- a --><svg width="90" height="90"><circle r="999"/></svg>\n'
    opened = book(svg if kind == "SVG" else encoded(Image.new("L", (90, 90)), kind), '"<b>#%41')
    left, top, right, bottom = ink_box(opened.page.image)
    assert (opened.count_pages(), right - left, bottom - top) == (1, 90, 90)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (bytes(60) + b"BOOKMOBI", "MOBI"),
        (b"{\\rtf1 text}", "RTF"),
        (b"AT&TFORM", "DjVu"),
        (b"<?xml version='1.0'?>\n<FictionBook>", "FB2"),
        (b"<fulfillmentToken>", "DRM"),
    ],
)
def test_other_formats_are_refused_by_name(book, data, name):
    with pytest.raises(ReaderError, match=f"this is .*{name}"):
        book(data)


@pytest.mark.parametrize(("label", "codec"), [("KOI8-R", "koi8-r"), ("utf-16le", "utf-16-le")])
def test_the_user_can_name_the_encoding(book, label, codec):
    assert book("<meta charset=latin1>да".encode(codec), encoding=label).page.text == "да"


def test_an_unknown_encoding_is_refused(book):
    with pytest.raises(ReaderError, match="'rot13' is not an encoding"):
        book("text", encoding="rot13")


@pytest.mark.parametrize(
    ("label", "rule", "codec"),
    [
        ("", "", "utf-8"),
        ("<meta charset=koi8-r>", "", "koi8-r"),
        ("<meta charset=koi8-r>", '@charset "cp1251";', "cp1251"),
        ("", '@charset "utf-16";', "utf-8"),
        ("", '@charset "cp1251";', "utf-16"),
    ],
)
def test_a_style_sheet_is_decoded_as_css_says(document, write, label, rule, codec):
    write(f"{rule}.да {{}}".encode(codec), "s.css")
    assert SectionSource(document(f"{label}<p>"), 0).style_sheet("s.css") == f"{rule}.да {{}}"


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("web/encodings/gbk-163-b.html", "gb18030"),
        ("web/encodings/gbk-xinhuanet-mislabelled.html", "gb18030"),
        ("web/encodings/big5-chinatimes.html", "big5hkscs"),
        ("web/encodings/euc-kr-nate.html", "cp949"),
        ("web/encodings/euc-jp-rakuten.html", "euc-jp"),
        ("web/encodings/shift_jis-yomiuri.html", "cp932"),
        ("web/encodings/latin1-mislabelled-virk.html", "cp1252"),
        ("web/zh-news/163.html", "utf-8"),
        ("books/les-miserables-1.fr.html", "cp1252"),
        ("books/1001-zadacha.ru.cp1251.html", "cp1251"),
    ],
)
def test_corpus_encodings(corpus, document, name, codec):
    data = (corpus / name).read_bytes()
    same = "".join(document(data).sections[0].read(0)) == data.decode(codec, "replace")
    assert same


def test_html_imports_nothing_for_other_formats(write):
    program = "import reader, sys; reader.Book.open(sys.argv[1]).close(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program, write("<p>é")], text=True)
    unwanted = ("epub", "mhtml", "svg", "plain_text", "email", "reader.source.archive")
    assert [name for name in loaded.split() if any(part in name for part in unwanted)] == []
