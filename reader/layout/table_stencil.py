"""Stencils: one row that was set in full shows where the words of its pattern's other rows go.

Neighbouring cells that each fit on a line are measured and drawn as one run of glyphs, with wide
spaces between them. Any other cell is set by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from reader.layout.line import Line
from reader.layout.marks import Bar, Bars, GlyphRun, Mark, PlainRun
from reader.layout.objects import NO_LEAD, Band, Cell, DisplayObject, Paragraph, Text, lone_text
from reader.layout.patterns import Pattern, Refilled
from reader.layout.slices import Slice
from reader.layout.strips import Part, Strip, marks_of, stacked
from reader.layout.table_grid import Grid, SetAll, is_short, text_area
from reader.style.style import Style
from reader.text.font import Font
from reader.text.scripts import CONTEXTUAL

# Between two cells: the gap in steps, the rest of the gap, and a space as it is. The painter
# keeps pixels for each width of space that it meets, and so meets few.
_PARTING, _STEP = "   ", 16
_HALVES_BEFORE = {"center": 1, "end": 2, "right": 2}  # of the room that the text leaves
_SQUARES_START = "\u2e80"  # from here on, characters may be spaced by their neighbours
_CELLS_KEPT, _STENCILS_KEPT = 32, 64

_new = tuple.__new__

SetInFull = Callable[[Band], list[Slice]]


class _Area(NamedTuple):
    """Where a cell's lines go."""

    left: int
    room: int
    top: int
    padding: int
    """Above and below."""


class _Slot(NamedTuple):
    """For a cell that holds one piece of text."""

    part: int
    """The index of its words among the row's parts."""
    area: _Area
    halves_before: int
    block: Style
    style: Style


class _Run(NamedTuple):
    """Cells that are side by side in one font and ink, on one baseline."""

    font: Font
    ink: int
    baseline: int
    slots: list[_Slot]


class _Stencil(NamedTuple):
    model: Strip
    runs: list[_Run]
    others: list[tuple[int, _Area]]
    """The cells, by index, that are never in a run. In the model they are empty."""
    may_grow: bool
    """Whether all its cells stay where they are when one takes more lines."""


class StencilledRow(Strip):
    """Its lines are set in the ordinary way only if their words or offsets are asked for."""

    has_pictures = False
    ends_in_source_text = True

    def __init__(self, model: Strip, band: Band, set_in_full: SetInFull) -> None:
        self.inset, self.extent, self.baseline = 0, model.extent, model.baseline
        self.bars, self.header, self.sink = model.bars, model.header, model.sink
        self.runs: list[GlyphRun] = []
        self.other_lines: list[Part] = []
        self._band, self._set_in_full = band, set_in_full

    @cached_property
    def parts(self) -> Sequence[Part]:  # type: ignore[override]
        [row] = self._set_in_full(self._band)
        assert isinstance(row, Strip)
        return row.parts

    def marks(self, left: int, top: int) -> Iterator[Mark]:
        for font, ink, glyphs, advances, x, y in self.runs:
            yield _new(GlyphRun, (font, ink, glyphs, advances, left + x, top + y))
        if self.other_lines:
            yield from marks_of(self.other_lines, left, top)
        if self.bars:
            yield _new(Bars, (left, top, self.bars))


