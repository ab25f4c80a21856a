"""The cost of a page is the cost of that page. Counters show it; clocks are for the benchmark."""

import pytest

from reader import Book, Settings
from tests.support.reading import black_picture, book_of, forwards, lines, prose


def test_the_first_page_costs_the_same_however_long_the_book():
    with book_of(prose(100)) as short, book_of(prose(3000)) as long:
        assert short.stats == long.stats
        assert long.stats.objects_drawn == len(lines(long.page))
        assert long.stats.objects_placed < 2 * long.stats.objects_drawn


def test_a_jump_measures_and_decodes_nothing_that_it_passes():
    with book_of(prose(20) + f'<img src="{black_picture(99, 99)}">' + prose(1000)) as book:
        placed = book.stats.objects_placed
        book.goto(fraction=0.5)
        book.prev()
        assert book.stats.objects_placed < 5 * placed
        assert book.stats.objects_filtered > 450
        assert book.stats.images_decoded == 0


def test_a_font_change_reads_only_around_the_page():
    with book_of(prose(3000)) as book:
        book.goto(fraction=0.9)
        before = book.stats.bytes_read
        book.configure(font_size=30)
        assert book.stats.bytes_read - before < 64_000


def test_one_endless_paragraph_is_not_measured_whole():
    with book_of("word " * 400_000) as book:
        assert book.stats.bytes_read < 64_000


@pytest.mark.parametrize("name", ["moby-dick.html", "war-and-peace.html", "hongloumeng.zh.html"])
def test_a_real_book_opens_on_a_small_part_of_its_file(corpus, name):
    with Book.open(corpus / "books" / name, Settings(prefetch=0)) as book:
        assert book.page.words
        assert book.stats.bytes_read < 256_000


@pytest.mark.parametrize("filler", range(16, 24))
def test_a_heading_stays_with_its_text(filler):
    with book_of("line<br>" * filler + "<h2>Title</h2>" + prose(2)) as book:
        assert not any(page.text.endswith("Title") for page in forwards(book))


@pytest.mark.parametrize("filler", range(10, 23))
def test_no_line_of_a_paragraph_is_left_alone_on_a_page(filler):
    with book_of("line<br>" * filler + prose(1)) as book:
        for page in forwards(book):
            assert sum(line[0].text != "line" for line in lines(page)) != 1


@pytest.mark.parametrize("height", [50, 90, 122])
@pytest.mark.parametrize(
    ("rule", "body"),
    [
        (
            "after{content:'a b'}",
            "<table><tr><td>two<td rowspan=2><p>3 <b>4</b><tr><td><i>5</i></table>",
        ),
        (
            "before{content:'a b c'}",
            "<div><p style=float:left>a b c d e f g</p>h i j k l m n o p</div>",
        ),
    ],
)
def test_added_text_has_positions_of_its_own_where_slices_are_out_of_order(rule, body, height):
    html = f"<style>*::{rule}</style>{body}"
    with book_of(html, width=250, height=height, font_size=30) as book:
        for page in list(forwards(book)):
            assert book.goto(position=page.position).words == page.words
