import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from itertools import count

import pytest

from reader import Book, Settings
from reader.layout import flow, table, table_rows
from reader.layout.passage import Passage
from tests.support import generated, generated_tables
from tests.support.reading import (
    MARGIN,
    assert_no_overlap,
    black_picture,
    book_of,
    boxes,
    forwards,
    ink,
    ink_box,
    lines,
    looks_like,
    page_of,
    prose,
    text_of,
    unpainted,
)
from tests.support.rules import Rules

HEAD = "<thead><tr><th>Name<th>Count</thead>"


def rows(many, cells="<td>item{0}<td>{0}"):
    return "".join("<tr>" + cells.format(number) for number in range(many))


def rules_across(image, y):
    return [x - MARGIN for x in range(image.width) if image.getpixel((x, y)) == 0]


def drawn_grid(html):
    """A bordered table of dots, as the x of each upright line in each row. The room is 400 px."""
    image = page_of(html.replace("@", "."), width=422).image
    _, top, _, _ = ink_box(image)
    row_height = 26 + 2 * (2 + 1)
    return [rules_across(image, top + row * row_height + 4) for row in range(html.count("<tr"))]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<tr><td width=25%>@<td>@", [[0, 100, 400]]),
        ("<tr><td width=80>@<td>@<td>@", [[0, 100, 250, 400]]),  # 80 CSS pixels are 5 ems
        ("<col width=50%><col span=2 width=25%><tr><td>@<td>@<td>@", [[0, 200, 300, 400]]),
        ("<tr><td colspan=2>@<tr><td>@<td>@", [[0, 400], [0, 200, 400]]),
        ("<tr><td>@<td colspan=50>@<tr><td>@<td>@", [[0, 200, 400], [0, 200, 400]]),
        ("<tr><td>@<td>@<tr><td>@", [[0, 200, 400], [0, 200]]),
        ("<tr dir=rtl><td width=25%>@<td>@", [[0, 100, 400]]),
    ],
)
def test_column_edges(html, expected):
    assert drawn_grid(f"<table border=1 width=100%>{html}") == expected


def test_a_right_to_left_table_is_mirrored():
    assert drawn_grid("<table dir=rtl border=1 width=100%><tr><td width=25%>@<td>@") == [
        [0, 300, 400]
    ]


def test_a_rowspan_has_no_line_through_it_and_moves_later_cells_along():
    page = page_of("<table border=1 width=100%><tr><td rowspan=2>a<td>b<tr><td>c", width=422)
    (_, a), (_, b), (_, c) = page.words
    assert b[0] == c[0] > a[2]
    between = MARGIN + 32
    assert (page.image.getpixel((100, between)), page.image.getpixel((350, between))) == (255, 0)


def test_a_table_is_only_as_wide_as_it_needs_and_may_be_centred():
    left, _, right, _ = ink_box(page_of("<table border=1 align=center><tr><td>a<td>b").image)
    assert right - left < 80
    assert left == pytest.approx(400 - right, abs=2)


def test_alignment_and_shading_are_inherited():
    html = "<table width=100%><tbody align=right valign=bottom><tr bgcolor=gray><td>a<td>b<br>c"
    found, page = boxes(html), page_of(html)
    assert found["a"][1] == found["c"][1]
    assert found["c"][2] == 400 - MARGIN - 7
    assert page.image.getpixel((MARGIN + 1, MARGIN + 1)) == 221


def test_text_is_read_cell_by_cell():
    assert text_of("<table><caption>t</caption><tr><td>a<br>b<td>c<tr><td>d") == "t\na\nb\nc\nd"


def test_a_foot_written_first_is_shown_last():
    assert (
        text_of("<table><tfoot><tr><td>foot<tbody><tr><td>body</table>after") == "body\nfoot\nafter"
    )


@pytest.mark.parametrize(
    "head", [HEAD, "<tr><th>Name<th>Count", "<tr><th colspan=2>Title<tr><th>Name<th>Count"]
)
def test_the_header_repeats_but_is_text_only_once(head):
    with book_of(f"<table>{head}{rows(300)}") as book:
        pages = list(forwards(book))
    header = [page.image.crop((0, 0, 400, MARGIN + 28)).tobytes() for page in pages]
    assert len(set(header)) == 1
    assert [page.text.count("Name") for page in pages] == [1] + [0] * (len(pages) - 1)


