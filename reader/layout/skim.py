"""A document's checkpoints, made by running the flow with no text measured."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from reader.layout.flow import Checkpoint, Flow, Shared
from reader.layout.repeats import Patterns
from reader.layout.sources import Source
from reader.limits import SKIM_BYTES
from reader.markup.nesting import RESUME, Event
from reader.stats import Stats
from reader.style.cascade import Cascade, Options
from reader.style.loading import SheetLoader


class Deferred(NamedTuple):
    """A checkpoint that an earlier run found. It is made when it is needed, if it can be."""

    offset: int
    make: Callable[[], Checkpoint | None]


class Forgotten(NamedTuple):
    """A checkpoint that was dropped to save memory. Skimming from an earlier one finds it again."""

    offset: int


Known = Checkpoint | Deferred | Forgotten


class Skim:
    """Stretch `n` of a section runs from its checkpoint `n` to the next. No font moves one."""

    def __init__(self, sections: Sequence[Source], options: Options, stats: Stats) -> None:
        self.section_count = len(sections)
        self.sections = sections
        self._stats = stats
        self.options = options
        sheets = SheetLoader(options.medium) if options.author_styles else None
        self.shared = Shared(Cascade(options), sheets, Patterns())
        self._checkpoints: list[list[Known]] = [[Checkpoint()] for _ in sections]
        self._finished: set[int] = set()
        self._size = 0
        """In bytes, of the checkpoints found since they were last thinned."""

    def flow(self, section: int, stretch: int, *, skims: bool = False) -> Flow:
        checkpoint = self._checkpoint(section, stretch)
        return Flow(self.sections[section], self.shared, checkpoint, skims=skims)

    def whole(self, section: int, stretch: int, *, skims: bool = False) -> Flow:
        """A stretch's flow, run to its end."""
        flow = self.flow(section, stretch, skims=skims)
        flow.reach(sys.maxsize)
        self._stats.objects_filtered += len(flow.objects)
        self.note_end(section, stretch, flow)
        return flow

    def events(self, section: int, stretch: int) -> Iterator[Event]:
        """From a stretch's start to the section's end. The elements open there RESUME first."""
        checkpoint = self._checkpoint(section, stretch)
        at, resumed = checkpoint.offset, list[Event]()
        element = checkpoint.parser and checkpoint.parser.top
        while element and element.parent:
            resumed.append((RESUME, element.tag, at, at))
            element = element.parent
        rest = self.sections[section].events(checkpoint.parser, sys.maxsize)
        return chain(reversed(resumed), rest)

    def end_of(self, section: int, stretch: int) -> int:
        """The offset where the next stretch starts, if there is one."""
        known = self._reaching(section, stretch + 1)
        return known[stretch + 1].offset if stretch + 1 < len(known) else sys.maxsize

    def note_end(self, section: int, stretch: int, flow: Flow) -> None:
        """Take the next checkpoint from a flow that has ended."""
        known, sheets = self._checkpoints[section], self.shared.sheets
        if flow.following is None:
            self._finished.add(section)
        elif stretch + 1 == len(known) or isinstance(known[stretch + 1], Forgotten):
            known[stretch + 1 : stretch + 2] = [flow.following]
            self._size += flow.following.size
        if self._size + (sheets.size if sheets else 0) > SKIM_BYTES:
            self._thin(sparing=flow.following)

    def stretch_at(self, section: int, offset: int) -> int:
        """The stretch that holds an offset, or else the last one."""
        known = self._checkpoints[section]
        while known[-1].offset <= offset and section not in self._finished:
            self.whole(section, len(known) - 1, skims=True)
        return self.parsed_stretch_at(section, offset)

    def parsed_stretch_at(self, section: int, offset: int) -> int:
        """The same, with no skimming, for an offset that some flow has reached."""
        return bisect_right(self._checkpoints[section], offset, key=lambda each: each.offset) - 1

    @property
    def checkpoint_count(self) -> int:
        """Apart from each section's start."""
        return sum(map(len, self._checkpoints)) - self.section_count

    def known(self, section: int) -> tuple[list[Checkpoint | Forgotten], bool]:
        """A section's checkpoints after its start, and whether those are all."""
        known = self._checkpoints[section]
        later = [
            each if isinstance(each, Forgotten) else self._checkpoint(section, n)
            for n, each in enumerate(known[1:], 1)
        ]
        return later, section in self._finished

    def adopt(self, section: int, later: list[Deferred | Forgotten], *, is_finished: bool) -> None:
        """Take what `known` gave in an earlier run."""
        known = self._checkpoints[section]
        known += later[len(known) - 1 :]
        if is_finished:
            self._finished.add(section)

    def _checkpoint(self, section: int, stretch: int) -> Checkpoint:
        known = self._reaching(section, stretch)
        if isinstance(checkpoint := known[stretch], Checkpoint):
            return checkpoint
        if isinstance(checkpoint, Forgotten):
            kept = next(n for n in reversed(range(stretch)) if not isinstance(known[n], Forgotten))
            for earlier in range(kept, stretch):
                self.whole(section, earlier, skims=True)
        elif made := checkpoint.make():
            known[stretch] = made
        else:
            known[:] = takewhile(lambda each: isinstance(each, Checkpoint), known)
            self._finished.discard(section)
        return self._checkpoint(section, stretch)

    def _thin(self, sparing: Checkpoint | None) -> None:
        """Keep every second checkpoint, or fourth or eighth, so that they fit half the limit."""
        held = [
            (known, n, each)
            for known in self._checkpoints
            for n, each in enumerate(known)
            if n and isinstance(each, Checkpoint) and each is not sparing
        ]
        stride = 2
        while _size_of([each for _, n, each in held if n % stride == 0]) > SKIM_BYTES // 2:
            stride *= 2
        for known, n, each in held:
            if n % stride:
                known[n] = Forgotten(each.offset)
        self._size = 0
        self.shared.cascade.release()
        self.shared.patterns.budget.release()
        if self.shared.sheets:
            self.shared.sheets.release()

    def _reaching(self, section: int, stretch: int) -> list[Known]:
        """A section's checkpoints, as far as this stretch's if it has one."""
        known = self._checkpoints[section]
        while len(known) <= stretch and section not in self._finished:
            self.whole(section, len(known) - 1, skims=True)
        return known


def _size_of(checkpoints: list[Checkpoint]) -> int:
    sheets = {sheet for each in checkpoints for sheet in each.sheets}
    return sum(each.size for each in checkpoints) + sum(sheet.size for sheet in sheets)
