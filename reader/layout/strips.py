"""Strips: slices that hold other slices side by side, as a table row or a float and its text do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from reader.layout.marks import Bar, Bars, Mark
from reader.layout.slices import PlacedLeaf, Slice


class Part(NamedTuple):
    x: int
    y: int
    piece: Slice
    follows: bool = False
    """Whether it is below another of its column, so that its gap is drawn."""


def stacked(slices: Iterable[Slice], x: int, y: int) -> tuple[list[Part], int]:
    """Slices one below another from a point, and where they end."""
    parts: list[Part] = []
    for piece in slices:
        y += piece.gap if parts else 0
        parts.append(Part(x, y, piece, bool(parts)))
        y += piece.extent
    return parts, y


def marks_of(parts: Iterable[Part], left: int, top: int) -> list[Mark]:
    marks: list[Mark] = []
    for x, y, piece, follows in parts:
        if follows and 0 < piece.gap <= y:
            marks += piece.gap_marks(left + x, top + y)
        marks += piece.marks(left + x, top + y)
    return marks


class Strip(Slice):
    header: Slice | None = None
    """Repeated in the `sink`, if this strip starts a page."""
    anchor: int | None = None
    """Stands for all its source offsets, if it is shown far from where it was written."""
    _ranges: list[tuple[int, int]] | None = None

    def __init__(self, extent: int, parts: Sequence[Part], bars: Sequence[Bar] = ()) -> None:
        super().__init__(0, extent, parts[0].y + parts[0].piece.baseline)
        self.parts = parts
        self.bars = bars

    def marks(self, left: int, top: int) -> Iterator[Mark]:
        if self.markers:
            yield from super().marks(left, top)
        yield from marks_of(self.parts, left, top)
        if self.bars:
            yield Bars(left, top, self.bars)

    def sink_marks(self, left: int, top: int) -> Iterable[Mark]:
        return self.header.marks(left, top - self.sink) if self.header else ()

    def leaves(self, left: int, top: int) -> Iterator[PlacedLeaf]:
        for x, y, piece, _ in self.parts:
            yield from piece.leaves(left + x, top + y)

    def source_ranges(self) -> list[tuple[int, int]]:
        if self.anchor is not None:
            return [(self.anchor, self.anchor)]
        if self._ranges is None:  # each page of a tall band asks this of all its strips
            self._ranges = [each for part in self.parts for each in part.piece.source_ranges()]
        return self._ranges

    @property
    def has_pictures(self) -> bool:
        return any(part.piece.has_pictures for part in self.parts)

    @property
    def ends_in_source_text(self) -> bool:
        return self.anchor is None and all(part.piece.ends_in_source_text for part in self.parts)


def cut(parts: list[Part], bars: Sequence[Bar], rules: Sequence[int], depth: int) -> list[Strip]:
    """Cut rows, whose edges are at `rules`, into strips that a page may end between.

    A cut goes where no part is in the way. Where columns' lines never fall level, one is forced:
    the two strips then overlap, which shows as a little more space between two lines.
    """
    parts.sort(key=lambda part: part.y)
    strips: list[Strip] = []
    held: list[Part] = []
    start = bottom = 0

    def close(end: int) -> None:
        top = max(start, bottom - depth)
        end = min(end, top + depth)
        strip = Strip(end - top, [p._replace(y=p.y - top) for p in held], _clipped(bars, top, end))
        row = next(lower - upper for upper, lower in pairwise(rules) if lower > start)
        if start not in rules and (row <= depth // 4 or held[0].piece.page_break == "avoid"):
            strip.page_break = "avoid"
        strips.append(strip)

    for part in parts:
        end = part.y + part.piece.extent
        if held and part.y >= bottom:
            at = next((rule for rule in rules if bottom <= rule <= part.y), part.y)
            close(at)
            held, start = [], at
        elif held and end > bottom:
            is_overdue = bottom - start >= depth // 5 and part.y > held[-1].y
            if is_overdue or end - held[0].y > depth:
                close(bottom)
                held, start, bottom = [], part.y, end
        held.append(part)
        bottom = max(bottom, end)
    close(rules[-1])
    return strips


def _clipped(bars: Sequence[Bar], top: int, bottom: int) -> list[Bar]:
    """A line along the bottom edge is kept whole, so that a row at a page's end is closed."""
    kept = []
    for (start, upper, end, lower), ink, is_background in bars:
        is_line = not is_background and end - start > lower - upper
        if not is_line:
            upper, lower = max(upper, top), min(lower, bottom)
        if top <= upper < lower and upper <= bottom:
            kept.append(Bar((start, upper - top, end, lower - top), ink, is_background))
    return kept
