"""Nesting repair: tokens in, well-nested events out. No markup is fatal.

This follows HTML's tree construction as far as a stream can: nothing already sent is moved.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Final, NamedTuple

from reader.limits import NESTING_DEPTH
from reader.markup.elements import HEADINGS
from reader.markup.lexer import IN_CDATA, LITERAL, MARKUP, MORE_CDATA, RAW_TEXT, TEXT, tokens
from reader.markup.open_elements import (
    BODY_DEPTH,
    CLOSE,
    OPEN,
    RESUME,
    ROOT,
    SUSPEND,
    Element,
    Event,
    OpenElements,
)
from reader.markup.repair import Repair
from reader.markup.rules import FLOW, GRID, RAW, RULES
from reader.markup.tags import Tag

__all__ = [
    "CLOSE",
    "LITERAL",
    "OPEN",
    "RESUMABLE",
    "RESUME",
    "SUSPEND",
    "TEXT",
    "UNITS",
    "UNUSED",
    "Event",
    "ParserState",
    "Reader",
    "events",
]

RESUMABLE: Final = "resumable"  # the value is the ParserState that gives all later events
UNUSED: Final = "unused"  # the value is a token that made no event, such as a comment or stray tag

UNITS = frozenset({"blockquote", "dd", "div", "dt", "p", "pre", "tr", *HEADINGS})
"""The elements that long documents are mostly a series of."""

Reader = Callable[[int], Iterable[str]]
"""Gives a section's text from an offset onwards, in chunks."""


class ParserState(NamedTuple):
    offset: int = 0
    top: Element = ROOT
    cut_short: tuple[Tag, ...] = ()
    xml: bool = False
    break_end: int = -1
    in_cdata: bool = False


def events(
    read: Reader,
    state: ParserState | None = None,
    resumable_from: int = sys.maxsize,
    *,
    xml: bool = False,
    unused: bool = False,
) -> Iterator[Event]:
    """The events after `state`. From offset `resumable_from` on, RESUMABLE precedes each token.

    If that offset is given, it also precedes the start of each of the UNITS, after any ends that
    this implies.

    `xml` says that the text is XHTML whether or not it says so itself. A `state` knows already.
    `unused` asks for UNUSED events, with which the events account for all of the source.
    """
    end, top, cut_short, xml, break_end, in_cdata = state or ParserState(xml=xml)
    stack = OpenElements(top, cut_short)
    repair = Repair(stack, xml=xml, break_end=break_end)
    inside = RAW_TEXT[top.tag.name] if top.content is RAW else IN_CDATA if in_cdata else None
    pending, new = stack.events, tuple.__new__
    units = UNITS if resumable_from < sys.maxsize else ()

    def resumable(top: Element, at: int, in_cdata: bool = False) -> Event:
        break_end = at if repair.break_end == at else -1
        here = (at, top, stack.cut_short, repair.xml, break_end, in_cdata)
        return RESUMABLE, new(ParserState, here), at, at

    # A hot loop. A token that needs no repair is dealt with here, without a call to any Python
    # function, not even a NamedTuple's constructor.
    for token in tokens(read(end), end, inside, repair):
        kind, value, start, end = token
        top, cut_short = stack.top, stack.cut_short
        if start >= resumable_from:
            yield resumable(top, start, kind is MORE_CDATA)
        if kind is not MARKUP:
            if kind is TEXT and not cut_short and (top.content is FLOW or top.content is GRID):
                yield token
                continue
            repair.text(token)
        elif value.closes:
            if value.name == top.tag.name and not cut_short and top.depth > BODY_DEPTH:
                stack.top = top.parent
                yield CLOSE, top.tag, start, end
                continue
            repair.end_tag(value.name, start, end)
        else:
            regular, void, parents, content, _, implies, target_of, barrier_to = RULES[value.name]
            parent, _, depth, endable, around, _ = top
            belongs = regular if around is FLOW else around is GRID and parent.name in parents
            is_usual = belongs and not (endable & implies or cut_short or depth >= NESTING_DEPTH)
            if is_usual and void:
                if value.name == "br":
                    repair.break_end = end
                yield OPEN, value, start, end
                yield CLOSE, value, end, end
                continue
            if is_usual and not value.empty:
                if value.name in units and start < resumable_from:
                    yield resumable(top, start)
                endable = endable & ~barrier_to | target_of
                stack.top = new(Element, (value, top, depth + 1, endable, content, False))
                yield OPEN, value, start, end
                continue
            repair.start_tag(value, start, end)
            is_unit = value.name in units and pending[-1:] == [(OPEN, value, start, end)]
            if is_unit and (start < resumable_from or len(pending) > 1):
                pending.insert(-1, resumable(stack.top.parent, start))
        if unused and all(event[2] == event[3] for event in pending):
            pending.append((UNUSED, token, start, end))
        yield from pending
        pending.clear()
    repair.finish(end)
    yield from pending
