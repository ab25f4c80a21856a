"""A line of text. Its glyph runs and words are worked out only if it reaches the screen."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, starmap

from reader.layout.marks import Bar, Figure, GlyphRun, Letter, Mark, PlainRun, Word
from reader.layout.objects import Text
from reader.layout.passage import OBJECT, Passage, Span
from reader.layout.slices import Leaf
from reader.text.font import Glyph
from reader.text.justify import Spaced, widen_spaces

_WORD = re.compile(r"\S+")
_new = tuple.__new__  # twice as quick as calling a NamedTuple

_Part = tuple[Span, Sequence[Glyph], list[int]]  # some of a span's glyphs, and their advances


class Line(Leaf):
    """Shows `passage.text[start:end]`; the spaces from `end` to `resume` hang, unseen."""

    spacing: Spaced | None = None
    """What justifies the line, if widening its spaces is not enough."""
    slack = 0
    """Pixels that justification adds, or takes away."""
    has_hyphen = False
    """Whether one is drawn after the text."""

    def __init__(
        self, passage: Passage, start: int, end: int, resume: int, metrics: tuple[int, int]
    ) -> None:
        self.passage = passage
        self.start = start
        self.end = end
        self.resume = resume
        self.inset = 0
        self.extent, self.baseline = metrics

    def advances(self) -> list[int]:
        advances = self.passage.advances[self.start : self.end]
        if self.slack and self.spacing:
            self.spacing.adjust(self.start, advances, self.slack)
        elif self.slack:
            widen_spaces(self.passage.text[self.start : self.end], advances, self.slack)
        return advances

    def marks(self, left: int, top: int) -> Iterable[Mark]:
        passage, start, end, slack = self.passage, self.start, self.end, self.slack
        span = passage.plain_span or passage.plain_span_in(start, end)
        if span is None or self.markers:
            return self._all_marks(left, top)
        # Most lines of a book are one run, and this way make it in a third of the time.
        first, _, piece, font, glyphs = span
        glyphs, x, y = glyphs[start - first : end - first], left + self.inset, top + self.baseline
        is_plain = passage.is_prose and not self.spacing
        if self.has_hyphen:  # the letter before it was kerned with the one on the next line
            is_plain &= passage.advances[end - 1] == font.advance(str(glyphs[-1]), "-") > 0
            glyphs = f"{glyphs}-"
        if is_plain:
            return (_new(PlainRun, (font, piece.style.ink, glyphs, slack, x, y)),)
        advances = self.advances() + self._hyphen()[2] if self.has_hyphen else self.advances()
        return (_new(GlyphRun, (font, piece.style.ink, glyphs, advances, x, y)),)

    def _all_marks(self, left: int, top: int) -> Iterator[Mark]:
        if self.markers:
            yield from super().marks(left, top)
        baseline, x = top + self.baseline, left + self.inset
        if self.passage.right_to_left:
            x += self._unspent_slack()
        for span, glyphs, advances in self._parts():
            piece, font = span.piece, span.font
            if not isinstance(piece, Text):
                bottom = baseline + picture_drop(span)
                yield Figure((x, bottom - piece.height, x + piece.width, bottom), piece.key)
            else:
                style = piece.style
                y = baseline - round(style.rise * font.size / style.type.size)
                yield _new(GlyphRun, (font, style.ink, glyphs, advances, x, y))
                if style.underline or style.strike or style.highlight:
                    yield from _decorations(span, x, x + sum(advances), y)
            x += sum(advances)

    def source_range(self) -> tuple[int, int]:
        return self.passage.source_range(self.start, self.end)

    def text(self) -> str:
        text = self._text_in(self.start, self.resume)
        return text.rstrip() + "\n" if self.resume == len(self.passage.text) else text

    def words(self, left: int, top: int) -> Iterator[Word]:
        return self._words_in(self.start, self.end, left, (top, top + self.extent))

    def _text_in(self, start: int, end: int) -> str:
        return "".join(
            self.passage.text[max(span.start, start) : min(span.end, end)]
            for span in self.passage.spans_in(start, end)
            if span.is_document_text
        )

    def _words_in(self, since: int, until: int, left: int, rows: tuple[int, int]) -> Iterator[Word]:
        advances = self.advances()
        pens, passage = self._pens(advances, left + self.inset), self.passage
        spans = passage.spans_in(since, until)
        if not passage.reordering and all(span.is_document_text for span in spans):
            for found in _WORD.finditer(passage.text, since, until):
                near, far = pens[found.start() - self.start], pens[found.end() - self.start]
                yield _new(Word, (found[0], (near, rows[0], far, rows[1])))
            return
        kept = [
            index
            for span in spans
            if span.is_document_text
            for index in range(max(span.start, since), min(span.end, until))
        ]
        text = "".join(map(self.passage.text.__getitem__, kept))
        for found in _WORD.finditer(text):
            first, last = found.span()
            indexes = range(kept[first] - self.start, kept[last - 1] + 1 - self.start)
            for part, near, far in _stretches(indexes, pens, advances):
                start, end = (bisect_left(kept, self.start + at) for at in (part.start, part.stop))
                if start < end:
                    yield Word(text[start:end], (near, rows[0], far, rows[1]))

    def letters(self, left: int, top: int) -> Iterator[Letter]:
        advances, text = self.advances(), self.passage.text
        pens = self._pens(advances, left + self.inset)
        for index, offset in zip(*self.passage.ink(self.start, self.end), strict=True):
            at = index - self.start
            box = (pens[at], top, pens[at] + advances[at], top + self.extent)
            is_spaced = not text[index + 1 : index + 2].strip()
            yield Letter(text[index].strip(OBJECT), offset, box, is_spaced)

    @property
    def has_pictures(self) -> bool:
        spans = self.passage.spans_in(self.start, self.end)
        return not all(isinstance(span.piece, Text) for span in spans)

    @property
    def ends_in_source_text(self) -> bool:
        piece = self.passage.spans_in(self.end - 1, self.end)[0].piece
        return isinstance(piece, Text) and piece.origin != "added"

    def _unspent_slack(self) -> int:
        """What is left on a line that was too loose to justify."""
        added = sum(self.advances()) - sum(self.passage.advances[self.start : self.end])
        return max(self.slack - added, 0)

    def _pens(self, advances: list[int], x: int) -> list[int]:
        """The left edge of each character, in logical order."""
        if not self.passage.reordering:
            return list(accumulate(advances, initial=x))
        x += self._unspent_slack() if self.passage.right_to_left else 0
        pens, hyphen = [0] * len(advances), sum(self._hyphen()[2]) if self.has_hyphen else 0
        for start, end, level in self.passage.reordering.runs(self.start, self.end):
            extra, backwards = hyphen * (end == self.end), level % 2
            x += extra if backwards else 0
            for at in range(start - self.start, end - self.start)[:: -1 if backwards else 1]:
                pens[at], x = x, x + advances[at]
            x += 0 if backwards else extra
        return pens

    def _parts(self) -> list[_Part]:
        """All that the line shows, from left to right."""
        advances = self.advances()
        if not self.passage.reordering:
            return self._parts_in(self.start, self.end, advances)
        parts: list[_Part] = []
        for start, end, level in self.passage.reordering.runs(self.start, self.end):
            run = self._parts_in(start, end, advances[start - self.start : end - self.start])
            parts += map(_backwards, reversed(run)) if level % 2 else run
        return parts

    def _parts_in(self, start: int, end: int, advances: list[int]) -> list[_Part]:
        """A range of the line, given its advances, in logical order."""
        spans = self.passage.spans_in(start, end)
        span = spans[0]
        if len(spans) == 1:
            parts = [(span, span.glyphs[start - span.start : end - span.start], advances)]
        else:
            parts = []
            for span in spans:
                first = max(span.start, start)
                glyphs = span.glyphs[first - span.start : end - span.start]
                parts.append((span, glyphs, advances[first - start : span.end - start]))
        if self.has_hyphen and end == self.end:
            parts.append(self._hyphen())
        return parts

    def _hyphen(self) -> _Part:
        span = self.passage.spans_in(self.end - 1, self.end)[0]
        return span, "-", [span.font.cluster("-").advance]


def _stretches(word: range, pens: list[int], advances: list[int]) -> list[tuple[range, int, int]]:
    """A word with its left and right edges; in parts, if bidi has put other text inside it."""
    # A bidi control has no width, and can be far from the word that it is written in.
    seen = [at for at in word if advances[at]] or [word.start]
    near, far = min(pens[at] for at in seen), max(pens[at] + advances[at] for at in seen)
    if far - near == sum(advances[word.start : word.stop]):
        return [(word, near, far)]
    jumps = [
        after
        for at, after in pairwise(seen)
        if pens[after] not in (pens[at] + advances[at], pens[at] - advances[after])
    ]
    if not jumps:
        return [(word, near, far)]
    parts = starmap(range, pairwise((word.start, *jumps, word.stop)))
    return [stretch for part in parts for stretch in _stretches(part, pens, advances)]


def _backwards(part: _Part) -> _Part:
    span, glyphs, advances = part
    return span, glyphs[::-1], advances[::-1]


def picture_drop(span: Span) -> int:
    """How far below the baseline a picture in a line reaches."""
    return span.font.drop + span.font.size // 6


def _decorations(span: Span, left: int, right: int, baseline: int) -> Iterator[Bar]:
    style, size = span.piece.style, span.font.size
    baseline += span.font.drop
    underline = -0.9 if span.font.vertical else 0.12  # a vertical line has it on the right
    thickness = max(round(size / 24), 1)
    if style.highlight:
        box = (left, baseline - round(0.85 * size), right, baseline + round(0.27 * size))
        yield Bar(box, style.highlight, is_background=True)
    for wanted, drop in ((style.underline, underline), (style.strike, -0.3)):
        if wanted:
            top = baseline + round(drop * size)
            yield Bar((left, top, right, top + thickness), style.ink)
