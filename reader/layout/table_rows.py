"""Table elements to bands: rows with their cells placed on the grid."""

from typing import Any, NamedTuple

from reader.layout.assembler import Assembler
from reader.layout.captures import Captures
from reader.layout.objects import NO_LEAD, Band, Cell, DisplayObject, TableRun
from reader.limits import TABLE_COLUMNS
from reader.markup.tags import Tag
from reader.style.style import CellLook, Style

LONGEST_ROW = 24 * 1024
"""Characters of source. A longer row is page layout, and is read as blocks."""
_LONGEST_BAND = 8 * 1024  # after this, a cell that spans rows is continued by an empty one
_LONGEST_LAYOUT_ROW = 3 * 1024  # in a table that looks like layout
_DESKTOP_WIDTH = 700
_DEEPEST_GRIDS = 3
MOST_HEAD_BANDS = 4
_MOST_FOOT_BANDS, _LONGEST_MOVED_FOOT = 8, 600


class OpenTable(NamedTuple):
    """What one row needs to know about those before it. Checkpoints hold these."""

    depth: int
    """Of the `table` element."""
    style: Style
    looks_like_layout: bool
    columns: tuple[CellLook, ...] = ()
    group: str = ""
    has_body: bool = False
    spans: tuple[Cell, ...] = ()
    """Cells from an earlier band that reach down into the next, emptied."""
    foot: tuple[Band, ...] = ()
    """A foot that was written before the body, waiting for the table's end."""
    head: tuple[Band, ...] = ()
    run: TableRun | None = None

    def new_run(self, start: int) -> TableRun:
        return TableRun(start, self.columns, self.looks_like_layout, self.head)


class _BandBuilder:
    def __init__(self, table: OpenTable, at: int) -> None:
        self.table_depth = table.depth
        self.start = at
        self.deadline = at + (_LONGEST_LAYOUT_ROW if table.looks_like_layout else LONGEST_ROW)
        self.cells = list(table.spans)
        self.rows = 0
        """How many have ended."""
        self.reach = max((cell.rows for cell in self.cells), default=0)
        self.row_depth: int | None = None
        self.column = 0
        self.covered: set[int] = set()
        self.open_cell: tuple[int, Tag, Style, int] | None = None

    def spill(self, outer: Assembler, at: int) -> list[DisplayObject]:
        return [item for cell in self.cells for item in cell.objects]

    def start_row(self, depth: int) -> None:
        self.row_depth, self.column = depth, 0
        self.covered = {
            column
            for cell in (self.cells if self.reach > self.rows else ())
            if cell.row + cell.rows > self.rows
            for column in range(cell.column, cell.column + cell.columns)
        }

    def add_cell(self, tag: Tag, style: Style, at: int, objects: list[DisplayObject]) -> None:
        columns = rows = 1
        while self.column in self.covered:
            self.column += 1
        if "span" in tag.raw_attrs.lower() and self.column < TABLE_COLUMNS:
            columns = max(min(tag.number("colspan") or 1, TABLE_COLUMNS - self.column), 1)
            rows = tag.number("rowspan") or (2**16 if tag.number("rowspan") == 0 else 1)
            rows = max(rows, 1)
            # A cell never runs into one that reaches down from above.
            columns = next((n for n in range(columns) if self.column + n in self.covered), columns)
        is_header = tag.name == "th"
        self.cells.append(
            Cell(self.rows, self.column, rows, columns, is_header, at, style, objects)
        )
        self.column += columns
        self.reach = max(self.reach, self.rows + rows)


