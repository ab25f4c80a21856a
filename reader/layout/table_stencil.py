"""Stencils: one row that was set in full shows where the words of its pattern's other rows go.

Neighbouring cells that each fit on a line are measured and drawn as one run of glyphs, with wide
spaces between them. Any other cell is set by itself.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from reader.layout.line import Line
from reader.layout.marks import Bar, Bars, GlyphRun, Mark
from reader.layout.objects import NO_LEAD, Band, Cell, Paragraph, Text, lone_text
from reader.layout.patterns import Pattern, Refilled
from reader.layout.slices import Slice
from reader.layout.strips import Part, Strip, stacked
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


class _Slot(NamedTuple):
    left: int
    room: int
    halves_before: int
    top: int
    padding: int
    """Above and below."""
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
        for x, y, line, _ in self.other_lines:
            yield from line.marks(left + x, top + y)
        if self.bars:
            yield _new(Bars, (left, top, self.bars))


class Stencils:
    """Those of one table."""

    def __init__(self, grid: Grid, set_all: SetAll, set_in_full: SetInFull) -> None:
        self._grid, self._set_all, self._set_in_full = grid, set_all, set_in_full
        self._stencils: dict[Pattern, _Stencil | None] = {}
        self._lines = lru_cache(_CELLS_KEPT)(self._set_cell)  # a column repeats its words

    def row(self, band: Band, cells: Refilled) -> StencilledRow | None:
        """`None` if it has to be set in full."""
        if cells.pattern not in self._stencils:
            if len(self._stencils) > _STENCILS_KEPT:
                self._stencils.clear()
            self._stencils[cells.pattern] = self._cut(band, cells)
        if (stencil := self._stencils[cells.pattern]) is None:
            return None
        row = StencilledRow(stencil.model, band, self._set_in_full)
        words, done = cells.parts[1::2], 0
        for run in stencil.runs:
            sources = words[done : (done := done + len(run.slots))]
            for slot, source in _fill(run, sources, row.runs):
                if not (lines := self._lines(slot.block, slot.style, slot.room, source)):
                    return None
                parts, bottom = stacked(lines, slot.left, slot.top)
                row.other_lines += parts
                row.extent = max(row.extent, bottom - slot.top + slot.padding)
        if row.extent > stencil.model.extent:
            if not (stencil.may_grow and is_short(row.extent, self._grid)):
                return None
            row.bars = _lengthened(tuple(row.bars), stencil.model.extent, row.extent)
        return row

    def _set_cell(self, block: Style, style: Style, room: int, source: str) -> list[Slice]:
        """No lines at all if a word would be split."""
        paragraph = Paragraph(NO_LEAD, block, 0, [Text(source, 0, style)])
        lines = self._set_all([paragraph], self._grid.geometry.within(room))
        return [] if any(line.splits_a_word for line in lines) else lines

    def _cut(self, band: Band, cells: Refilled) -> _Stencil | None:
        """From a row with one narrow letter in each cell."""
        letters = cells.pattern.lettered("i")
        filled, grid = [cell for cell in letters if cell.objects], self._grid
        if (
            cells.pattern.verbatim
            or len(filled) != len(cells.parts) // 2
            or not all(map(lone_text, filled))
        ):
            return None
        if grid.right_to_left or band.lead.markers or filled[-1].column >= len(grid.edges) - 1:
            return None
        model, *others = self._set_in_full(band._replace(cells=letters))
        if others or not isinstance(model, Strip) or not is_short(model.extent, grid):
            return None
        places = [_place(cell, part, grid) for cell, part in zip(filled, model.parts, strict=False)]
        if len(filled) != len(model.parts) or None in places:
            return None
        runs = groupby(filter(None, places), lambda place: place[0])
        return _Stencil(
            model,
            [_Run(font, ink, y, [slot for _, slot in run]) for (font, ink, y), run in runs],
            all(cell.style.cell.alignment == "top" for cell in filled),
        )


def _place(cell: Cell, part: Part, grid: Grid) -> tuple[tuple[Font, int, int], _Slot] | None:
    """`None` unless the cell is one plain line, as it would be with any other short text."""
    line, block, (left, room) = part.piece, cell.objects[0].style, text_area(cell, grid)
    if not isinstance(line, Line) or line.passage.reordering or line.markers or part.x != left:
        return None
    style, (run, *others) = line.passage.spans[0].piece.style, line.marks(left, part.y)
    is_moved = any(block.indent) or any(grid.geometry.insets[block]) or room < line.extent // 2
    # A document's own fonts close with it, but its pages can still be asked for their words.
    is_special = style.case != "none" or style.embeddings or style.upright or style.type.embedded
    if others or is_moved or is_special or not isinstance(run, GlyphRun):
        return None
    above, _, below, _ = grid.geometry.padding[cell.style.cell]
    halves_before = _HALVES_BEFORE.get(block.align or "", 0)
    slot = _Slot(left, room, halves_before, part.y, above + below, block, style)
    return (run.font, run.ink, run.baseline), slot


def _fill(run: _Run, sources: list[str], runs: list[GlyphRun]) -> list[tuple[_Slot, str]]:
    """Add to `runs` the cells that are one plain line, and return the others."""
    font, ink, baseline, slots = run
    texts, others = [source.strip("\t\n\r ") for source in sources], []
    if not _is_plain("|".join(texts)):
        texts = [text if _is_plain(text) else "" for text in texts]
    glyphs, advances = font.shape(_PARTING.join(texts))
    ranges: list[list[int]] = []  # start, end and x
    at, pen = 0, None
    for text, source, slot in zip(texts, sources, slots, strict=True):
        end = at + len(text)
        width = sum(advances[at:end])
        if not text or width > slot.room:
            others.append((slot, source))
            pen = None
        else:
            left = slot.left + (slot.room - width) * slot.halves_before // 2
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
