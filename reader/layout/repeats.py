"""Blocks and table rows that repeat an earlier one's markup. Only their words are read.

A *unit* runs from a block's start tag to the next, or from a row's to the next row's. The same
markup around other words, met in the same state, gives the same display objects with those words
in them. That takes a fraction of the time that the unit's events do.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from reader.budget import Budget
from reader.layout.assembler import BLANK, NEWLINES
from reader.layout.objects import Lead
from reader.layout.patterns import Pattern
from reader.markup.lexer import MARKUP, tokens
from reader.markup.nesting import UNITS, ParserState
from reader.markup.rules import FLOW, GRID, RULES
from reader.markup.tags import Tag
from reader.style.cascade import Outcome
from reader.style.state_stack import Frame

if TYPE_CHECKING:
    from reader.layout.flow import Flow

# Text that surely shows something, after its `>`. All the rest of a unit counts as markup.
_WORDS = re.compile(rf">({BLANK}[^<\0][^<]*+)")
_WORDS_HERE = ">…"  # which no markup holds
_STRAY = re.compile(r"<[^a-zA-Z/!]")  # which is text, or what article view leaves out
_NAMES = re.compile(r"<(\w+)")
_REST_OF_TAG = r"""(?=>|[\t\n\f\r ](?:[^>"']++|"[^"]*+"|'[^']*+')*+>)"""
_NEXT_BLOCK = re.compile(rf"<(?ai:{'|'.join(sorted(UNITS))}){_REST_OF_TAG}")
_NEXT_ROW = re.compile(rf"<(?ai:tr){_REST_OF_TAG}")
_LONGEST_UNIT = 3000  # under every length at which text is cut or a row is spilt
_MOST_ALIKE, _MOST_SEEN = 4, 1000
# A miss costs about a third of a unit's parsing. Where misses outnumber hits, few units are tried.
_MOST_CREDIT, _CREDIT_A_STRETCH = 48, 3
_KNOWN_BYTES, _PART_BYTES = 768 * 1024, 400

_Key = tuple[Lead, str]
"""The lead before a unit, and its markup."""


class _Known(NamedTuple):
    """A pattern, where it applies, and the lead that it leaves."""

    pattern: Pattern
    state: object
    tag: Tag
    outcome: Outcome
    """What its first tag matched. Rules such as `:nth-child` tell like units apart."""
    lead: Lead


class _Trial(NamedTuple):
    """A unit that is being parsed, and the flow as it was before."""

    key: _Key
    parts: list[str]
    start: int
    end: int
    tag: Tag
    outcome: Outcome
    state: object
    frame: Frame
    siblings: int
    objects: int


class Patterns:
    """By their markup. A document's flows share them."""

    def __init__(self) -> None:
        self.known: dict[_Key, list[_Known]] = {}
        self.budget = Budget(_KNOWN_BYTES)
        self.credit = _MOST_CREDIT
        """How many more misses are allowed. Each hit earns one."""
        self._seen: set[int] = set()

    def has_seen(self, key: _Key) -> bool:
        """Much markup is met only once, so it is tried only the second time."""
        if (mark := hash(key[1])) in self._seen:
            return True
        if len(self._seen) == _MOST_SEEN:
            self._seen.clear()
        self._seen.add(mark)
        return False

    def add(self, key: _Key, known: _Known, size: int) -> None:
        alike = self.known.get(key, [])[: _MOST_ALIKE - 1]
        self.budget.store(self.known, key, [known, *alike], size)


class Repeats:
    """Those of one stretch, which start before `limit` and end before `stop`."""

    def __init__(self, patterns: Patterns, limit: int, stop: int) -> None:
        self._patterns, self._limit, self._stop = patterns, limit, stop
        patterns.credit = min(patterns.credit + _CREDIT_A_STRETCH, _MOST_CREDIT)
        self._text, self._base = "", 0
        self._trial: _Trial | None = None
        self._miss = -1
        """The start of the last unit that had to be parsed."""

    def take(self, flow: "Flow", parser: ParserState) -> int:
        """Give the flow the objects of the units that repeat from here. Returns where they end."""
        at = parser.offset
        if at == self._miss or flow.captures.open or not (self._patterns.credit or self._trial):
            return at
        trial, self._trial = self._trial, None
        if not (state := flow.state_at_rest(parser)):
            return at
        if trial and trial.end == at and trial.state == state:
            self._learn(flow, trial, parser)
        if not self._text:
            self._read(flow, at)
        siblings = flow.stack.children
        self._miss = self._take_all(flow, state, at)
        self._patterns.credit += flow.stack.children - siblings
        return self._miss

    def _take_all(self, flow: "Flow", state: object, start: int) -> int:
        # The hot loop of a skim. Most of a novel goes no other way.
        text, base, stack, lead = self._text, self._base, flow.stack, flow.assembler.lead()
        known, newline = self._patterns.known.get, NEWLINES["source"].search
        at, limit = start - base, self._limit - base
        following = _NEXT_ROW if _NEXT_ROW.match(text, at) else _NEXT_BLOCK
        while at < limit and (found := following.search(text, at + 1, at + _LONGEST_UNIT)):
            # The next unit's name is part of the markup, as it may be what ends this one.
            end, beyond = found.span()
            parts = _WORDS.split(text[at:beyond])
            markup = _WORDS_HERE.join(parts[::2])
            key = (lead, stack.without_labels(markup) if "=" in markup else markup)
            for match in known(key, ()):
                if match.state == state and stack.outcome(match.tag) == match.outcome:
                    break
            else:
                self._try(flow, state, key, parts, (base + at, base + end))
                break
            pattern = match.pattern
            if pattern.verbatim and any(newline(parts[index]) for index in pattern.verbatim):
                break
            if flow.skims:
                flow.objects += pattern.objects
            elif pattern.has_heading:
                break
            else:
                flow.objects += pattern.filled(parts, base + at)
            stack.situation, lead, at = match.outcome.following, match.lead, end
            stack.children += 1
        if base + at > start:
            flow.assembler.follow(lead)
        return base + at

    def _try(
        self, flow: "Flow", state: object, key: _Key, parts: list[str], span: tuple[int, int]
    ) -> None:
        patterns = self._patterns
        if not patterns.credit:
            return
        patterns.credit -= 1
        if not patterns.has_seen(key):
            return
        kind, tag, _, _ = next(tokens([parts[0] + ">"]))
        if kind is MARKUP and tag.name in UNITS and not tag.closes:
            stack = flow.stack
            (start, end), before = span, (state, stack.top, stack.children, len(flow.objects))
            self._trial = _Trial(key, parts, start, end, tag, stack.outcome(tag), *before)

    def _learn(self, flow: "Flow", trial: _Trial, parser: ParserState) -> None:
        """From a unit that has ended in the state that it began in."""
        key, parts, start, end, tag, outcome, state, frame, siblings, objects = trial
        is_one_element = flow.stack.top is frame and flow.stack.children == siblings + 1
        if is_one_element and flow.last_oddity < start and _is_ordinary(key[1]):
            pattern = Pattern(flow.objects[objects:], parts, start)
            if pattern.holds():
                size = flow.checkpoint(parser).size + _PART_BYTES * len(parts) + 4 * (end - start)
                known = _Known(pattern, state, tag, outcome, flow.assembler.lead())
                self._patterns.add(key, known, size)

    def _read(self, flow: "Flow", start: int) -> None:
        self._base, length = start, self._stop - start
        for chunk in flow.source.read(start):
            self._text += chunk[: length - len(self._text)]
            if len(self._text) == length:
                break


def _is_ordinary(markup: str) -> bool:
    """Whether any words and labels would fare alike in it."""
    names = set(_NAMES.findall(markup.lower()))
    is_parsed_alike = {RULES[name].content for name in names} <= {FLOW, GRID}
    return is_parsed_alike and names.isdisjoint(("body", "link")) and not _STRAY.search(markup)
