"""Matching selectors in a stream, from left to right.

A selector is a chain of compounds. An element that matches one makes the rest of the chain wait
among its descendants, children or later siblings. What waits at a point is that point's Context,
so nothing looks back, and a selector whose start never matches is never parsed.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from reader.limits import CLASSES, SELECTOR_CHARACTERS, SELECTOR_WORK, SELECTORS, WAITING_SELECTORS
from reader.markup.tags import Tag
from reader.style.properties import STRING
from reader.style.selectors import Compound, Element, Specificity, compile_compound
from reader.style.sheet import Rule, Sheet

_ESCAPE = r"\\[0-9a-fA-F]{1,6}\s?|\\."
_BRACKETS = rf"\[(?:[^\]\"']++|{STRING})*+\]|\((?:[^()]++|\([^()]*+\))*+\)"
_SELECTOR = re.compile(rf"(?:[^,(\[\\]++|{_ESCAPE}|{_BRACKETS}|[(\[])++")
_LINK = re.compile(rf"((?:[^\s>+~(\[\\]++|{_ESCAPE}|{_BRACKETS})*+)\s*+([>+~]?)\s*+(.*)", re.DOTALL)
# The id, class or name that an element must have for a selector's first compound to match.
_KEY = re.compile(r"[\w*|-]*+([#.](?:[\w-]++|\\\W)++)(?!\\)|([\w-]++)(?![\\|])|")
_IS_NAME = re.compile(r"[#.]?[a-zA-Z_][\w-]*").fullmatch
_PLAIN_NAME = Compound(lambda _: True, (0, 0, 1), None, False)
_PLAIN = {
    "#": _PLAIN_NAME._replace(specificity=(1, 0, 0)),
    ".": _PLAIN_NAME._replace(specificity=(0, 1, 0)),
}
_NO_SPECIFICITY = (0, 0, 0)


class Match(NamedTuple):
    sheet: Sheet
    specificity: Specificity
    rule: Rule
    pseudo_element: str | None


class Waiting:
    """Selectors that have matched alike so far, filed by what their next compound needs."""

    def __init__(
        self, sheet: Sheet, specificity: Specificity, selectors: Iterable[tuple[str, Rule]]
    ) -> None:
        self.sheet = sheet
        self._specificity = specificity
        self._unread: dict[str, list[tuple[str, Rule]]] = {}
        self._steps: dict[str, list[_Step]] = {}
        for entry in selectors:
            found = _KEY.match(entry[0])
            assert found
            key = found[1].replace("\\", "") if found[1] else (found[2] or "*").lower()
            self._unread.setdefault(key, []).append(entry)
        self.has = self._unread.__contains__

    @classmethod
    def for_sheet(cls, sheet: Sheet) -> "Waiting":
        selectors = (
            (selector.strip(), rule)
            for rule in sheet.rules
            for selector in (
                _SELECTOR.findall(rule.selectors) if "," in rule.selectors else [rule.selectors]
            )
            if len(selector) <= SELECTOR_CHARACTERS
        )
        return cls(sheet, _NO_SPECIFICITY, islice(selectors, SELECTORS))

    def count(self) -> int:
        return sum(map(len, self._unread.values()))

    @classmethod
    def from_parts(
        cls, sheet: Sheet, specificity: Specificity, *selectors: tuple[str, int]
    ) -> "Waiting":
        return cls(sheet, specificity, ((text, sheet.rules[order]) for text, order in selectors))

    def parts(self) -> tuple[object, ...]:
        """For `from_parts`."""
        selectors = ((text, rule.order) for each in self._unread.values() for text, rule in each)
        return self.sheet, self._specificity, *selectors

    def steps(self, key: str) -> list["_Step"]:
        if key not in self._steps:
            self._steps[key] = list(self._read(key))
        return self._steps[key]

    def _read(self, key: str) -> Iterator["_Step"]:
        rests: dict[str, list[tuple[str, str, Rule]]] = {}
        for selector, rule in self._unread[key]:
            found = _LINK.match(selector)
            assert found
            rests.setdefault(found[1], []).append((found[2], found[3], rule))
        for text, rest in islice(rests.items(), SELECTOR_WORK):
            # Most compounds are one name, class or id, which being filed under it has tested.
            plain = _PLAIN.get(key[0], _PLAIN_NAME) if text == key and _IS_NAME(key) else None
            if compound := plain or compile_compound(text, self.sheet.namespaces):
                yield _Step(self.sheet, self._specificity, compound, rest)


class _Step:
    """One compound, and what follows it in each selector that has it here."""

    def __init__(
        self,
        sheet: Sheet,
        before: Specificity,
        compound: Compound,
        rests: list[tuple[str, str, Rule]],
    ) -> None:
        own = compound.specificity
        self.test = compound.test
        self.counts = compound.counts
        self._specificity = (before[0] + own[0], before[1] + own[1], before[2] + own[2])
        self._sheet = sheet
        self._rests = [] if compound.pseudo_element else rests
        self.matches = [
            Match(sheet, self._specificity, rule, compound.pseudo_element)
            for combinator, rest, rule in rests
            if not combinator and not rest
        ][-SELECTOR_WORK:]

    @cached_property
    def waiting(self) -> dict[str, Waiting]:
        """By combinator. The descendant one is empty."""
        selectors: dict[str, list[tuple[str, Rule]]] = {}
        for combinator, rest, rule in self._rests:
            if rest:
                selectors.setdefault(combinator, []).append((rest, rule))
        return {
            combinator: Waiting(self._sheet, self._specificity, entries)
            for combinator, entries in selectors.items()
        }


class Meeting(NamedTuple):
    matches: list[Match]
    inside: "Context"
    following: "Context"
    counted: bool
    """Whether an `:nth-child` had a say, so that a like sibling might fare otherwise."""


class Context(NamedTuple):
    """What the next element is tested against."""

    from_ancestors: tuple[Waiting, ...] = ()
    from_parent: tuple[Waiting, ...] = ()
    from_previous: tuple[Waiting, ...] = ()
    from_earlier: tuple[Waiting, ...] = ()

    def merged(self, other: "Context") -> "Context":
        return Context(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def meet(self, element: Element) -> Meeting:
        """The rules that an element matches, and the contexts inside it and after it."""
        keys = _keys(element.tag)
        matches: list[Match] = []
        counted, tests = False, 0
        new: dict[str, list[Waiting]] = {}
        ancestors, parent, previous, earlier = self
        for waiting in ancestors + parent + previous + earlier:
            for key in filter(waiting.has, keys):
                for step in waiting.steps(key):
                    if (tests := tests + 1) + len(matches) > SELECTOR_WORK:
                        break
                    counted |= step.counts
                    if step.test(element):
                        matches += step.matches
                        for combinator, rest in step.waiting.items():
                            new.setdefault(combinator, []).append(rest)
        if not (new or parent or previous or earlier):
            return Meeting(matches, self, self, counted)
        inside = Context(_union(ancestors, new.get("")), tuple(new.get(">", ())))
        earlier = _union(earlier, new.get("~"))
        following = Context(ancestors, parent, tuple(new.get("+", ())), earlier)
        return Meeting(matches, inside, following, counted)


def _keys(tag: Tag) -> Iterable[str]:
    """What the selectors that could match it are filed under."""
    keys, attrs = ["*", tag.name], tag.attrs
    if "id" in attrs:
        keys.append("#" + attrs["id"])
    if "class" in attrs:
        keys += dict.fromkeys(map(".".__add__, attrs["class"].split()[:CLASSES]))
    return keys


def _union(old: tuple[Waiting, ...], new: list[Waiting] | None) -> tuple[Waiting, ...]:
    return tuple(dict.fromkeys((*old, *new)))[:WAITING_SELECTORS] if new else old
