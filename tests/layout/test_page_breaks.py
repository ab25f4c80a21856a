import pytest

from tests.support.reading import MARGIN, black_picture, book_of, boxes, forwards, looks_like


def page_texts(html, **settings):
    with book_of(html, **settings) as book:
        return [page.text.split() for page in forwards(book)]


def filler(lines):
    return "<div>filler</div>" * lines  # a page holds 22


@pytest.mark.parametrize(
    "heading",
    [
        "<h2>CHAPTER 2. The Carpet-Bag.</h2>",
        "<h2>\n  Chapter&nbsp;Twenty-One<br>The End</h2>",
        "<h2><a href='#top'>Chapitre II</a></h2>",
        "<h1>BOOK ONE: 1805</h1>",
        "<h2>III.</h2>",
        "<h3>Глава 4</h3>",
        "<h2>ГЛАВА ОДИННАДЦАТАЯ</h2>",
        "<h2>الفصل الثاني عشر: العودة</h2>",
        "<h2>अध्याय ३</h2>",
        "<h2>Erstes Kapitel</h2>",
        "<h2>Capítulo primero</h2>",
        "<h1>Première partie</h1>",
        "<h2>제1장 시작</h2>",
        "<h2>第一話\u3000始まり</h2>",
        "<h1>第4章：薄命女偏逢簿命郎</h1>",
        "<h2>第十二回 王熙凤毒设相思局</h2>",
    ],
)
def test_a_chapter_starts_a_page(heading):
    assert page_texts(f"<p>before{heading}<p>after")[0] == ["before"]


@pytest.mark.parametrize(
    "heading",
    [
        "<h2>CLI</h2>",
        "<h2>CIVIL</h2>",
        "<h2>History</h2>",
        "<h2>Introduction</h2>",
        "<h2>Part 2: Setting up</h2>",
        "<h2>Chapter and verse</h2>",
        "<h2>2</h2>",
        "<h3>II.</h3>",
        "<h3><a href='2.html'>Chapter 2</a></h3>",
        "<h4>Chapter 2</h4>",
        "<h2 style='break-before: avoid'>Chapter 2</h2>",
        "<p>Chapter 2",
    ],
)
def test_a_subheading_does_not(heading):
    assert len(page_texts(f"<p>before{heading}<p>after")) == 1


def test_a_first_chapter_shares_the_page_with_its_parts_title():
    assert len(page_texts("<p>before<h1>Book II</h1><hr><h2>Chapter I</h2><p>after")) == 2


@pytest.mark.parametrize("rule", ["break-inside", "page-break-inside"])
def test_a_block_that_should_stay_whole_moves_to_the_next_page(rule):
    block = f"<div style='{rule}: avoid'>a<br>b<br>c<br>d<br>e</div>"
    assert page_texts(filler(19) + block + "after")[1] == [*"abcde", "after"]
    assert page_texts(filler(17) + block + "after")[1] == ["after"]


def test_a_block_too_long_to_move_is_parted_but_leaves_no_line_alone():
    block = f"<div style='break-inside: avoid'>{filler(19)}<div>{'word ' * 40}</div></div>"
    first, second = page_texts(filler(2) + block)
    assert set(first) == {"filler"} and len(first) == 21 and len(second) == 40


def test_a_tall_figure_keeps_its_caption():
    picture = f"<img src='{black_picture(300, 3000)}'>"
    assert page_texts(f"<figure>{picture}<figcaption>Caption</figure>") == [["Caption"]]


@pytest.mark.parametrize(
    "typed",
    ["　　", "&nbsp;" * 4, "&nbsp;" * 8, "\n  &nbsp; &nbsp; ", "　<b>　</b>　", "&emsp;&emsp;"],
)
@pytest.mark.parametrize("rule", ["", "text-indent: 2em"])
def test_typed_spaces_give_one_indent_of_two_characters(typed, rule):
    placed = boxes(f"<div style='{rule}'>{typed}第一段。<br><br>{typed}第二段。</div>")
    assert placed["第一段。"][0] == placed["第二段。"][0] == MARGIN + 40
    assert placed["第二段。"][1] - placed["第一段。"][3] < 10


def test_a_narrow_page_keeps_a_declared_indent_of_two_characters():
    assert boxes("<p style='text-indent: 2em'>第一段。", width=240)["第一段。"][0] == MARGIN + 40


def test_japanese_keeps_its_indent_of_one_character():
    assert boxes("<p style='text-indent: 1em'>　山路を登る。")["山路を登る。"][0] == MARGIN + 20


def test_spaces_before_other_text_stay_as_they_are():
    assert not looks_like("&nbsp;" * 4 + "Verse.", "&nbsp;" * 8 + "Verse.")
    assert not looks_like("　　标题", "　　　　标题")
