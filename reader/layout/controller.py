"""The layout controller: moves the screen, a window, over the galley.

A display object above the window is dropped unmeasured. One that crosses an edge is set in lines,
and only those inside are kept. The first slice below the window stops the parse.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from reader.layout.galley import END, START, Galley, Place, PlacedSlice
from reader.layout.geometry import Geometry
from reader.layout.line import Line
from reader.layout.pagination import fill
from reader.layout.placed_page import PlacedPage, Row, Spot, first_offset, nearest_first
from reader.layout.skim import Skim
from reader.stats import Stats

_new = tuple.__new__  # twice as quick as calling a NamedTuple


class Controller:
    def __init__(self, skim: Skim, geometry: Geometry, stats: Stats) -> None:
        self._galley = Galley(skim, geometry, stats)
        self._geometry = geometry
        self._stats = stats

    def page(self, start: Place | None, end: Place | None) -> PlacedPage:
        """The page between two places. With one left out, as much as fits beside the other."""
        depth = self._depth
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
        """Where the page that `page(start, None)` gives would end."""
        beyond = fill(self._galley.after(start), self._depth)[1]
        return beyond[0] if beyond else END

    def find(self, spot: Spot) -> Place:
        """The slice that shows a spot, or the first one after it, or else END."""
        place = next(islice(self._reaching(spot), spot.ordinal, None), END)
        return place if next(self._galley.before(place), None) else START

    def _depth(self, section: int) -> int:
        return self._galley.geometry(section).depth

    def _reaching(self, spot: Spot) -> Iterator[Place]:
        for place, _ in self._galley.after(self._galley.object_at(spot.section, spot.offset)):
            if place.row == 0:
                offset = spot.offset if place.section == spot.section else 0
                rows = nearest_first(self._galley.siblings(place), offset)
                yield from (place._replace(row=row) for row in rows)

    def _place(self, start: Place, end: Place, taken: list[PlacedSlice]) -> PlacedPage:
        rows: list[Row] = []
        geometry = self._galley.geometry(taken[0][0].section) if taken else self._geometry
        top = geometry.top
        for place, piece in taken:
            top += piece.gap if rows else piece.sink
            rows.append(_new(Row, (place, top, piece)))
            top += piece.extent
        if not rows:
            return PlacedPage(start, end, rows, geometry, [], 0)
        first = rows[0]
        self._stats.objects_filtered += first.place.row + (end != END)
        siblings = self._galley.siblings(first.place, every=False)
        is_mid_text = first.place.row and isinstance(first.piece, Line) and first.piece.start
        follows_text = is_mid_text and siblings[first.place.row - 1].ends_in_source_text
        sharers = 0 if follows_text else self._sharers(first)
        leftwards = self._galley.is_leftwards(first.place.section)
        return PlacedPage(start, end, rows, geometry, siblings, sharers, leftwards)

    def _sharers(self, first: Row) -> int:
        """Only what layout adds at the end of an object can share an offset with the next."""
        count, start = 0, first.place
        while earlier := next(self._galley.before(start._replace(row=0)), None):
            start, piece = earlier
            # Of several strips, the last need not hold the last text.
            is_closed = piece.ends_in_source_text and (isinstance(piece, Line) or not start.row)
            if start.section != first.place.section or (is_closed and not count):
                break
            rows = nearest_first(self._galley.siblings(start), first_offset(first.piece))
            if not rows:
                break
            count += len(rows)
        return count
