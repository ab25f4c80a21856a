"""A line with ruby or emphasis marks over it."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from reader.layout.geometry import Geometry
from reader.layout.line import Line
from reader.layout.line_breaking import Exclusion, LineBreaker
from reader.layout.marks import GlyphRun, Mark, Word
from reader.layout.passage import Passage
from reader.layout.pictures import SizedPiece
from reader.layout.ruby import Ruby, take_ruby
from reader.style.style import Style
from reader.text.scripts import UNSPACED

_UNMARKED = ("P", "Z", "C", "M")  # categories of character that take no emphasis mark


def annotated_lines(
    pieces: Sequence[SizedPiece],
    style: Style,
    indent: int,
    geometry: Geometry,
    beside: Exclusion | None,
) -> list["AnnotatedLine"]:
    """All have room for annotations, so that they are evenly spaced."""
    room = geometry.measure - sum(geometry.insets[style])
    taken = None if style.right_to_left else take_ruby(pieces, room, geometry)
    passage, rubies = taken or (Passage(pieces, geometry, bool(style.right_to_left)), [])
    ends, size = [ruby.end for ruby in rubies], geometry.font[style].size
    return [
        AnnotatedLine(
            line,
            rubies[bisect_right(ends, line.start) : bisect_right(ends, line.end)],
            size,
            geometry,
        )
        for line in LineBreaker(passage, style, geometry).lines(indent, beside)
    ]


class AnnotatedLine(Line):
    """Each annotation is in the text just after its base, as it is in the source."""

    def __init__(self, line: Line, rubies: Sequence[Ruby], size: int, geometry: Geometry) -> None:
        vars(self).update(vars(line))
        self._rubies = rubies
        self._geometry = geometry
        self.extent, self.baseline = geometry.with_ruby((line.extent, line.baseline), size)

    def advances(self) -> list[int]:
        advances = super().advances()
        for ruby in self._rubies:
            if ruby.lead and ruby.start > self.start:
                advances[self._glyph_before(ruby.start, advances)] += ruby.lead
                advances[self._glyph_before(ruby.end, advances)] -= ruby.lead
        return advances

    def marks(self, left: int, top: int) -> Iterator[Mark]:
        for ruby, (x, advances) in zip(self._rubies, self._placed(), strict=True):
            baseline = top + self._baseline_over(ruby.end - 1, ruby.font.size)
            yield GlyphRun(ruby.font, ruby.ink, ruby.shaped.glyphs, advances, left + x, baseline)
        yield from self._emphasis_marks(left, top)
        yield from super().marks(left, top)

    def _text_in(self, start: int, end: int) -> str:
        text = ""
        for ruby in self._rubies:
            text, start = text + super()._text_in(start, ruby.end) + ruby.text, ruby.end
        return text + super()._text_in(start, end)

    def words(self, left: int, top: int) -> Iterator[Word]:
        if not self._rubies:
            yield from super().words(left, top)
            return
        edge = max(min(self._square_top(ruby.end - 1) for ruby in self._rubies), 1)
        start, rows = self.start, (top + edge, top + self.extent)
        for ruby, (x, advances) in zip(self._rubies, self._placed(), strict=True):
            yield from self._words_in(start, ruby.end, left, rows)
            pens, start, at = list(accumulate(advances, initial=left + x)), ruby.end, 0
            for word in ruby.text.split():
                at = ruby.text.index(word, at) + len(word)
                yield Word(word, (pens[at - len(word)], top, pens[at], top + edge))
        yield from self._words_in(start, self.end, left, rows)

    def _placed(self) -> list[tuple[int, list[int]]]:
        """Each annotation's x and advances. None passes another, or the text area's edge."""
        pens = list(accumulate(self.advances(), initial=self.inset))
        placed, reached = [], self.inset
        leads = {ruby.start: ruby.lead for ruby in self._rubies if ruby.start > self.start}
        for ruby in self._rubies:
            left, right = (
                pens[max(at - self.start, 0)] - leads.get(at, 0) for at in (ruby.start, ruby.end)
            )
            x, advances = _over(ruby, left, right)
            placed.append((max(x, reached), advances))
            reached = placed[-1][0] + sum(advances)
        limit = self._geometry.measure
        for number in reversed(range(len(placed))):
            x, advances = placed[number]
            limit = max(min(x, limit - sum(advances)), 0)
            placed[number] = limit, advances
        return placed

    def _emphasis_marks(self, left: int, top: int) -> Iterator[GlyphRun]:
        spans = [s for s in self.passage.spans_in(self.start, self.end) if s.piece.style.emphasis]
        if not spans:
            return
        advances, geometry = self.advances(), self._geometry
        pens = self._pens(advances, left + self.inset)
        annotated = {at for ruby in self._rubies for at in range(ruby.start, ruby.end)}
        for span in spans:
            style = span.piece.style
            font = geometry.at_size(geometry.ruby_size(span.font.size)).font[style]
            glyphs, widths = font.shape(style.emphasis)
            for at in range(max(span.start, self.start), min(span.end, self.end)):
                own = min(self.passage.advances[at], span.font.size)
                is_marked = not unicodedata.category(self.passage.text[at]).startswith(_UNMARKED)
                if own and is_marked and at not in annotated:
                    x = pens[at - self.start] + (own - sum(widths)) // 2
                    y = top + self._baseline_over(at, font.size)
                    yield GlyphRun(font, style.ink, glyphs, widths, x, y)

    def _glyph_before(self, index: int, advances: list[int]) -> int:
        """A character with no advance is part of the glyph before it."""
        at = index - self.start - 1
        while at > 0 and not advances[at]:
            at -= 1
        return at

    def _square_top(self, index: int) -> int:
        return self.baseline - self._geometry.square_top(self.passage.font_at(index).size)

    def _baseline_over(self, index: int, size: int) -> int:
        """For type of this size that sits on top of a character."""
        return self._square_top(index) - size + self._geometry.square_top(size)


def _over(ruby: Ruby, left: int, right: int) -> tuple[int, list[int]]:
    """Centred on a base. Kana that are shorter than it are spread, with half a gap at each end."""
    advances = list(ruby.shaped.advances)
    spare = right - left - sum(advances)
    if spare > 0 and all(advances) and UNSPACED.fullmatch(ruby.text):
        gap = min(spare // len(advances), ruby.font.size)
        advances[:-1] = [advance + gap for advance in advances[:-1]]
        spare -= gap * (len(advances) - 1)
    before, after = ruby.overhang
    return left + max(min(spare // 2, spare + after), -before), advances
