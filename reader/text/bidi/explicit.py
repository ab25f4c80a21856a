"""Rules X1 to X10: embeddings, overrides and isolates, and the run sequences that they make."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reader.text.bidi.classes import INITIATORS, ISOLATES, REMOVED, direction_of

_DEEPEST = 125
_CONTROLS = re.compile(r"[0-4><?!]|[^0-4><?!]+")
_OVERRIDES = {"3": "L", "4": "R"}


class RunSequence(NamedTuple):
    """An isolating run sequence: characters at one level that are resolved together."""

    indexes: list[int]
    level: int
    classes: str
    """Those of its characters, between the directions of its two boundaries."""


class _Status(NamedTuple):
    level: int
    override: str = ""
    is_isolate: bool = False


class _StatusStack:
    def __init__(self, base: int) -> None:
        self._entries = [_Status(base)]
        self._isolates = self._excess_isolates = self._excess_embeddings = 0

    @property
    def top(self) -> _Status:
        return self._entries[-1]

    def open(self, code: str) -> None:
        level = (self.top.level + 1) | 1 if code in "24<" else (self.top.level + 2) & ~1
        is_isolate = code in INITIATORS
        if level <= _DEEPEST and not (self._excess_isolates or self._excess_embeddings):
            self._entries.append(_Status(level, _OVERRIDES.get(code, ""), is_isolate))
            self._isolates += is_isolate
        elif is_isolate:
            self._excess_isolates += 1
        elif not self._excess_isolates:
            self._excess_embeddings += 1

    def close_isolate(self) -> None:
        if self._excess_isolates:
            self._excess_isolates -= 1
        elif self._isolates:
            self._isolates, self._excess_embeddings = self._isolates - 1, 0
            while not self._entries.pop().is_isolate:
                pass

    def close_embedding(self) -> None:
        if self._excess_isolates:
            return
        if self._excess_embeddings:
            self._excess_embeddings -= 1
        elif len(self._entries) > 1 and not self.top.is_isolate:
            self._entries.pop()


def run_sequences(classes: str, base: int) -> Iterator[RunSequence]:
    classes, closers = _match_isolates(classes)
    levels, overridden = _explicit_levels(classes, base)
    kept = [at for at, code in enumerate(classes) if code not in REMOVED]
    runs = [list(run) for _, run in groupby(kept, levels.__getitem__)]
    around = [base, *(levels[run[0]] for run in runs), base]
    waiting: dict[int, tuple[list[int], int]] = {}  # by the index of the PDI that resumes each
    for number, run in enumerate(runs):
        before, level, after = around[number : number + 3]
        indexes, before = waiting.pop(run[0], ([], before))
        indexes += run
        if run[-1] in closers:
            waiting[closers[run[-1]]] = indexes, before
            continue
        after = base if classes[run[-1]] in INITIATORS else after
        start, end = direction_of(max(level, before)), direction_of(max(level, after))
        yield RunSequence(indexes, level, start + "".join(overridden[at] for at in indexes) + end)


def _match_isolates(classes: str) -> tuple[str, dict[int, int]]:
    """The classes with each FSI given its direction, and each initiator's matching PDI."""
    if not any(code in classes for code in INITIATORS):
        return classes, {}
    codes, closers = list(classes), {}
    opened: list[int] = []
    for at, code in enumerate(classes):
        if code in INITIATORS:
            opened.append(at)
        elif opened and code == "!":
            closers[opened.pop()] = at
        elif opened and code in "LRA" and codes[opened[-1]] == "?":
            codes[opened[-1]] = ">" if code == "L" else "<"
    return "".join(codes).replace("?", ">"), closers


def _explicit_levels(classes: str, base: int) -> tuple[list[int], str]:
    """Each character's level, and its class after overrides."""
    stack, levels, overridden = _StatusStack(base), [], []
    for codes in _CONTROLS.findall(classes):
        if codes == "!":
            stack.close_isolate()
        level, override, _ = stack.top
        levels += [level] * len(codes)
        overridden.append(override * len(codes) or ("n" if codes[0] in ISOLATES else codes))
        if codes == "0":
            stack.close_embedding()
        elif codes[0] in "1234><":
            stack.open(codes)
    return levels, "".join(overridden)
