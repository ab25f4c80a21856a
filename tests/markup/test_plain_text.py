import textwrap
from functools import partial

import pytest

from reader import Book, Settings
from reader.layout import flow
from reader.markup.nesting import CLOSE, LITERAL, OPEN, RESUMABLE
from reader.markup.plain_text import LONGEST_PIECE, PlainText
from tests.support.rules import Rules

PROSE = " ".join(["The boat went down the river, and Anne saw nobody on either bank."] * 6)
CHINESE = "小船顺着河水慢慢往下走，两岸一个人也看不见，只有风吹芦苇的声音。" * 4
VERSE = "The tide is out\n  And so am I\nThe gulls about\n"
MIXED = (
    f"\n\nCHAPTER I.\n\n{textwrap.fill(PROSE)}\n\n{VERSE}\na    1\nb    2\n\n  x <b>\n  y &lt;\n\n"
)


def reader(text, size=1000):
    return lambda offset: (text[at : at + size] for at in range(offset, len(text), size))


def events(text, size=1000, state=None):
    return list(PlainText(reader(text, size)).events(state, 0))


def outline(text):
    return " ".join(tag.name for kind, tag, _, _ in events(text) if kind == OPEN)[10:]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{textwrap.fill(PROSE)}\n\n" * 2, "p p"),
        (f"{textwrap.fill(PROSE.upper())}\n\n" * 2, "p p"),
        (f"{textwrap.fill(PROSE, initial_indent='   ')}\n" * 3, "p p p"),
        (f"{PROSE}\nYes.\nNo.\n{PROSE}\n", "p p p p"),
        (f"{PROSE}\n\n{VERSE}\n{PROSE}", "p p br br p"),
        (f"第一章 出发\n　　{CHINESE}\n　　{CHINESE}\n第二章\n　　{CHINESE}", "h2 p p h2 p"),
        (f"{textwrap.fill('　　' + CHINESE, 35)}\n" * 3, "p p p"),
        ("Chapter 1\nChapter 2\nChapter 3\n", "p br br"),
        (MIXED, "h2 p p br br pre blockquote p br"),
    ],
    ids=range(9),
)
def test_paragraphs(text, expected, newline):
    assert outline(text.replace("\n", newline)) == expected


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("Chapter Twenty-One", "h2"),
        ("CHAPTER XII. The Storm", "h2"),
        ("XIV", "h2"),
        ("Book II", "h1"),
        ("第一百二十回　甄士隐详说太虚情", "h2"),
        ("第3卷 风起", "h1"),
        ("楔子", "h2"),
        ("Chapter 3 was the best of them", "p"),
        ("Part of it", "p"),
        ("第一回合他就输了。", "p"),
    ],
)
def test_headings(line, tag):
    assert outline(f"{PROSE}\n\n{line}\n\n{PROSE}") == f"p {tag} p"


@pytest.mark.parametrize(
    "text", [MIXED * 3, "word " * 9000, "x" * 40_000, ("x" * 4095 + "\r\n") * 6], ids=range(4)
)
def test_events_are_true_to_the_source_however_it_is_cut_or_resumed(text):
    whole = events(text)
    assert events(text, 7) == whole
    pieces = [(value, text[start:end]) for kind, value, start, end in whole if kind == LITERAL]
    assert all(value.replace("\xa0", " ") == source for value, source in pieces)
    assert all(len(value) <= LONGEST_PIECE for value, _ in pieces)
    assert "".join("".join(value for value, _ in pieces).split()) == "".join(text.split())
    kinds = [event[0] for event in whole]
    assert kinds.count(OPEN) == kinds.count(CLOSE) and RESUMABLE in kinds
    for index, (kind, state, _, _) in enumerate(whole):
        if kind == RESUMABLE:
            assert events(text, state=state) == whole[index:]


def test_verse_keeps_its_indent(write):
    with Book.open(write(VERSE), Settings(prefetch=0)) as book:
        lefts = {word.text: word.box[0] for word in book.page.words}
    assert lefts["And"] > lefts["The"]


def test_the_seven_rules(write, monkeypatch):
    monkeypatch.setattr(flow, "STRETCH", 200)
    text = (MIXED + CHINESE) * 4
    settings = Settings(width=300, height=300, font_size=16, prefetch=0)
    Rules(partial(Book.open, write(text)), text, settings).check_all()


@pytest.mark.parametrize(
    ("name", "chapters"), [("pride-and-prejudice.txt", 61), ("ottsy-i-deti.ru.txt", 28)]
)
def test_corpus_chapters_are_found(corpus, name, chapters):
    with Book.open(corpus / "books" / name, Settings(prefetch=0)) as book:
        assert len(book.toc) == chapters
