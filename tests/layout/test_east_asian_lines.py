"""Chinese, Japanese and Korean lines."""

from itertools import pairwise

import pytest

from reader import Book, Settings
from reader.layout.line_breaking import LineBreaker
from tests.support.reading import MARGIN, boxes, line_texts, lines, page_of

EM = 20
CLOSING = "、。，．：；！？）］｝〕〉》」』】〗”’々ゝゞーっゃゅょッャュョ・"
OPENING = "（［｛〔〈《「『【〖“‘"
DIALOGUE = "他笑道：“你读过《石头记》（脂本）吗？”她说：“‘宝玉’是谁！”「ちょっと、コーヒー。」" * 6
KOREAN = "모든 인간은 태어날 때부터 자유로우며 그 존엄과 권리에 있어 동등하다. " * 4


def width_of(text):
    left, _, right, _ = boxes(text)[text]
    return right - left


@pytest.mark.parametrize("justify", [True, False])
def test_no_line_starts_with_closing_or_ends_with_opening_punctuation(justify):
    for width in range(130, 420, 13):
        for line in line_texts(DIALOGUE, width=width, height=2000, justify=justify):
            assert line[0] not in CLOSING and line[-1] not in OPENING


def test_justified_lines_reach_the_margin():
    for width in range(260, 420, 13):
        *full, _ = lines(page_of(DIALOGUE, width=width, height=2000))
        assert {line[-1].box[2] for line in full} == {width - MARGIN}


def test_plain_lines_stand_on_one_grid():
    page = page_of("国" * 100, width=413)
    rows = [page.image.crop(line[0].box).tobytes() for line in lines(page)[:-1]]
    assert len(rows) > 3 and len(set(rows)) == 1


@pytest.mark.parametrize(("run", "squares"), [("好。好", 3), ("好。」好", 3.5), ("说：「好", 3.5)])
def test_a_run_of_punctuation_loses_a_blank_half_square(run, squares):
    assert width_of(run) == squares * EM


def test_a_stop_is_squeezed_into_its_line_rather_than_taking_a_character_down():
    text = "一二三，四五六七八九。" + "国" * 20
    assert line_texts(text, width=2 * MARGIN + 10 * EM + 5)[0] == "一二三，四五六七八九。"


def test_korean_words_stay_whole_unless_a_line_would_gape():
    words = set(KOREAN.split())
    assert {word.text for word in page_of(KOREAN, justify=False).words} == words
    splits = ends = 0
    for width in range(310, 500, 10):
        *full, _ = lines(page_of(KOREAN, width=width))
        assert {line[-1].box[2] for line in full} == {width - MARGIN}
        splits, ends = splits + sum(line[-1].text not in words for line in full), ends + len(full)
    assert 0 < splits < ends / 2


def test_thai_breaks_between_syllables_and_keeps_its_clusters():
    text = "เราทุกคนเกิดมาอย่างอิสระและมีน้ำใจไมตรี" * 5
    for width in range(40, 300, 23):
        rows = line_texts(text, width=width, height=5000)
        assert "".join(rows) == text
        assert not any(row[0] in "ะัาำิีึืุู็่้๊๋์" or row[-1] in "เแโใไ" for row in rows)


@pytest.mark.parametrize("screen", [(758, 1024, 24), (240, 320, 16)])
def test_no_line_of_the_corpus_breaks_the_rules_for_punctuation(corpus, monkeypatch, screen):
    set_lines, breaks = LineBreaker.lines, []

    def watched(*arguments):  # counting pages sets every line, and is far quicker than painting
        made = list(set_lines(*arguments))
        for one, other in pairwise(made):
            if one.passage.is_unspaced:
                breaks.append(one.passage.text[one.end - 1] + other.passage.text[other.start])
        return made

    monkeypatch.setattr(LineBreaker, "lines", watched)
    settings = Settings(width=screen[0], height=screen[1], font_size=screen[2], prefetch=0)
    for files in ("books/*.zh.html", "epub/*.ja.epub", "web/zh-news/*", "web/encodings/*"):
        for path in corpus.glob(files):
            with Book.open(path, settings, cache_dir=None) as book:
                book.count_pages()
    assert len(breaks) > 25_000
    assert [pair for pair in breaks if pair[0] in OPENING or pair[1] in CLOSING] == []


@pytest.mark.parametrize(
    "html",
    [
        "<p>前。</p><p><br></p><p>\u3000後だ。</p>",
        "前。<br><br>\u3000後だ。",
        "<p>前。</p><p><br></p><p>\u3000\u3000后。</p>",
    ],
)
def test_a_blank_line_between_scenes_is_kept(html):
    above, below = page_of("<style>p { margin: 0 }</style>" + html).words
    assert below.box[1] - above.box[3] == above.box[3] - above.box[1]
