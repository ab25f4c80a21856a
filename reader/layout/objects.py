"""Display objects: what the document shows, not yet measured. They hold under any settings."""

from typing import NamedTuple

from reader.markup.tags import Tag
from reader.style.style import Style


class Text(NamedTuple):
    """A piece of a paragraph in one style."""

    source: str
    start: int
    style: Style
    literal: bool = False
    """Whether `&` means itself."""
    added: bool = False
    """Supplied by layout, at `start`, and so no part of the document's text."""


class Picture(NamedTuple):
    key: str | None
    tag: Tag
    start: int
    style: Style


Piece = Text | Picture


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
    after_heading: bool = False


class Paragraph(NamedTuple):
    """The pieces between two forced line breaks."""

    lead: Lead
    style: Style
    end: int
    pieces: list[Piece]


class Rule(NamedTuple):
    lead: Lead
    style: Style
    end: int
    start: int


DisplayObject = Paragraph | Rule
