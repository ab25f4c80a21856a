"""The stack of open elements. Each change to it is an event, so events are always well nested."""

from collections.abc import Container
from typing import Any, Final, NamedTuple

from reader.limits import NESTING_DEPTH
from reader.markup.elements import FORMATTING, SCOPES, STRUCTURAL, TABLE_PARTS, Ending
from reader.markup.rules import FLOW, MATH, PROLOGUE, RULES, SVG
from reader.markup.tags import Tag

OPEN: Final = "open"  # the value is the start Tag; an implied start has an empty range
CLOSE: Final = "close"  # the value is the start Tag again; an implied end has an empty range
# `<b><p>x</b>y` has to leave `p` to close `b`. These close and open `p` without ending its line.
SUSPEND: Final = "suspend"
RESUME: Final = "resume"

Event = tuple[str, Any, int, int]
"""Kind, value, start and end. TEXT and LITERAL events are the lexer's tokens."""

BODY_DEPTH = 2
_MOST_REOPENED = 12
_MOST_REOPENED_ALIKE = 3
_ENDS_ALONE = FORMATTING | {"form"}  # blocks that are open inside these outlast them
_KEEPS_FORMATTING_IN = SCOPES | TABLE_PARTS


class Element(NamedTuple):
    """An open element. Linked and immutable, so one pointer saves the whole stack."""

    tag: Tag
    parent: Any  # an Element, or None for the root
    depth: int
    endable: int
    """A bit for each implied ending that would find a target, which saves looking for one."""
    content: str
    foreign: bool

    def path(self) -> list[tuple[str, str]]:
        """All about it and its ancestors that could affect how tags inside it nest."""
        element, steps = self, []
        while element.parent:
            steps.append((element.tag.name, element.content))
            element = element.parent
        return steps


ROOT = Element(Tag(""), None, 0, 0, PROLOGUE, False)


class OpenElements:
    def __init__(self, top: Element, cut_short: tuple[Tag, ...]) -> None:
        self.top = top
        self.cut_short = cut_short
        """Formatting elements to open again before the next text."""
        self.events: list[Event] = []
        """The changes not yet sent on."""

    def open(self, tag: Tag, start: int, end: int, content: str = "") -> None:
        """Open an HTML element. `content` overrides the way that its content is usually read."""
        self._make_room(start)
        self._push(tag, content)
        self.events.append((OPEN, tag, start, end))

    def open_foreign(self, tag: Tag, start: int, end: int, content: str) -> None:
        self._make_room(start)
        top = self.top
        endable = 0 if content is FLOW else top.endable
        self.top = Element(tag, top, top.depth + 1, endable, content, True)
        self.events.append((OPEN, tag, start, end))

    def add_empty(self, tag: Tag, start: int, end: int) -> None:
        self.events += (OPEN, tag, start, end), (CLOSE, tag, end, end)

    def pop(self, start: int, end: int, kind: str = CLOSE) -> None:
        self.events.append((kind, self.top.tag, start, end))
        self.top = self.top.parent

    def pop_to(self, depth: int, at: int) -> None:
        while self.top.depth > depth:
            self.pop(at, at)

    def leave_foreign(self, at: int) -> None:
        while self.top.content in (SVG, MATH):
            self.pop(at, at)

    def nearest(self, names: Container[str]) -> Element | None:
        element = self.top
        while element.parent and (element.foreign or element.tag.name not in names):
            element = element.parent
        return element if element.parent else None

    def find(self, ending: Ending) -> Element | None:
        """The HTML element that `ending` closes. It is never one of the skeleton."""
        element, (targets, barriers) = self.top, ending
        while element.depth > BODY_DEPTH:
            if element.foreign:
                if element.content is FLOW and barriers >= SCOPES:  # it is a scope too
                    break
            elif element.tag.name in targets:
                return element
            elif element.tag.name in barriers:
                break
            element = element.parent
        return None

    def find_foreign(self, name: str) -> Element | None:
        element = self.top
        while element.foreign and element.tag.name != name:
            element = element.parent
        return element if element.foreign else None

    def close(self, element: Element, start: int, end: int) -> None:
        """Close `element`, and first whatever is still open inside it."""
        name = element.tag.name
        outlasting: list[Tag] = []
        formatting: list[Tag] = []
        while (top := self.top) is not element:
            outlasts = name in _ENDS_ALONE and top.tag.name in STRUCTURAL and not top.foreign
            if outlasts:
                outlasting.append(top.tag)
            elif top.tag.name in FORMATTING and not top.foreign:
                formatting.append(top.tag)
            self.pop(start, start, SUSPEND if outlasts else CLOSE)
        self.pop(start, end)
        for tag in reversed(outlasting):
            self._push(tag)
            self.events.append((RESUME, tag, end, end))
        if name in _KEEPS_FORMATTING_IN:
            self.cut_short = ()
        elif formatting:
            self.cut_short = _worth_reopening((*reversed(formatting), *self.cut_short))

    def reopen_formatting(self, at: int) -> None:
        waiting, self.cut_short = self.cut_short, ()
        for tag in waiting[: NESTING_DEPTH - self.top.depth]:
            self.open(tag, at, at)

    def forget_formatting(self, name: str) -> bool:
        """End the last element of this name that was cut short. False if there is none."""
        for index in reversed(range(len(self.cut_short))):
            if self.cut_short[index].name == name:
                self.cut_short = self.cut_short[:index] + self.cut_short[index + 1 :]
                return True
        return False

    def _make_room(self, at: int) -> None:
        if self.top.depth >= NESTING_DEPTH:
            self.pop(at, at)

    def _push(self, tag: Tag, content: str = "") -> None:
        top, rule = self.top, RULES[tag.name]
        endable = top.endable & ~rule.barrier_to | rule.target_of
        self.top = Element(tag, top, top.depth + 1, endable, content or rule.content, False)


def _worth_reopening(tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """The limits keep a `<small>` left open in every paragraph from piling up."""
    tags = tags[-_MOST_REOPENED:]
    sources = [(tag.name, tag.raw_attrs) for tag in tags]
    return tuple(
        tag
        for index, tag in enumerate(tags)
        if sources[index:].count(sources[index]) <= _MOST_REOPENED_ALIKE
    )
