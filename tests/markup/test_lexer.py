import random

import pytest

from reader.markup import lexer
from reader.markup.lexer import LITERAL, MARKUP, SKIPPED, TEXT, FixedContext, tokens
from reader.markup.references import decode_text, decoded_offsets


def plain(stream):
    return [
        (kind, (value.name, value.closes, value.raw_attrs) if kind == MARKUP else value, start, end)
        for kind, value, start, end in stream
    ]


def shown(html):
    return "".join(value for kind, value, _, _ in tokens([html]) if kind == TEXT)


def first_tag(html):
    return next(value for kind, value, _, _ in tokens([html]) if kind == MARKUP)


def test_tokens_carry_their_source_range():
    assert plain(tokens(["a<B x=1>c<!--d--></b>"], offset=100)) == [
        (TEXT, "a", 100, 101),
        (MARKUP, ("b", False, " x=1"), 101, 108),
        (TEXT, "c", 108, 109),
        (SKIPPED, "<!--d-->", 109, 117),
        (MARKUP, ("b", True, ""), 117, 121),
    ]


@pytest.mark.parametrize(
    "skipped",
    [
        "<!-- x > y -- z -->",
        "<!-->",
        "<!--->",
        "<!-- x --!>",
        "<!DOCTYPE html>",
        '<?xml version="1.0"?>',
        "<?xml:namespace prefix=o />",
        "<?php if ($x > 1) echo '<p>'; ?>",
        "<?= $x->y ?>",
        "<% if x > 1 then %>",
        "</>",
        "<script>if (x<y) s = '</p>'</script>",
        "<script><!-- write('<script></script>') --></SCRIPT >",
        "<script/>",
        "<style>p > b {}</style>",
        '<div title="<b>x</b>">',
        """<a href="<?php echo "x>" ?>">""",
        "<td <% if x > 1 %> nowrap>",
    ],
)
def test_only_the_text_around_markup_is_text(skipped):
    assert shown(f"a{skipped}b ?> c") == "ab ?> c"


@pytest.mark.parametrize("html", ["1 < 2 <3 <", "a <% b", "x <= y"])
def test_a_bracket_that_starts_nothing_is_text(html):
    assert shown(html) == html


def test_attributes_as_browsers_read_them():
    tag = first_tag("""<TD nowrap WIDTH=100% a='x"y' a=2 b = "&lt;" href=/p?q&copy=1/>""")
    assert tag.attrs == {
        "nowrap": "",
        "width": "100%",
        "a": 'x"y',
        "b": "<",
        "href": "/p?q&copy=1/",
    }
    assert not tag.empty
    assert tag.number("width") is None


def test_raw_text_holds_no_tags():
    assert plain(tokens(["<xmp><b>&lt;</xmp>"]))[1] == (LITERAL, "<b>&lt;", 5, 12)
    assert plain(tokens(["<textarea><b></textarea>"]))[1] == (TEXT, "<b>", 10, 13)


def test_references_decode_and_keep_their_offsets():
    assert (
        decode_text("&amp;&#65;&#x42;&#151;&notit;&nbsp&bogus;&#0;") == "&AB—¬it;\xa0&bogus;\ufffd"
    )
    assert list(decoded_offsets("a&lt;b", 10)) == [10, 11, 15]


def test_line_ends_become_newlines_and_nul_is_left_out():
    source = "a\r\nb\0\rc&#1;&#13;"
    assert decode_text(source) == "a\nb\nc\x01\r"
    assert list(decoded_offsets(source, 0)) == [0, 1, 3, 5, 6, 7, 11]


def test_only_ascii_letters_lose_their_case():
    tag = first_tag("<A\u212a \u0130D=x>")
    assert (tag.name, tag.attrs) == ("a\u212a", {"\u0130d": "x"})


def test_long_text_is_never_cut_inside_a_reference():
    pieces = [value for _, value, _, _ in tokens(["x" + "&hellip;" * 2000])]
    assert max(map(len, pieces)) <= lexer.LONGEST_TEXT
    assert "".join(map(decode_text, pieces)) == "x" + "…" * 2000


PARTS = (
    *("<p>", "</p>", "<a href='", "'", '"', ">", "<", "<!--", "-->", "<?php", "?>", "<%", "%>"),
    *("<script>", "</script>", "<style>", "</style>", "<title>", "</title>", "&amp;", "\r\n"),
    *("<![CDATA[", "]]>", "\0", "</"),
    *("word " * 1000, "字" * 5000, " "),
)


@pytest.mark.parametrize("seed", range(40))
def test_tokens_tile_the_source_wherever_chunks_are_cut(seed):
    chance = random.Random(seed)
    html = "".join(chance.choices(PARTS, k=40))
    context = FixedContext(xml=seed % 2 == 1)
    whole = plain(tokens([html], context=context))
    assert [start for _, _, start, _ in whole] == [0] + [end for _, _, _, end in whole[:-1]]
    assert whole[-1][3] == len(html)
    for size in (1, 7, 4099):
        chunks = (html[at : at + size] for at in range(0, len(html), size))
        assert plain(tokens(chunks, context=context)) == whole


def test_only_what_is_needed_is_read():
    chunks = iter(["<p>" + "word " * 200] * 100)
    next(tokens(chunks))
    assert len(list(chunks)) > 90
