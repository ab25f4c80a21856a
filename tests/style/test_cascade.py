import pytest

from reader import Book, Settings
from reader.style import matching
from tests.support.reading import book_of, boxes, forwards, looks_like, prose, text_of

BODY = "<p id=i class=c>word"


def is_shown(sheet, body=BODY, **settings):
    return text_of(f"<style>{sheet}</style>{body}", **settings) == "word"


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [
        ("p {%s}", ".c {%s}"),
        ("body p.c {%s}", "#i {%s}"),
        ("#i {%s}", "p {%s ! IMPORTANT}"),
        (":where(#i) {%s}", "p {%s}"),
    ],
)
def test_the_stronger_rule_wins_in_either_order(weaker, stronger):
    hide, show = weaker % "display:none", stronger % "display:block"
    assert is_shown(hide + show)
    assert is_shown(show + hide)


@pytest.mark.parametrize("value", ["-webkit-box", "revert", "inherit", "block flow", "var(--x)"])
def test_any_real_display_undoes_none(value):
    assert text_of(f"<style>p {{display:none}} p {{display:{value}}}</style><p>a<p>b") == "a\nb"


def test_supports_is_entered_and_a_templates_sheet_is_not():
    assert is_shown("p {display:none} @supports (display:grid) { p {display:grid} }")
    assert text_of("<template><style>p {display:none}</style></template><p>a") == "a"


def test_the_users_sheet_may_change_the_size_of_running_text():
    assert looks_like("<p>word", "<p style='font-size:2em'>word", user_css="p {font-size:1.5em}")
    assert not is_shown("", user_css="p:first-of-type {display:none}")
    assert text_of("<p>a<p>b", user_css="p:first-of-type {display:none}") == "b"
    assert boxes("a", user_css="body {font-size:150%}")["a"][3] == 10 + 39


def test_the_later_of_equals_wins_across_sheets():
    assert is_shown("p {display:none}</style><style>p {display:block}")
    assert not is_shown("p {display:block} p {display:none}")


def test_a_style_attribute_yields_only_to_important():
    body = "<p id=i style='display:block'>word"
    assert is_shown("#i {display:none}", body)
    assert not is_shown("p {display:none !important}", body)


def test_the_users_sheet_wins_over_everything():
    assert is_shown("#i {display:none !important}", user_css="p {display:block}")


def test_the_authors_styles_can_be_ignored():
    html = "<style>p {display:none}</style><p>a<div style='display:none'>b</div><p hidden>c"
    assert text_of(html, author_styles=False) == "a\nb"


def test_switching_styles_keeps_the_place():
    with book_of("<style>p {margin:3em}</style>" + prose(100)) as book:
        word = book.goto(fraction=0.7).words[0].text
        assert word in book.configure(author_styles=False).text.split()[:8]


def test_a_sheet_styles_only_what_follows_but_sees_open_ancestors():
    assert text_of("<div class=a><p>one</p><style>.a p {display:none}</style><p>two") == "one"


@pytest.mark.parametrize(
    "sheet",
    [
        "/* } p { */ p { /* ; */ display: /**/ none }",
        "<!-- p {display:none} -->",
        "/*<![CDATA[*/ p {display:none} /*]]>*/",
        '@charset "x"; a {content:"}"} p {display:none',
        "p {background:url(data:a;b/*c); *zoom:1; ;; nonsense; DISPLAY:NONE}",
        "p {display:none; display:nonsense}",
        "@keyframes k { from {display:block} } @font-face {} p {display:none}",
        "} a {color:'\n} p {display:none}",
        "@media screen { @media (min-width:300px) { p {display:none} } }",
        "@layer base { p {display:none} }",
    ],
)
def test_untidy_sheets_still_apply(sheet):
    assert not is_shown(sheet)


@pytest.mark.parametrize(
    ("query", "applies"),
    [
        ("print", False),
        ("print, screen", True),
        ("not print", True),
        ("only screen and (max-width: 400px)", True),
        ("(max-width: 399.5px)", False),
        ("(min-width: 20em) and (orientation: portrait)", True),
        ("(width > 400px)", False),
        ("(height >= 500px)", True),
        ("(prefers-color-scheme: dark)", False),
        ("amzn-kf8", False),
    ],
)
def test_media_queries_on_a_400_by_600_screen(query, applies):
    assert is_shown(f"@media {query} {{ p {{display:none}} }}") != applies
    assert (text_of(f"<style media='{query}'>p {{display:none}}</style>{BODY}") == "") == applies


def test_linked_and_imported_sheets(write):
    write(
        "@import url(b.css); @import 'c.css' print; .a {display:none} .d {display:block}", "s/a.css"
    )
    write("@import 'a.css'; .b, .d {display:none}", "s/b.css")
    write("p {display:none}", "s/c.css")
    links = "<link rel=stylesheet href=s/a.css><link rel='alternate stylesheet' href=s/c.css>"
    path = write(links + "<link rel=stylesheet href=gone.css><p class=a>a<p class=b>b<p class=d>d")
    with Book.open(path, Settings(prefetch=0)) as book:
        assert [page.text for page in forwards(book)] == ["d"]


def test_rules_that_nothing_could_match_are_never_parsed(monkeypatch):
    parsed, real = [], matching.compile_compound
    monkeypatch.setattr(matching, "compile_compound", lambda *a: parsed.append(a) or real(*a))
    unused = "".join(f".c{n} p, body .d{n} a {{color:red}}" for n in range(5000))
    assert not is_shown(unused + "body .c {display:none}")
    assert len(parsed) < 20
