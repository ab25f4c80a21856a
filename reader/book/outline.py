"""What a document says about itself: its title, its author and its anchors."""

import re
import sys
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from reader.book.section_source import parser_for
from reader.layout.placed_page import Spot
from reader.markup.elements import HEAD_CONTENT
from reader.markup.nesting import CLOSE, LITERAL, OPEN, TEXT, Event
from reader.markup.references import decode_text
from reader.source.document import Document
from reader.source.limits import TITLE_CHARACTERS
from reader.source.section import Section

_AUTHOR_NAMES = ("author", "dc.creator", "dcterms.creator")
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)])


def events_of(section: Section) -> Iterator[Event]:
    return parser_for(section)(None, sys.maxsize)


def tidy(title: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return " ".join(title.split()).translate(_CONTROLS)[:TITLE_CHARACTERS]


def read_head(document: Document) -> tuple[str, str]:
    """The title and the author, each empty if the document does not give it."""
    first, publication = document.sections[0], document.publication
    title, author = _text_head(first) if first.syntax == "text" else _html_head(first)
    return tidy(publication.title or title), tidy(publication.author or author)


def _text_head(section: Section) -> tuple[str, str]:
    """Project Gutenberg's texts, and many Chinese ones, start with such lines."""
    head = next(section.read(0), "")[:2000]
    title = re.search(r"(?m)^(?:Title|书名|書名)[:：](.*)", head)
    author = re.search(r"(?m)^(?:Author|作者)[:：](.*)", head)
    return title[1] if title else "", author[1] if author else ""


def _html_head(section: Section) -> tuple[str, str]:
    title = author = ""
    in_title = False
    for kind, value, _, _ in events_of(section):
        if kind == OPEN:
            if value.name not in HEAD_CONTENT and value.name not in ("html", "head"):
                break
            in_title = value.name == "title" and not title
            if value.name == "meta" and value.attrs.get("name", "").lower() in _AUTHOR_NAMES:
                author = author or value.attrs.get("content", "")
        elif kind == CLOSE:
            in_title = False
        elif kind in (TEXT, LITERAL) and in_title and len(title) < TITLE_CHARACTERS:
            title += decode_text(value) if kind == TEXT else value
    return title, author


def find_link(document: Document, href: str, here: int) -> Spot | None:
    """Where a link leads from section `here`. A bare `#id` may be in any section."""
    path, _, fragment = href.strip().partition("#")
    if path:
        bases = (document.sections[here].key, *document.publication.link_bases)
        numbers = section_numbers(document)
        keys = (document.resolve(path, base) or "" for base in bases)
        places = [numbers[key] for key in keys if key in numbers][:1]
    else:
        places = sorted(range(len(document.sections)), key=lambda number: number != here)
    for number in places if fragment else ():
        if offsets := find_anchors(document.sections[number], [fragment]):
            return Spot(number, offsets[fragment])
    return Spot(places[0], 0) if places and fragment.lower() in ("", "top") else None


def section_numbers(document: Document) -> dict[str, int]:
    """By key. A file that the spine lists twice has its first number."""
    numbered = reversed(list(enumerate(document.sections)))
    return {section.key: number for number, section in numbered if section.key}


def find_anchors(section: Section, fragments: Collection[str]) -> dict[str, int]:
    """In one pass, the offset of the first element with each id, or link with each name."""
    wanted: dict[str | None, set[str]] = {}
    for fragment in fragments:
        for spelling in (fragment, unquote(fragment)):
            wanted.setdefault(spelling, set()).add(fragment)
    offsets: dict[str, int] = {}
    for kind, tag, start, _ in events_of(section) if fragments else ():
        if kind == OPEN and tag.raw_attrs:
            for name in (tag.attrs.get("id"), tag.attrs.get("name") if tag.name == "a" else None):
                for fragment in wanted.pop(name, ()):
                    offsets.setdefault(fragment, start)
            if len(offsets) == len(fragments):
                break
    return offsets
