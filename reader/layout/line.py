"""A line of text. Its glyph runs and words are worked out only if it reaches the screen."""

import re
from collections.abc import Iterator
from itertools import accumulate

from reader.layout.marks import Bar, Figure, GlyphRun, Mark, Word
from reader.layout.objects import Text
from reader.layout.passage import Passage, Span
from reader.layout.slices import Leaf
from reader.text.justify import justify

_WORD = re.compile(r"\S+")


class Line(Leaf):
    """Shows `passage.text[start:end]`; the spaces from `end` to `resume` hang, unseen."""

    __slots__ = ("end", "hyphen", "passage", "resume", "slack", "start")

    def __init__(self, passage: Passage, start: int, end: int, resume: int) -> None:
        Leaf.__init__(self, 0, 0, 0)
        self.passage = passage
        self.start = start
        self.end = end
        self.resume = resume
        self.slack = 0
        """Pixels that justification adds."""
        self.hyphen: GlyphRun | None = None

    def advances(self) -> list[int]:
        passage = self.passage
        advances = passage.advances[self.start : self.end]
        if self.slack > 0:
            size = passage.spans[0].font.size
            justify(passage.text[self.start : self.end], advances, self.slack, size)
        return advances

    def marks(self, left: int, top: int) -> Iterator[Mark]:
        if self.markers:
            yield from super().marks(left, top)
        baseline, x = top + self.baseline, left + self.inset
        for span, first, advances in self._parts():
            piece, font = span.piece, span.font
            if not isinstance(piece, Text):
                bottom = baseline + picture_drop(span)
                yield Figure((x, bottom - piece.height, x + piece.width, bottom), piece.key)
            else:
                style = piece.style
                y = baseline - round(style.rise * font.size / style.type.size)
                glyphs = span.glyphs[first - span.start : first - span.start + len(advances)]
                yield GlyphRun(font, style.ink, glyphs, advances, x, y)
                if style.underline or style.strike or style.highlight:
                    yield from _decorations(span, x, x + sum(advances), y)
            x += sum(advances)
        if self.hyphen:
            yield self.hyphen._replace(x=x, baseline=baseline)

    def source_range(self) -> tuple[int, int]:
        return self.passage.source_range(self.start, self.end)

    def text(self) -> str:
        passage, start, resume = self.passage, self.start, self.resume
        text = "".join(
            passage.text[max(span.start, start) : min(span.end, resume)]
            for span in passage.spans_in(start, resume)
            if span.is_document_text
        )
        return text.rstrip() + "\n" if resume == len(passage.text) else text

    def words(self, left: int, top: int) -> Iterator[Word]:
        edges = list(accumulate(self.advances(), initial=left + self.inset))
        kept = [
            index
            for span, first, advances in self._parts()
            if span.is_document_text
            for index in range(first, first + len(advances))
        ]
        for found in _WORD.finditer("".join(map(self.passage.text.__getitem__, kept))):
            start, end = kept[found.start()] - self.start, kept[found.end() - 1] + 1 - self.start
            yield Word(found[0], (edges[start], top, edges[end], top + self.extent))

    @property
    def has_pictures(self) -> bool:
        spans = self.passage.spans_in(self.start, self.end)
        return not all(isinstance(span.piece, Text) for span in spans)

    @property
    def ends_in_source_text(self) -> bool:
        piece = self.passage.spans_in(self.end - 1, self.end)[0].piece
        return isinstance(piece, Text) and piece.origin != "added"

    def _parts(self) -> list[tuple[Span, int, list[int]]]:
        """Each span on the line, the index of its first character here, and their advances."""
        start, advances = self.start, self.advances()
        spans = self.passage.spans_in(start, self.end)
        if len(spans) == 1:
            return [(spans[0], start, advances)]
        firsts = [start] + [span.start for span in spans[1:]]
        return [
            (span, first, advances[first - start : span.end - start])
            for span, first in zip(spans, firsts, strict=True)
        ]


def picture_drop(span: Span) -> int:
    """How far below the baseline a picture in a line reaches."""
    return span.font.size // 6


def _decorations(span: Span, left: int, right: int, baseline: int) -> Iterator[Bar]:
    style, size = span.piece.style, span.font.size
    thickness = max(round(size / 24), 1)
    if style.highlight:
        box = (left, baseline - round(0.85 * size), right, baseline + round(0.27 * size))
        yield Bar(box, style.highlight, is_background=True)
    for wanted, drop in ((style.underline, 0.12), (style.strike, -0.3)):
        if wanted:
            top = baseline + round(drop * size)
            yield Bar((left, top, right, top + thickness), style.ink)
