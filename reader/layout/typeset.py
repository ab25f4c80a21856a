"""One display object to its slices."""

from itertools import groupby

from reader.layout.geometry import Geometry
from reader.layout.line_breaking import LineBreaker
from reader.layout.marks import GlyphRun
from reader.layout.objects import DisplayObject, Marker, Paragraph, Picture, Rule, Text
from reader.layout.passage import Passage
from reader.layout.pictures import SizedPicture, size_picture
from reader.layout.slices import BoxSlice, Slice
from reader.style.style import Style


def typeset(item: DisplayObject, geometry: Geometry) -> list[Slice]:
    inset, inset_end = geometry.insets[item.style]
    room = geometry.measure - inset - inset_end
    if isinstance(item, Rule):
        slices: list[Slice] = [BoxSlice(inset, (room, max(geometry.em // 20, 1)), item.start)]
    else:
        slices = _paragraph(item, inset, room, geometry)
    if slices:
        slices[0].gap = geometry.gap(item.lead, item.style)
        slices[0].may_start_page = not item.lead.after_heading
    return slices


def _paragraph(paragraph: Paragraph, inset: int, room: int, geometry: Geometry) -> list[Slice]:
    pieces = [
        size_picture(piece, room, geometry) if isinstance(piece, Picture) else piece
        for piece in paragraph.pieces
    ]
    markers = paragraph.lead.markers
    slices: list[Slice] = []
    for alone, group in groupby(pieces, _standing_alone):
        if alone:
            # Centred, as in a book, wherever its paragraph's text is set.
            size, middle = (alone.width, alone.height), inset + (room - alone.width) // 2
            new: list[Slice] = [BoxSlice(middle, size, alone.start, alone.reference)]
        elif new := _lines(Passage(list(group), geometry), paragraph.style, markers, geometry):
            markers = ()
        if slices and new:
            new[0].gap = geometry.em // 3
        slices += new
    return slices


def _standing_alone(piece: Text | SizedPicture) -> SizedPicture | None:
    return piece if isinstance(piece, SizedPicture) and piece.stands_alone else None


def _lines(
    passage: Passage, style: Style, markers: tuple[Marker, ...], geometry: Geometry
) -> list[Slice]:
    runs, indent = _place_markers(markers, style, geometry) if markers else ((), 0)
    lines = LineBreaker(passage, style, geometry).lines(indent)
    if lines:
        lines[0].extras += runs
    # No first or last line alone on its page, and no heading split between two.
    for line in lines[1:] if style.heading else lines[1:2] + lines[1:][-1:]:
        line.may_start_page = False
    return list(lines)


def _place_markers(
    markers: tuple[Marker, ...], style: Style, geometry: Geometry
) -> tuple[tuple[GlyphRun, ...], int]:
    """Markers hang before their items' text. One too wide for that pushes the first line in."""
    runs, edge = [], 0
    for marker in markers:
        if marker.text:
            font = geometry.font[marker.style._replace(family=None)]
            glyphs, advances = font.shape(marker.text)
            width = sum(advances) + font.size // 3
            x = max(geometry.insets[marker.style][0] - width, edge)
            if x + width <= geometry.measure - geometry.insets[style][1] - geometry.em:
                runs.append(GlyphRun(font, marker.style.ink, glyphs, advances, x, 0))
                edge = x + width
    return tuple(runs), max(edge - geometry.insets[style][0], 0)
