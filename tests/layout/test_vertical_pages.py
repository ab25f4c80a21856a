import pytest

from reader import Book, Settings
from reader.source.document import Document
from reader.stats import Stats
from tests.support.reading import MARGIN, boxes, forwards, looks_like, page_of

VERTICAL = "<style>html { writing-mode: vertical-rl }</style>"


@pytest.mark.parametrize(
    "start",
    [
        VERTICAL,
        "<style>body { -epub-writing-mode: vertical-rl }</style>",
        "<html style='writing-mode: tb-rl'>",
        "<style>.vrtl { -webkit-writing-mode: vertical-rl }</style><body class=vrtl>",
        "<html class=vrtl><style>html.vrtl { writing-mode: vertical-rl }</style>",
    ],
)
def test_columns_run_down_and_follow_one_another_leftwards(start):
    placed = boxes(f"{start}<div>一二三</div><div>四</div>")
    first, second = placed["一二三"], placed["四"]
    assert first[1:] == (MARGIN, 400 - MARGIN, MARGIN + 60)
    assert second[1:3] == (MARGIN, first[0])


def test_the_authors_sides_are_those_of_the_screen():
    plain = boxes(f"{VERTICAL}<div>一</div><div>二</div>")["二"]
    moved = boxes(f"{VERTICAL}<div>一</div><div style='margin: 2em 1em 0 0'>二</div>")["二"]
    assert (plain[0] - moved[0], moved[1] - plain[1]) == (20, 40)


def test_only_a_whole_section_is_vertical_and_the_user_can_refuse():
    assert looks_like("<div style='writing-mode: vertical-rl'>一二</div>", "<div>一二</div>")
    refusal = "html, body { writing-mode: horizontal-tb }"
    assert looks_like(VERTICAL + "一二", "一二", user_css=refusal)


@pytest.mark.parametrize(
    ("style", "ems"), [("-epub-text-combine: horizontal", 1), ("text-orientation: upright", 3)]
)
def test_letters_stand_where_the_author_asks(style, ems):
    _, top, _, bottom = boxes(f"{VERTICAL}<span style='{style}'>ABC</span>")["ABC"]
    assert bottom - top == 20 * ems
    assert looks_like(f"<span style='{style}'>ABC</span>", "ABC")


def test_each_section_has_its_own_writing_mode():
    stats = Stats()
    document = Document.from_html("一二三", VERTICAL + "一二三" * 400, "一二三", stats=stats)
    with Book(document, Settings(width=300, height=500, prefetch=0), stats, None) as book:
        pages = list(forwards(book))
        assert [page.right_to_left for page in pages] == [False, *[True] * (len(pages) - 2), False]
        assert book.count_pages() == len(pages)


def test_pages_of_right_to_left_text_advance_leftwards_too():
    assert page_of("<html dir=rtl>שלום").right_to_left
    assert not page_of("<p>Peace, <span dir=rtl>שלום</span>").right_to_left


def test_an_overline_is_a_line_beside_the_column():
    assert looks_like(
        VERTICAL + "<span style='text-decoration: overline'>傍線</span>", VERTICAL + "<u>傍線</u>"
    )


@pytest.mark.parametrize("before", ["<meta charset=utf-8>", "<script>1</script><title>a</title>"])
@pytest.mark.parametrize("root", ["style='writing-mode:vertical-rl'", "class=v", "dir=rtl"])
def test_the_root_keeps_its_attributes_after_what_a_saver_put_before_it(before, root):
    sheet, body = "<style>.v{writing-mode:vertical-rl} p{margin:3em}</style>", "<body><p>日本語"
    saved = page_of(f"{before}{sheet}<html {root}>{body}")
    assert saved.right_to_left
    assert saved.words == page_of(f"<html {root}>{sheet}{body}").words
