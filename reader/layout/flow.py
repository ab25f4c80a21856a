"""Events to display objects, from one checkpoint to the next."""

import re
import sys
from typing import NamedTuple

from reader.layout.handlers import ON_CLOSE, ON_OPEN
from reader.layout.numbering import Counter
from reader.layout.objects import DisplayObject, Lead, Marker, Paragraph, Piece, Rule, Text
from reader.layout.sources import Source
from reader.markup.nesting import CLOSE, LITERAL, OPEN, RESUME, SUSPEND, TEXT, ParserState
from reader.markup.tags import Tag
from reader.style.state_stack import ROOT, Frame, StateStack

STRETCH = 16 * 1024
"""Characters between checkpoints, at least; also the length at which a paragraph is cut."""

_MOST_BLANK_LINES = 2
_NO_LEAD = Lead()
_PIECE_WEIGHT = 8  # so that a paragraph of many tiny pieces is cut too
_BLANK = re.compile(r"(?:\s++|&(?:nbsp|ensp|emsp|#160|#[xX][aA]0|#12288);)*+")
_NEWLINE = re.compile(r"\r\n?|\n")
_NEWLINE_OR_REFERENCE = re.compile(r"\r\n?|\n|&#0*10;|&#[xX]0*[aA];|&NewLine;")


class Checkpoint(NamedTuple):
    """All that the flow needs in order to resume at a restart point. The source alone fixes it."""

    parser: ParserState | None = None
    frame: Frame = ROOT
    lead: Lead = _NO_LEAD
    counters: tuple[Counter, ...] = ()

    @property
    def offset(self) -> int:
        return self.parser.offset if self.parser else 0


class Flow:
    """Gathers `objects` for one stretch of a section, only as far as it is asked to."""

    def __init__(self, source: Source, stack: StateStack, checkpoint: Checkpoint) -> None:
        self.objects: list[DisplayObject] = []
        self.following: Checkpoint | None = None
        """Once the flow has ended, where the next stretch starts, if there is one."""
        self.source = source
        self.frame = checkpoint.frame
        self.counters = checkpoint.counters
        self.markers: tuple[Marker, ...]
        self._space, self._blank_lines, self.markers, self._after_heading = checkpoint.lead
        self._pieces: list[Piece] = []
        self._length = 0
        self._has_ink = False
        self._push = stack.push
        self._events = source.events(checkpoint.parser, checkpoint.offset + STRETCH)

    def reach(self, index: int) -> bool:
        """Parse until `objects[index]` exists. False if the stretch ends first."""
        objects = self.objects
        if index < len(objects):
            return True
        for kind, value, start, end in self._events:
            if kind is TEXT or kind is LITERAL:
                self._text(value, start, kind is LITERAL)
            elif kind is OPEN:
                self._open(value, start)
            elif kind is CLOSE:
                self._close(value, start)
            elif kind is SUSPEND:
                self.frame = self.frame.parent
            elif kind is RESUME:
                self.frame = self._push(self.frame, value)
            elif self._can_restart():
                self._end_paragraph(end)
                self.following = Checkpoint(value, self.frame, self._lead(), self.counters)
                self._events = iter(())
                break
            if index < len(objects):
                return True
        else:
            self._end_paragraph(sys.maxsize)
        return index < len(objects)

    # What tag handlers may do.

    def add(self, piece: Piece, *, ink: bool = True) -> None:
        if ink or self._pieces:
            self._pieces.append(piece)
            self._length += _PIECE_WEIGHT
            self._has_ink |= ink

    def add_rule(self, at: int) -> None:
        self.objects.append(Rule(self._take_lead(), self.frame.style, at + 1, at))

    def break_line(self, at: int) -> None:
        if self._pieces:
            self._end_paragraph(at)
        else:
            self._add_blank_line()

    # Events.

    def _open(self, tag: Tag, at: int) -> None:
        frame = self._push(self.frame, tag)
        style = frame.style
        if style.display == "block":
            self._end_paragraph(at)
            self._space = max(self._space, style.space_before)
        self.frame = frame
        if tag.name in ON_OPEN and style.display != "none":
            ON_OPEN[tag.name](self, tag, at)

    def _close(self, tag: Tag, at: int) -> None:
        style = self.frame.style
        if style.display == "block":
            self._end_paragraph(at)
            self._space = max(self._space, style.space_after)
        if tag.name in ON_CLOSE and style.display != "none":
            ON_CLOSE[tag.name](self, tag, at)
        self.frame = self.frame.parent

    def _text(self, source: str, start: int, literal: bool) -> None:
        style = self.frame.style
        if style.display == "none":
            return
        if not style.preformatted:
            if self._pieces or source.strip("\t\n\f\r "):
                self._add_text(source, start, literal)
            return
        done = 0
        for newline in (_NEWLINE if literal else _NEWLINE_OR_REFERENCE).finditer(source):
            if newline.start() > done:
                self._add_text(source[done : newline.start()], start + done, literal)
            if self._pieces or not self._space:  # a block's margin stands for its first newline
                self.break_line(start + newline.start())
            done = newline.end()
        if done < len(source):
            self._add_text(source[done:], start + done, literal)

    def _add_text(self, source: str, start: int, literal: bool) -> None:
        self._length += len(source) + _PIECE_WEIGHT
        if not self._has_ink:
            self._has_ink = not (source.isspace() if literal else _BLANK.fullmatch(source))
        last = self._pieces[-1] if self._pieces else None
        if isinstance(last, Text) and not last.added and last.start + len(last.source) == start:
            self._pieces[-1] = last._replace(source=last.source + source)  # the lexer cut it
        else:
            self._pieces.append(Text(source, start, self.frame.style, literal))

    # Paragraphs.

    def _can_restart(self) -> bool:
        """Between paragraphs; or in a very long one, after a word if one ends soon."""
        if not self._pieces or self._length > 2 * STRETCH:
            return True
        last = self._pieces[-1]
        return self._length > STRETCH and isinstance(last, Text) and last.source[-1] in "\n\r 。"

    def _end_paragraph(self, at: int) -> None:
        if not self._pieces:
            return
        if self._has_ink:
            style = self.frame.block
            self.objects.append(Paragraph(self._take_lead(), style, at, self._pieces))
            self._after_heading = style.heading
        else:
            self._add_blank_line()
        self._pieces, self._length, self._has_ink = [], 0, False

    def _add_blank_line(self) -> None:
        """Blank lines are space, not lines, so none can start a page or fill one."""
        self._blank_lines = min(self._blank_lines + 1, _MOST_BLANK_LINES)

    def _lead(self) -> Lead:
        return Lead(self._space, self._blank_lines, self.markers, self._after_heading)

    def _take_lead(self) -> Lead:
        lead = self._lead()
        self._space, self._blank_lines, self.markers, self._after_heading = _NO_LEAD
        return lead
