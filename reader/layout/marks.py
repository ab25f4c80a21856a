"""What layout hands to the painter and to the reader. Coordinates are the page's pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from reader.text.font import Font, Glyph
from reader.text.justify import widen_spaces

Box = tuple[int, int, int, int]
"""Left, top, right, bottom."""


class GlyphRun(NamedTuple):
    font: Font
    ink: int
    glyphs: Sequence[Glyph]
    advances: list[int]
    x: int
    baseline: int


class PlainRun(NamedTuple):
    """A run with its font's own advances, but that its spaces share `slack`. It has no squares.

    Most lines are one of these, and are drawn without a look at their advances.
    """

    font: Font
    ink: int
    glyphs: str
    slack: int
    x: int
    baseline: int

    def measured(self) -> GlyphRun:
        advances = self.font.advances(self.glyphs)
        widen_spaces(self.glyphs, advances, self.slack)
        return GlyphRun(self.font, self.ink, self.glyphs, advances, self.x, self.baseline)


class Bar(NamedTuple):
    """A rule, border, underline, strike or background."""

    box: Box
    ink: int
    is_background: bool = False


class Bars(NamedTuple):
    """Bars placed from a point. The rows of a table share one sequence."""

    left: int
    top: int
    bars: Sequence[Bar]


class Figure(NamedTuple):
    box: Box
    key: str


Mark = PlainRun | GlyphRun | Bar | Bars | Figure


class Word(NamedTuple):
    text: str
    box: Box


class Letter(NamedTuple):
    """A character that is not a space or, with no text, a picture."""

    text: str
    offset: int
    """In the source."""
    box: Box
    is_spaced: bool = False
    """Whether a space follows."""
