"""Events to display objects, from one checkpoint to the next."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from reader.layout import numbering
from reader.layout.assembler import NEWLINES, Assembler
from reader.layout.captures import Captures, FloatCapture, end_float, spill_float
from reader.layout.handlers import ON_CLOSE, ON_OPEN, ON_OPEN_UNSEEN
from reader.layout.objects import Lead, Marker, Origin, Paragraph, TableRun, Text
from reader.layout.repeats import Patterns, Repeats
from reader.layout.sources import Source
from reader.layout.table_rows import OpenTable, TableRows
from reader.limits import GENERATED_CHARACTERS, GENERATED_IN_STRETCH
from reader.markup.nesting import (
    CLOSE,
    LITERAL,
    OPEN,
    RESUMABLE,
    RESUME,
    SUSPEND,
    TEXT,
    Event,
    ParserState,
)
from reader.markup.tags import Tag
from reader.style.cascade import Cascade, ReadySheet
from reader.style.loading import SheetLoader
from reader.style.state_stack import StackState, StateStack
from reader.style.style import Style

STRETCH = 8 * 1024
"""Characters between checkpoints, at least. A paragraph is cut at two to four times this."""

_MOST_OBJECTS = 5000  # more than the shortest stretch could hold
_LONGEST_STRETCH = 4 * 1024 * 1024  # of source, which `data:` pictures can fill
_RECORD_BYTES = 600  # an open element or a cell, with its share of styles
_PARTING = "\u2005"  # a quarter of an em
_OPENING_MARK = r"[“‘„«\"'(\[¿¡]|&(?:[lb][ds]quo|quot|laquo|#82[0-9]{2});"
_FIRST_LETTER = rf"\s*+((?:{_OPENING_MARK})*+(?:&#?\w+;|\w)[\u0300-\u036f]*)"


class Checkpoint(NamedTuple):
    """All that the flow needs in order to resume at a restart point."""

    parser: ParserState | None = None
    stack: StackState | None = None
    lead: Lead = Lead(page_break="page")
    counters: tuple[numbering.Counter, ...] = ()
    tables: tuple[OpenTable, ...] = ()
    first_letter: Style | None = None

    @property
    def offset(self) -> int:
        return self.parser.offset if self.parser else 0

    @property
    def size(self) -> int:
        """About how many bytes it holds, apart from sheets, if it shares none with another."""
        size, frame = _RECORD_BYTES, self.stack and self.stack.top
        while frame:
            size += _RECORD_BYTES + 2 * len(frame.tag.raw_attrs)
            frame = frame.parent
        for tag in self.parser.cut_short if self.parser else ():
            size += 2 * len(tag.raw_attrs)
        for table in self.tables:
            cells = len(table.spans) + sum(len(band.cells) for band in table.head + table.foot)
            size += _RECORD_BYTES * cells + 8 * len(table.columns)
        return size

    @property
    def sheets(self) -> tuple[ReadySheet, ...]:
        return self.stack.situation.sheets if self.stack else ()


class Shared(NamedTuple):
    """What all the flows of a document have in common."""

    cascade: Cascade
    sheets: SheetLoader | None
    """`None` if the author's styles are ignored."""
    patterns: Patterns


