"""Display objects to their slices."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby, pairwise

from reader.layout.boxes import box_depth, enclose
from reader.layout.floats import set_with_float
from reader.layout.geometry import Geometry
from reader.layout.line_breaking import Exclusion, LineBreaker
from reader.layout.marks import GlyphRun
from reader.layout.objects import (
    Band,
    DisplayObject,
    Float,
    Marker,
    Paragraph,
    Picture,
    TableRun,
    Text,
)
from reader.layout.passage import Passage, oriented
from reader.layout.pictures import SizedPicture, SizedPiece, size_picture
from reader.layout.slices import Oblong, Slice, Unfinished
from reader.layout.square_indents import declared_squares, without_typed_indent
from reader.layout.table import Table
from reader.layout.verse import Verse
from reader.style.style import Style

_LEAST_SINK = 2.5  # ems; less than this is only an element's ordinary margin
_CAPTION_LINES = 3
_LONG_PARAGRAPH = 1500  # characters

TableFor = Callable[[TableRun], Table]


def typeset(
    group: Sequence[DisplayObject], geometry: Geometry, table_for: TableFor, *, lazily: bool = False
) -> list[Slice]:
    """`group` is one object, or floats and the objects that are beside the last of them.

    `lazily`, the slices of a long paragraph may be `Unfinished`.
    """
    item = group[0]
    if isinstance(item, Band):
        return _band(item, geometry, table_for(item.run))
    if not isinstance(item, Float):
        return _single(item, geometry, lazily=lazily)
    boxes = [each for each in group if isinstance(each, Float)]
    slices: list[Slice] = []
    for box in boxes:
        following = group[len(boxes) :] if box is boxes[-1] else ()
        slices += set_with_float(box, following, geometry, set_all, _single)
    return slices


def set_all(objects: Sequence[DisplayObject], geometry: Geometry) -> list[Slice]:
    """The content of a cell or a float."""
    if len(objects) == 1 and isinstance(objects[0], Paragraph):
        return _single(objects[0], geometry)

    @cache
    def table_for(run: TableRun) -> Table:
        bands = (item for item in objects if isinstance(item, Band) and item.run == run)
        return Table(bands, geometry, set_all)

    starts = [at for at, item in enumerate(objects) if not item.lead.beside_float]
    groups = (objects[start:end] for start, end in pairwise([*starts, len(objects)]))
    return [piece for group in groups for piece in typeset(group, geometry, table_for)]


def _band(band: Band, geometry: Geometry, table: Table) -> list[Slice]:
    slices = table.slices(band)
    if slices and band.lead.markers:
        markers, indent = _place_markers(band.lead.markers, band.style, geometry)
        slices[0].markers = () if indent else markers
    # The cells' own borders stand for the table's frame.
    return _led(slices, band, geometry, but_innermost=band.style.has_box and table.has_walls)


def _single(
    item: DisplayObject,
    geometry: Geometry,
    beside: Exclusion | None = None,
    *,
    lazily: bool = False,
) -> list[Slice]:
    typed = 0
    if isinstance(item, Paragraph):
        item, typed = without_typed_indent(oriented(item))
    lead, style = item.lead, item.style
    markers, indent = _place_markers(lead.markers, style, geometry) if lead.markers else ((), 0)
    is_indented = lead.starts_block and any(style.indent) and not (beside and beside.flush)
    if (typed or is_indented) and not markers:
        indent = _indent(item, typed, geometry)
    if isinstance(item, Paragraph):
        is_bare = not (style.boxes or style.keeps_whole)
        slices = _paragraph(item, indent, geometry, beside, lazily=lazily and is_bare)
    else:
        slices = _rule(item, geometry)
    if slices and markers:
        shift = 0
        if beside and beside.extent > 0:
            shift = -beside.end if style.right_to_left else beside.start
        slices[0].markers = tuple(marker._replace(x=marker.x + shift) for marker in markers)
    return _led(slices, item, geometry)


def _indent(item: DisplayObject, typed: int, geometry: Geometry) -> int:
    style = item.style
    if squares := typed or (isinstance(item, Paragraph) and declared_squares(item)):
        return min(squares * geometry.font[style].size, geometry.measure // 3)
    return max(geometry.indent[style], -geometry.insets[style][_near(style)])


def _led(
    slices: list[Slice], item: DisplayObject, geometry: Geometry, *, but_innermost: bool = False
) -> list[Slice]:
    """With the object's lead before them, and its boxes around them."""
    if not slices:
        return slices
    lead, first = item.lead, slices[0]
    if lead.space or lead.blank_lines:
        first.gap = geometry.gap(lead, item.style)
    if item.style.keeps_whole:
        for piece in slices:
            piece.page_break = "inside" if piece.page_break == "auto" else piece.page_break
    first.page_break = lead.page_break
    if len(item.style.boxes) > but_innermost:
        slices = enclose(slices, item, geometry, but_innermost=but_innermost)
    if lead.page_break == "page" and lead.space >= _LEAST_SINK and not slices[0].sink:
        slices[0].sink = min(first.gap, geometry.depth - slices[0].extent)
    return slices


