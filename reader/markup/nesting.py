"""Nesting repair: tokens in, well-nested events out. No markup is fatal.

This follows HTML's tree construction as far as a stream can: nothing already sent is moved.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final, NamedTuple

from reader.markup import elements
from reader.markup.elements import FORMATTING, SCOPES, STRUCTURAL, Ending
from reader.markup.lexer import LITERAL, MARKUP, RAW_TEXT, SKIPPED, TEXT, tokens
from reader.markup.tags import Tag

__all__ = ["CLOSE", "LITERAL", "OPEN", "RESUMABLE", "RESUME", "SUSPEND", "TEXT", "events"]

OPEN: Final = "open"  # the value is the start Tag
CLOSE: Final = "close"  # the value is the start Tag again; an implied end has an empty range
# `<b><p>x</b>y` has to leave `p` to close `b`. These close and open `p` without ending its line.
SUSPEND: Final = "suspend"
RESUME: Final = "resume"
RESUMABLE: Final = "resumable"  # the value is the ParserState that gives all later events

Event = tuple[str, Any, int, int]
"""Kind, value, start and end. TEXT and LITERAL events are the lexer's tokens."""

Reader = Callable[[int], Iterable[str]]
"""Gives a section's text from an offset onwards, in chunks."""

DEEPEST = 200
_MOST_REOPENED = 12
_SPACE = "\t\n\f\r "
_SKELETON = {"html": ("",), "head": ("", "html"), "body": ("", "html")}  # where each may open


class Element(NamedTuple):
    """An open element. Linked and immutable, so one pointer saves the whole stack."""

    tag: Tag
    parent: Any  # an Element, or None for the root
    depth: int
    in_paragraph: bool


class ParserState(NamedTuple):
    offset: int = 0
    top: Element = Element(Tag(""), None, 0, False)
    cut_short: tuple[Tag, ...] = ()
    """Formatting elements to open again before the next text."""


def events(
    read: Reader, state: ParserState | None = None, resumable_from: int = sys.maxsize
) -> Iterator[Event]:
    """The events after `state`. From offset `resumable_from` on, RESUMABLE precedes each token."""
    state = state or ParserState()
    return _Repair(state).run(read, state.offset, resumable_from)


class _Repair:
    def __init__(self, state: ParserState) -> None:
        self.top = state.top
        self.cut_short = state.cut_short

    def run(self, read: Reader, end: int, resumable_from: int) -> Iterator[Event]:
        for token in tokens(read(end), end, self.top.tag.name):
            kind, value, start, end = token
            top = self.top
            # The lexer cannot tell the end of a script's one token from its start.
            if start >= resumable_from and top.tag.name != "script":
                yield RESUMABLE, ParserState(start, top, self.cut_short), start, start
            if kind is not MARKUP:
                if kind is not SKIPPED:
                    if self.cut_short or top.tag.name == "head":
                        yield from self._before_text(value, start)
                    yield token
            elif not value.closes:
                yield from self._start_tag(value, start, end)
            elif value.name == top.tag.name and not self.cut_short and top.depth > 2:
                self.top = top.parent
                yield CLOSE, top.tag, start, end
            else:
                yield from self._end_tag(value.name, start, end)
        while self.top.parent:
            yield self._pop(CLOSE, end, end)

    def _push(self, kind: str, tag: Tag, start: int, end: int) -> Event:
        top, name = self.top, tag.name
        in_paragraph = name == "p" or (top.in_paragraph and name not in elements.PARAGRAPH.barriers)
        self.top = Element(tag, top, top.depth + 1, in_paragraph)
        return kind, tag, start, end

    def _pop(self, kind: str, start: int, end: int) -> Event:
        tag, self.top = self.top.tag, self.top.parent
        return kind, tag, start, end

    def _before_text(self, text: str, at: int) -> Iterator[Event]:
        if self.top.tag.name not in RAW_TEXT and text.strip(_SPACE):
            if self.top.tag.name == "head":
                yield self._pop(CLOSE, at, at)
            yield from self._reopen(at)

    def _reopen(self, at: int) -> Iterator[Event]:
        waiting, self.cut_short = self.cut_short, ()
        for tag in waiting[: max(DEEPEST - self.top.depth, 0)]:
            yield self._push(OPEN, tag, at, at)

    def _start_tag(self, tag: Tag, start: int, end: int) -> Iterator[Event]:
        name = tag.name
        if self.top.tag.name == "head" and name not in elements.HEAD_CONTENT:
            yield self._pop(CLOSE, start, start)
        if name in _SKELETON and self.top.tag.name not in _SKELETON[name]:
            return
        for ending in elements.IMPLIED_ENDINGS.get(name, ()):
            yield from self._close(self._find(ending), start, start)
        if self.top.in_paragraph and name in elements.ENDS_PARAGRAPH:
            yield from self._close(self._find(elements.PARAGRAPH), start, start)
        if name == "a":
            yield from self._end_tag("a", start, start)
        if name in SCOPES:
            self.cut_short = ()
        elif self.cut_short and name not in STRUCTURAL and name not in RAW_TEXT:
            yield from self._reopen(start)
        # `<a id="x"/>` is empty in XHTML. Reading it so in HTML too can only keep text visible.
        if tag.empty or name in elements.VOID:
            yield OPEN, tag, start, end
            yield CLOSE, tag, end, end
            return
        if self.top.depth >= DEEPEST:
            yield self._pop(CLOSE, start, start)
        yield self._push(OPEN, tag, start, end)

    def _end_tag(self, name: str, start: int, end: int) -> Iterator[Event]:
        if name in ("body", "html"):  # text after these still belongs to the body
            return
        for index in reversed(range(len(self.cut_short))):
            if self.cut_short[index].name == name:
                self.cut_short = self.cut_short[:index] + self.cut_short[index + 1 :]
                return
        ending = elements.WRITTEN_ENDINGS.get(name) or Ending(frozenset([name]), STRUCTURAL)
        if element := self._find(ending):
            yield from self._close(element, start, end)
        elif name in ("br", "p"):
            yield from self._start_tag(Tag(name, empty=True), start, end)

    def _find(self, ending: Ending) -> Element | None:
        element = self.top
        while element.parent and element.tag.name not in ending.targets:
            if element.tag.name in ending.barriers:
                return None
            element = element.parent
        return element if element.parent else None

    def _close(self, element: Element | None, start: int, end: int) -> Iterator[Event]:
        """Close `element`, and first whatever is still open inside it."""
        if element is None:
            return
        misnested = element.tag.name in FORMATTING
        inside: list[Tag] = []
        while self.top is not element:
            inside.insert(0, self.top.tag)
            continues = misnested and self.top.tag.name in STRUCTURAL
            yield self._pop(SUSPEND if continues else CLOSE, start, start)
        yield self._pop(CLOSE, start, end)
        if misnested:
            for tag in inside:
                if tag.name in STRUCTURAL:
                    yield self._push(RESUME, tag, end, end)
        if element.tag.name in SCOPES or element.tag.name in elements.TABLE_PARTS:
            self.cut_short = ()
        elif inside:
            formatting = tuple(tag for tag in inside if tag.name in FORMATTING)
            self.cut_short = (formatting + self.cut_short)[-_MOST_REOPENED:]
