"""Patterns: the display objects of one paragraph or row, to be filled with another's words.

Source is held as *parts*: markup and words by turns, so that words have the odd indexes. The `>`
before words is in neither.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any

from reader.layout.objects import Band, Cell, DisplayObject, Paragraph, Piece, Text

_new = tuple.__new__

_Point = tuple[int, int]
"""A part's index, and what to add to the lengths of the parts before it."""
_Blank = tuple[Paragraph, _Point, list[tuple[Piece, int, int]]]
"""A paragraph, the point where it ends, and each piece with the point where it starts."""


class Pattern:
    """The `objects` that `parts` gave, from the offset `start`."""

    def __init__(self, objects: list[DisplayObject], parts: list[str], start: int) -> None:
        self.objects = objects
        self._parts = parts
        self._sums = _sums(parts, start)
        self._starts = [_start(self._sums, index) for index in range(len(parts))]
        band = objects[0] if len(objects) == 1 else None
        self._row = band if isinstance(band, Band) and band.rows == 1 else None
        self._groups = [cell.objects for cell in self._row.cells] if self._row else [objects]
        self.has_heading = any(item.style.heading for group in self._groups for item in group)
        """Whether a heading starts a page depends on its words."""
        self.verbatim: list[int] = []
        """The indexes of the words in which a newline would end the line."""

    def holds(self) -> bool:
        """Whether there are only paragraphs, and each of the words became one piece of them."""
        words = []
        for item in chain.from_iterable(self._groups):
            if not isinstance(item, Paragraph):
                return False
            words += [piece for piece in item.pieces if self._point(piece.start)[0] % 2]
        if len(words) != len(self._parts) // 2:
            return False
        for index, piece in zip(range(1, len(self._parts), 2), words, strict=True):
            if piece != (self._parts[index], self._starts[index], piece.style, "source"):
                return False
            if piece.style.white_space != "normal":
                self.verbatim.append(index)
        return True

    def filled(self, parts: list[str], start: int) -> Sequence[DisplayObject]:
        """The objects that other words in the same markup would give."""
        sums = _sums(parts, start)
        if not self._row:
            return _paragraphs(self._blanks[0], parts, sums)
        lead, style, end, run, _, *rest = self._row
        cells = Refilled(self, parts, sums)
        return [_new(Band, (lead, style, end - self._sums[-1] + sums[-1], run, cells, *rest))]

    def cells(self, parts: list[str], sums: list[int]) -> list[Cell]:
        cells = []
        for cell, blanks in zip(self._row.cells if self._row else (), self._blanks, strict=True):
            index, more = self._point(cell.start)
            objects = _paragraphs(blanks, parts, sums)
            cells.append(_new(Cell, (*cell[:5], sums[index] + more, cell.style, objects)))
        return cells

    def lettered(self, letter: str) -> tuple[list[Cell], dict[int, int]]:
        """A row's cells with one letter for each of the words, and each one's index by offset."""
        parts = [letter if index % 2 else part for index, part in enumerate(self._parts)]
        sums = _sums(parts, 0)
        indexes = {_start(sums, index): index for index in range(1, len(parts), 2)}
        return self.cells(parts, sums), indexes

    @cached_property
    def _blanks(self) -> list[list[_Blank]]:
        return [list(map(self._blank, group)) for group in self._groups]

    def _blank(self, paragraph: Any) -> _Blank:
        pieces = [(piece, *self._point(piece.start)) for piece in paragraph.pieces]
        return paragraph, self._point(paragraph.end), pieces

    def _point(self, offset: int) -> _Point:
        index = bisect_right(self._starts, offset) - 1
        return index, offset - self._sums[index]


class Refilled(Sequence[Cell]):
    """A row pattern's cells with other words. They are made only if they are looked at."""

    def __init__(self, pattern: Pattern, parts: list[str], sums: list[int]) -> None:
        self.pattern = pattern
        self.parts = parts
        self._sums = sums

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: Any) -> Any:
        return self._cells[index]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    @cached_property
    def _cells(self) -> list[Cell]:
        return self.pattern.cells(self.parts, self._sums)


def _sums(parts: list[str], start: int) -> list[int]:
    return list(accumulate(map(len, parts), initial=start))


def _start(sums: list[int], index: int) -> int:
    return sums[index] + (index + 1) // 2


def _paragraphs(blanks: list[_Blank], parts: list[str], sums: list[int]) -> list[DisplayObject]:
    paragraphs: list[DisplayObject] = []
    for (lead, style, _, _, boxes_closed), (last, rest), old in blanks:
        pieces = [
            _new(Text, (parts[index], sums[index] + more, piece.style, "source"))
            if index % 2
            else piece._replace(start=sums[index] + more)
            for piece, index, more in old
        ]
        paragraphs.append(_new(Paragraph, (lead, style, sums[last] + rest, pieces, boxes_closed)))
    return paragraphs
