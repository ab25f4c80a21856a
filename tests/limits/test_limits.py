"""What happens at each limit."""

import gc
import tracemalloc
from itertools import chain, repeat

import pytest

from reader import Book, Settings, limits
from reader.layout import flow, skim
from reader.markup import lexer
from reader.markup.nesting import LITERAL, RESUMABLE, events
from reader.paint import svg_process
from reader.source.document import Document
from reader.source.resources import path_of
from reader.stats import Stats
from reader.style.cascade import ReadySheet
from tests.support.reading import backwards, book_of, forwards, ink, looks_like, prose, text_of

HIDE = "{display:none}"


def test_a_quote_that_is_never_closed_ends_with_its_tag():
    assert text_of(f'<p><a href="x>link</a>{prose(2)}') == text_of(f"<p>link{prose(2)}")


def test_a_comment_that_is_never_closed_leaves_a_notice():
    notice = '<img alt="The rest is in a comment that is never closed">'
    assert looks_like(f"<p>a<!--{prose(2)}", f"<p>a{notice}")


def test_a_tag_past_the_limit_leaves_a_notice_that_names_it(monkeypatch):
    monkeypatch.setattr(lexer, "TAG_CHARACTERS", 10_000)
    notice = '<img alt="A tag of over 16 MB is left out">'
    assert looks_like(f'a <img src="{"x" * 50_000}"> b', f"a {notice} b")


