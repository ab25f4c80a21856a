"""Choosing where a passage's lines end.

Each line takes the end that suits it best. Only a line that is still loose costs more work: the
lines before it are then tried with their other ends, and the best run of lines is kept.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from math import inf
from typing import NamedTuple

from reader.layout.passage import Passage
from reader.layout.word_splits import WordSplits
from reader.text.breaks import break_opportunities, last_cut
from reader.text.justify import LOOSE, Ragged, Spaced

_EASY = 20.0  # a line that costs less is taken without a look at any other
_SPLIT = 115.0  # the cost of splitting a word, which is doubled on a second line running
_SPLIT_LAST_WORD = 60.0  # and more for this
_RUNT, _RUNT_LENGTH = 30.0, 3  # the cost of leaving so few characters for the last line
_LAST_RESORT = 10_000.0
_MOST_HYPHENS = 2  # in a row
_REVISED = 3  # lines before a loose one
_BATCH = 24  # lines
_LONGEST_CLUSTER = 32  # characters

_new = tuple.__new__  # twice as quick as calling a NamedTuple


class Fit(NamedTuple):
    """One way to end a line. The least is the best."""

    total: float
    """The cost of this line and all before it."""
    resume: int
    """Where the next line starts."""
    end: int
    """Where this one's text ends."""
    slack: int
    cost: float
    """Of its spacing alone."""
    hyphen: bool
    """Whether one is added."""
    hyphens: int
    """How many lines running, up to this one, end in a hyphen."""
    origin: int
    """Pixels from the passage's start to the next line's."""
    lines: int
    """How many so far show something."""
    is_forced: bool
    """Whether it ends inside a word that no line could hold."""
    before: "Fit | None"

    @classmethod
    def whole(cls, passage: Passage, room: int) -> "Fit | None":
        """All of a passage, if one line holds it."""
        length, end = len(passage.text), len(passage.text.rstrip())
        slack = room - sum(passage.advances[:end])
        fit = (0.0, length, end, slack, 0.0, False, 0, 0, 1, False, _START)
        return _new(cls, fit) if slack >= 0 else None


_START = Fit(0.0, 0, 0, 0, 0.0, False, 0, 0, 0, False, None)


