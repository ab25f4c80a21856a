"""Display objects: what the document shows, not yet measured. They hold at any font size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from reader.limits import ALT_CHARACTERS
from reader.style.style import Break, CellLook, Style

Origin = Literal["source", "literal", "added"]
"""Source text, with references or without; or what layout adds, which is not in `page.text`."""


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
    if len(alt) > ALT_CHARACTERS:
        alt = alt[:ALT_CHARACTERS] + "…"
    return Text(f"[{' '.join(alt.split()).strip('[]')}]", start, style, "added")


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
    beside_float: bool = False
    """Whether it is set together with the float before it."""


NO_LEAD = Lead()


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


class Cell(NamedTuple):
    row: int
    """Within its band."""
    column: int
    rows: int
    columns: int
    is_header: bool
    start: int
    style: Style
    objects: list["DisplayObject"]


@dataclass(frozen=True, slots=True)
class TableRun:
    """Names the bands that follow one another in a table, and so share their columns."""

    start: int
    columns: tuple[CellLook, ...] = field(compare=False)
    """From `col` elements."""
    looks_like_layout: bool = field(compare=False)
    head: tuple["Band", ...] = field(compare=False)
    """The table's head, if that was in an earlier run."""


class Band(NamedTuple):
    """One row of a table, or the several that cells span. Its style is the table's."""

    lead: Lead
    style: Style
    end: int
    run: TableRun
    cells: Sequence[Cell]
    rows: int
    is_head: bool
    is_moved: bool = False
    """A foot that is shown at the table's end, though it was written earlier."""
    boxes_closed: int = 0


class Float(NamedTuple):
    """It comes before the paragraph that it was written in."""

    lead: Lead
    style: Style
    end: int
    block: Style
    """Of the block that holds it."""
    objects: list["DisplayObject"]
    boxes_closed: int = 0


DisplayObject = Paragraph | Rule | Band | Float


def lone_text(cell: Cell) -> Text | None:
    """The one piece of text that is all a cell holds, if it is so plain."""
    match cell.objects:
        case [Paragraph(lead, _, _, [Text() as text])] if not lead.markers:
            return text
    return None
