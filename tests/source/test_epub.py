import hashlib
import os
import random
import tracemalloc
import unicodedata
import zipfile
from functools import partial

import pytest
from PIL import Image

from reader import Book, ReaderError, Settings, limits
from reader.book.section_source import SectionSource
from reader.source.inflater import BLOCK_BYTES, Inflater
from tests.source.epubs import encryption, epub, members, zipped
from tests.support.reading import backwards, encoded, forwards, ink, ink_box, pixels, prose
from tests.support.rules import Rules

BLACK = encoded(Image.new("L", (200, 300)))
COVER = '<item id="k" href="k%20.png" media-type="image/png" properties="cover-image"/>'
OLD_COVER = '<meta name="cover" content="k"/><item id="k" href="k%20.png" media-type="image/png"/>'
NAV = '<item id="n" href="nav/n.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
NCX = '<item id="x" href="t.ncx" media-type="application/x-dtbncx+xml"/>'
TWO = {
    "a.xhtml": "<h1>One</h1>" + prose(4) + '<p id="n">first',
    "t/b.xhtml": "<h2>Two</h2>" + prose(4) + '<p><i><span id="é">deep</span></i><p id="n">second',
}


def text(book):
    return ink("".join(page.text for page in forwards(book)))


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("folder", ["", "My Book/"])
def test_the_whole_spine_is_read_in_order(book, method, folder):
    files = members({"z.xhtml": "<title/><script/><p>one&nbsp;", "a.xhtml": "<meta><p>two"})
    assert text(book(zipped({folder + k: v for k, v in files.items()}, method))) == "onetwo"


@pytest.mark.parametrize(
    ("name", "href"),
    [
        ("a b.xhtml", "a%20b.xhtml"),
        ("a%20b.xhtml", "a%20b.xhtml"),
        ("a&b.xhtml", "a&amp;b.xhtml"),
        ("é.xhtml", unicodedata.normalize("NFD", "é.xhtml")),
        (unicodedata.normalize("NFD", "é.xhtml"), "%C3%A9.xhtml"),
        ("Text/A.xhtml", "./x/../text/a.xhtml"),
        ("a.xhtml", "/OPS/a.xhtml"),
    ],
)
def test_a_member_is_found_however_it_is_spelt(book, name, href):
    assert text(book(epub({name: "<p>found"}, hrefs=[href]))) == "found"


def test_names_are_utf8_even_without_the_flag(book):
    data = epub({"XXX.xhtml": "<p>found"}, hrefs=["一.xhtml"]).replace(b"XXX", "一".encode())
    assert text(book(data)) == "found"


def test_metadata(book):
    metadata = """<dc:title>A & B&#x21;\x1b\n C</dc:title><dc:creator id="t">Tom</dc:creator>
        <meta refines="#t" property="role">trl</meta><dc:creator opf:role="aut">Ann</dc:creator>"""
    opened = book(epub(TWO, metadata=metadata))
    assert (opened.title, opened.author) == ("A & B! C", "Ann")


@pytest.mark.parametrize("manifest", [COVER, OLD_COVER])
def test_a_cover_that_the_spine_lacks_is_the_first_page(book, manifest):
    page = book(epub(TWO, {"k .png": BLACK}, manifest=manifest)).page
    assert (page.has_pictures, page.text, page.position[:4]) == (True, "", "1:0:")


def test_a_cover_that_the_spine_shows_is_not_repeated(book):
    opened = book(epub({"a.xhtml": '<img src="k%20.png">'}, {"k .png": BLACK}, manifest=COVER))
    assert (opened.count_pages(), opened.page.position[:4]) == (1, "1:1:")


def test_section_numbers_are_places_in_the_spine(book):
    for manifest in ("", COVER):
        opened = book(epub({"gone.xhtml": None} | TWO, {"k .png": BLACK}, manifest=manifest))
        assert opened.goto(position="1:3:0").text.startswith("Two")


def test_links_lead_between_sections(book):
    opened = book(epub(TWO))
    assert opened.goto(href="t/b.xhtml#%C3%A9").text.startswith("deep")
    assert opened.goto(href="#n").text.startswith("second")
    assert opened.goto(href="../a.xhtml#n").text.startswith("first")
    assert opened.goto(href="OPS/t/b.xhtml").text.startswith("Two")
    with pytest.raises(ReaderError, match="not a place"):
        opened.goto(href="https://example.org/a.xhtml")


def landings(book):
    return [(e.title, e.level, book.goto(position=e.position).text.split()[0]) for e in book.toc]


