"""Slices: the unbreakable parts that the galley is a stream of."""

from collections.abc import Iterable, Iterator
from itertools import islice

from reader.layout.marks import Bar, Box, Figure, GlyphRun, Letter, Mark, Word
from reader.style.style import Break

_AT_A_TIME = 8


class Slice:
    """Lengths are along two axes: `inset` along a line, `gap` and `extent` across lines."""

    gap = 0
    """Space before the slice, which vanishes at the top of a page."""
    sink = 0
    """Space before it if it starts a page: for a chapter's title, or a repeated header."""
    page_break: Break = "auto"
    """Before the slice."""
    markers: tuple[GlyphRun, ...] = ()
    """Of the list items that start here, with `x` from the text area's edge."""
    splits_a_word = False

    def __init__(self, inset: int, extent: int, baseline: int) -> None:
        self.inset = inset
        self.extent = extent
        self.baseline = baseline

    def marks(self, left: int, top: int) -> Iterable[Mark]:
        """What to draw, if the text area starts at `left` and the slice at `top`."""
        for marker in self.markers:
            yield marker._replace(x=left + marker.x, baseline=top + self.baseline)

    def gap_marks(self, left: int, top: int) -> Iterable[Mark]:
        """What to draw in the gap, unless the slice starts a page."""
        return ()

    def sink_marks(self, left: int, top: int) -> Iterable[Mark]:
        """What to draw in the sink, if the slice starts a page."""
        return ()

    def leaves(self, left: int, top: int) -> Iterable["PlacedLeaf"]:
        """The lines, pictures and rules that it is made of."""
        raise NotImplementedError

    def source_ranges(self) -> list[tuple[int, int]]:
        """For each leaf, the source offsets of the first and last things shown."""
        raise NotImplementedError

    def reach(self, offset: int) -> int | None:
        """The nearest end of a leaf at or after a source offset. `None` if all are before it."""
        return min((last for _, last in self.source_ranges() if last >= offset), default=None)

    @property
    def has_pictures(self) -> bool:
        return False

    @property
    def ends_in_source_text(self) -> bool:
        """If it does, no later display object can show anything at the same offset."""
        return False


class Leaf(Slice):
    """A slice that holds no others."""

    def leaves(self, left: int, top: int) -> Iterable["PlacedLeaf"]:
        return [(self, left, top)]

    def source_ranges(self) -> list[tuple[int, int]]:
        return [self.source_range()]

    def source_range(self) -> tuple[int, int]:
        raise NotImplementedError

    def text(self) -> str:
        """The document's text here, with the space or newline that follows it."""
        return ""

    def words(self, left: int, top: int) -> Iterable[Word]:
        return ()

    def letters(self, left: int, top: int) -> Iterable[Letter]:
        return ()


PlacedLeaf = tuple[Leaf, int, int]


class Oblong(Leaf):
    """A rule or, given a key, a picture that stands alone."""

    def __init__(
        self, inset: int, size: tuple[int, int], baseline: int, offset: int, key: str | None = None
    ) -> None:
        super().__init__(inset, size[1], baseline)
        self._length = size[0]
        self._offset = offset
        self._key = key

    def marks(self, left: int, top: int) -> Iterator[Mark]:
        yield from super().marks(left, top)
        box = self._box(left, top)
        yield Bar(box, 0) if self._key is None else Figure(box, self._key)

    def letters(self, left: int, top: int) -> Iterable[Letter]:
        return [Letter("", self._offset, self._box(left, top))] if self._key else ()

    def _box(self, left: int, top: int) -> Box:
        return left + self.inset, top, left + self.inset + self._length, top + self.extent

    def source_range(self) -> tuple[int, int]:
        return self._offset, self._offset

    @property
    def has_pictures(self) -> bool:
        return self._key is not None


class Unfinished(list[Slice]):
    """The first slices of a long paragraph. The rest are set when they are looked at."""

    def __init__(self, slices: Iterator[Slice]) -> None:
        super().__init__(islice(slices, 1))
        self._rest = slices

    def reach(self, row: int) -> None:
        """Set the slices up to this one, and a few more, or as many as there are."""
        if row >= len(self):
            self.extend(islice(self._rest, row - len(self) + _AT_A_TIME))
