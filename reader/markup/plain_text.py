"""Plain text as the events that HTML would give: paragraphs, verse, tables and headings.

What a paragraph is depends only on the text from its start, and on habits learnt from the top of
the file. So reading can resume at any paragraph, with nothing but its offset.
"""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from reader.markup.nesting import CLOSE, LITERAL, OPEN, RESUMABLE, Event, ParserState, Reader
from reader.markup.tags import Tag
from reader.markup.titles import kind_of_title

LONGEST_PIECE = 4096
LONGEST_PARAGRAPH = 16 * 1024
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 400, 24 * 1024
_WIDEST_WRAP = 132  # columns, like the next three
_NARROWEST_WRAP = 30
_LONG_LINE = 80
_LINE_OF_PROSE = 45
_DEEPEST_INDENT = 12
_SENTENCE_ENDS = tuple('.!?:"”»。！？：」』…')
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_COLUMN_GAP = re.compile(r"[^\s.!?](?: {3}|\t)\s*+\S")
_KEPT_INDENT = str.maketrans({" ": "\xa0", "\t": "\u2003"})

_MOST_HEADINGS_TOGETHER = 2  # more are a list of contents

_HTML, _BODY, _P, _BR, _PRE, _H1, _H2 = map(Tag, ("html", "body", "p", "br", "pre", "h1", "h2"))
_VERSE = Tag("p", ' style="text-align:start;text-indent:0"')
_INSET = Tag("blockquote")


class _Line(NamedTuple):
    """A source line with its ending, or one piece of a very long line."""

    start: int
    source: str
    text: str
    """Without white space at either end."""

    @property
    def indent(self) -> int:
        return len(self.source) - len(self.source.lstrip())

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def has_column_gap(self) -> bool:
        text = self.text
        return ("   " in text or "\t" in text) and bool(_COLUMN_GAP.search(text))

    @property
    def columns(self) -> int:
        line = self.source.rstrip()
        if line.isascii() or len(line) > _WIDEST_WRAP:
            return len(line)
        widths = list(map(unicodedata.east_asian_width, line))
        return len(line) + widths.count("W") + widths.count("F")


class _Habits(NamedTuple):
    wrap: int = 0
    """The column at which lines were wrapped, if they were."""
    unspaced: bool = False
    """Whether paragraphs follow one another with no blank line."""


class PlainText:
    def __init__(self, read: Reader) -> None:
        self._read = read

    def events(
        self, state: ParserState | None = None, resumable_from: int = sys.maxsize
    ) -> Iterator[Event]:
        """The events after `state`. From `resumable_from` on, RESUMABLE precedes each block."""
        habits, end = self._habits, state.offset if state else 0
        if end == 0:
            yield from ((OPEN, tag, 0, 0) for tag in (_HTML, _BODY))
        for lines in _paragraphs(_lines(self._read(end), end), habits):
            start, end = lines[0].start, lines[-1].end
            if start and start >= resumable_from:
                yield RESUMABLE, ParserState(start), start, start
            yield from _block(lines, habits)
        yield from ((CLOSE, tag, end, end) for tag in (_BODY, _HTML))

    @cached_property
    def _habits(self) -> _Habits:
        top = takewhile(lambda line: line.start < _SAMPLE_CHARACTERS, _lines(self._read(0), 0))
        sample = list(islice(top, _SAMPLE_LINES))
        wrap = _wrap_column(sample)
        return _Habits(wrap, _is_unspaced(sample, wrap))


# Lines.


def _lines(chunks: Iterable[str], offset: int) -> Iterator[_Line]:
    """The same wherever the chunks are cut."""
    text, at, source = "", 0, iter(chunks)
    while True:
        while len(text) - at <= LONGEST_PIECE and (chunk := next(source, None)) is not None:
            text, at = text[at:] + chunk, 0
        if not (piece := _piece(text, at)):
            return
        yield _Line(offset, piece, piece.strip())
        at, offset = at + len(piece), offset + len(piece)


def _piece(text: str, at: int) -> str:
    found = _LINE.match(text, at, at + LONGEST_PIECE)
    piece = found[0] if found else ""
    if len(piece) < LONGEST_PIECE or piece[-1] == "\n":
        return piece
    piece = piece.removesuffix("\r")  # its `\n` may be next
    cuts = (piece.rfind(cut) + len(cut) for cut in (". ", "。", " ") if cut in piece)
    return piece[: next(cuts, None)]


