from pathlib import Path

import pytest

from reader import Book, Settings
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
