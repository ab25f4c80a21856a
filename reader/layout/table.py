"""How a table is shown: as a grid, as a grid in smaller type, or as records."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, takewhile

from reader.layout.geometry import Geometry
from reader.layout.objects import Band, Cell, Paragraph, TableRun, Text
from reader.layout.patterns import Refilled
from reader.layout.slices import Slice
from reader.layout.strips import Strip, stacked
from reader.layout.table_columns import column_widths
from reader.layout.table_grid import Grid, SetAll, set_band
from reader.layout.table_records import Records
from reader.layout.table_rows import MOST_HEAD_BANDS
from reader.layout.table_scan import Needs, column_needs
from reader.layout.table_stencil import Stencils
from reader.style.box import WHITE

SCANNED_ROWS = 100
SCANNED_CHARACTERS = 40 * 1024
_SCANNED_OF_LAYOUT = 3 * 1024
_SMALLEST_TYPE = 0.7  # of the user's size
_SMALLEST_PIXELS = 12
_ARTICLE_CHARACTERS = 400
_ARTICLE_EMS = 10  # a column that needs this much holds running text
_STRAY_BORDERS = 0.2  # of the cells; so few only mark something, as a brace does in a play
_TALLEST_REPEATED_HEAD = 0.25  # of the page


class Table:
    """Decided once, from a bounded look at the first bands, so it is the same from any page.

    A later band that does not fit gets columns of its own, or else is shown as records.
    """

    def __init__(self, bands: Iterable[Band], geometry: Geometry, set_all: SetAll) -> None:
        sample, self._is_endless = _sample(iter(bands))
        self._page, self._set_all, self._style = geometry, set_all, sample[0].style
        self._head = _head_of(sample)
        sample = [*sample[0].run.head, *sample]
        self._headers: dict[Grid, Strip | None] = {}
        self._stencils: Stencils | None = None
        self._grid: Grid | None = None
        self._needs: list[Needs] = []
        cells = [cell for band in sample for cell in band.cells]
        bordered = sum(any(cell.style.cell.borders) for cell in cells)
        self.is_bordered = bordered > 0
        self.has_walls = any(cell.style.cell.borders[3] for cell in cells)
        is_data = bool(self._head) or bordered > _STRAY_BORDERS * len(cells)
        if is_data or bordered or not _is_only_blocks(cells, sample[0].run):
            fills_page = all(not c.column for c in cells) and any(map(_is_article, cells))
            self._needs = (
                [Needs(1, geometry.measure)] if fills_page else column_needs(sample, geometry)
            )
            self._grid = self._fitted(self._needs, geometry)
        holds_articles = any(column.least > _ARTICLE_EMS * geometry.em for column in self._needs)
        if self._needs and not self._grid and (is_data or not holds_articles):
            self._shrink(sample)
        is_list = len(self._needs) > 1 and len(sample) > 2 and not sample[0].run.looks_like_layout
        self._records = Records(self._head, ruled=is_data or (is_list and not holds_articles))

    def slices(self, band: Band) -> list[Slice]:
        if self._grid and isinstance(band.cells, Refilled):
            self._stencils = self._stencils or Stencils(self._grid, self._set_all, self._in_full)
            if row := self._stencils.row(band, band.cells):
                return [row]
        return self._in_full(band)

    def _in_full(self, band: Band) -> list[Slice]:
        in_head = bool(self._head) and band.end <= self._head[-1].end
        grid = self._grid
        strips = set_band(band, grid, self._set_all) if grid else None
        if grid and (strips is None or _splits_a_word(strips)):
            grid = self._fitted(column_needs([band], grid.geometry, self._needs), grid.geometry)
            strips = set_band(band, grid, self._set_all) if grid else None
        if grid is None or strips is None:
            slices = self._records.set_band(band, self._page, self._set_all, in_head=in_head)
        else:
            slices = [*strips]
            for strip in () if in_head else strips:
                self._repeat_head(strip, grid)
        for piece in slices:
            if band.is_moved and isinstance(piece, Strip):
                piece.anchor = band.end
        return slices

    def _fitted(self, needs: list[Needs], geometry: Geometry) -> Grid | None:
        page, style = self._page, self._style
        inset, inset_end = page.insets[style]
        room = page.measure - inset - inset_end - self.is_bordered * page.stroke(2)
        wanted = round(page.pixels(style.width)) if style.width else 0
        if self._is_endless or (style.has_box and not self.has_walls):
            wanted = room  # spare room for later rows, or to fill the table's frame
        if (widths := column_widths(needs, room, max(wanted, 0), geometry.em)) is None:
            return None
        left = inset + ((room - sum(widths)) // 2 if style.is_centred else 0)
        if style.right_to_left and not style.is_centred:
            left += room - sum(widths)
        hairlines = bool(self._head) and not self.is_bordered
        return Grid(
            geometry, tuple(accumulate(widths, initial=left)), hairlines, bool(style.right_to_left)
        )

    def _shrink(self, sample: list[Band]) -> None:
        page = self._page
        inset, inset_end = page.insets[self._style]
        room, em = page.measure - inset - inset_end, page.em
        smallest = max(round(_SMALLEST_TYPE * page.settings.font_size), _SMALLEST_PIXELS)
        while not self._grid and em > smallest:
            # Widths scale with the type, give or take rounding, so few sizes need to be tried.
            likely = em * room / sum(column.least for column in self._needs)
            if likely < 0.92 * smallest:
                return
            em = max(min(int(likely), em - 1), smallest)
            smaller = page.within(page.measure, em=em)
            self._needs = column_needs(sample, smaller)
            self._grid = self._fitted(self._needs, smaller)

    def _repeat_head(self, strip: Strip, grid: Grid) -> None:
        if not self._head:
            return
        if grid not in self._headers:
            if len(self._headers) > 16:
                self._headers.clear()
            rows = [
                each for band in self._head for each in set_band(band, grid, self._set_all) or ()
            ]
            parts, height = stacked(rows, 0, 0)
            fits = parts and height <= _TALLEST_REPEATED_HEAD * self._page.depth
            self._headers[grid] = Strip(height, parts) if fits else None
        header = self._headers[grid]
        if header and header.extent + strip.extent <= self._page.depth:
            strip.header, strip.sink = header, header.extent


def _sample(bands: Iterator[Band]) -> tuple[list[Band], bool]:
    """The first bands, and whether they stop short of the table's end."""
    sample, rows = [], 0
    for band in bands:
        sample.append(band)
        rows += band.rows
        most = _SCANNED_OF_LAYOUT if band.run.looks_like_layout else SCANNED_CHARACTERS
        if rows >= SCANNED_ROWS or band.end - band.run.start >= most:
            return sample, True
    return sample, False


def _is_only_blocks(cells: list[Cell], run: TableRun) -> bool:
    """One plain column, or an article in a page's layout: there is nothing to measure."""
    if run.looks_like_layout and any(map(_is_article, cells)):
        return True
    return not any(cell.column or cell.style.cell.background not in (None, WHITE) for cell in cells)


def _is_article(cell: Cell) -> bool:
    pieces = (p for item in cell.objects if isinstance(item, Paragraph) for p in item.pieces)
    return (
        sum(len(piece.source) for piece in pieces if isinstance(piece, Text)) > _ARTICLE_CHARACTERS
    )


def _head_of(sample: list[Band]) -> list[Band]:
    """A title alone, in one cell over several columns, is no head."""
    own = list(takewhile(lambda band: band.is_head, sample[:MOST_HEAD_BANDS]))
    head = list(sample[0].run.head) or (own if len(own) < len(sample) else [])
    has_columns = any(cell.column for band in sample for cell in band.cells)
    return head if any(len(band.cells) > has_columns for band in head) else []


def _splits_a_word(strips: list[Strip]) -> bool:
    return any(part.piece.splits_a_word for strip in strips for part in strip.parts)
