"""A page's marks to its pixels."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import cast

from PIL import Image

from reader.budget import Budget
from reader.layout.marks import Bars, Figure, GlyphRun, Mark, PlainRun
from reader.paint.canvas import Canvas
from reader.paint.cells import Cells
from reader.paint.glyphs import BAND, TALL_BAND, Band, Glyphs
from reader.paint.greys import nearest_grey
from reader.paint.outlines import release_files
from reader.paint.paper import Paper
from reader.paint.pictures import Pictures
from reader.paint.plain_lines import PlainLines
from reader.paint.rendering import Rendering
from reader.paint.turntable import Turntable
from reader.settings import Settings
from reader.stats import Stats
from reader.text.font import Font

_FONT_AND_INK = itemgetter(0, 1)
_GLYPH_BYTES = 4 * 1024 * 1024
_CELL_BYTES = 2 * 1024 * 1024
_PLAIN_FONTS = 3  # each has an array of about 200 kB


class Painter:
    def __init__(self, settings: Settings, pictures: Pictures, stats: Stats) -> None:
        self._settings = settings
        self._rendering = Rendering(settings.depth, settings.weight, settings.night)
        self._pictures = pictures
        self._stats = stats
        self._paper = Paper(settings.width * settings.height)
        self._glyph_budget = Budget(_GLYPH_BYTES)
        self._cell_budget = Budget(_CELL_BYTES)
        self._turntable = Turntable()
        self._cells: dict[tuple[Font, int, Band], Cells] = {}
        self._plain_lines: dict[tuple[Font, int], PlainLines] = {}
        self._cell_budget.on_trim = self._plain_lines.clear  # they would keep the cells alive

    def paint(self, marks: Iterable[Mark], *, vertical: bool = False) -> bytearray:
        """The page's rows, a byte to a pixel. A vertical page is painted on its side."""
        release_files()  # of the page before, which did not have to wait for this
        self._pictures.start_page()
        width, height = self._settings.width, self._settings.height
        size = (height, width) if vertical else (width, height)
        marks = list(marks)  # before a page of white flushes layout from the processor's cache
        canvas = Canvas(self._paper.sheet(), *size, self._turntable)
        for kind, group in groupby(marks, type):
            if kind is PlainRun:
                for key, runs in groupby(cast("Iterable[PlainRun]", group), _FONT_AND_INK):
                    self._plain_lines_for(key).draw(list(runs), canvas)
            else:
                self._draw(group, canvas, vertical=vertical)
        return canvas.finish(inverted=self._settings.night, turned=vertical)

    def release(self) -> None:
        """Free the caches now, without waiting for the garbage collector."""
        self._paper.release()
        self._glyph_budget.release()
        self._cell_budget.release()

    def _draw(self, marks: Iterable[Mark], canvas: Canvas, *, vertical: bool) -> None:
        depth = self._settings.depth
        for mark in marks:
            if isinstance(mark, GlyphRun):
                band = BAND if isinstance(mark.glyphs, str) or vertical else TALL_BAND
                self._cells_for(mark.font, mark.ink, band).draw(mark, canvas)
            elif isinstance(mark, Figure):
                canvas.picture(self._picture(mark, vertical=vertical), *mark.box[:2])
            elif not isinstance(mark, PlainRun):
                x, y, bars = mark if isinstance(mark, Bars) else (0, 0, [mark])
                for (left, top, right, bottom), ink, is_background in bars:
                    grey = ink and _bar_grey(ink, depth, is_background=is_background)
                    canvas.fill((x + left, y + top, x + right, y + bottom), grey)

    def _picture(self, figure: Figure, *, vertical: bool) -> Image.Image:
        """A negative at night and on its side if vertical, which finishing the page puts right."""
        left, top, right, bottom = figure.box
        size = (bottom - top, right - left) if vertical else (right - left, bottom - top)
        image = self._pictures.decode(figure.key, size, self._settings.depth)
        if vertical:
            image = image.transpose(Image.Transpose.ROTATE_90)
        return image.point(range(255, -1, -1)) if self._settings.night else image

    def _cells_for(self, font: Font, ink: int, band: Band = BAND) -> Cells:
        cells = self._cells.get((font, ink, band))
        if cells is None:
            glyphs = Glyphs(font, band, ink, self._rendering, self._glyph_budget, self._stats)
            cells = self._cells[font, ink, band] = Cells(glyphs, self._cell_budget)
        return cells

    def _plain_lines_for(self, key: tuple[Font, int]) -> PlainLines:
        recent = self._plain_lines
        recent[key] = lines = recent.pop(key, None) or PlainLines(key[0], self._cells_for(*key))
        if len(recent) > _PLAIN_FONTS:
            del recent[next(iter(recent))]
        return lines


def _bar_grey(ink: int, depth: int, *, is_background: bool) -> int:
    """With few greys a background may vanish, but a line never does."""
    grey = nearest_grey(ink, depth)
    return 0 if grey == 255 and not is_background else grey
