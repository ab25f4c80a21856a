"""How well a line fills its room, and sharing what is over or short among its gaps.

A line's `slack` is its room less its natural width. Its *cost* is 0 if it fits perfectly, over
`LOOSE` if its spaces have to be more than doubled, and infinite if it cannot be made to fit.
"""

import re
from functools import lru_cache
from itertools import cycle, islice
from math import inf
from typing import Protocol

from reader.text.font import SMALL_TYPE, Font

LOOSE = 200.0

_DOUBLED, _TIGHTEST = 100.0, 60.0  # the costs of spaces at their limits
_GIVE = 1 / 3  # of a space's width, that it may lose
# Past those limits, the ems that may be added between letters, or taken, on average.
_OPEN_TRACKING, _CLOSE_TRACKING = 1 / 48, 1 / 120
_WIDEST_GAP = 0.85  # ems added to a space; a line that needs more stays ragged
_DEEPEST_RAG = 4.5  # ems; a ragged line that is this short of its room counts as loose
# One that binds punctuation, or that indents, keeps its width.
_NO_BREAK_SPACE_BETWEEN_WORDS = re.compile(r"\xa0(?<=[\w.,].)(?=\w)")


class Measured(Protocol):
    text: str
    advances: list[int]

    def font_at(self, at: int) -> Font: ...


class Ragged:
    """Every gap keeps its natural width."""

    def __init__(self, size: int) -> None:
        self._size = size

    def cost(self, start: int, end: int, slack: int) -> float:
        return inf if slack < 0 else LOOSE * (slack / self._size / _DEEPEST_RAG) ** 6


class Spaced:
    """Spaces stretch and shrink. With `tracking`, letters take a little of what spaces cannot."""

    _widens_spaces = True

    def __init__(self, measured: Measured, size: int, space: int, *, tracking: bool) -> None:
        text = measured.text
        self._text = _NO_BREAK_SPACE_BETWEEN_WORDS.sub(" ", text) if "\xa0" in text else text
        self._measured = measured
        self._size = size
        self._space = max(space, 1)
        self._give = min(_GIVE * space, 1) if size < SMALL_TYPE else _GIVE * space
        self._tracked_em = size * tracking
        self.plain_cost = _DOUBLED if self._text is text and self._widens_spaces else -inf
        """Up to this, `adjust` does no more than `widen_spaces` would."""

    def cost(self, start: int, end: int, slack: int) -> float:
        spaces = self._text.count(" ", start, end)
        if slack > 0:
            if slack <= (doubling := spaces * self._space):
                return _DOUBLED * (slack / doubling) ** 3
            most = self._tracking(start, end, spaces, _OPEN_TRACKING)
            if slack <= doubling + most:
                return _DOUBLED + (LOOSE - _DOUBLED) * (slack - doubling) / most
            return too_loose((slack - most) / (doubling or self._space / 4))
        if -slack <= (give := int(spaces * self._give)):
            return slack and _TIGHTEST * (slack / give) ** 2
        if -slack > give + (end - start) * self._tracked_em * _CLOSE_TRACKING:
            return inf
        most = self._tracking(start, end, spaces, _CLOSE_TRACKING)
        return _DOUBLED + _TIGHTEST * (-slack - give) / most if -slack <= give + most else inf

    def adjust(self, start: int, advances: list[int], slack: int) -> None:
        """Add `slack` to the advances of the line that starts at `start`, if that is decent."""
        end = start + len(advances)
        line = self._text[start:end]
        spaces, tracked = line.count(" "), 0
        if slack > spaces * self._space:
            most = self._tracking(start, end, spaces, _OPEN_TRACKING)
            if slack - most > spaces * self._size * _WIDEST_GAP:
                return
            tracked = min(slack - spaces * self._space, most)
        elif slack < 0:
            tracked = min(slack + int(spaces * self._give), 0)
        if tracked:
            self._track(start, line, advances, tracked)
        widen_spaces(line, advances, slack - tracked)

    def _tracking(self, start: int, end: int, spaces: int, ems: float) -> int:
        """The pixels that the gaps between a line's letters can take."""
        gaps = end - start - 1 - 2 * (spaces + self._measured.advances[start:end].count(0))
        return int(gaps * self._tracked_em * ems) if gaps > 0 else 0

    def _track(self, start: int, line: str, advances: list[int], pixels: int) -> None:
        """Advances are whole pixels, so a letter that was rounded down is the first to gain one."""
        losses = [*map(self._measured.font_at(start).rounding.__getitem__, line)]
        gaps = (
            at
            for at in sorted(range(len(line) - 1), key=losses.__getitem__, reverse=pixels > 0)
            if advances[at] and advances[at + 1] and line[at] != " " != line[at + 1]
        )
        for at in [*islice(cycle(gaps), abs(pixels))]:
            advances[at] += 1 if pixels > 0 else -1


def widen_spaces(line: str, advances: list[int], slack: int) -> None:
    if slack and (spaces := line.count(" ")):
        (each, spare), at = divmod(slack, spaces), -1
        for extra in spread(spare, spaces):
            advances[at := line.find(" ", at + 1)] += each + extra


@lru_cache(maxsize=256)
def spread(ones: int, length: int) -> bytes:
    """So many ones among zeros, evenly."""
    return bytes(ones * (at + 1) // length - ones * at // length for at in range(length))


def too_loose(stretch: float) -> float:
    """The cost of a line whose gaps grow by more than is easy, as a multiple of that."""
    return LOOSE * (2 + stretch * stretch)