class TableRows:
    """Each method takes its element's depth, which pairs an end with its start."""

    def __init__(self, captures: Captures, tables: tuple[OpenTable, ...]) -> None:
        self.tables = tables
        self._captures = captures

    def continues(self, run: TableRun) -> bool:
        return any(table.run == run for table in self.tables)

    def open_table(self, tag: Tag, style: Style, depth: int, at: int) -> None:
        if (outer := self._builder()) and self.tables[-1].looks_like_layout:
            self._captures.spill(outer, at)
        self.tables += (OpenTable(depth, style, _looks_like_layout(tag, style)),)

    def close_table(self, depth: int, at: int) -> None:
        if self.tables and self.tables[-1].depth == depth:
            self._end_band(at)
            for band in self.tables[-1].foot:
                self._emit(
                    band._replace(end=at, is_moved=True, run=self.tables[-1].run or band.run), at
                )
            self.tables = self.tables[:-1]

    def add_columns(self, tag: Tag, style: Style) -> None:
        if self.tables:
            span = min(max(tag.number("span") or 1, 1), TABLE_COLUMNS)
            self._update(columns=(self.tables[-1].columns + (style.cell,) * span)[:TABLE_COLUMNS])

    def change_group(self, name: str, depth: int, at: int) -> None:
        """No cell spans two groups of rows."""
        if self.tables and self.tables[-1].depth == depth - 1:
            self._end_band(at)
            self._update(group=name, spans=())

    def open_row(self, depth: int, at: int) -> None:
        if not self.tables or depth > self.tables[-1].depth + 2:
            return
        builder = self._builder()
        if builder is None:
            if (
                sum(isinstance(each, _BandBuilder) for each in self._captures.open)
                >= _DEEPEST_GRIDS
            ):
                return
            self._captures.assembler.end_paragraph(self.tables[-1].style, at)
            builder = _BandBuilder(self.tables[-1], at)
            self._captures.begin(builder)
        builder.start_row(depth)

    def close_row(self, depth: int, at: int) -> None:
        if (builder := self._builder()) and builder.row_depth == depth:
            builder.rows, builder.row_depth = builder.rows + 1, None
            if builder.reach <= builder.rows or at - builder.start > _LONGEST_BAND:
                self._end_band(at)

    def open_cell(self, tag: Tag, style: Style, depth: int, at: int) -> None:
        if (builder := self._builder()) and builder.row_depth == depth - 1:
            builder.open_cell = depth, tag, style, at
            if tag.name == "th" and self.tables[-1].looks_like_layout:
                self._update(looks_like_layout=False)

    def close_cell(self, depth: int) -> None:
        """Stray content since the last cell goes into this one."""
        if (builder := self._builder()) and builder.open_cell and builder.open_cell[0] == depth:
            builder.add_cell(*builder.open_cell[1:], self._captures.take())
            builder.open_cell = None

    def _builder(self) -> _BandBuilder | None:
        """The innermost table's, unless its row has been spilt."""
        innermost = self._captures.open[-1] if self._captures.open else None
        if isinstance(innermost, _BandBuilder) and innermost.table_depth == self.tables[-1].depth:
            return innermost
        return None

    def _end_band(self, at: int) -> None:
        if (builder := self._builder()) is None:
            return
        stray, table = self._captures.end(), self.tables[-1]
        rows, cells = builder.rows, builder.cells
        if table.spans or builder.reach > rows:
            below = (cell for cell in cells if cell.row + cell.rows > rows)
            spans = (c._replace(row=0, rows=c.row + c.rows - rows, objects=[]) for c in below)
            self._update(spans=tuple(spans))
            cells = [cell._replace(rows=min(cell.rows, rows - cell.row)) for cell in cells]
        if any(cell.objects for cell in cells):
            run = table.run or table.new_run(builder.start)
            all_headers = all(cell.is_header for cell in cells if cell.objects)
            is_head = table.group == "thead" or all_headers
            band = Band(NO_LEAD, table.style, at, run, cells, rows, is_head)
            waits = table.group == "tfoot" and not table.has_body and not stray.objects
            if (
                waits
                and at - builder.start <= _LONGEST_MOVED_FOOT
                and len(table.foot) < _MOST_FOOT_BANDS
            ):
                self._update(foot=(*table.foot, band))
            else:
                self._emit(band, builder.start)
        self._captures.assembler.absorb(stray)

    def _emit(self, band: Band, start: int) -> None:
        assembler, table = self._captures.assembler, self.tables[-1]
        # Anything else between two bands, such as a spilt row, parts the table into two runs.
        if table.run is None or not assembler.follows_run(table.run):
            band = band._replace(run=table.new_run(start))
            self._update(run=band.run)
        if not table.has_body:
            if band.is_head and len(table.head) < MOST_HEAD_BANDS:
                self._update(head=(*table.head, band))
            else:
                self._update(has_body=True)
        assembler.add_band(band)

    def _update(self, **changes: Any) -> None:
        self.tables = (*self.tables[:-1], self.tables[-1]._replace(**changes))


def _looks_like_layout(tag: Tag, style: Style) -> bool:
    """Such a table is read as blocks as soon as it turns out to hold another."""
    attrs = tag.attrs
    has_signs = attrs.get("role") == "presentation" or attrs.get("cellspacing") == "0"
    is_page_wide = (tag.number("width") or 0) >= _DESKTOP_WIDTH
    return is_page_wide or (has_signs and not any(style.cell.borders))
