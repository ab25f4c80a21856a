"""Content that is held back until it is whole: a band of table rows, or a float.

A capture that grows past its limit is spilt. What it holds goes out as ordinary blocks, and the
rest streams, so an article inside one cell or one float costs no more than any other.
"""

import sys
from typing import Protocol

from reader.layout.assembler import Assembler
from reader.layout.objects import NO_LEAD, DisplayObject
from reader.style.style import Style

LONGEST_FLOAT = 3 * 1024
"""Characters of source. A longer float is a column of the page."""
_DEEPEST_FLOATS = 2
_MOST_EXCUSED = 4 * 1024 * 1024


class Capture(Protocol):
    deadline: int
    """The source offset at which it is spilt."""

    def spill(self, outer: Assembler, at: int) -> list[DisplayObject]:
        """Give up, and return what has been set aside so far."""


class Captures:
    """A stack. Each open capture has an assembler of its own, and `assembler` is the innermost."""

    def __init__(self, root: Assembler) -> None:
        self.assembler = root
        self.open: list[Capture] = []
        self.deadline = sys.maxsize
        self._outer: list[Assembler] = []
        self._excused = 0

    def begin(self, capture: Capture) -> None:
        if not self.open:
            self._excused = 0
        self.open.append(capture)
        self._outer.append(self.assembler)
        self.assembler = Assembler(NO_LEAD)
        self.deadline = min(self.deadline, capture.deadline)

    def take(self) -> list[DisplayObject]:
        """The innermost capture's objects so far. It carries on with none."""
        objects, self.assembler = self.assembler.objects, Assembler(NO_LEAD)
        return objects

    def end(self) -> Assembler:
        """End the innermost capture, and return its assembler."""
        inner, self.assembler = self.assembler, self._outer.pop()
        self.open.pop()
        self._find_deadline()
        return inner

    def excuse(self, length: int) -> None:
        """Let a picture that is written out in a `data:` URL count for nothing, within reason."""
        self._excused += length
        if self._excused <= _MOST_EXCUSED:
            for capture in self.open:
                capture.deadline += length
            self._find_deadline()

    def spill_overdue(self, at: int) -> None:
        for capture in [each for each in self.open if at > each.deadline]:
            self.spill(capture, at)

    def spill(self, capture: Capture, at: int) -> None:
        index = self.open.index(capture)
        assemblers = [*self._outer, self.assembler]
        outer, inner = assemblers[index], assemblers.pop(index + 1)
        outer.extend(capture.spill(outer, at))
        outer.absorb(inner)
        del self.open[index]
        *self._outer, self.assembler = assemblers
        self._find_deadline()

    def _find_deadline(self) -> None:
        self.deadline = min((capture.deadline for capture in self.open), default=sys.maxsize)


class FloatCapture:
    def __init__(self, depth: int, block: Style, at: int) -> None:
        self.depth = depth
        self.block = block
        self.deadline = at + LONGEST_FLOAT

    def spill(self, outer: Assembler, at: int) -> list[DisplayObject]:
        outer.end_paragraph(self.block, at)
        return []


def spill_float(captures: Captures, depth: int, at: int) -> None:
    if capture := _float_at(captures, depth):
        captures.spill(capture, at)


def end_float(captures: Captures, style: Style, depth: int, at: int) -> None:
    if (capture := _float_at(captures, depth)) is None:
        return
    if sum(isinstance(each, FloatCapture) for each in captures.open) > _DEEPEST_FLOATS:
        captures.spill(capture, at)
    elif objects := captures.end().objects:
        captures.assembler.add_float(style, capture.block, objects, at)


def _float_at(captures: Captures, depth: int) -> FloatCapture | None:
    """The capture of the element at this depth, unless it has been spilt."""
    capture = captures.open[-1] if captures.open else None
    return capture if isinstance(capture, FloatCapture) and capture.depth == depth else None
