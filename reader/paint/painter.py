"""A page's marks to its pixels."""

from collections.abc import Iterable

from reader.budget import Budget
from reader.layout.marks import Bars, Figure, GlyphRun, Mark
from reader.paint.canvas import Canvas
from reader.paint.cells import Cells
from reader.paint.glyphs import Glyphs
from reader.paint.greys import nearest_grey
from reader.paint.outlines import release_files
from reader.paint.pictures import Pictures
from reader.settings import Settings
from reader.stats import Stats
from reader.text.font import Font

_GLYPH_BYTES = 4 * 1024 * 1024
_CELL_BYTES = 1536 * 1024


class Painter:
    def __init__(self, settings: Settings, pictures: Pictures, stats: Stats) -> None:
        self._settings = settings
        self._pictures = pictures
        self._stats = stats
        self._glyph_budget = Budget(_GLYPH_BYTES)
        self._cell_budget = Budget(_CELL_BYTES)
        self._cells: dict[tuple[Font, int], Cells] = {}

    def paint(self, marks: Iterable[Mark]) -> bytearray:
        """The page's rows, a byte to a pixel."""
        release_files()  # of the page before, which did not have to wait for this
        canvas, depth = Canvas(self._settings.width, self._settings.height), self._settings.depth
        for mark in marks:
            if isinstance(mark, GlyphRun):
                self._cells_for(mark.font, mark.ink).draw(mark, canvas)
            elif isinstance(mark, Figure):
                left, top, right, bottom = mark.box
                image = self._pictures.decode(mark.key, (right - left, bottom - top), depth)
                canvas.picture(image, left, top)
            else:
                x, y, bars = mark if isinstance(mark, Bars) else (0, 0, [mark])
                for (left, top, right, bottom), ink, is_background in bars:
                    grey = ink and _bar_grey(ink, depth, is_background=is_background)
                    canvas.fill((x + left, y + top, x + right, y + bottom), grey)
        return canvas.finish()

    def release(self) -> None:
        """Free the caches now, without waiting for the garbage collector."""
        self._glyph_budget.release()
        self._cell_budget.release()

    def _cells_for(self, font: Font, ink: int) -> Cells:
        cells = self._cells.get((font, ink))
        if cells is None:
            glyphs = Glyphs(font, ink, self._settings.depth, self._glyph_budget, self._stats)
            cells = self._cells[font, ink] = Cells(glyphs, self._cell_budget)
        return cells


def _bar_grey(ink: int, depth: int, *, is_background: bool) -> int:
    """With few greys a background may vanish, but a line never does."""
    grey = nearest_grey(ink, depth)
    return 0 if grey == 255 and not is_background else grey