def test_the_header_survives_a_row_that_is_read_as_blocks():
    with book_of(f"<table>{HEAD}{rows(2)}<tr><td>{prose(80)}{rows(60)}") as book:
        assert book.goto(fraction=1).words[0].box[1] > MARGIN + 26


def test_a_tall_picture_leaves_room_for_the_header():
    page = page_of(f'<table>{HEAD}<tr><td><img src="{black_picture(100, 2000)}"><td>x')
    assert page.is_last


def test_without_labels_an_empty_cell_keeps_its_place():
    one, other = (
        f"<table border=1><tr>{'<td>1,234,567' * 8}<tr>{row}" for row in ("<td><td>7", "<td>7<td>")
    )
    assert not looks_like(one, other)


def test_a_header_that_would_crowd_the_rows_does_not_repeat():
    with book_of(f"<table>{HEAD}{rows(9)}", height=100) as book:
        assert book.next().words[0].box[1] < MARGIN + 5


def test_a_short_row_is_not_split_and_a_tall_one_continues():
    with book_of("<table>" + rows(40, "<td>top{0}<br>middle<br>end{0}<td>x")) as book:
        assert all(page.text.startswith("top") for page in forwards(book))
    with book_of("<table border=1><tr><td>" + "a<br>" * 60 + "<td><small>" + "b<br>" * 60) as book:
        assert all({"a", "b"} == set(page.text.split()) for page in forwards(book))


def test_a_page_may_end_inside_a_rowspan():
    with book_of("<table border=1><tr><td rowspan=900>all" + rows(800, "<td>item{0}")) as book:
        lefts = {
            w.box[0] for page in forwards(book) for w in page.words if w.text.startswith("item")
        }
    assert len(lefts) == 1


def wide(columns):
    head = "".join(f"<th>H{n}" for n in range(columns))
    return f"<table><tr>{head}" + rows(2, "<td>1,234,56{0}" * columns)


def test_a_wide_table_gets_smaller_type_and_then_becomes_records():
    fits, shrunk, records = (page_of(wide(columns)) for columns in (3, 4, 9))
    assert [len(line) for line in lines(shrunk)] == [4, 4, 4]
    heights = [page.words[-1].box[3] - page.words[-1].box[1] for page in (fits, shrunk, records)]
    assert heights[0] == heights[2] > heights[1] >= 0.7 * heights[0]
    values = [word for word in records.words if word.text.startswith("1,234,56")]
    assert all(len(word.text) == 9 and word.box[0] > MARGIN + 30 for word in values)
    assert records.text.count("H0") == 1  # labels are drawn, but are not text


def test_short_cells_with_no_labels_share_a_line_when_the_grid_does_not_fit():
    page = page_of("<table width=100%><tr>" + "<td>Navigation" * 9)
    assert [len(line) for line in lines(page)] == [3, 3, 3]


def test_rows_past_the_look_ahead_may_be_wider_or_have_more_cells():
    late = "<tr><td>" + "m" * 14 + "<td>1<tr>" + "<td>extra" * 12
    html = "<table>" + rows(table.SCANNED_ROWS + 5) + late
    with book_of(html) as book:
        words = [word.text for page in forwards(book) for word in page.words]
    assert words[-14:] == ["m" * 14, "1", *["extra"] * 12]


def test_a_huge_picture_leaves_the_text_its_width():
    page = page_of(f'<table><tr><td><img src="{black_picture(3000, 900)}"><td>' + "word " * 60)
    assert page.words[0].box[0] < 200


def test_a_nested_table_is_a_grid_too():
    found = boxes("<table width=100%><tr><td>a<td><table><tr><td>b<td>c<tr><td>d<td>e</table><td>f")
    assert found["a"][0] < found["b"][0] == found["d"][0] < found["c"][0] < found["f"][0]


def test_a_layout_table_too_narrow_for_its_columns_is_read_as_blocks():
    found = boxes("<table><tr><td>menu<td>" + prose(3))
    assert found["menu"][0] == found["p0w0"][0] == MARGIN


@pytest.mark.parametrize(
    "html",
    ["<table><tr><td>menu<td>" + prose(2000), "<table>" + rows(50_000)],
    ids=["one cell", "many rows"],
)
def test_a_huge_table_streams(html):
    with book_of(html) as book:
        assert book.stats.bytes_read < 80_000
        assert book.goto(fraction=0.9).words
        assert book.stats.objects_placed < 500