@pytest.mark.parametrize(
    ("start", "end"), [("<!--", "-->"), ("<script>", "</script>"), ("<?", ">")]
)
def test_what_is_not_shown_is_not_held(start, end, monkeypatch):
    monkeypatch.setattr(lexer, "UNSHOWN_CHARACTERS", 10_000)
    tracemalloc.start()
    *_, last = lexer.tokens(chain([start], repeat("x" * 10_000, 300), [end, "after"]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert last[1] == "after"
    assert peak < 300_000


def test_long_cdata_resumes_anywhere():
    text = "a <b> &amp; ]] " * 1000
    html = f"<p><![CDATA[{text}]]>"
    stream = list(events(lambda at: [html[at:]], resumable_from=0, xml=True))
    pieces = [event for event in stream if event[0] is LITERAL]
    assert len(pieces) > 3
    assert "".join(html[start:end] for _, _, start, end in pieces) == text
    for index, (kind, state, _, _) in enumerate(stream):
        if kind is RESUMABLE:
            assert list(events(lambda at: [html[at:]], state, 0)) == stream[index:]


def test_long_attributes_are_cut_but_a_picture_is_whole():
    long = "x" * 2 * limits.ATTRIBUTES_CHARACTERS
    [(_, tag, _, _)] = lexer.tokens([f'<img title="{long}" src="data:{long}" id=a>'])
    assert len(tag.attrs["title"]) < limits.ATTRIBUTES_CHARACTERS
    assert (tag.attrs["src"], tag.attrs["id"]) == (f"data:{long}", "a")


def test_a_script_with_a_long_tag_is_still_a_script():
    assert text_of(f'a <script title="{"x" * 200_000}">b<p>c</script> d') == "a d"


def test_a_reference_past_the_limit_names_nothing():
    assert path_of("a" * limits.PATH_CHARACTERS + ".png") == ""


def test_cells_past_the_last_column_keep_their_text():
    rows = "".join(f"<tr><td colspan=999999 rowspan=0>a{n}<td>b{n}" for n in range(30))
    assert ink(text_of(f"<table>{rows}</table>")) == "".join(f"a{n}b{n}" for n in range(30))


def test_the_last_of_50_000_rules_applies():
    rules = "".join(f".c{n}{HIDE}" for n in range(50_000))
    assert text_of(f"<style>{rules}</style><p class=c49999>a<p>b") == "b"


def test_selectors_past_the_work_limit_are_not_tried_but_the_defaults_are():
    misses = "".join(f"[a{n}]{HIDE}" for n in range(limits.SELECTOR_WORK))
    assert looks_like(f"<style>{misses}[id]{HIDE}</style><h1 id=x>a</h1>b", "<h1>a</h1>b")


@pytest.mark.parametrize("end", ["", "</p>"])
def test_an_endless_run_of_floats_has_checkpoints(end, monkeypatch):
    monkeypatch.setattr(flow, "STRETCH", 64)
    monkeypatch.setattr(flow, "_MOST_OBJECTS", 40)
    html = "<style>p{float:left}</style>" + "".join(f"<p>w{n}{end}" for n in range(300))
    with book_of(html) as book:
        words = " ".join(page.text for page in forwards(book)).split()
        assert words == [f"w{n}" for n in range(300)]
        assert book._cursor.edition.binding.skim.checkpoint_count >= 6


def test_generated_text_is_rationed(monkeypatch):
    monkeypatch.setattr(flow, "GENERATED_IN_STRETCH", 6)
    html = "<style>u:after{content:'abc'}</style>" + "<u></u>" * 50 + "end"
    assert looks_like(html, "<u>abcabc</u>end")


def test_forgotten_checkpoints_give_the_same_pages(monkeypatch, tmp_path):
    def from_the_end(**options):
        with Book.open(path, Settings(font_size=12, prefetch=0), **options) as book:
            book.goto(fraction=1)
            return [(page.position, page.text) for page in backwards(book)]

    monkeypatch.setattr(flow, "STRETCH", 512)
    path = tmp_path / "long.html"
    path.write_text(f"<style>li{{margin:1em}}</style><ol>{prose(60).replace('p>', 'li>')}")
    expected = from_the_end(cache_dir=None)
    monkeypatch.setattr(skim, "SKIM_BYTES", 40_000)
    for _ in ("writes the disk cache", "reads it"):
        assert from_the_end(cache_dir=tmp_path / "cache") == expected
    assert list((tmp_path / "cache").rglob("*.checkpoints"))


def test_checkpoints_and_sheets_stay_within_their_limit(monkeypatch):
    def held():
        gc.collect()
        return sum(isinstance(each, flow.Checkpoint | ReadySheet) for each in gc.get_objects())

    monkeypatch.setattr(flow, "STRETCH", 64)
    monkeypatch.setattr(skim, "SKIM_BYTES", 40_000)
    before = held()
    with book_of(prose(300, words=10)) as book:
        assert "p299w9" in list(forwards(book))[-1].text
        assert held() - before < 40


def test_a_sheet_is_freed_once_nothing_uses_it(monkeypatch):
    monkeypatch.setattr(skim, "SKIM_BYTES", 10_000)

    chapters = [f"<style>.c{n}{HIDE}</style><p class=c{n}>no<p>yes" for n in range(50)]
    document = Document.from_html(*chapters, stats=Stats())
    with Book(document, Settings(prefetch=0), Stats(), None) as book:
        assert [page.text for page in forwards(book)] == ["yes"] * 50
        assert len(list(book._cursor.edition.binding.skim.shared.sheets.sources())) < 10


@pytest.mark.parametrize(
    "costly",
    [
        '<g opacity=".9"><circle cx="200" cy="200" r="300"/></g>' * 5000,
        '<path d="M0 0L400 400" stroke="red" stroke-dasharray=".0004"/>' * 1000,
    ],
    ids=["layers", "dashes"],
)
def test_an_svg_past_its_time_or_memory_is_a_pale_box(costly, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", 1)
    with book_of(f'<svg width="380" height="380">{costly}</svg>', depth=8) as book:
        assert book.page.image.getpixel((200, 200)) == 221


def test_a_page_gives_up_on_drawings_once_some_have_run_out_of_time(monkeypatch):
    tried = []

    def overrun(*arguments):
        tried.append(arguments)
        raise TimeoutError

    monkeypatch.setattr("reader.paint.svg.draw_apart", overrun)
    costly = '<svg width="20" height="20"><circle r="9" opacity=".5"/></svg>'
    later = '<p style="break-before:page"><svg width="90" height="90"><circle r="999"/></svg>'
    with book_of(costly * 30 + later) as book:
        assert len(tried) == limits.SVG_OVERRUNS
        assert book.next().image.getextrema()[0] == 0


def test_an_svg_is_the_same_from_either_process():
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="7"></circle></svg>'
    )
    apart = svg_process.draw_apart(svg, {}, limits.SVG_SECONDS, limits.SVG_MEMORY_BYTES)
    assert svg_process.is_plain(svg)
    assert apart == svg_process.draw_here(svg, {})