class Flow:
    """Gathers `objects` for one stretch of a section, only as far as it is asked to."""

    def __init__(
        self, source: Source, shared: Shared, checkpoint: Checkpoint, *, skims: bool = False
    ) -> None:
        self.source = source
        self.skims = skims
        """Whether only `following` is wanted, so that any like objects will do."""
        self.sheets = shared.sheets
        self.stack = StateStack(shared.cascade, checkpoint.stack)
        self._root = Assembler(checkpoint.lead)
        self.objects = self._root.objects
        self.captures = Captures(self._root)
        self.tables = TableRows(self.captures, checkpoint.tables)
        self._first_letter = checkpoint.first_letter
        self.counters = checkpoint.counters
        self.following: Checkpoint | None = None
        """Once the flow has ended, where the next stretch starts, if there is one."""
        self.last_oddity = -1
        """The offset of the last thing that other words, or another place, might have changed."""
        # A stretch ends before a block or row if one comes soon, and else at any token.
        self._limit = checkpoint.offset + STRETCH
        self._stop = self._limit + STRETCH // 4
        self._repeats = Repeats(shared.patterns, self._limit, self._stop)
        self._is_opening = not (checkpoint.parser or skims)
        """A first page would spend more on learning patterns than they saved it."""
        self._events = source.events(checkpoint.parser, self._stop)
        if parser := checkpoint.parser:  # if all the stretch repeats, nothing is ever parsed
            self._events = chain([(RESUMABLE, parser, parser.offset, parser.offset)], self._events)
        self._generated = 0
        self._overdue = checkpoint.offset + _LONGEST_STRETCH
        self.has_ended = False

    @property
    def assembler(self) -> Assembler:
        return self.captures.assembler

    def reach(self, index: int, within: TableRun | None = None) -> bool:
        """Parse until `objects[index]` is complete.

        False if the stretch ends first, or the table of the run that it has to be `within`.
        """
        objects = self.objects
        while not self.has_ended:
            if index < len(objects):
                if not self._awaits_box_end(index):
                    break
            elif within and not self.tables.continues(within):
                break
            self._run(len(objects) if within else index)
        return index < len(objects)

    def content(self) -> Iterator[Event]:
        """For a handler that reads its element whole.

        The last event is the element's end. The element stays open until that has been taken.
        """
        depth = 0
        for event in self._events:
            depth += (event[0] in (OPEN, RESUME)) - (event[0] in (CLOSE, SUSPEND))
            yield event
            if depth < 0:
                self._handle(event)
                return

    def state_at_rest(self, parser: ParserState) -> object:
        """All that could affect the next element, but its offset, its lead and what it matches.

        `None` within a paragraph, beside a float, or where nothing would show.
        """
        root, stack, tables = self._root, self.stack, self.tables.tables
        if root.pieces or root.float or stack.style.display == "none":
            return None
        follows_row = tables and (run := tables[-1].run) and root.follows_run(run)
        styles = stack.top.look, stack.top.block, self._first_letter
        return parser.top.path(), parser[2:], styles, self.counters, tables, follows_row

    # Events.

    def _run(self, index: int) -> None:
        """Until there is an object at `index`, the open tables change, or parsing moves on."""
        objects, captures, tables = self.objects, self.captures, self.tables.tables
        for kind, value, at, _ in self._events:
            if at > captures.deadline:
                captures.spill_overdue(at)
            if kind is not RESUMABLE:
                _ON_EVENT[kind](self, value, at)
            elif self._pause(value):
                return
            if index < len(objects) or self.tables.tables is not tables:
                return
        captures.spill_overdue(sys.maxsize)
        self._end_paragraph(sys.maxsize)
        self.has_ended = True

    def _handle(self, event: Event) -> None:
        kind, value, at, _ = event
        if at > self.captures.deadline:
            self.captures.spill_overdue(at)
        if kind is not RESUMABLE:
            _ON_EVENT[kind](self, value, at)

    def _pause(self, parser: ParserState) -> bool:
        """Where parsing could resume. True if the stretch has ended, or parsing has moved on."""
        start = at = parser.offset
        if at < self._limit and not self._is_opening:
            at = self._repeats.take(self, parser)
        if at > start:
            parser = ParserState(at, *parser[1:])
            self._events = self.source.events(parser, self._stop)
        if at >= self._limit and self._can_restart(at):
            self._restart(parser)
        return self.has_ended or at > start

    def _literal(self, source: str, start: int) -> None:
        self._text(source, start, "literal")

    def _suspend(self, tag: Tag, at: int) -> None:
        self.last_oddity = at
        if self.stack.style.floats:  # it resumes as another element, which is no float
            spill_float(self.captures, self.stack.top.depth, at)
        self.stack.pop()

    def _resume(self, tag: Tag, at: int) -> None:
        self.stack.push(tag)

    def _open(self, tag: Tag, at: int) -> None:
        outer_block = self.stack.top.block
        style, before, _, first_letter = self.stack.push(tag)
        if style.display != "none":
            if style.floats:
                self.last_oddity = at
                self.captures.begin(FloatCapture(self.stack.top.depth, outer_block, at))
            self._enter(style, outer_block, at)
            if style.is_item:
                number, self.counters = numbering.count(self.counters, tag.number("value"))
                text = numbering.marker_text(style.list_style, number) if style.visible else ""
                self.assembler.markers += (Marker(text, style),)
            self._first_letter = first_letter or self._first_letter
            if before:
                self._generate(before, tag, at)
        handlers = ON_OPEN_UNSEEN if style.display == "none" else ON_OPEN
        if tag.name in handlers:
            handlers[tag.name](self, tag, at)

    def _close(self, tag: Tag, at: int) -> None:
        style, _, after, first_letter = self.stack.top.look
        if style.display != "none":
            if after:
                self._generate(after, tag, at)
            if tag.name == "table":  # its last rows go before its margin
                self.tables.close_table(self.stack.top.depth, at)
            self._leave(style, at)
            if style.is_item:  # its marker is still there if it was empty
                self.assembler.markers = self.assembler.markers[:-1]
            if tag.name in ON_CLOSE:
                ON_CLOSE[tag.name](self, tag, at)
            if first_letter:
                self._first_letter = None
            if style.floats:
                end_float(self.captures, style, self.stack.top.depth, at)
        self.stack.pop()

    def _enter(self, style: Style, outer_block: Style, at: int) -> None:
        if style.display == "block":
            self.captures.assembler.start_block(style, outer_block, at)
        elif style.parted_before:
            self._part(self.stack.top.block, at)

    def _leave(self, style: Style, at: int) -> None:
        if style.display == "block":
            self.captures.assembler.end_block(style, at)
        elif style.parted_after:
            self._part(self.stack.top.block, at)

    def _part(self, style: Style, at: int) -> None:
        if pieces := self.assembler.pieces:
            self.last_oddity = at
            if not (isinstance(pieces[-1], Text) and pieces[-1].source[-1].isspace()):
                self.assembler.add(Text(_PARTING, at, style, "added"), ink=False)

    def _generate(self, style: Style, tag: Tag, at: int) -> None:
        """Add a `::before` or an `::after`."""
        text, self.last_oddity = "", at
        for part in style.content:
            if isinstance(part, str):
                text += part
            elif part.function == "attr":
                text += tag.attrs.get(part.argument, "")[:GENERATED_CHARACTERS]
            elif self.stack.style.is_item and self.counters:
                number = self.counters[-1].upcoming - self.counters[-1].step
                text += numbering.marker_text(part.argument, number).removesuffix(".")
            else:  # only list items are counted
                return
        if text and self._generated < GENERATED_IN_STRETCH:
            text = text[:GENERATED_CHARACTERS]
            self._generated += len(text)
            self._enter(style, self.stack.top.block, at)
            self.assembler.add(Text(text, at, style, "added"), ink=not text.isspace())
            self._leave(style, at)

    def _text(self, source: str, start: int, origin: Origin = "source") -> None:
        style, assembler = self.stack.style, self.captures.assembler
        if style.display == "none" or not style.visible:
            return
        if self._first_letter and not source.isspace():
            source, start = self._take_first_letter(self._first_letter, source, start, origin)
            if not source:
                return
        if style.white_space == "normal":
            if assembler.pieces or source.strip("\t\n\f\r "):
                assembler.add_text(source, start, style, origin)
            return
        done = 0
        for newline in NEWLINES[origin].finditer(source):
            if newline.start() > done:
                assembler.add_text(source[done : newline.start()], start + done, style, origin)
            if assembler.pieces or not assembler.starts_block:  # a block starts with its first line
                assembler.break_line(self.stack.top.block, start + newline.start())
            done = newline.end()
        if done < len(source):
            assembler.add_text(source[done:], start + done, style, origin)

    def _take_first_letter(
        self, style: Style, source: str, start: int, origin: Origin
    ) -> tuple[str, int]:
        """Returns the rest of the text, and where it starts."""
        self.last_oddity = start
        self._first_letter, found = None, re.match(_FIRST_LETTER, source)
        if not found or self.assembler.has_ink or (origin != "source" and "&" in found[1]):
            return source, start
        letter, end = Text(found[1], start + found.start(1), style, origin), start + found.end()
        if style.floats:
            paragraph = Paragraph(Lead(), style, end, [letter])
            self.assembler.add_float(style, self.stack.top.block, [paragraph], end)
        else:
            self.assembler.add(letter)
        return source[found.end() :], end

    # Where objects and stretches end.

    def _end_paragraph(self, at: int) -> None:
        self.assembler.end_paragraph(self.stack.top.block, at)

    def _awaits_box_end(self, index: int) -> bool:
        """Whether a box around an object may yet turn out to end with it."""
        assembler = self._root
        return index + 1 == len(self.objects) and assembler.boxes_open > 0 and not assembler.has_ink

    def _can_restart(self, at: int) -> bool:
        """Between paragraphs; or in a very long one, after a word if one ends soon."""
        if len(self.objects) > _MOST_OBJECTS and at >= self._stop:
            # Each float has begun before the last was cleared.
            for capture in [*self.captures.open]:
                self.captures.spill(capture, at)
            return True
        pieces, length, beside = self._root.pieces, self._root.length, self._root.float
        if self.captures.open or (beside and at < beside.end + STRETCH):
            return False
        if not pieces or length > 4 * STRETCH or at > self._overdue:
            return True
        last = pieces[-1]
        return length > 2 * STRETCH and isinstance(last, Text) and last.source[-1] in "\n\r 。"

    def checkpoint(self, parser: ParserState) -> Checkpoint:
        state = (self._root.lead(), self.counters, self.tables.tables, self._first_letter)
        return Checkpoint(parser, self.stack.state(), *state)

    def _restart(self, parser: ParserState) -> None:
        self._end_paragraph(parser.offset)
        self._root.float = None
        following, count = self.checkpoint(parser), len(self.objects)
        while count and self._awaits_box_end(count - 1) and (event := next(self._events, None)):
            self._handle(event)
        del self.objects[count:]
        self.following, self.has_ended, self._events = following, True, iter(())


_ON_EVENT: dict[str, Callable[[Flow, Any, int], None]] = {
    TEXT: Flow._text,
    LITERAL: Flow._literal,
    OPEN: Flow._open,
    CLOSE: Flow._close,
    SUSPEND: Flow._suspend,
    RESUME: Flow._resume,
}
