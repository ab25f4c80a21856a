"""The layout controller: moves the screen, a window, over the galley.

A display object above the window is dropped unmeasured. One that crosses an edge is set in lines,
and only those inside are kept. The first slice below the window stops the parse.
"""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from reader.layout.galley import END, START, Galley, Place, PlacedSlice
from reader.layout.geometry import Geometry
from reader.layout.marks import Mark, Word
from reader.layout.pagination import fill
from reader.layout.skim import Skim
from reader.layout.slices import Slice
from reader.stats import Stats


class Spot(NamedTuple):
    """A slice's place in the source, which other settings can find again."""

    section: int
    offset: int
    ordinal: int = 0
    """How many earlier slices also show something at this offset, such as a long `alt` text."""


class Sheet(NamedTuple):
    """A placed page: the slices from `start` up to `end`, each with its top."""

    start: Place
    end: Place
    rows: list[tuple[int, Slice]]
    geometry: Geometry
    above: list[Slice]
    """The slices just off the top of the screen that could share an offset, nearest first."""
    section: int

    def marks(self) -> Iterator[Mark]:
        left = self.geometry.left
        for row, (top, piece) in enumerate(self.rows):
            if row and piece.gap:
                yield from piece.gap_marks(left, top)
            yield from piece.marks(left, top)

    def text(self) -> str:
        return "".join(piece.text() for _, piece in self.rows).removesuffix("\n")

    def words(self) -> Iterator[Word]:
        width = self.geometry.settings.width
        for top, piece in self.rows:
            for word in piece.words(self.geometry.left, top):
                # One glyph can be wider than a tiny screen.
                left, upper, right, lower = word.box
                yield word._replace(box=(min(left, width), upper, min(right, width), lower))

    def spot(self) -> Spot:
        if not self.rows:
            return Spot(0, 0)
        offset = self.rows[0][1].source_range()[0]
        sharing = takewhile(lambda piece: piece.source_range()[1] >= offset, self.above)
        return Spot(self.section, offset, len(list(sharing)))


class Controller:
    def __init__(self, skim: Skim, geometry: Geometry, stats: Stats) -> None:
        self._galley = Galley(skim, geometry, stats)
        self._geometry = geometry
        self._stats = stats

    def sheet(self, start: Place | None, end: Place | None) -> Sheet:
        """The page between two places. With one left out, as much as fits beside the other."""
        depth = self._geometry.depth
        if start is None:
            taken, beyond = fill(self._galley.before(end or END), depth, backwards=True)
            taken.reverse()
            start = taken[0][0] if beyond else START
        elif end is None:
            taken, beyond = fill(self._galley.after(start), depth)
            end = beyond[0] if beyond else END
        else:
            limit = end
            taken = list(takewhile(lambda item: item[0] < limit, self._galley.after(start)))
        return self._place(start, end or END, taken)

    def end_of_page(self, start: Place) -> Place:
        """Where the page that `sheet(start, None)` gives would end."""
        beyond = fill(self._galley.after(start), self._geometry.depth)[1]
        return beyond[0] if beyond else END

    def find(self, spot: Spot) -> Place:
        """The slice that shows a spot, or the first one after it, or else END."""
        slices = self._galley.after(self._galley.object_at(spot.section, spot.offset))
        reaching = (
            place
            for place, piece in slices
            if (place.section, piece.source_range()[1]) >= (spot.section, spot.offset)
        )
        place = next(islice(reaching, spot.ordinal, None), END)
        return place if next(self._galley.before(place), None) else START

    def _place(self, start: Place, end: Place, taken: list[PlacedSlice]) -> Sheet:
        rows: list[tuple[int, Slice]] = []
        top = self._geometry.top
        for _, piece in taken:
            top += piece.gap if rows else piece.sink
            rows.append((top, piece))
            top += piece.extent
        first = taken[0][0] if taken else START
        self._stats.objects_filtered += first.row + (end != END)
        return Sheet(start, end, rows, self._geometry, self._above(first), first.section)

    def _above(self, first: Place) -> list[Slice]:
        """The earlier part of the first display object, and what layout added just before it."""
        earlier = self._galley.before(first)
        above = [piece for _, piece in islice(earlier, first.row)]
        offset = None
        for place, piece in earlier:
            if place.section != first.section or (offset is None and piece.ends_in_source_text):
                break
            if offset is None:
                offset = next(self._galley.after(first))[1].source_range()[0]
            if piece.source_range()[1] < offset:
                break
            above.append(piece)
        return above
