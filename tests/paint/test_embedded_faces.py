from pathlib import Path

import pytest

from reader import Book, Settings
from reader.paint import embedded_faces
from tests.source.epubs import epub
from tests.support.reading import ink_box

FONTS = Path(__file__).parents[2] / "fonts"
FACES = """<style>
@font-face { font-family: "Own Font"; src: url(gone.woff2), url("plain.ttf") format("truetype") }
@font-face { font-family: Own Font; font-weight: bold; src: url(bold.ttf) }
p { font-family: 'own font', serif }
</style>"""
TEXT = "<p>Plain <b>bold</b> 字"


@pytest.fixture
def drawn(write):
    def drawn(html, **settings):
        with Book.open(write(html), Settings(prefetch=0, **settings)) as book:
            return book.page.words, ink_box(book.page.image)[2]

    return drawn


def test_a_documents_own_font_is_used_unless_the_user_chooses_one(write, drawn):
    write((FONTS / "NotoSans-Regular.ttf").read_bytes(), "plain.ttf")
    write((FONTS / "NotoSans-Bold.ttf").read_bytes(), "bold.ttf")
    assert drawn(FACES + TEXT) == drawn(TEXT, font="sans")
    assert drawn(FACES + TEXT, font="serif") == drawn(TEXT)


@pytest.mark.parametrize("length", [0, 10, 2000])
def test_a_damaged_font_falls_back(write, drawn, length):
    write((FONTS / "NotoSans-Regular.ttf").read_bytes()[:length], "plain.ttf")
    assert drawn(FACES + TEXT) == drawn(TEXT)


@pytest.fixture
def sans(monkeypatch):
    """There is room for one copy of it, but not for two."""
    data = (FONTS / "NotoSans-Regular.ttf").read_bytes()
    monkeypatch.setattr(embedded_faces, "ALL_FONTS_BYTES", 2 * len(data) - 1)
    return data


def test_fonts_past_the_total_limit_fall_back(write, drawn, sans):
    write(sans, "plain.ttf")
    write(sans, "bold.ttf")
    expected = drawn("<p><font face=sans-serif>Plain </font><b>bold</b><font face=sans-serif> 字")
    assert drawn(FACES + TEXT) == expected != drawn(TEXT)


def test_one_file_for_two_styles_counts_once(write, drawn, sans):
    write(sans, "plain.ttf")
    html = FACES.replace("bold.ttf", "plain.ttf") + TEXT
    assert drawn(html) == drawn(TEXT.replace("b>", "span>"), font="sans")


def test_which_of_an_epubs_fonts_fit_does_not_depend_on_the_order_of_reading(write, drawn, sans):
    book = epub({"one.html": f"{FACES}<p><b>bold</b>"}, {"plain.ttf": sans, "bold.ttf": sans})
    assert drawn(book) == drawn("<p><b>bold</b>")
