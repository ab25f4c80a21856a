"""Blocks and rows that repeat earlier markup take a short cut, which must change nothing."""

import random
import sys
from dataclasses import fields
from operator import attrgetter

import pytest

from reader.layout import flow
from reader.layout.objects import TableRun
from reader.layout.passage import Passage
from reader.layout.patterns import Refilled
from reader.layout.repeats import Repeats
from reader.markup.tags import Tag
from reader.style.cascade import Situation
from reader.style.state_stack import StateStack
from reader.style.style import Style
from tests.support.reading import book_of, forwards, pixels

SHEETS = (
    "", "", "tr:nth-child(even) {background: #ccc}", "tr:nth-child(3n) td {font-weight: bold}",
    "td:first-child {color: gray; text-align: right}", "td::first-letter {font-size: 150%}",
    "td {text-transform: uppercase}", "td {text-indent: 1em}", "td {white-space: pre}",
    "td {padding: 0}", "td {vertical-align: bottom} b {font-size: 150%}",
    "i {margin-right: 1em}", "tr + tr > td + td {font-family: monospace}",
    "td {font-variant: small-caps}", "td::after {content: '!'}",
)  # fmt: skip
TABLES = ("", "border=1", "border=1 cellpadding=7 width=100%", "dir=rtl", "style='border:solid'")
CELLS = (
    *("<td>{}</td>",) * 8, "<td align=right>{}</td>", "<td align=center>{}</td>", "<th>{}</th>",
    "<td><b>{}</b></td>", "<td><i>{}</i></td>", '<td><a href="#{}">{}</a></td>', "<td>{}",
    "\n <td>\n  {}\n </td>", "<td><p>{}</p></td>", "<td>{}<br>{}</td>", "<td title='a>b'>{}</td>",
    "<td><!-- a > b -->{}</td>", "<td colspan=2>{}</td>", "<td><ul><li>{}</ul></td>",
    "<td><sup>{}</sup></td>", "<td hidden>{}</td>", "<td bgcolor=silver>{}</td>",
    "<td>{} <b>{}</b></td>", "<td><p>{}</p><p style='border: solid'>{}</p></td>",
    "<td>{}<img alt=a></td>", "<td valign=middle><u>{}</u></td>",
)  # fmt: skip
WORDS = (
    *("1", "250", "12.50", "A", "Wharf", "office", "in stock", "Ty.", "jiff", "Åland", "3 > 2") * 6,
    "", " ", "&nbsp;", "a&amp;b", "&lt;5", "two  spaces", "line\nend", "trailing ", "so\xadft",
    "no\xa0break", "שלום", "中文，字。", "e\u0301", "many words that need a second line to fit",
    "Unbreakableandverylongindeed",
)  # fmt: skip
BETWEEN = (*("\n",) * 150, "stray", "<tr></tr>", "</tbody><tbody>", "<b>", "<script>x</script>")

PROSE_SHEETS = (
    "",
    "",
    "p + p {text-indent: 1em; margin: 0}",
    "p:nth-child(3n) {margin: 3em}",
    "h2 + p::first-letter {float: left; font-size: 3em}",
    "p::first-letter {font-weight: bold}",
    "p {white-space: pre-wrap}",
    "p, div {border: solid}",
    "i {float: right}",
    "i {display: block}",
    "i {margin-right: 1em}",
    "i::before {content: '*'}",
    "b {display: none}",
    "div {display: list-item}",
    "p {break-inside: avoid} div {break-after: page}",
    "h2 ~ div {margin: 2em}",
    "p:first-of-type {margin: 2em}",
    "div {display: inline}",
)
LABEL_SHEETS = (
    "", "#n17 {display: block; color: gray}", "a[HREF$='2'] {display: block}",
    "a[name=n23] {display: block}", r"#\6e 17 {display: block; color: gray}",
)  # fmt: skip
BLOCKS = (
    "<p>{}</p>", "<p>{}", "\n <p class=a>\r\n  {}\n </p>", "<div>{}</div>", "<p>{}<br>{}</p>",
    "<p>{}<i>{}</i> <b>{}</b></p>", "<h2>{}</h2>", "<h2>Chapter {}</h2>", "<pre>{}</pre>",
    "<div><br/><br/></div>", "<div><p>{}</p></div>", "<p><b>{}</p>", "<p><b><div>{}</b>{}</div>",
    "<p title='a>b'>{}</p>", "<p><!-- <p> a -->{}</p>", "<p>{}</p><hr>", "<dd>{}<dt>{}",
    "<p><noscript>{}</noscript></p>", "<p><textarea>{}</textarea></p>", "<p><img alt=a>{}</p>",
    "<p></p>", "<p>{}</p>{}",
    "<p>a < {}</p>", '<p><a name="n{n}" id="n{n}"></a>{}</p>', '<p id="n{n}">{}</p>',
    """<p><img alt='a id="{n}"'>{}</p>""", '<p>< id="{n}"<b>{}</b></p>',
    '<p><a href="#{n}">{}</a></p>', "<div><ol><li>{}</ol></div>", "<p><svg><path/></svg>{}</p>",
)  # fmt: skip
PROSE = (*WORDS, "&ldquo;So", "- and", "&lt;b>", "a&#10;b", "\0", "&nbsp;&shy;", "long " * 90)
AROUND = (
    *("",) * 90, "<blockquote>", "</blockquote>", "<ol><li>", "</ol>", "<b>", "</b>", "<table><td>",
    "</table>", "<span style='float: left'>a</span>", "<style>p {margin: 1.5em}</style>",
)  # fmt: skip

