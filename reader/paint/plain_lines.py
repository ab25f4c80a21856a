"""Lines of ordinary prose, drawn from the same cells as any other run, but sooner.

One call fetches a line's cells from an array and joins them. Each space has a `%b` in place of
some blank columns, so one `%` justifies the pixels.
"""

from codecs import charmap_encode
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter

from reader.layout.marks import PlainRun
from reader.paint.canvas import Canvas
from reader.paint.cells import AS_INKED, Cells
from reader.paint.columns import WHITE
from reader.text.alphabet import Alphabet
from reader.text.font import Font
from reader.text.justify import spread
from reader.text.scripts import NO_GLYPH


class PlainLines:
    """For one font in one ink."""

    def __init__(self, font: Font, cells: Cells) -> None:
        self._font = font
        self._cells = cells
        self._alphabet = Alphabet()
        self._table: list[bytes | None] = []
        self._blank = -(-font.cluster(" ").advance // 3)
        """The columns of a space that `%b` stands for."""

    def draw(self, runs: Sequence[PlainRun], canvas: Canvas) -> None:
        texts = [run.glyphs.replace(NO_GLYPH, "") for run in runs]
        pairs, end = self._alphabet.pairs(NO_GLYPH.join(["", *texts, ""])), 0
        self._table += [None] * (self._alphabet.pair_count - len(self._table))
        height, above = self._cells.glyphs.height, self._cells.glyphs.top
        for run, text in zip(runs, texts, strict=True):
            start, end = end, end + len(text) + 1
            columns = self._joined(pairs[start:end]) if pairs else None
            spaces = text.count(" ")
            each, spare = divmod(run.slack, spaces or 1)
            if columns is None or -each > self._blank:
                self._cells.draw(run.measured(), canvas)
            else:
                gaps = _choice(spare, spaces)(_gap_and_wider(self._blank + each, height))
                canvas.lay(columns % gaps, height, run.x, run.baseline - above)

    def _joined(self, pairs: str) -> bytes | None:
        """`None` if a pair has no cell that can be used this way."""
        table = self._table
        try:
            return charmap_encode(pairs, "strict", table)[0]
        except UnicodeEncodeError as unknown:
            for pair in map(ord, pairs[unknown.start :]):
                if table[pair] is None:
                    table[pair] = self._cell(*self._alphabet.characters(pair))
                    if table[pair] is None:
                        return None
        return self._joined(pairs)

    def _cell(self, first: str, second: str) -> bytes | None:
        advance = AS_INKED if second == NO_GLYPH else self._font.advance(first, second)
        if (cell := self._cells.unspilt((first, second, advance))) is None:
            return None
        cell = cell.replace(b"%", b"%%")
        if first != " ":
            return cell
        blank = WHITE * (self._blank * self._cells.glyphs.height)
        return b"%b" + cell[len(blank) :] if cell.startswith(blank) else None


@lru_cache(maxsize=256)
def _choice(wider: int, spaces: int) -> Callable[[tuple[bytes, bytes]], object]:
    """Picks one of two gaps for each space."""
    return itemgetter(*spread(wider, spaces)) if spaces else itemgetter(slice(0))


@lru_cache(maxsize=32)
def _gap_and_wider(columns: int, height: int) -> tuple[bytes, bytes]:
    return WHITE * (columns * height), WHITE * ((columns + 1) * height)