def test_contents_from_the_navigation_document(book):
    nav = """<nav epub:type="landmarks"><ol><li><a href="../a.xhtml">No</a></li></ol></nav>
    <nav epub:type="toc"><h1>Contents</h1><ol><li><a href="../a.xhtml#gone">A &amp; <b>B</b></a>
    <li><span>Group</span><ol><li><a href="../t/b.xhtml#é">Deep</a></li></ol></li>
    <li><a href="../gone.xhtml">Gone</a></li></ol></nav>"""
    found = landings(book(epub(TWO, {"nav/n.xhtml": nav}, manifest=NAV)))
    assert found == [("A & B", 1, "One"), ("Group", 1, "deep"), ("Deep", 2, "deep")]


def test_contents_from_the_ncx_if_the_navigation_document_is_missing(book):
    point = '<navPoint><navLabel><text>{}</text></navLabel><content src="{}"/>'.format
    inner = point("B", "t/b.xhtml#n") + "</navPoint>"
    ncx = f"<ncx><navMap>{point('A', 'a.xhtml')}{inner}</navPoint></navMap></ncx>"
    found = landings(book(epub(TWO, {"t.ncx": ncx}, manifest=NAV + NCX)))
    assert found == [("A", 1, "One"), ("B", 2, "second")]


def test_contents_from_headings(book):
    assert landings(book(epub(TWO))) == [("One", 1, "One"), ("Two", 2, "Two")]
    html = "<h3>a<br>b<ruby>c<rt>x</ruby></h3><h1 hidden>no</h1><h5>d</h5><h3> </h3>"
    assert [entry[:2] for entry in book(html).toc] == [("a bc", 1), ("d", 2)]


def test_thousands_of_notes_each_land_on_their_own_text(book):
    notes = "".join(f'<p id="n{n}">note{n}</p>' for n in range(3000))
    nav = "<nav><ol>" + "".join(f'<li><a href="../a.xhtml#n{n}">{n}</a>' for n in range(3000))
    opened = book(epub({"a.xhtml": notes}, {"nav/n.xhtml": nav}, manifest=NAV))
    for n in (0, 1234, 2999):
        assert opened.goto(position=opened.toc[n].position).text.split()[0] == f"note{n}"


@pytest.mark.parametrize(
    ("algorithm", "secret", "length"),
    [
        ("http://www.idpf.org/2008/embedding", hashlib.sha1(b"isbn:123").digest(), 1040),
        ("http://ns.adobe.com/pdf/enc#RC", bytes(range(16)), 1024),
    ],
    ids=["idpf", "adobe"],
)
def test_an_obfuscated_font_is_made_clear(document, algorithm, secret, length):
    font = random.Random(0).randbytes(3000)
    hidden = bytes(b ^ secret[n % len(secret)] if n < length else b for n, b in enumerate(font))
    metadata = """<dc:identifier>urn:uuid:00010203-0405-0607-0809-0a0b0c0d0e0f</dc:identifier>
        <dc:identifier id="id"> isbn: 123\n</dc:identifier>"""
    files = members(TWO, {"f.otf": hidden}, metadata) | encryption("f.otf", algorithm)
    with document(zipped(files)).resource("OPS/f.otf") as stream:
        assert stream.read() == font
        stream.seek(1000)
        assert stream.read(30) + stream.read(70) == font[1000:1100]


