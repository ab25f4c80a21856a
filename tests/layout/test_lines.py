from itertools import pairwise

import pytest

from tests.support.reading import (
    MARGIN,
    boxes,
    ink_box,
    line_texts,
    lines,
    looks_like,
    page_of,
    text_of,
)

RIGHT = 400 - MARGIN
PROSE = "It is a way I have of driving off the spleen and regulating the flow of the blood. " * 4


@pytest.mark.parametrize("text", [PROSE, "满纸荒唐言，一把辛酸泪。" * 9])
def test_justified_lines_reach_both_margins_except_the_last(text):
    *full, last = lines(page_of(text))
    assert {(line[0].box[0], line[-1].box[2]) for line in full} == {(MARGIN, RIGHT)}
    assert last[-1].box[2] < RIGHT


def test_justified_spaces_are_even():
    for line in lines(page_of(PROSE)):
        gaps = [after.box[0] - word.box[2] for word, after in pairwise(line)]
        assert max(gaps) - min(gaps) <= 1


def test_justification_can_be_switched_off():
    assert len({line[-1].box[2] for line in lines(page_of(PROSE, justify=False))}) > 3


def test_a_line_that_would_gape_stays_ragged():
    assert boxes("a b " + "m" * 19)["b"] == boxes("a b")["b"]


def test_alignment():
    left, _, right, _ = boxes("<center>word</center>")["word"]
    assert left - MARGIN == pytest.approx(RIGHT - right, abs=1)
    assert boxes("<p align=RIGHT>word")["word"][2] == RIGHT


def test_lines_are_line_height_apart():
    found = boxes("a<br>b<br><br>c", line_height=1.5)
    assert [found[word][1] for word in "abc"] == [MARGIN, MARGIN + 30, MARGIN + 90]


def test_margins_between_blocks_collapse():
    assert boxes("<div><p>a</p></div><div><p>b")["b"] == boxes("a<p>b")["b"]


def test_blank_lines_never_start_a_page():
    assert looks_like("<br><br><p>&nbsp;</p><pre>\n\n</pre>word", "word")


def test_markup_inside_a_word_is_no_place_to_break():
    assert line_texts("mmmmm mmmmm mmmm<b>mm</b>mmmm")[-1] == "mmmmmmmmmm"


def test_a_word_wider_than_the_page_is_cut_between_glyphs():
    pieces = line_texts("e\u0301" * 100)
    assert len(pieces) > 1
    assert all(piece.startswith("e") for piece in pieces)


def test_pre_wraps_rather_than_running_off():
    page = page_of("<pre>" + "x = 1; " * 30)
    assert len(lines(page)) > 1
    assert ink_box(page.image)[2] <= RIGHT


def test_pre_shrinks_a_little_to_keep_its_authors_lines():
    assert len(line_texts("<pre>" + "x " * 35, width=758, margin=20, font_size=24)) == 1


def test_a_soft_hyphen_shows_only_at_a_break_and_is_not_added_to_the_text():
    html = "m" * 12 + "&shy;" + "m" * 12
    page = page_of(html)
    assert ink_box(page.image)[2] > page.words[0].box[2] + 3
    assert page.text == "m" * 12 + "\xad" + "m" * 12
    assert looks_like("H&shy;H", "HH")


def test_word_boxes_hold_their_ink():
    page = page_of("one <b>two</b> <big>three</big> 四五<br><code>six</code>")
    rest = page.image.copy()
    for _, (left, top, right, bottom) in page.words:
        assert ink_box(rest.crop((left, top, right, bottom)))
        rest.paste(255, (left - 1, top, right + 1, bottom))
    assert ink_box(rest) is None


def test_quotation_marks_that_layout_adds_are_drawn_but_are_not_text():
    assert text_of("<q>word</q>") == "word"
    assert not looks_like("<q>word</q>", "word")


def test_table_cells_do_not_run_together():
    assert line_texts("<table><tr><td>a<td>b<tr><td>c</table>") == ["a b", "c"]


def test_a_rule_spans_the_text():
    left, top, right, bottom = ink_box(page_of("<hr>").image)
    assert (left, right, bottom - top) == (MARGIN, RIGHT, 1)
