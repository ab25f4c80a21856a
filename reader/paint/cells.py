"""Glyph runs to pixels, by joining cells.

A cell is the band from the middle of one glyph to the middle of the next, so it keeps kerning
and overlap, and a few hundred of them spell any text in an alphabet. Ink that spills out of its
cell is drawn again whole. Either way, each pixel is the darkest that any glyph makes it.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, compress, repeat
from operator import mul

from reader.budget import Budget
from reader.layout.marks import GlyphRun
from reader.paint.canvas import Canvas
from reader.paint.columns import WHITE, darker
from reader.paint.glyphs import Glyphs
from reader.text.font import Glyph
from reader.text.scripts import NO_GLYPH, followers, has_squares

_Pair = tuple[Glyph, Glyph, int]  # two glyphs, and the first one's advance
AS_INKED = -1000  # for the advance of a run's last glyph, whose ink may overhang its own


class Cells(dict[_Pair, bytes]):
    """The cells of one font in one ink."""

    def __init__(self, glyphs: Glyphs, budget: Budget) -> None:
        self.glyphs = glyphs
        self._budget = budget
        self._spilt: set[_Pair] = set()

    def draw(self, run: GlyphRun, canvas: Canvas) -> None:
        glyphs, advances = run.glyphs, run.advances
        if isinstance(glyphs, str):
            squares = has_squares(glyphs)
            if squares and self._abut(run, canvas):
                return
            if NO_GLYPH in glyphs:
                glyphs, advances = _closed_up(glyphs, advances)
            following: str | list[Glyph] = followers(glyphs)[:-1] if squares else glyphs[1:]
        else:
            glyphs, advances = list(filter(None, glyphs)), list(compress(advances, glyphs))
            following = glyphs[1:]
        if not glyphs:
            return
        opening, closing = (NO_GLYPH, glyphs[0], 0), (glyphs[-1], NO_GLYPH, AS_INKED)
        # 45 ns a glyph, against 400 for pasting each one through a mask.
        pairs = zip(glyphs, following, advances, strict=False)
        pixels = b"".join([self[opening], *map(self.__getitem__, pairs), self[closing]])
        canvas.lay(pixels, self.glyphs.height, run.x, run.baseline - self.glyphs.top)
        if self._spilt:
            all_pairs = chain([opening], zip(glyphs, following, advances, strict=False), [closing])
            pens = accumulate([run.x, 0, *advances])
            for pair, pen in zip(all_pairs, pens, strict=False):
                if pair in self._spilt:
                    self._redraw(pair[0], pen, run.baseline, canvas)
                    self._redraw(pair[1], pen + pair[2], run.baseline, canvas)
            self._spilt.clear()

    def _abut(self, run: GlyphRun, canvas: Canvas) -> bool:
        """Ideographs are too many for cells, and seldom touch. False if some here would."""
        height, advances = self.glyphs.height, run.advances[:-1]
        *others, last = map(self.glyphs.from_pen.__getitem__, run.glyphs)
        sizes = map(mul, advances, repeat(height))
        try:
            pixels = b"".join([*map(bytes.ljust, others, sizes, repeat(WHITE)), last])  # type: ignore[arg-type, list-item]
        except TypeError:
            return False
        if len(pixels) > sum(advances) * height + len(last or b""):
            return False
        canvas.lay(pixels, height, run.x, run.baseline - self.glyphs.top)
        return True

    def unspilt(self, pair: _Pair) -> bytes | None:
        """A cell, if it holds all the ink that it should."""
        cell = self[pair]
        if self._spilt:
            self._spilt.clear()
            return None
        return cell

    def __missing__(self, pair: _Pair) -> bytes:
        halves = self.glyphs.halves
        first, second = halves[pair[0]], halves[pair[1]]
        size = (pair[2] - first.cut + second.cut) * self.glyphs.height
        tail, head = first.after, second.before
        if pair[2] == AS_INKED:
            size = len(tail)
        spills = first.tall or len(tail) > size or len(head) > size
        if spills:
            tail, head = tail[:size], head[max(len(head) - size, 0) :]
        shared = len(tail) + len(head) - size
        if shared <= 0:
            cell = tail + WHITE * -shared + head
        else:
            cell = tail[:-shared] + darker(tail[-shared:], head[:shared]) + head[shared:]
        if spills:  # never stored, so that each use is noticed
            self._spilt.add(pair)
            return cell
        return self._budget.store(self, pair, cell, size)

    def _redraw(self, glyph: Glyph, pen: int, baseline: int, canvas: Canvas) -> None:
        left, top, height, pixels = self.glyphs.whole(glyph)
        canvas.darken(pixels, height, pen + left, baseline - top)


def _closed_up(glyphs: str, advances: Sequence[int]) -> tuple[str, list[int]]:
    """Without the blanks that follow ligatures, so that a ligature shares its neighbour's cell."""
    closed = list(advances)
    while (at := glyphs.find(NO_GLYPH, 1)) > 0:
        glyphs = glyphs[:at] + glyphs[at + 1 :]
        closed[at - 1] += closed.pop(at)
    return glyphs, closed
