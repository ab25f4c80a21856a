"""A table that is too wide for the screen, read a cell at a time: each row is a labelled record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeGuard

from reader.layout.geometry import Geometry
from reader.layout.marks import Bar
from reader.layout.objects import Band, Cell, DisplayObject, Lead, Paragraph, Piece, Text
from reader.layout.slices import Slice
from reader.layout.strips import Part, Strip
from reader.layout.table_grid import HAIRLINE_GREY, SetAll
from reader.markup.references import decode_text
from reader.style.style import Style

_LONGEST_LABEL = 60
_MOST_LINES_KEPT_TOGETHER = 8


class Records:
    def __init__(self, head: Sequence[Band], *, ruled: bool) -> None:
        titled = any(len(band.cells) > 1 for band in head)  # then a row of one cell is a title
        rows = (band.cells for band in head if len(band.cells) > titled)
        self._head = [cell for cells in rows for cell in cells if cell.objects]
        self._ruled = ruled
        self._label_styles: dict[Style, Style] = {}
        self._labels: dict[tuple[int, int], str] = {}

    def set_band(
        self, band: Band, geometry: Geometry, set_all: SetAll, *, in_head: bool
    ) -> list[Slice]:
        inset, inset_end = geometry.insets[band.style]
        inner = geometry.within(geometry.measure - inset - inset_end, flush=self._ruled)
        slices: list[Slice] = []
        for row, _ in groupby(cell.row for cell in band.cells if cell.objects):
            record: list[Slice] = []
            fields = list(self._fields(band, row, labelled=not in_head))
            for objects in fields if self._head and not in_head else self._run_together(fields):
                field = set_all(objects, inner)
                if field:
                    field[0].gap = geometry.em // (8 if self._ruled else 3)
                record += field
            if record:
                slices += self._framed(record, inset, inner)
        return slices

    def _run_together(self, fields: list[list[DisplayObject]]) -> list[list[DisplayObject]]:
        """Short cells with no labels, such as a header's or a menu's, share a line."""
        lines = [item for objects in fields for item in objects if _is_short(item)]
        if len(lines) < 2 or not len(lines) == len(fields) == sum(map(len, fields)):
            return fields
        pieces: list[Piece] = []
        for line in lines:
            if pieces:
                pieces.append(Text(" ", line.pieces[0].start, line.style, "added"))
            if pieces and self._ruled:
                pieces.append(Text("·\xa0", line.pieces[0].start, line.style, "added"))
            pieces += line.pieces
        return [[lines[0]._replace(pieces=pieces)]]

    def _fields(self, band: Band, row: int, *, labelled: bool) -> Iterator[list[DisplayObject]]:
        cells = [cell for cell in band.cells if 0 <= row - cell.row < cell.rows]
        filled = [cell for cell in cells if cell.objects and cell.row == row]
        own, last = filled[0], filled[-1]
        for cell in sorted(cells, key=lambda cell: cell.column):
            label = self._label(cell) if labelled else ""
            if not cell.objects:
                # With no labels, only its place in the row says what a value is.
                if self._ruled and not self._head and cell.row == row and cell.column < last.column:
                    yield [self._added("", "–", cell)]
            elif cell.row == row:
                yield self._with_label(label, cell)
            elif label and (text := _plain_text(cell)):  # a spanning cell belongs to each row
                yield [self._added(f"{label}: ", text, own)]

    def _label(self, cell: Cell) -> str:
        """The headers over a cell. One that spans the whole row has none."""
        key = (cell.column, cell.columns)
        if key not in self._labels:
            first, last = cell.column, cell.column + cell.columns
            over = [h for h in self._head if h.column < last and first < h.column + h.columns]
            if cell.columns > 1 and len(over) == len(self._head):
                over = []
            self._labels[key] = ", ".join(filter(None, map(_plain_text, over)))
        return self._labels[key]

    def _with_label(self, label: str, cell: Cell) -> list[DisplayObject]:
        first, *rest = cell.objects
        if not label:
            return cell.objects
        line = self._added(f"{label.rstrip(':')}: ", "", cell)
        if isinstance(first, Paragraph) and not first.lead.markers:
            return [first._replace(pieces=line.pieces + first.pieces), *rest]
        return [line, *cell.objects]

    def _added(self, label: str, text: str, cell: Cell) -> Paragraph:
        style = cell.style
        if style not in self._label_styles:
            bold = style.type._replace(bold=True)
            self._label_styles[style] = replace(style, type=bold, white_space="normal")
        parts = ((label, self._label_styles[style]), (text, style))
        pieces: list[Piece] = [Text(part, cell.start, own, "added") for part, own in parts if part]
        return Paragraph(Lead(), style, cell.start, pieces)

    def _framed(self, record: list[Slice], inset: int, geometry: Geometry) -> list[Slice]:
        """Moved in to the table's edge, kept together if short, and under a line."""
        strips: list[Slice] = []
        for piece in record:
            above = geometry.em // 4 if self._ruled and not strips else 0
            above *= above + piece.extent <= geometry.depth
            line = Bar((inset, 0, inset + geometry.measure, 1), HAIRLINE_GREY)
            strip = Strip(
                above + piece.extent, [Part(inset, above, piece)], [line] if above else []
            )
            strip.gap, strip.page_break = (
                piece.gap if strips else geometry.em // 3,
                piece.page_break,
            )
            if strips and self._ruled and len(record) <= _MOST_LINES_KEPT_TOGETHER:
                strip.page_break = "avoid"
            strips.append(strip)
        return strips


def _is_short(item: DisplayObject) -> TypeGuard[Paragraph]:
    if not isinstance(item, Paragraph) or item.lead.markers or item.style.boxes:
        return False
    texts = [piece.source.strip() for piece in item.pieces if isinstance(piece, Text)]
    return len(texts) == len(item.pieces) and sum(map(len, texts)) <= _LONGEST_LABEL


def _plain_text(cell: Cell) -> str:
    paragraphs = (item for item in cell.objects if isinstance(item, Paragraph))
    text = " ".join(
        "".join(
            decode_text(piece.source) if piece.origin == "source" else piece.source
            for piece in paragraph.pieces
            if isinstance(piece, Text) and piece.style.rise <= 0  # not a note's number
        )
        for paragraph in paragraphs
    )
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
