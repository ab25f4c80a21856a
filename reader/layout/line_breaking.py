"""Setting a passage in lines, as its style and the settings ask."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.line import Line, picture_drop
from reader.layout.line_fitting import Fit, LineFitter
from reader.layout.objects import Text
from reader.layout.passage import Passage
from reader.layout.word_splits import WordSplits
from reader.style.style import Align, Style
from reader.text.justify import Ragged, Spaced
from reader.text.scripts import SQUARES
from reader.text.squares import Squared

# Ems; shorter lines have too few spaces to share their slack, and stay ragged.
_NARROWEST_JUSTIFIED, _NARROWEST_HYPHENATED = 17, 14
_TALL_LEADING = 1.2


class Exclusion(NamedTuple):
    """Room that a float takes from each end of a paragraph's lines, down to `extent`."""

    start: int
    end: int
    extent: int
    flush: bool = False
    """Whether the first line has no indent, as after a drop cap."""


class LineBreaker:
    def __init__(
        self, passage: Passage, style: Style, geometry: Geometry, *, is_verse: bool = False
    ) -> None:
        self._passage = passage
        self._style = style
        self._geometry = geometry
        self._is_verse = is_verse

    def lines(self, indent: int = 0, beside: Exclusion | None = None) -> Iterator[Line]:
        """The lines that have something to show. `indent` moves the first one in.

        No first or last line is left alone on its page, and no heading is split.
        """
        passage, geometry = self._passage, self._geometry
        strut = geometry.font[self._style].size
        metrics = geometry.metrics(strut)
        if passage.is_tall:  # the baseline stays, level with that of a number in the next cell
            strut = round(strut * _TALL_LEADING)
            metrics = geometry.metrics(strut)[0], metrics[1]
        plain = all(isinstance(s.piece, Text) and s.font.size <= strut for s in passage.spans)
        insets, rooms = self._places(indent, beside, strut)
        align = self._alignment()
        flush_right = align in (
            ("right", "start", "justify") if passage.right_to_left else ("right", "end")
        )
        spacing, fits = self._fits(rooms, align)
        line, start, length, number = None, 0, len(passage.text), 0
        for _, resume, end, slack, cost, hyphen, _, _, _, is_forced, _ in fits:
            if end > start:
                if line:
                    yield line
                line = Line(passage, start, end, resume, metrics)
                if number == 1 or (number and self._style.heading):
                    line.page_break = "avoid"
                number += 1
                line.inset = insets.pop(0) if len(insets) > 1 else insets[0]
                if not plain:
                    line.extent, line.baseline = self._mixed_metrics(line, strut)
                if is_forced:
                    line.splits_a_word = True
                if hyphen:
                    passage.part_ligature(end)
                    line.has_hyphen = True
                if spacing and (resume < length or slack < 0):
                    line.slack = slack
                    if cost > spacing.plain_cost or is_forced:
                        line.spacing = spacing
                elif (flush_right or align == "center") and slack > 0:
                    line.inset += slack // 2 if align == "center" else slack
            elif line:
                line.resume = resume
            start = resume
        if line:
            if number > 1:
                line.page_break = "avoid"
            yield line

    def _places(
        self, indent: int, beside: Exclusion | None, strut: int
    ) -> tuple[list[int], list[int]]:
        """Each line's inset and room. The last of each stands for all the lines after it."""
        geometry = self._geometry
        inset, inset_end = geometry.insets[self._style]
        room = geometry.measure - inset - inset_end
        # An author's line that has to wrap is told from the next one by starting further in.
        turnover = 0
        if self._style.type.keeps_lines or (self._is_verse and self._hangs(indent)):
            turnover = min(2 * strut, geometry.measure // 10)
        moves = not self._passage.right_to_left
        insets = [inset + indent * moves, inset + turnover * moves]
        rooms = [room - indent, room - turnover]
        if beside and beside.extent > 0:
            narrowed = -(-beside.extent // geometry.metrics(strut)[0])
            insets += insets[1:] * narrowed
            rooms += rooms[1:] * narrowed
            for number in range(narrowed):
                insets[number] += beside.start
                rooms[number] -= beside.start + beside.end
        return insets, rooms

    def _hangs(self, indent: int) -> bool:
        """Whether verse needs a turnover of ours."""
        return not indent and self._alignment() in ("start", "left")

    def _alignment(self) -> Align:
        style = self._style
        if style.align not in (None, "justify") and not self._geometry.flush:
            return style.align or "start"
        ragged = style.heading or style.type.keeps_lines or self._is_verse
        return "justify" if self._geometry.settings.justify and not ragged else "start"

    def _fits(self, rooms: list[int], align: Align) -> tuple[Spaced | None, Iterable[Fit]]:
        """With how the lines are justified, if they are."""
        passage, style = self._passage, self._style
        if 4 * len(passage.text) < rooms[0] and (whole := Fit.whole(passage, rooms[0])):
            return None, [whole]
        spacing = self._spacing(rooms[-1]) if align == "justify" else None
        ragged = Ragged(self._geometry.font[style].size)
        splits = WordSplits(passage, self._geometry, by_patterns=not style.heading)
        splitting = not (style.heading or self._is_verse) and align != "center"
        fitter = LineFitter(passage, spacing or ragged, rooms, splits, splitting=splitting)
        return spacing, fitter.fits(revising=bool(spacing))

    def _spacing(self, room: int) -> Spaced | None:
        passage, size = self._passage, self._geometry.font[self._style].size
        space = min(span.font.cluster(" ").advance for span in passage.spans)
        tracking = all(isinstance(span.glyphs, str) for span in passage.spans)  # nothing joins
        if passage.is_unspaced:
            return Squared(passage, size, space, tracking=tracking)
        if room >= _NARROWEST_JUSTIFIED * size or (
            room >= _NARROWEST_HYPHENATED * size and self._splits_words()
        ):
            return Spaced(passage, size, space, tracking=tracking)
        return None

    def _splits_words(self) -> bool:
        """Whether the text is Korean, or is hyphenated in a language that it declares."""
        if SQUARES.search(self._passage.text):
            return True
        style, geometry = self._style, self._geometry
        wanted = geometry.settings.hyphenate and style.hyphens and style.type.language
        return bool(wanted and geometry.assets.patterns(style.type.language))

    def _mixed_metrics(self, line: Line, strut: int) -> tuple[int, int]:
        spans = self._passage.spans_in(line.start, line.end)
        extent, baseline = self._geometry.metrics(max(strut, *(span.font.size for span in spans)))
        for span in spans:
            if not isinstance(span.piece, Text):
                taller = span.piece.height - picture_drop(span) - baseline
                taller = max(min(taller, self._geometry.depth - extent), 0)
                extent, baseline = extent + taller, baseline + taller
        return extent, baseline
