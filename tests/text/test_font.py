import pytest

from reader.budget import Budget
from reader.text.faces import Typeface
from reader.text.font import CONTINUED, Font


def font(size=100, family="serif", **style):
    return Font(Typeface(family, **style), size, Budget(10**6))


def test_text_is_kerned():
    # HarfBuzz gives 252 px for this in Noto Serif at 100 px; unkerned it is 278.
    assert sum(font().shape("AVAV").advances) == pytest.approx(252, abs=2)


@pytest.mark.parametrize("text", ["To Wave, “Yes.”", "Привет, ТАМ", "waterway"])
def test_pair_advances_agree_with_shaping_the_whole_word(text):
    face = Typeface("serif").face_for("a")
    for word in text.split():
        whole = sum(glyph.advance for glyph in face.shape(word)) * 500
        assert sum(font(500).shape(word).advances) == pytest.approx(whole, abs=len(word) / 2)


@pytest.mark.parametrize("family", ["serif", "sans", "mono"])
@pytest.mark.parametrize("character", "aЖλ字あ한אبहก→◦")
def test_fallback_finds_a_glyph(family, character):
    assert Typeface(family, bold=True).face_for(character).index(character)


def test_a_mark_is_one_glyph_with_its_letter():
    glyphs, advances = font().shape("xe\u0301x")
    assert glyphs[2] == CONTINUED
    assert advances[1:3] == [font().shape("é").advances[0], 0]


def test_a_pile_of_marks_is_bounded():
    assert len(font().shape("a" + "\u0301" * 1000).glyphs[0].outlines) <= 16


def test_arabic_letters_join():
    first, middle, last = font().shape("ببب").glyphs
    assert len({first.outlines, middle.outlines, last.outlines}) == 3


def test_format_characters_take_no_room():
    assert font().shape("\xad\u200b\ufeff\u2060\x01").advances == [0] * 5
