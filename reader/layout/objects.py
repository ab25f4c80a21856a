"""Display objects: what the document shows, not yet measured. They hold at any font size."""

from typing import Literal, NamedTuple

from reader.style.style import Break, Style

Origin = Literal["source", "literal", "added", "gap"]
"""Source text, with references or without; or what layout adds, which is not the document's text.

A gap is added too, but it parts words in `page.text`.
"""


class Text(NamedTuple):
    """A piece of a paragraph in one style."""

    source: str
    start: int
    style: Style
    origin: Origin = "source"


class Picture(NamedTuple):
    key: str
    alt: str
    start: int
    style: Style


Piece = Text | Picture


def alt_text(alt: str, start: int, style: Style) -> Text:
    return Text(f"[{' '.join(alt.split())}]", start, style, "added")


class Marker(NamedTuple):
    """A list item's bullet or number."""

    text: str
    style: Style


class Lead(NamedTuple):
    """What comes before an object."""

    space: float = 0.0
    """The largest of the margins that meet here."""
    blank_lines: int = 0
    markers: tuple[Marker, ...] = ()
    page_break: Break = "auto"
    starts_block: bool = False
    boxes_open: int = 0
    """How many of the enclosing boxes already hold something."""


class Paragraph(NamedTuple):
    """The pieces between two forced line breaks."""

    lead: Lead
    style: Style
    end: int
    pieces: list[Piece]
    boxes_closed: int = 0
    """How many of the enclosing boxes end with it."""


class Rule(NamedTuple):
    lead: Lead
    style: Style
    end: int
    boxes_closed: int = 0


DisplayObject = Paragraph | Rule
