"""Breaking a passage into lines: each takes as many words as fit."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.line import Line, picture_drop
from reader.layout.marks import GlyphRun
from reader.layout.objects import Text
from reader.layout.passage import Passage
from reader.style.style import Align, Style
from reader.text.breaks import break_opportunities
from reader.text.scripts import SOFT_HYPHEN


class Exclusion(NamedTuple):
    """Room that a float takes from each end of a paragraph's lines, down to `extent`."""

    start: int
    end: int
    extent: int
    flush: bool = False
    """Whether the first line has no indent, as after a drop cap."""


class LineBreaker:
    def __init__(self, passage: Passage, style: Style, geometry: Geometry) -> None:
        self._passage = passage
        self._style = style
        self._geometry = geometry
        self._edges = list(accumulate(passage.advances, initial=0))
        self._breaks: list[int] = []
        self._has_split = False

    def lines(self, indent: int = 0, beside: Exclusion | None = None) -> list[Line]:
        """The lines that have something to show. `indent` moves the first one in."""
        passage, geometry, style, edges = self._passage, self._geometry, self._style, self._edges
        text, (inset, inset_end) = passage.text, geometry.insets[style]
        align = self._alignment()
        backwards = passage.right_to_left
        flush_right = align in (("right", "start", "justify") if backwards else ("right", "end"))
        strut = geometry.font[style].size
        # A line that `pre` has to wrap is told from the next one by starting further in.
        turnover = min(2 * strut, geometry.measure // 10) if style.type.keeps_lines else 0
        plain = all(isinstance(s.piece, Text) and s.font.size <= strut for s in passage.spans)
        metrics = geometry.metrics(strut)
        lines: list[Line] = []
        start = 0
        before, after, left_beside, _ = beside or (0, 0, 0, False)
        while start < len(text):
            if left_beside <= 0:
                before = after = 0
            room = geometry.measure - inset - inset_end - indent - before - after
            resume, hyphen = self._next_break(start, room)
            end = start + len(text[start:resume].rstrip())
            if end > start:
                line = Line(passage, start, end, resume, metrics)
                line.inset, indent = inset + before + (0 if backwards else indent), turnover
                if not plain:
                    line.extent, line.baseline = self._mixed_metrics(line, strut)
                if self._has_split:
                    line.splits_a_word, self._has_split = True, False
                left_beside -= line.extent
                slack = room - edges[end] + edges[start]
                if hyphen:
                    line.hyphen, slack = hyphen, slack - hyphen.advances[0]
                if align == "justify" and resume < len(text):
                    line.slack = slack
                elif (flush_right or align == "center") and slack > 0:
                    line.inset += slack // 2 if align == "center" else slack
                lines.append(line)
            elif lines:
                lines[-1].resume = resume
            start = resume
        return lines

    def _alignment(self) -> Align:
        style = self._style
        if style.align not in (None, "justify") and not self._geometry.flush:
            return style.align or "start"
        ragged = style.heading or style.type.keeps_lines or not self._geometry.settings.justify
        return "start" if ragged else "justify"

    def _next_break(self, start: int, room: int) -> tuple[int, GlyphRun | None]:
        """Where the next line starts, and the hyphen that this one then needs."""
        text, edges = self._passage.text, self._edges
        limit = edges[start] + room
        fits = reach = bisect_right(edges, limit, start) - 1
        while reach < len(text) and text[reach] == " ":
            reach += 1
        if reach >= len(text):
            return len(text), None
        if not self._breaks:
            self._breaks = break_opportunities(text, soft_hyphens=self._geometry.settings.hyphenate)
        index = bisect_right(self._breaks, reach) - 1
        while index >= 0 and (end := self._breaks[index]) > start:
            if text[end - 1] != SOFT_HYPHEN:
                return end, None
            span = self._passage.spans_in(end - 1, end)[0]
            hyphen = GlyphRun(span.font, span.piece.style.ink, *span.font.shape("-"), 0, 0)
            if edges[end] + hyphen.advances[0] <= limit:
                return end, hyphen
            index -= 1
        # One word is wider than the line: cut it between glyphs. Even one too wide is placed.
        # Bisecting to the right never parts a glyph from the zero-width characters after it.
        self._has_split = True
        if fits <= start:
            reach = bisect_right(edges, edges[start + 1], start) - 1
        return reach, None

    def _mixed_metrics(self, line: Line, strut: int) -> tuple[int, int]:
        spans = self._passage.spans_in(line.start, line.end)
        extent, baseline = self._geometry.metrics(max(strut, *(span.font.size for span in spans)))
        for span in spans:
            if not isinstance(span.piece, Text):
                taller = span.piece.height - picture_drop(span) - baseline
                taller = max(min(taller, self._geometry.depth - extent), 0)
                extent, baseline = extent + taller, baseline + taller
        return extent, baseline