def test_deep_nesting_costs_in_proportion(monkeypatch):
    made, real = [], Passage.__init__
    monkeypatch.setattr(Passage, "__init__", lambda *a: made.append(1) or real(*a))

    def cost(depth):
        made.clear()
        assert text_of("<table border=1><tr><td>a<td>" * depth).count("a") == depth
        return len(made)

    assert cost(40) < 2.5 * cost(20)


def test_an_empty_table_leaves_no_trace():
    assert looks_like("<table border=1><tr><td><td></table>a", "a")


@pytest.mark.parametrize("seed", range(30))
def test_the_rules_hold_and_no_words_overlap(seed, monkeypatch):
    if seed % 2:  # checkpoints inside tables, a short look-ahead, and rows that are spilt
        monkeypatch.setattr(flow, "STRETCH", 300)
        monkeypatch.setattr(table, "SCANNED_ROWS", 3)
        monkeypatch.setattr(table_rows, "LONGEST_ROW", 200 * seed)
    document, settings = generated_tables.Document(seed), generated.settings(seed)
    opener = partial(Book.from_html, document.html)
    Rules(opener, document.text, settings, in_order=False, each_page=assert_no_overlap).check_all()


@cache
def letters_as_blocks(path, settings):
    """test_corpus_text.py vouches for the text that is shown with the cells set as blocks."""
    plain = replace(settings, user_css="td, th { display: block }", justify=False, hyphenate=False)
    with Book.open(path, plain) as book:
        return Counter(ink("".join(page.text for page in forwards(book))))


@pytest.mark.parametrize("size", [(758, 1024, 24), (480, 800, 20), (240, 320, 16)], ids=str)
@pytest.mark.parametrize(
    "pattern",
    ["web/docs/*", "web/table-layout/*", "web/articles/wikipedia*/source.html", "epub/se-*"],
)
def test_corpus_tables_keep_their_text_and_do_not_overlap(corpus, pattern, size):
    width, height, font_size = size
    settings = Settings(width=width, height=height, font_size=font_size, prefetch=0)
    for path in corpus.glob(pattern):
        with unpainted(), Book.open(path, settings) as book:
            shown = Counter()
            for page in forwards(book):
                assert_no_overlap(page)
                shown.update("".join(word.text for word in page.words))
            # A web page may hide text on a small screen. These books do not.
            same = Settings(prefetch=0) if path.suffix == ".epub" else settings
            assert shown == letters_as_blocks(path, same)


SOUP = (
    *("<table>", "<table border=1>", "<table cellspacing=0>", "</table>", "<thead>", "<tfoot>"),
    *("<caption>", "<tr>", "<tr>", "</tr>", "<td>", "<td>", "<td>", "<th>", "<td rowspan=2>"),
    *("<td colspan=2>", "<td style=display:inline>", "<tr style=display:inline>", "<form>"),
    *("<div style=float:left>", "<span style=float:right>", "<b style=float:left>", "<p class=d>"),
    *("</div>", "</span>", "<b>", "</b>", "<a href=x>", "</a>", "<br clear=all>", "<li>", "<hr>"),
    *("@",) * 16,
)


@pytest.mark.parametrize("seed", range(60))
def test_tag_soup_loses_no_word(seed):
    chance, numbers = random.Random(seed), count()

    def words(_):
        return "".join(f"w{next(numbers)} " for _ in range(chance.choice((1, 3, 25))))

    body = re.sub("@", words, "".join(chance.choices(SOUP, k=70)))
    html = "<style>.d::first-letter {float:left; font-size:3em}</style>" + body
    settings = Settings(width=400, height=150, font_size=14, prefetch=0)
    text = re.sub("<.*?>", "", body)
    Rules(partial(Book.from_html, html), text, settings, samples=2, in_order=False).check_all()


def test_one_border_does_not_put_a_play_in_smaller_type():
    speech = "<tr><td>Guildenstern<td>" + "word " * 200
    brace = "<tr><td>Both<td style='border-left: 1px solid'>Aye"
    html = f"<table>{speech * 3}{brace}</table>"
    assert page_of(html, width=440).words[1].box[0] == MARGIN


@pytest.mark.parametrize("ending", ["&nbsp;", "&emsp;", "<input>"])
def test_a_cell_that_ends_in_a_wide_space_takes_no_room_from_its_neighbours(ending):
    page = page_of(f"<table><tr><td>Search:<td>x{ending}<td>y{ending}</table>")
    assert page.words[0].text == "Search:"
