"""One display object to its slices."""

from itertools import groupby

from reader.layout.boxes import box_depth, enclose
from reader.layout.geometry import Geometry
from reader.layout.line_breaking import LineBreaker
from reader.layout.marks import GlyphRun
from reader.layout.objects import DisplayObject, Marker, Paragraph, Picture, Rule, Text
from reader.layout.passage import Passage, oriented
from reader.layout.pictures import SizedPicture, size_picture
from reader.layout.slices import Oblong, Slice
from reader.style.style import Style

_LEAST_SINK = 2.5  # ems; less than this is only an element's ordinary margin


def typeset(item: DisplayObject, geometry: Geometry) -> list[Slice]:
    item = oriented(item) if isinstance(item, Paragraph) else item
    lead, style = item.lead, item.style
    markers, indent = _place_markers(lead.markers, style, geometry) if lead.markers else ((), 0)
    if lead.starts_block and any(style.indent) and not markers:
        indent = max(geometry.inset(style.indent), -geometry.insets[style][_near(style)])
    slices = _rule(item, geometry) if isinstance(item, Rule) else _paragraph(item, indent, geometry)
    if slices:
        first = slices[0]
        first.gap, first.page_break = geometry.gap(lead, style), lead.page_break
        first.markers = markers
    slices = enclose(slices, item, geometry) if style.boxes else slices
    if slices and lead.page_break == "page" and lead.space >= _LEAST_SINK:
        slices[0].sink = min(slices[0].gap, geometry.depth - slices[0].extent)
    return slices


def _rule(rule: Rule, geometry: Geometry) -> list[Slice]:
    inset, inset_end = geometry.insets[rule.style]
    room = length = geometry.measure - inset - inset_end
    if rule.style.width and (wanted := round(geometry.pixels(rule.style.width))) > 0:
        length = min(wanted, room)
    return [Oblong(inset + (room - length) // 2, (length, geometry.stroke(1)), 0, rule.end)]


def _paragraph(paragraph: Paragraph, indent: int, geometry: Geometry) -> list[Slice]:
    style = paragraph.style
    inset, inset_end = geometry.insets[style]
    room = geometry.measure - inset - inset_end
    pieces = [
        size_picture(piece, (room, geometry.depth - box_depth(paragraph, geometry)), geometry)
        if isinstance(piece, Picture)
        else piece
        for piece in paragraph.pieces
    ]
    slices: list[Slice] = []
    for alone, group in groupby(pieces, _standing_alone):
        if alone:
            # Centred, as in a book, wherever its paragraph's text is set.
            size, middle = (alone.width, alone.height), inset + (room - alone.width) // 2
            new: list[Slice] = [Oblong(middle, size, geometry.em, alone.start, alone.key)]
        else:
            passage = Passage(list(group), geometry, bool(style.right_to_left))
            new = [*LineBreaker(passage, style, geometry).lines(indent)]
            _keep_together(new, style)
        if slices and new:
            new[0].gap = geometry.em // 3
        if new:
            slices, indent = slices + new, 0
    return slices


def _standing_alone(piece: Text | SizedPicture) -> SizedPicture | None:
    return piece if isinstance(piece, SizedPicture) and piece.stands_alone else None


def _keep_together(lines: list[Slice], style: Style) -> None:
    """No first or last line alone on its page, and no heading split between two."""
    if len(lines) > 1:
        for line in lines[1:] if style.heading else (lines[1], lines[-1]):
            line.page_break = "avoid"


def _near(style: Style) -> int:
    """Which of a pair of insets is on the side where lines start."""
    return 1 if style.right_to_left else 0


def _place_markers(
    markers: tuple[Marker, ...], style: Style, geometry: Geometry
) -> tuple[tuple[GlyphRun, ...], int]:
    """Markers hang before their items' text. One too wide for that pushes the first line in."""
    near = _near(style)
    inset, inset_end = geometry.insets[style][near], geometry.insets[style][1 - near]
    runs, edge = [], 0
    if style.boxes and (walls := style.insets.walls) > style.boxes[-1].insets.walls:
        edge = geometry.insets_for(style.boxes[-1].insets._replace(walls=walls))[near]
    for marker in markers:
        if marker.text:
            font = geometry.font[marker.style]
            glyphs, advances = font.shape(_seen(marker.text, style))
            width = sum(advances) + font.size // 3
            x = max(geometry.insets[marker.style][near] - width, edge)
            if x + width <= geometry.measure - inset_end - geometry.em:
                left = geometry.measure - x - sum(advances) if near else x
                runs.append(GlyphRun(font, marker.style.ink, glyphs, advances, left, 0))
                edge = x + width
    return tuple(runs), max(edge - inset, 0)


def _seen(marker: str, style: Style) -> str:
    """A number's full stop is on the side of the item's text."""
    return "." + marker[:-1] if style.right_to_left and marker.endswith(".") else marker
