import pytest

from tests.support.reading import MARGIN, line_texts, lines, page_of

LONG = "Summer surprised us with extraordinarily heavy rain"
PROSE = f"{LONG}, and we stopped in the colonnade, and went on in sunlight."


def starts(html):
    return [line[0].box[0] - MARGIN for line in lines(page_of(html))]


@pytest.mark.parametrize(
    "stanza",
    [
        f"<p>{LONG}<br>{LONG}</p>",
        f"<p>{LONG}<br><q>{LONG}</q></p>",
        f"<div>{LONG}</div>\n<div>{LONG}</div>",
        f"<div>{LONG}</div><div><span style='float:right'>5</span>{LONG}</div>",
    ],
)
def test_a_line_of_verse_turns_over_with_an_indent(stanza):
    first, turnover, *second = starts(stanza)
    assert first == 0 < turnover
    assert second[-1] == turnover


def test_verse_is_not_justified_or_hyphenated():
    for width in range(300, 400, 10):
        verse = f"<p lang=en>{LONG}<br>{LONG}"
        assert " ".join(line_texts(verse, width=width)) == f"{LONG} {LONG}"
        assert page_of(verse, width=width).words == page_of(verse, width=width, justify=False).words


@pytest.mark.parametrize(
    "html",
    [
        f"<div>{LONG}</div>",
        f"<p>{LONG}<p>{LONG}",
        f"<p>{LONG}<br><br>{LONG}",
        f"<p>{PROSE}<br>{LONG}<br>{PROSE}",
        f"<div><img alt=Rain></div><div>{LONG}</div>",
        "<p>" + "<br>".join(["满纸荒唐言，一把辛酸泪。" * 3] * 2),
    ],
)
def test_short_paragraphs_are_not_verse(html):
    assert set(starts(html)) == {0}


def test_an_authors_own_turnover_is_kept():
    line = f"<div style='padding-left:1em;text-indent:-1em'>{LONG}</div>"
    assert starts(line * 2) == starts(line) * 2
