"""The galley: the whole document as one strip of slices, made only where it is looked at."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Band, Float, Paragraph, TableRun, Text
from reader.layout.skim import Skim
from reader.layout.slices import Slice, Unfinished
from reader.layout.table import Table
from reader.layout.typeset import set_all, typeset
from reader.layout.verse import marked
from reader.stats import Stats
from reader.text.hyphenation.languages import evident_language


class Place(NamedTuple):
    """Where a slice is under one set of settings.

    Places sort in galley order, whatever order the slices' source offsets are in.
    """

    section: int
    stretch: int
    item: int
    """Which of the stretch's display objects."""
    row: int


START = Place(0, 0, 0, 0)
END = Place(2**32 - 1, 0, 0, 0)

PlacedSlice = tuple[Place, Slice]

_new = tuple.__new__  # twice as quick as calling a NamedTuple
_STRETCHES_KEPT = 2
_TABLES_KEPT = 4
_ALL = 2**30  # rows
_LANGUAGE_SAMPLE = 2000  # characters


class _Stretch:
    """The display objects between two checkpoints, and the slices of those that were needed."""

    def __init__(self, skim: Skim, section: int, number: int) -> None:
        self.section, self.number = section, number
        self.flow = skim.flow(section, number)
        self.slices: dict[int, list[Slice]] = {}
        self.language: str | None = None
        self.amid: dict[Geometry, Geometry] = {}
        """With that language, for the paragraphs that declare none."""