def test_corpus_fonts_are_made_clear(corpus, document):
    opened = document((corpus / "epub/wasteland-otf-obf.epub").read_bytes())
    with opened.resource("OldStandard-Regular.obf.otf", opened.sections[1].key) as stream:
        assert stream.read(4) == b"OTTO"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped(members(TWO) | encryption("a.xhtml", "xmlenc#aes128-cbc")), "DRM"),
        (zipped(members({"a.xhtml": bytes(range(256))}) | {"rights.xml": ""}), "DRM"),
        (epub(TWO)[:-200], "cut short"),
        (epub({}), "no chapters"),
        (zipped({"META-INF/container.xml": ""}), "no package"),
        (zipped({"word/document.xml": ""}), "DOCX"),
        (zipped({"a.txt": ""}), "ZIP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_read_says_why(book, data, cause):
    with pytest.raises(ReaderError, match=f"书.dat: .*{cause}"):
        book(data)


def test_a_rights_file_alone_is_not_drm(book):
    assert book(zipped(members(TWO) | {"rights.xml": ""})).page.text.startswith("One")


def test_too_many_members_are_refused(book, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_DIRECTORY_BYTES", 100)
    with pytest.raises(ReaderError, match="list of members"):
        book(epub(TWO))


@pytest.mark.parametrize("chapter", [None, "<p>lost"])
def test_a_missing_or_damaged_chapter_spoils_only_itself(book, chapter):
    data = epub({"a.xhtml": "<p>one", "b.xhtml": chapter, "c.xhtml": "<p>three"})
    if chapter:
        at = data.index(b"OPS/b.xhtml") + len("OPS/b.xhtml")
        data = data[:at] + b"\xff\xff" + data[at + 2 :]
    opened = book(data)
    assert text(opened) == "onethree"
    notice = f'<p><img alt="This chapter is {"damaged" if chapter else "missing"}"></p>'
    expected = book(epub({"a.xhtml": "<p>one", "b.xhtml": notice, "c.xhtml": "<p>three"}), "b")
    assert pixels(opened.goto(position="1:2:0")) == pixels(expected.goto(position="1:2:0"))


def test_a_chapter_shows_as_far_as_its_damage(book):
    data = bytearray(epub({"a.xhtml": prose(90), "b.xhtml": "<p>end"}))
    size_at = data.rindex(b"OPS/a.xhtml") - 22
    data[size_at : size_at + 4] = (10**6).to_bytes(4, "little")
    opened = book(bytes(data))
    shown = text(opened)
    assert shown.startswith("p0w0") and shown.endswith("end") and len(shown) > 20_000
    assert "".join([ink(page.text) for page in backwards(opened)][::-1]) == shown
    assert opened.goto(fraction=0.9).progress > 0


def test_a_file_cut_short_while_open_is_an_error(book, write):
    opened = book(epub({"a.xhtml": prose(40), "b.xhtml": "<p>end"}), "cut")
    write(b"", "cut")
    with pytest.raises(ReaderError, match="cut short"):
        text(opened)


def test_going_backwards_does_not_inflate_from_the_start():
    plain, reads = random.Random(0).randbytes(64 * BLOCK_BYTES).hex().encode(), []
    packed = zipped({"a": plain})

    def read(at, count):
        reads.append(at)
        return packed[at : at + count]

    inflater = Inflater(read, 31, len(plain))
    for at in range(len(plain) - 9000, 0, -9000):
        assert inflater.read(at, 9000) == plain[at : at + 9000]
    assert len(reads) < 6 * 128  # of 128 blocks; from the start each time would be 30,000


def test_memory_and_handles_stay_flat(document):
    chapters = {f"{n}.xhtml": "<p>some words" * (800_000 if n == 0 else 5000) for n in range(100)}
    data, handles = epub(chapters), len(os.listdir("/dev/fd"))  # noqa: PTH208
    opened = document(data)
    tracemalloc.start()
    length = sum(len(chunk) for section in opened.sections for chunk in section.read(0))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert length == sum(map(len, chapters.values()))
    assert peak < 4_000_000
    assert len(os.listdir("/dev/fd")) <= handles + 1  # noqa: PTH208


def test_references_are_relative_to_their_section_or_sheet(document):
    source = SectionSource(document(epub(TWO, {"css/s.css": "p {}", "i/é a.png": BLACK})), 2)
    sheet = source.resolve("../css/s.css?v=1")
    assert source.style_sheet(sheet) == "p {}"
    assert source.resolve("../i/e%CC%81%20a.png", sheet) == "OPS/i/é a.png"
    for reference in ("../../../x", "file:///OPS/a.xhtml", "//OPS/a.xhtml", "", "#a"):
        assert source.resolve(reference) is None


def test_an_svg_cover_around_one_image_shows(book):
    svg = '<svg viewBox="0 0 200 300"><image width="200" height="300" xlink:href="k.png"/></svg>'
    manifest = '<item id="k" href="i/k.svg" media-type="image/svg+xml" properties="cover-image"/>'
    page = book(epub(TWO, {"i/k.svg": svg, "i/k.png": BLACK}, manifest=manifest)).page
    assert page.image.crop(ink_box(page.image)).getextrema() == (0, 0)


def test_a_heavy_svg_cover_is_left_to_be_asked_for(book):
    svg = '<svg viewBox="0 0 2 3"><rect width="2" height="3"/></svg>' + " " * 300_000
    manifest = '<item id="k" href="k.svg" media-type="image/svg+xml" properties="cover-image"/>'
    opened = book(epub(TWO, {"k.svg": svg}, manifest=manifest))
    assert (opened.page.has_pictures, opened.cover.getextrema()) == (False, (0, 0))
    assert book(epub(TWO)).cover is None


def test_the_seven_rules(write):
    chapters = {"a.xhtml": prose(5), "gone.xhtml": None, "e.xhtml": "", "b.xhtml": prose(7)}
    path = write(epub(chapters, {"k .png": BLACK}, manifest=COVER))
    shown = (prose(5) + prose(7)).replace("<p>", "").replace("</p>", "")
    Rules(partial(Book.open, path), shown, Settings(width=300, height=400, prefetch=0)).check_all()


def test_corpus_books_have_titles_and_contents(corpus):
    for path in sorted((corpus / "epub").iterdir()):
        with Book.open(path, Settings(prefetch=0)) as opened:
            assert opened.title != path.stem
            assert ink_box(opened.page.image)
            assert opened.goto(position=opened.toc[-1].position).progress > 0