class Stencils:
    """Those of one table."""

    def __init__(self, grid: Grid, set_all: SetAll, set_in_full: SetInFull) -> None:
        self._grid, self._set_all, self._set_in_full = grid, set_all, set_in_full
        self._stencils: dict[Pattern, _Stencil | None] = {}
        self._lines = lru_cache(_CELLS_KEPT)(self._set_text)  # a column repeats its words

    def row(self, band: Band, cells: Refilled) -> StencilledRow | None:
        """`None` if it has to be set in full."""
        if cells.pattern not in self._stencils:
            if len(self._stencils) > _STENCILS_KEPT:
                self._stencils.clear()
            self._stencils[cells.pattern] = self._cut(band, cells.pattern)
        if (stencil := self._stencils[cells.pattern]) is None:
            return None
        row = StencilledRow(stencil.model, band, self._set_in_full)
        apart = [
            (area, self._lines(block, style, area.room, cells.parts[part]))
            for run in stencil.runs
            for part, area, _, block, style in _fill(run, cells.parts, row.runs)
        ]
        for index, area in stencil.others:
            apart.append((area, self._set(cells[index].objects, area.room)))
        for (left, _, top, padding), lines in apart:
            if not lines:
                return None
            parts, bottom = stacked(lines, left, top)
            row.other_lines += parts
            row.extent = max(row.extent, bottom - top + padding)
        if row.extent > stencil.model.extent:
            if not (stencil.may_grow and is_short(row.extent, self._grid)):
                return None
            row.bars = _lengthened(tuple(row.bars), stencil.model.extent, row.extent)
        return row

    def _set_text(self, block: Style, style: Style, room: int, source: str) -> list[Slice]:
        return self._set([Paragraph(NO_LEAD, block, 0, [Text(source, 0, style)])], room)

    def _set(self, objects: Sequence[DisplayObject], room: int) -> list[Slice]:
        """No lines at all if a word would be split."""
        lines = self._set_all(objects, self._grid.geometry.within(room))
        return [] if any(line.splits_a_word for line in lines) else lines

    def _cut(self, band: Band, pattern: Pattern) -> _Stencil | None:
        """From a row with one narrow letter for each of the words."""
        grid, (cells, indexes) = self._grid, pattern.lettered("i")
        filled = [cell for cell in cells if cell.objects]
        if grid.right_to_left or band.lead.markers or filled[-1].column >= len(grid.edges) - 1:
            return None
        plain = [cell for cell in filled if self._is_one_run(cell, indexes)]
        others = [index for index, cell in enumerate(cells) if cell.objects and cell not in plain]
        may_grow = all(cell.style.cell.alignment == "top" for cell in filled)
        if not plain or not all(may_grow and _is_only_text(cells[index]) for index in others):
            return None
        bare = [cell if cell in plain else cell._replace(objects=[]) for cell in cells]
        model, *rest = self._set_in_full(band._replace(cells=bare))
        if rest or not isinstance(model, Strip) or not is_short(model.extent, grid):
            return None
        areas = [_area(cell, grid) for cell in plain]
        if [part.x for part in model.parts] != [area.left for area in areas]:
            return None
        runs: list[_Run] = []
        for cell, area, (x, y, line, _) in zip(plain, areas, model.parts, strict=True):
            [run], text, block = line.marks(x, y), lone_text(cell), cell.objects[0].style
            assert isinstance(run, GlyphRun | PlainRun) and text
            if not runs or runs[-1][:3] != (run.font, run.ink, run.baseline):
                runs.append(_Run(run.font, run.ink, run.baseline, []))
            halves = _HALVES_BEFORE.get(block.align or "", 0)
            slot = _Slot(indexes[text.start], area._replace(top=y), halves, block, text.style)
            runs[-1].slots.append(slot)
        return _Stencil(model, runs, [(n, _area(cells[n], grid)) for n in others], may_grow)

    def _is_one_run(self, cell: Cell, indexes: dict[int, int]) -> bool:
        """Whether a cell is one plain line, as it would be with any other short text."""
        if not (text := lone_text(cell)) or text.start not in indexes:
            return False
        style, block, room = text.style, cell.objects[0].style, text_area(cell, self._grid)[1]
        is_special = style.case != "none" or style.embeddings or style.upright
        is_moved = any(block.indent) or any(self._grid.geometry.insets[block])
        if is_special or is_moved or style.white_space != "normal":
            return False
        match self._set(cell.objects, room):
            case [Line() as line] if not line.passage.reordering and room >= line.extent // 2:
                kinds = [*map(type, line.marks(0, 0))]
                return _is_only_text(cell) and kinds in ([GlyphRun], [PlainRun])
        return False


def _is_only_text(cell: Cell) -> bool:
    """A document's own fonts close with it, but its pages can still be asked for their words."""
    return all(
        isinstance(item, Paragraph)
        and all(
            isinstance(piece, Text) and piece.origin == "source" and not piece.style.type.embedded
            for piece in item.pieces
        )
        for item in cell.objects
    )


def _area(cell: Cell, grid: Grid) -> _Area:
    above, _, below, _ = grid.geometry.padding[cell.style.cell]
    return _Area(*text_area(cell, grid), above, above + below)


def _fill(run: _Run, parts: list[str], runs: list[GlyphRun]) -> list[_Slot]:
    """Add to `runs` the cells that are one plain line, and return the others."""
    font, ink, baseline, slots = run
    texts, others = [parts[slot.part].strip("\t\n\r ") for slot in slots], []
    if not _is_plain("|".join(texts)):
        texts = [text if _is_plain(text) else "" for text in texts]
    glyphs, advances = font.shape(_PARTING.join(texts))
    ranges: list[list[int]] = []  # start, end and x
    at, pen = 0, None
    for text, slot in zip(texts, slots, strict=True):
        end, (left, room, _, _) = at + len(text), slot.area
        width = sum(advances[at:end])
        if not text or width > room:
            others.append(slot)
            pen = None
        else:
            left += (room - width) * slot.halves_before // 2
            if pen is None or (gap := left - pen - advances[at - 1]) < 0:
                ranges.append([at, end, left])
            else:
                advances[at - 3], advances[at - 2] = gap - gap % _STEP, gap % _STEP
                ranges[-1][1] = end
            pen = left + width
        at = end + len(_PARTING)
    for at, end, x in ranges:
        runs.append(_new(GlyphRun, (font, ink, glyphs[at:end], advances[at:end], x, baseline)))
    return others


def _is_plain(text: str) -> bool:
    """Whether source text shows just as it is written, from left to right."""
    if not text.isprintable() or "&" in text or "  " in text:
        return False
    return text.isascii() or (max(text) < _SQUARES_START and not CONTEXTUAL.search(text))


@lru_cache(maxsize=32)
def _lengthened(bars: tuple[Bar, ...], old: int, new: int) -> list[Bar]:
    """A row's bars, with its bottom edge moved."""

    def moved(y: int) -> int:
        return y + new - old if y >= old else y

    return [
        Bar((left, moved(top), right, moved(bottom)), ink, is_background)
        for (left, top, right, bottom), ink, is_background in bars
    ]