class Galley:
    """Knows the page's size, but not where pages fall."""

    def __init__(self, skim: Skim, geometry: Geometry, stats: Stats) -> None:
        self._skim = skim
        self._geometry = geometry
        # The sections that have turned out to be so.
        self._leftwards: set[int] = set()
        self._vertical: set[int] = set()
        self._stats = stats
        self._recent: dict[tuple[int, int], _Stretch] = {}
        self._tables: dict[tuple[int, int], Table] = {}

    def after(self, place: Place) -> Iterator[PlacedSlice]:
        """The slices from `place` on. Objects above it are parsed at most, never measured."""
        section, number, index, first = place
        while section < self._skim.section_count:
            stretch = self._stretch(section, number)
            while self._reach(stretch, index):
                slices, row = self._slices(stretch, index, first), first
                while row < len(slices) or row < len(self._slices(stretch, index, row)):
                    yield _new(Place, (section, number, index, row)), slices[row]
                    row += 1
                index, first = index + 1, 0
            section, number = (section, number + 1) if stretch.flow.following else (section + 1, 0)
            index = first = 0

    def before(self, place: Place) -> Iterator[PlacedSlice]:
        """The slices before `place`, nearest first."""
        for section, number in self._stretches_back_from(place):
            stretch = self._stretch(section, number)
            last = (
                place.item if (section, number) == (place.section, place.stretch) else sys.maxsize
            )
            self._reach(stretch, last)
            for index in reversed(range(min(last + 1, len(stretch.flow.objects)))):
                slices = self._slices(stretch, index, place.row if index == last else _ALL)
                for row in reversed(range(place.row if index == last else len(slices))):
                    yield _new(Place, (section, number, index, row)), slices[row]

    def geometry(self, section: int) -> Geometry:
        """Of a section that some slice has come from."""
        return self._geometry.on_its_side if section in self._vertical else self._geometry

    def is_leftwards(self, section: int) -> bool:
        return section in self._leftwards

    def object_at(self, section: int, offset: int) -> Place:
        """The place of the first display object that does not end before a source offset."""
        number, index = self._skim.stretch_at(section, offset), 0
        stretch = self._stretch(section, number)
        objects = stretch.flow.objects
        while self._reach(stretch, index) and objects[index].end < offset:
            index += 1
        while 0 < index < len(objects) and objects[index].lead.beside_float:
            index -= 1
        self._stats.objects_filtered += index
        return Place(section, number, index, 0)

    def siblings(self, place: Place, *, every: bool = True) -> list[Slice]:
        """The slices of a slice's display object: `every` one, or a paragraph's at least to it."""
        stretch = self._stretch(place.section, place.stretch)
        if not self._reach(stretch, place.item):
            return []
        return self._slices(stretch, place.item, _ALL if every else place.row)

    def _stretches_back_from(self, place: Place) -> Iterator[tuple[int, int]]:
        for section in reversed(range(min(place.section + 1, self._skim.section_count))):
            last = (
                place.stretch
                if section == place.section
                else self._skim.stretch_at(section, sys.maxsize)
            )
            for number in range(last, -1, -1):
                yield section, number

    def _stretch(self, section: int, number: int) -> _Stretch:
        stretch = self._recent.pop((section, number), None) or _Stretch(self._skim, section, number)
        if len(self._recent) == _STRETCHES_KEPT:
            del self._recent[next(iter(self._recent))]
        self._recent[section, number] = stretch
        return stretch

    def _reach(self, stretch: _Stretch, index: int, within: TableRun | None = None) -> bool:
        try:
            if stretch.flow.reach(index, within):
                return True
        except BaseException:
            # An interrupted flow would look like one that had ended, and lose the rest.
            self._recent.clear()
            raise
        if stretch.flow.has_ended:
            self._skim.note_end(stretch.section, stretch.number, stretch.flow)
        return False

    def _slices(self, stretch: _Stretch, index: int, row: int) -> list[Slice]:
        """An object's, at least up to `row`. A float has those of the objects beside it."""
        if index not in stretch.slices:
            objects, end = stretch.flow.objects, index + 1
            if objects[index].lead.beside_float:
                return []
            if isinstance(objects[index], Float):
                while self._reach(stretch, end):
                    if not objects[end].lead.beside_float:
                        break
                    end += 1
            table_for = partial(self._table, stretch.section)
            style, geometry = objects[index].style, self._geometry
            if style.leftwards:
                self._leftwards.add(stretch.section)
                if style.vertical:
                    self._vertical.add(stretch.section)
                    geometry = geometry.on_its_side
            if not (style.type.language or isinstance(objects[index], Band)):
                if geometry not in stretch.amid:
                    language = partial(self._language, stretch.section, stretch.number)
                    stretch.amid[geometry] = geometry.amid(language)
                geometry = stretch.amid[geometry]
            reach, follows = partial(self._reach, stretch), stretch.number > 0
            group = [marked(objects, at, reach, follows=follows) for at in range(index, end)]
            stretch.slices[index] = typeset(group, geometry, table_for, lazily=True)
            self._stats.objects_placed += len(stretch.slices[index])
        slices = stretch.slices[index]
        if isinstance(slices, Unfinished):
            had = len(slices)
            try:
                slices.reach(row)
            except BaseException:
                del stretch.slices[index]  # it would look finished, and lose the rest
                raise
            self._stats.objects_placed += len(slices) - had
        return slices

    def _language(self, section: int, number: int) -> str:
        """What the first paragraphs of a stretch are evidently written in."""
        stretch, sample, index = self._stretch(section, number), "", 0
        if stretch.language is None:
            while len(sample) < _LANGUAGE_SAMPLE and self._reach(stretch, index):
                item, index = stretch.flow.objects[index], index + 1
                if isinstance(item, Paragraph):
                    sample += " " + "".join(p.source for p in item.pieces if isinstance(p, Text))
            stretch.language = evident_language(sample[:_LANGUAGE_SAMPLE])
        return stretch.language

    def _table(self, section: int, run: TableRun) -> Table:
        """Resuming in a table that is not remembered scans its first rows again."""
        key = (section, run.start)
        if key not in self._tables:
            if len(self._tables) == _TABLES_KEPT:
                del self._tables[next(iter(self._tables))]
            self._tables[key] = Table(self._bands(section, run), self.geometry(section), set_all)
        return self._tables[key]

    def _bands(self, section: int, run: TableRun) -> Iterator[Band]:
        """Nothing is parsed beyond the table's end."""
        number, within = self._skim.parsed_stretch_at(section, run.start), None
        while True:
            stretch, index = self._stretch(section, number), 0
            while self._reach(stretch, index, within):
                item, index = stretch.flow.objects[index], index + 1
                if isinstance(item, Band) and item.run == run:
                    within = run
                    yield item
                elif within:
                    return
            if not stretch.flow.following:
                return
            number += 1
