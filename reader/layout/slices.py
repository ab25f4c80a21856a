"""Slices: the unbreakable parts that the galley is a stream of."""

from collections.abc import Iterable

from reader.layout.marks import Bar, Box, Figure, Mark, Word


class Slice:
    """Lengths are along two axes: `inset` along a line, `gap` and `extent` across lines."""

    __slots__ = ("extent", "gap", "inset", "may_start_page")

    def __init__(self, inset: int, extent: int) -> None:
        self.inset = inset
        self.extent = extent
        self.gap = 0
        """Space before the slice, which vanishes at the top of a page."""
        self.may_start_page = True

    def marks(self, left: int, top: int) -> Iterable[Mark]:
        """What to draw, if the text area starts at `left` and the slice at `top`."""
        raise NotImplementedError

    def source_range(self) -> tuple[int, int]:
        """The source offsets of the first and last things shown."""
        raise NotImplementedError

    def text(self) -> str:
        """The document's text here, with the space or newline that follows it."""
        return ""

    def words(self, left: int, top: int) -> Iterable[Word]:
        return ()

    @property
    def has_pictures(self) -> bool:
        return False


class BoxSlice(Slice):
    """A rule or, given a reference, a picture that stands alone."""

    __slots__ = ("_length", "_offset", "_reference")

    def __init__(
        self, inset: int, size: tuple[int, int], offset: int, reference: str | None = None
    ) -> None:
        super().__init__(inset, size[1])
        self._length = size[0]
        self._offset = offset
        self._reference = reference

    def marks(self, left: int, top: int) -> Iterable[Mark]:
        box: Box = (left + self.inset, top, left + self.inset + self._length, top + self.extent)
        return [Bar(box, 0) if self._reference is None else Figure(box, self._reference)]

    def source_range(self) -> tuple[int, int]:
        return self._offset, self._offset

    @property
    def has_pictures(self) -> bool:
        return self._reference is not None