def _rule(rule: DisplayObject, geometry: Geometry) -> list[Slice]:
    inset, inset_end = geometry.insets[rule.style]
    room = length = geometry.measure - inset - inset_end
    if rule.style.width and (wanted := round(geometry.pixels(rule.style.width))) > 0:
        length = min(wanted, room)
    return [Oblong(inset + (room - length) // 2, (length, geometry.stroke(1)), 0, rule.end)]


def _paragraph(
    paragraph: Paragraph, indent: int, geometry: Geometry, beside: Exclusion | None, *, lazily: bool
) -> list[Slice]:
    style = paragraph.style
    inset, inset_end = geometry.insets[style]
    room = geometry.measure - inset - inset_end
    pieces = paragraph.pieces
    texts: list[SizedPiece] = [piece for piece in pieces if isinstance(piece, Text)]
    if texts and len(texts) == len(pieces):
        return _lines(texts, paragraph, indent, geometry, beside, lazily=lazily)
    kept = box_depth(paragraph, geometry) if style.boxes else 0
    if style.keeps_whole:  # a figure, most likely
        kept += _CAPTION_LINES * geometry.pitch(geometry.em)
    page = (room, geometry.picture_depth - kept)
    sized = (size_picture(p, page, geometry) if isinstance(p, Picture) else p for p in pieces)
    slices: list[Slice] = []
    for alone, group in groupby(sized, _standing_alone):
        if alone:
            # Centred, as in a book, wherever its paragraph's text is set.
            size, middle = (alone.width, alone.height), inset + (room - alone.width) // 2
            new: list[Slice] = [Oblong(middle, size, geometry.em, alone.start, alone.key)]
        else:
            new = _lines(list(group), paragraph, indent, geometry, beside)
        if slices and new:
            new[0].gap = geometry.em // 3
        if new:
            slices, indent = slices + new, 0
    return slices


def _standing_alone(piece: SizedPiece) -> SizedPicture | None:
    return piece if isinstance(piece, SizedPicture) and piece.stands_alone else None


def _lines(
    pieces: list[SizedPiece],
    paragraph: Paragraph,
    indent: int,
    geometry: Geometry,
    beside: Exclusion | None,
    *,
    lazily: bool = False,
) -> list[Slice]:
    style, is_verse = paragraph.style, isinstance(paragraph, Verse)
    if any(piece.style.ruby or piece.style.emphasis for piece in pieces):
        from reader.layout.annotated_line import annotated_lines

        return [*annotated_lines(pieces, style, indent, geometry, beside)]
    passage = Passage(pieces, geometry, bool(style.right_to_left))
    lines = LineBreaker(passage, style, geometry, is_verse=is_verse).lines(indent, beside)
    return Unfinished(lines) if lazily and len(passage.text) > _LONG_PARAGRAPH else [*lines]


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