def _runs_on(line: _Line, following: _Line, wrap: int) -> bool:
    """Whether the break between two lines is only there to keep them short."""
    if line.source[-1] not in "\r\n":
        return True
    columns, ends_sentence = line.columns, line.text.endswith(_SENTENCE_ENDS)
    if columns > max(_WIDEST_WRAP, wrap) or line.has_column_gap:
        return False
    if columns >= _LINE_OF_PROSE and not ends_sentence and following.text[0].islower():
        return True
    if not wrap or (following.indent and (ends_sentence or following.indent != line.indent)):
        return False
    next_word = following.text.partition(" ")[0]
    return 0.7 * wrap <= columns <= 1.3 * wrap and columns + 1 + len(next_word) >= 0.88 * wrap


# Habits.


def _wrap_column(sample: list[_Line]) -> int:
    """Wrapping leaves many lines of nearly one length that stop in the middle of a sentence."""
    widths = sorted(line.columns for line in sample if line.text)
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    if not _NARROWEST_WRAP <= wrap <= _WIDEST_WRAP:
        return 0
    cut = sum(
        line.columns >= 0.8 * wrap and not line.text.endswith((*_SENTENCE_ENDS, "，"))
        for line, following in pairwise(sample)
        # Verse starts each line with a capital.
        if following.text and (not following.text[0].isupper() or following.text.isupper())
    )
    return wrap if cut > len(widths) / 6 else 0


def _is_unspaced(sample: list[_Line], wrap: int) -> bool:
    """By what follows the paragraphs that are too long to be lines of verse."""
    votes = columns = 0
    for line, following in pairwise(sample):
        columns += line.columns
        if line.text and following.text and _runs_on(line, following, wrap):
            continue
        if columns > _LONG_LINE:
            votes += 1 if following.text else -1
        columns = 0
    return votes > 0


# Paragraphs.


def _heading(line: _Line) -> Tag | None:
    kind = kind_of_title(line.text) if len(line.text) <= _LONG_LINE else None
    return (_H1 if kind == "part" else _H2) if kind else None


def _paragraphs(lines: Iterator[_Line], habits: _Habits) -> Iterator[list[_Line]]:
    held: list[_Line] = []
    for line in lines:
        if held and _ends_before(held, line, habits):
            yield held
            held = []
        if line.text:
            held.append(line)
    if held:
        yield held


def _ends_before(held: list[_Line], line: _Line, habits: _Habits) -> bool:
    if not line.text or line.end - held[0].start > LONGEST_PARAGRAPH:
        return True
    if _runs_on(held[-1], line, habits.wrap):
        return False
    if _heading(held[0]) and _heading(held[-1]):
        return not _heading(line)
    return habits.unspaced or bool(_heading(line))


def _block(lines: list[_Line], habits: _Habits) -> Iterator[Event]:
    headings = [tag for line in lines[: _MOST_HEADINGS_TOGETHER + 1] if (tag := _heading(line))]
    if len(headings) == len(lines) <= _MOST_HEADINGS_TOGETHER:
        for tag, line in zip(headings, lines, strict=True):
            yield from _within([tag], [line], [_literal(line, line.indent)])
    elif sum(line.has_column_gap for line in lines) > max(len(lines) / 2, 1):
        yield from _within([_PRE], lines, (_literal(line, 0) for line in lines))
    else:
        breaks = [not _runs_on(*pair, habits.wrap) for pair in pairwise(lines)]
        margin = min(line.indent for line in lines)
        tags = [_INSET] if margin > 1 and len(lines) > 1 and not habits.unspaced else []
        tags.append(_VERSE if any(breaks) else _P)
        yield from _within(tags, lines, _text(lines, breaks, margin))


def _text(lines: list[_Line], breaks: list[bool], margin: int) -> Iterator[Event]:
    """A line that its author began keeps its indent, in spaces that HTML does not collapse."""
    for index, line in enumerate(lines):
        begun = breaks[index - 1] if index else any(breaks)
        if begun and index:
            yield from ((kind, _BR, line.start, line.start) for kind in (OPEN, CLOSE))
        indent = line.indent
        if begun and (kept := min(indent - margin, _DEEPEST_INDENT)):
            spaces = line.source[indent - kept : indent].translate(_KEPT_INDENT)
            yield LITERAL, spaces, line.start + indent - kept, line.start + indent
        is_cut = index and lines[index - 1].source[-1] not in "\r\n"
        yield _literal(line, 0 if is_cut else indent)


def _literal(line: _Line, skipped: int) -> Event:
    return LITERAL, line.source[skipped:], line.start + skipped, line.end


def _within(tags: list[Tag], lines: list[_Line], events: Iterable[Event]) -> Iterator[Event]:
    start, end = lines[0].start, lines[-1].end
    yield from ((OPEN, tag, start, start) for tag in tags)
    yield from events
    yield from ((CLOSE, tag, end, end) for tag in reversed(tags))
