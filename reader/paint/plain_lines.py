"""Lines of ordinary prose, drawn from the same cells as any other run, but sooner.

Several lines are turned into the numbers of their pairs at once. One call then fetches a line's
cells from an array and joins them.
"""

from codecs import charmap_encode
from collections.abc import Sequence
from functools import cache

from reader.layout.marks import PlainRun
from reader.paint.canvas import Canvas
from reader.paint.cells import AS_INKED, Cells
from reader.text.alphabet import FREE_CODES, Alphabet
from reader.text.font import Font
from reader.text.justify import spread
from reader.text.scripts import NO_GLYPH

_NATURAL = FREE_CODES[8]  # a space's code says how many pixels it has gained, from this one
_FOR_NARROWER = FREE_CODES[:-1]  # of a line's two widths of space


class PlainLines:
    """For one font in one ink."""

    def __init__(self, font: Font, cells: Cells) -> None:
        self._font = font
        self._cells = cells
        self._alphabet = Alphabet()
        self._table: list[bytes | None] = []

    def draw(self, runs: Sequence[PlainRun], canvas: Canvas) -> None:
        texts, codes = [], b""
        for run in runs:
            texts.append(text := run.glyphs.replace(NO_GLYPH, ""))
            each, spare = divmod(run.slack, (spaces := text.count(" ")) or 1)
            if (code := _NATURAL + each) in _FOR_NARROWER:
                codes += spread(spare, spaces).translate(_counted_from(code))
        pairs, end = self._alphabet.pairs(NO_GLYPH.join(["", *texts, ""]), codes), 0
        self._table += [None] * (self._alphabet.pair_count - len(self._table))
        height, above = self._cells.glyphs.height, self._cells.glyphs.top
        for run, text in zip(runs, texts, strict=True):
            start, end = end, end + len(text) + 1
            if columns := pairs and self._joined(pairs[start:end]):
                canvas.lay(columns, height, run.x, run.baseline - above)
            else:
                self._cells.draw(run.measured(), canvas)

    def _joined(self, pairs: str) -> bytes | None:
        """`None` if some ink leaves its cell."""
        table = self._table
        try:
            return charmap_encode(pairs, "strict", table)[0]
        except UnicodeEncodeError as unknown:
            for pair in map(ord, pairs[unknown.start :]):
                if table[pair] is None:
                    table[pair] = self._cell(pair)
                    if table[pair] is None:
                        return None
        return self._joined(pairs)

    def _cell(self, pair: int) -> bytes | None:
        first, second = self._alphabet.characters(pair)
        gain = pair % 256 - _NATURAL if first == " " else 0
        advance = AS_INKED if second == NO_GLYPH else self._font.advance(first, second) + gain
        return self._cells.unspilt((first, second, advance))


@cache
def _counted_from(code: int) -> bytes:
    return bytes([code, code + 1]).ljust(256)
