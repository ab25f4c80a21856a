"""Spacing Chinese and Japanese, which are set on a grid of squares with no spaces to stretch."""

import re
from collections.abc import Iterator
from math import inf

from reader.text.font import Font
from reader.text.justify import LOOSE, Measured, Spaced, spread, too_loose
from reader.text.scripts import UNSPACED

_OPENING = "「『（《〈【〔〖［｛“‘"
_CLOSING = "」』）》〉】〕〗］｝”’"
_STOPS = "、。，．"
_TALL = "：；！？"  # in a vertical line these fill their squares
_BLANK_AFTER = re.compile(f"[{_CLOSING}{_STOPS}{_TALL}]")
_RUN = re.compile(
    f"[{_CLOSING}{_STOPS}{_TALL}{_OPENING}](?=[{_OPENING}])"
    f"|[{_CLOSING}{_STOPS}{_TALL}](?=[{_CLOSING}{_STOPS}：；\"'])"
)

_EASY_GAP, _WIDEST_GAP = 0.1, 0.3  # ems added between characters
_MOST_SQUEEZED = 1.5  # ems from a line
# By the ems to the centre of a mark's ink: the share of its square that it can lose.
_BLANKS = ((0.3, 0.5), (0.38, 0.42), (inf, 0.25))


def compress_runs(measured: Measured) -> None:
    """Where punctuation meets punctuation, as in `。」` or `：「`, take out a blank half square."""
    text, advances = measured.text, measured.advances
    for found in _RUN.finditer(text):
        at, following = found.start(), text[found.end()]
        font = measured.font_at(at)
        if text[at] not in _OPENING:
            advances[at] -= _blank_after(text[at], font)
        elif _is_square(text[at], font) and _is_square(following, font):
            advances[at] -= font.size // 4  # the blank is the second one's


class Squared(Spaced):
    """Characters move apart evenly, and punctuation gives up its blank part.

    A line with no Chinese or Japanese in it is spaced as any other.
    """

    _widens_spaces = False

    def cost(self, start: int, end: int, slack: int) -> float:
        if not UNSPACED.search(line := self._text[start:end]):
            return super().cost(start, end, slack)
        gaps = (len(line.encode()) - len(line)) // 2  # near enough: a square takes three bytes
        if slack < 0:
            if not self._can_lose(start, end, -slack):
                return inf
            slack *= -2  # squeezing takes the characters off the grid, and stretching does not
        stretch = slack / gaps / self._size / _EASY_GAP
        return LOOSE * stretch**2 if stretch <= 1 else too_loose(stretch)

    def adjust(self, start: int, advances: list[int], slack: int) -> None:
        line = self._text[start : start + len(advances)]
        if not UNSPACED.search(line):
            super().adjust(start, advances, slack)
        elif slack < 0:
            self._squeeze(start, advances, -slack)
        else:
            self._stretch(line, advances, slack)

    def _squeeze(self, start: int, advances: list[int], excess: int) -> None:
        """The blank at the line's end goes first, since that moves nothing."""
        gives = dict(self._gives(start, start + len(advances)))
        last = gives.pop(start + len(advances) - 1, 0)
        advances[-1] -= min(last, excess)
        if (excess := excess - last) > 0:
            total, offered, taken = sum(gives.values()), 0, 0
            for at, give in gives.items():
                offered += give
                advances[at - start] -= (owed := excess * offered // total) - taken
                taken = owed

    def _can_lose(self, start: int, end: int, excess: int) -> bool:
        if excess <= self._size * _MOST_SQUEEZED:
            for _, give in self._gives(start, end):
                if (excess := excess - give) <= 0:
                    return True
        return False

    def _gives(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """A line's marks by index, with the pixels that they can lose, unless they already have."""
        for found in _BLANK_AFTER.finditer(self._text, start, end):
            font = self._measured.font_at(at := found.start())
            if self._measured.advances[at] >= font.size:
                yield at, _blank_after(found[0], font)

    def _stretch(self, line: str, advances: list[int], slack: int) -> None:
        gaps = _gaps(line, advances)
        if " " in line:
            gaps = sorted(gaps + 2 * [at for at, each in enumerate(line) if each == " "])
        if slack <= len(gaps) * self._size * _WIDEST_GAP:
            each, spare = divmod(slack, len(gaps))
            for at, extra in zip(gaps, spread(spare, len(gaps)), strict=True):
                advances[at] += each + extra


def _gaps(line: str, advances: list[int]) -> list[int]:
    """The characters that have a square on one side or the other of their end."""
    ends: list[int] = []
    for run in UNSPACED.finditer(line):
        ends += range(max(run.start() - 1, 0), min(run.end(), len(line) - 1))
    # A character with no advance is part of the glyph before it.
    return [at for at in ends if advances[at] and advances[at + 1]] if 0 in advances else ends


def _is_square(mark: str, font: Font) -> bool:
    return font.cluster(mark).advance >= font.size


def _blank_after(mark: str, font: Font) -> int:
    """The pixels that a mark can lose. Faces for Taiwan centre their stops, and can lose fewer."""
    if (blank := font.blanks.get(mark)) is None:
        blank = 0
        if _is_square(mark, font) and not (font.vertical and mark in _TALL):
            face = font.cluster(mark).face
            centre, _ = face.centre(face.index(mark))
            blank = int(font.size * next(share for before, share in _BLANKS if centre < before))
        font.blanks[mark] = blank
    return blank
