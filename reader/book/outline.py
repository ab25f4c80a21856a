"""What a document says about itself: its title, its author and its anchors."""

from urllib.parse import unquote

from reader.layout.controller import Spot
from reader.markup.elements import HEAD_CONTENT
from reader.markup.nesting import CLOSE, OPEN, TEXT, events
from reader.markup.references import decode_text
from reader.source.document import Document

_AUTHOR_NAMES = ("author", "dc.creator", "dcterms.creator")
_LONGEST_TITLE = 1000


def read_head(document: Document) -> tuple[str, str]:
    """The title and the author, each empty if the head does not give it."""
    title = author = ""
    in_title = False
    for kind, value, _, _ in events(document.sections[0].read):
        if kind == OPEN:
            if value.name not in HEAD_CONTENT and value.name not in ("html", "head"):
                break
            in_title = value.name == "title" and not title
            if value.name == "meta" and value.attrs.get("name", "").lower() in _AUTHOR_NAMES:
                author = author or value.attrs.get("content", "")
        elif kind == CLOSE:
            in_title = False
        elif kind == TEXT and in_title and len(title) < _LONGEST_TITLE:
            title += decode_text(value)
    return " ".join(title.split()), " ".join(author.split())


def find_anchor(document: Document, fragment: str) -> Spot | None:
    """The first element with this id, or link with this name."""
    wanted = {fragment, unquote(fragment)}
    for number, section in enumerate(document.sections):
        for kind, tag, start, _ in events(section.read):
            if kind == OPEN and tag.raw_attrs:
                name = tag.attrs.get("name") if tag.name == "a" else None
                if tag.attrs.get("id") in wanted or name in wanted:
                    return Spot(number, start)
    return Spot(0, 0) if fragment.lower() in ("", "top") else None