class LineFitter:
    """`rooms` has each line's width, and the last stands for all the rest.

    Without `splitting`, only a word that is wider than its line is split.
    """

    def __init__(
        self,
        passage: Passage,
        spacing: Ragged | Spaced,
        rooms: list[int],
        splits: WordSplits,
        *,
        splitting: bool,
    ) -> None:
        self._text = passage.text
        self._edges = list(accumulate(passage.advances, initial=0))
        self._breaks = break_opportunities(passage.text)
        if passage.unbroken:
            self._breaks = [at for at in self._breaks if at not in passage.unbroken]
        self._unbroken = passage.unbroken
        self._cost = spacing.cost
        self._rooms = rooms
        self._splits = splits
        self._splitting = splitting

    def fits(self, *, revising: bool) -> Iterator[Fit]:
        """They are found a few dozen at a time, so that a page need not wait for the rest."""
        fit, given, length = _START, _START, len(self._text)
        while fit.resume < length:
            fit = self._plain_end(fit) or min(self._ends_after(fit))
            if fit.cost > LOOSE and revising:
                fit = self._revised(fit)
            if fit.lines > given.lines + _BATCH:
                settled = _since(given, fit)[:-_REVISED]
                yield from settled
                given = settled[-1]
        yield from _since(given, fit)

    def _plain_end(self, last: Fit) -> Fit | None:
        """The usual case, in half the time: a break beside the limit will do as it is."""
        text, edges, breaks, rooms = self._text, self._edges, self._breaks, self._rooms
        total, start, _, _, _, _, _, origin, lines, _, _ = last
        limit = origin + rooms[lines if lines < len(rooms) else -1]
        after = bisect_right(breaks, bisect_right(edges, limit, start + 1))
        if edges[-1] <= limit and (end := len(text.rstrip())) > start and text[end - 1] != "-":
            rest = (len(text), end, limit - edges[end], 0.0, False, 0, edges[-1], lines + 1)
            return _new(Fit, (total, *rest, False, last))
        best, least = None, _SPLIT
        for resume in breaks[after - 1 : after + 1]:
            end = resume - (text[resume - 1] == " ")
            if end <= start or resume + _RUNT_LENGTH >= len(text):
                return None
            if text[end - 1] == "-" or text[end - 1].isspace():
                return None
            if (cost := self._cost(start, end, limit - edges[end])) < least:
                best, least = (resume, end, limit - edges[end]), cost
                if cost < _EASY:
                    break
        if best is None:
            return None
        fit = (total + least, *best, least, False, 0, edges[best[0]], lines + 1, False, last)
        return _new(Fit, fit)

    def _revised(self, loose: Fit) -> Fit:
        """The best end for the same line, when those before it may change too."""
        anchor, lines = loose, 0
        while anchor.before and lines <= _REVISED:
            anchor, lines = anchor.before, lines + 1
        frontier, best = [anchor], loose
        for _ in range(lines):
            ends: dict[tuple[int, int], Fit] = {}
            for earlier in frontier:
                for fit in self._ends_after(earlier, every=True):
                    if fit.total < ends.get((fit.resume, fit.hyphens), best).total:
                        ends[fit.resume, fit.hyphens] = fit
            frontier = [fit for fit in ends.values() if fit.resume < len(self._text)]
            best = min([best, *(fit for fit in ends.values() if fit.resume == len(self._text))])
        return min([best, *frontier])

    def _ends_after(self, last: Fit, *, every: bool = False) -> list[Fit]:
        """Ways to end the next line: `every` one worth trying, or enough to hold the best."""
        text, edges, breaks, rooms = self._text, self._edges, self._breaks, self._rooms
        total, start, _, _, _, _, hyphens, origin, count, _, _ = last
        limit = origin + rooms[count if count < len(rooms) else -1]
        # The break before the word that crosses the limit, and the one after it.
        reach, length = bisect_right(edges, limit, start + 1) - 1, len(text)
        while reach < length and text[reach] == " ":
            reach += 1
        after = bisect_right(breaks, reach)
        fits, least = [], inf
        for resume in breaks[max(after - 1 - every, 0) : after + 1]:
            if resume <= start:
                continue
            end = start + len(text[start:resume].rstrip())
            slack = limit - edges[end]
            if end == start or (resume == length and slack >= 0):
                cost = 0.0
            elif (cost := self._cost(start, end, slack)) == inf:
                break
            run = hyphens + 1 if text[end - 1] == "-" else 0
            price = total + cost + (run > _MOST_HYPHENS) * _LAST_RESORT
            if 0 < length - resume <= _RUNT_LENGTH:
                price += _RUNT
            shown = count + (end > start)
            fit = (price, resume, end, slack, cost, False, run, edges[resume], shown, False, last)
            fits.append(_new(Fit, fit))
            least = min(least, price - total)
            if least < _EASY and not every:
                break
        if not fits:
            if splits := list(self._splits_in(after, last, limit)):
                return [min(splits)._replace(is_forced=True)]
            return [self._cut(last, limit, breaks[after])]
        if (every or least > _SPLIT) and self._splitting and after < len(breaks):
            fits += self._splits_in(after, last, limit)
        return fits

    def _splits_in(self, word: int, last: Fit, limit: int) -> Iterator[Fit]:
        """Ends inside the word that the break with this number follows."""
        start, end = self._breaks[word - 1] if word else 0, self._breaks[word]
        edges = self._edges
        penalty = _SPLIT * (1 + bool(last.hyphens)) + _SPLIT_LAST_WORD * (end == len(self._text))
        for at, hyphen, head, tail in self._splits.between(start, end):
            if at < last.resume + 2 or at in self._unbroken:
                continue
            if hyphen and last.hyphens >= _MOST_HYPHENS:
                continue
            slack = limit - edges[at] - head - hyphen
            if (cost := self._cost(last.resume, at, slack)) == inf:
                break
            run = last.hyphens + 1 if hyphen else 0
            total, origin, count = last.total + cost + penalty, edges[at] - tail, last.lines + 1
            yield Fit(total, at, at, slack, cost, bool(hyphen), run, origin, count, False, last)

    def _cut(self, last: Fit, limit: int, word_end: int) -> Fit:
        """Between glyphs. Even one that is too wide is placed."""
        text, edges, start = self._text, self._edges, last.resume
        most = bisect_right(edges, limit, start + 1) - 1
        cut = start + last_cut(text[start : min(most + _LONGEST_CLUSTER, word_end)], most - start)
        # A character with no advance is part of the glyph before it, as in a ligature.
        resume = bisect_right(edges, edges[cut], cut) - 1
        while text[resume : resume + 1] == " ":
            resume += 1
        end = start + len(text[start:resume].rstrip())
        slack, count = max(limit - edges[end], 0), last.lines + (end > start)
        total = last.total + _LAST_RESORT
        return Fit(total, resume, end, slack, 0, False, 0, edges[resume], count, True, last)


def _since(given: Fit, last: Fit) -> list[Fit]:
    fits = []
    while last is not given and last.before:
        fits.append(last)
        last = last.before
    return fits[::-1]