spelt_out = attrgetter(*(field.name for field in fields(Style)))


def generated_prose(seed):
    chance = random.Random(seed)
    forms = [*chance.choices(BLOCKS[:8], k=2), BLOCKS[seed % len(BLOCKS)]]
    blocks = (
        chance.choice(forms).format(*chance.choices(PROSE, k=3), n=n % 20 + 10)
        + chance.choice(AROUND)
        for n in range(150)
    )
    sheet = chance.choice(PROSE_SHEETS) + chance.choice(LABEL_SHEETS)
    return f"<style>{sheet}</style>{''.join(blocks)}"


def generated(seed):
    chance = random.Random(seed)
    cells = [*chance.choices(CELLS[:12], k=chance.randint(1, 3)), CELLS[seed % len(CELLS)]]
    markup = "".join(chance.sample(cells, len(cells)))
    closing = "" if seed % 4 == 3 else "</tr>"
    rows = (
        f"<tr>{markup.format(*chance.choices(WORDS, k=8))}{closing}{chance.choice(BETWEEN)}"
        for _ in range(90)
    )
    head = chance.choice(("", "<tr><th>One</th><th>Two</th></tr>"))
    table = f"<table {chance.choice(TABLES)}>{head}{''.join(rows)}</table>"
    return f"<style>{SHEETS[seed % len(SHEETS)]}</style>{table}<p>After"


def read(html, **settings):
    with book_of(html, **settings) as book:
        pages = list(forwards(book))
    return [(pixels(page), page.text, page.words, page.position) for page in pages]


def take_no_short_cut(monkeypatch):
    monkeypatch.setattr(Repeats, "take", lambda self, flow, parser: parser.offset)


@pytest.mark.parametrize("seed", range(45))
def test_the_short_cut_gives_the_same_pixels_words_and_positions(seed, monkeypatch):
    monkeypatch.setattr(flow, "STRETCH", 1500)
    html, settings = (
        generated(seed),
        {"width": (700, 700, 330)[seed % 3], "depth": (8, 1)[seed % 2]},
    )
    quick = read(html, **settings)
    take_no_short_cut(monkeypatch)
    assert quick == read(html, **settings)


def plain(value):
    """With what is compared by identity spelt out."""
    if isinstance(value, Tag):
        return value.name, value.raw_attrs
    if isinstance(value, Situation):
        return plain(value.parent), value.context, value.names_seen
    if isinstance(value, tuple | list | Refilled):
        return [plain(each) for each in value]
    if isinstance(value, TableRun):
        return value.start
    return spelt_out(value) if isinstance(value, Style) else value


def stretches(skim):
    """Each one's objects, and the checkpoint after it."""
    flows = (skim.whole(0, number) for number in range(skim.checkpoint_count + 1))
    return [plain((each.objects, each.following)) for each in flows]


@pytest.mark.parametrize("seed", range(2 * len(BLOCKS)))
def test_the_short_cut_gives_the_same_objects_and_checkpoints(seed, monkeypatch):
    monkeypatch.setattr(flow, "STRETCH", 700)
    with book_of(generated_prose(seed), height=64) as book:
        skim = book._cursor.edition.binding.skim
        skim.stretch_at(0, sys.maxsize)
        skimmed, quick = plain(skim.known(0)[0]), stretches(skim)
        take_no_short_cut(monkeypatch)
        assert quick == stretches(skim)
        assert [*skimmed, None] == [checkpoint for _, checkpoint in quick]


@pytest.mark.parametrize(
    "selector",
    ["#n777", r"#\6e 777", "[id=n777]", "a[HREF$='777']", "[title~=t777]", "[name=n777]"],
)
@pytest.mark.parametrize("is_users", [False, True])
def test_a_selector_can_single_out_one_of_many_like_links(selector, is_users):
    link = '<p><a id="n{0}" name=n{0} href="#{0}" title=\'t{0}\'>w{0}</a> and</p>'
    html, rule = "".join(map(link.format, range(640, 790))), selector + " {display: none}"
    html, user_css = (html, rule) if is_users else (f"<style>{rule}</style>{html}", "")
    with book_of(html, user_css=user_css) as book:
        text = book.goto(fraction=1).text
    assert "w776" in text and "w777" not in text and "w778" in text


@pytest.mark.parametrize("form", ["<p>{}</p>\n", "<P>{}", "<div><span>{}</span></div>"])
def test_a_jump_into_a_novel_parses_few_of_its_paragraphs(form, monkeypatch):
    html = "".join(form.format(f"&ldquo;Paragraph {n}") for n in range(4000))
    opened, push = [], StateStack.push
    monkeypatch.setattr(StateStack, "push", lambda *a: opened.append(1) or push(*a))
    with book_of(html) as book:
        assert "Paragraph 3999" in book.goto(fraction=1).text
    assert len(opened) < 400


@pytest.mark.parametrize("sheet", ["", "tr:nth-child(even) {background: #ccc}"])
def test_a_page_of_a_long_plain_table_sets_few_of_its_cells_in_full(sheet, monkeypatch):
    rows = "".join(f"<tr><td>{n}</td><td align=right>item {n}</td></tr>\n" for n in range(2000))
    passages, make = [], Passage.__init__
    with book_of(f"<style>{sheet}</style><table border=1>{rows}</table>") as book:
        book.goto(fraction=0.5)
        monkeypatch.setattr(Passage, "__init__", lambda *a: passages.append(make(*a)))
        pages = [book.next() for _ in range(20)]
        assert not any(page.has_pictures for page in pages)
        assert len(passages) < 20
        assert sum(page.text.count("item") for page in pages) > 300
