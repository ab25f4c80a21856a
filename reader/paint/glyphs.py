"""A font's glyphs as columns of finished pixels."""

import math
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from reader.budget import Budget, Memo
from reader.paint.columns import WHITE, Columns, darker
from reader.paint.greys import tones
from reader.paint.outlines import rasterise
from reader.paint.rendering import Rendering
from reader.paint.scaler import Coverage
from reader.stats import Stats
from reader.text.font import Font, Glyph
from reader.text.scripts import SQUARES


class Band(NamedTuple):
    """The strip, in ems about the baseline, that nearly every glyph stays within."""

    above: float
    below: float


BAND = Band(0.83, 0.25)
TALL_BAND = Band(0.9, 0.37)
"""For the scripts that are shaped into clusters."""


class Halves(NamedTuple):
    """A glyph's part of the band, parted at `cut` pixels from the pen."""

    cut: int
    before: bytes
    after: bytes
    tall: Columns | None
    """The whole glyph, if it leaves the band."""


class Glyphs:
    def __init__(
        self, font: Font, band: Band, ink: int, rendering: Rendering, budget: Budget, stats: Stats
    ) -> None:
        above = math.ceil(band.above * font.size)
        self.top = above - font.drop
        self.height = above + math.ceil(band.below * font.size)
        self.halves: Memo[Glyph, Halves] = Memo(self._halves, budget, _weight)
        self.from_pen: Memo[Glyph, bytes | None] = Memo(
            self._from_pen, budget, lambda columns: len(columns or b"")
        )
        """A glyph's columns from its pen onwards. `None` if it has ink before or outside them."""
        self._font = font
        self._tones = tones(ink, rendering)
        self._rendering = rendering
        self._stats = stats

    def whole(self, glyph: Glyph) -> Columns:
        cut, before, after, tall = self.halves[glyph]
        left = cut - len(before) // self.height
        return tall or Columns(left, self.top, self.height, before + after)

    def _from_pen(self, glyph: Glyph) -> bytes | None:
        # Thousands of ideographs are drawn only this way, and their halves need not be kept.
        is_ideograph = isinstance(glyph, str) and glyph.isalpha() and SQUARES.match(glyph)
        cut, before, after, tall = self._halves(glyph) if is_ideograph else self.halves[glyph]
        blank = cut * self.height - len(before)
        if tall or blank < 0:
            return None
        if is_ideograph:  # padded once, and not for each use
            return after.ljust(self._font.cluster(glyph).advance * self.height, WHITE)
        return WHITE * blank + before + after if before or after else b""

    def _halves(self, glyph: Glyph) -> Halves:
        cluster, whole = self._font.cluster(glyph), None
        for index, x, y in cluster.outlines:
            self._stats.glyphs_rasterised += 1
            coverage = rasterise(self._font, cluster, index, self._rendering)
            if coverage.rows:
                if cluster.upright:
                    coverage, x, y = _anticlockwise(coverage), -y, x
                part = self._columns(coverage, x, y)
                whole = _overlay(whole, part) if whole else part
        is_square = isinstance(glyph, str) and SQUARES.match(glyph)
        cut = 0 if is_square else cluster.advance // 2
        if whole is None:
            return Halves(cut, b"", b"", None)
        if is_square and whole.left < 0:
            # With no ink before its cut, a square leaves its neighbour's cell as a blank would.
            whole = Columns(0, *whole[1:])
        if whole.height == self.height:
            return Halves(cut, *whole.parted(cut), None)
        return Halves(cut, *whole.framed(self.top, self.height).parted(cut), whole)

    def _columns(self, coverage: Coverage, x: int, y: int) -> Columns:
        """Turn rows into columns that are at least as tall as the band."""
        left, top, width, height, rows = coverage
        above = self.top - top - y
        below = self.height - above - height
        if above < 0 or below < 0:
            above, below = max(above, 0), max(below, 0)
        padded = WHITE * (above * width) + rows.translate(self._tones) + WHITE * (below * width)
        pixels = b"".join(_columns_of(width)(padded))
        return Columns(left + x, top + y + above, above + height + below, pixels)


@lru_cache(maxsize=64)
def _columns_of(width: int) -> Callable[[bytes], tuple[bytes, ...]]:
    """Cuts rows into columns. The last is empty, so that there is a tuple even for one."""
    return itemgetter(*(slice(column, None, width) for column in range(width)), slice(0))


def _anticlockwise(coverage: Coverage) -> Coverage:
    """Turned about the pen. It was hinted upright, which is how it will be seen."""
    left, top, width, height, rows = coverage
    turned = b"".join(reversed(_columns_of(width)(rows)))
    return Coverage(-top, left + width, height, width, turned)


def _overlay(one: Columns, other: Columns) -> Columns:
    top = max(one.top, other.top)
    height = top + max(one.height - one.top, other.height - other.top)
    left, right = min(one.left, other.left), max(one.right, other.right)
    layers = (part.framed(top, height).widened(left, right) for part in (one, other))
    return Columns(left, top, height, darker(*layers))


def _weight(halves: Halves) -> int:
    return (len(halves.before) + len(halves.after)) * (2 if halves.tall else 1) + 150
