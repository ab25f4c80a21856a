"""The table of contents: from an EPUB's navigation, or else from the headings."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from reader.book import outline
from reader.book.navigation import Link, label, links
from reader.layout.placed_page import Spot
from reader.markup.nesting import OPEN
from reader.source.document import Document
from reader.source.limits import CONTENTS_ENTRIES
from reader.source.section import Section

_RANKS = {f"h{rank}": rank for rank in range(1, 7)}


class Entry(NamedTuple):
    title: str
    level: int
    spot: Spot


def read_contents(document: Document) -> list[Entry]:
    """In reading order."""
    for file in document.publication.navigation:
        if entries := _from_navigation(document, file):
            return sorted(entries, key=lambda entry: entry.spot)
    return list(islice(_from_headings(document), CONTENTS_ENTRIES))


def _from_navigation(document: Document, file: Section) -> list[Entry]:
    listed = list(islice(links(file), CONTENTS_ENTRIES))
    spots = _spots(document, file.key, listed)
    entries: list[Entry] = []
    for link in reversed(listed):
        spot = spots.get(link.href)
        if spot is None and entries and entries[-1].level > link.level:
            spot = entries[-1].spot  # a heading over a group leads to the first in it
        if spot is not None and link.title:
            entries.append(Entry(link.title, link.level, spot))
    return entries[::-1]


def _spots(document: Document, base: str, listed: list[Link]) -> dict[str, Spot]:
    """Each section is read once at most. An anchor that is not there means its section's start."""
    numbers = outline.section_numbers(document)
    wanted: dict[int, dict[str, str]] = {}
    for link in listed:
        path, _, fragment = link.href.partition("#")
        key = document.resolve(path, base) if path else base
        if link.href and key in numbers:
            wanted.setdefault(numbers[key], {})[link.href] = fragment
    spots: dict[str, Spot] = {}
    for number, fragments in wanted.items():
        offsets = outline.find_anchors(document.sections[number], set(fragments.values()) - {""})
        spots |= {href: Spot(number, offsets.get(name, 0)) for href, name in fragments.items()}
    return spots


def _from_headings(document: Document) -> Iterator[Entry]:
    """Levels count the headings above, so a book whose chapters are `h3` has them at level 1."""
    above: list[int] = []
    for number, section in enumerate(document.sections):
        events = outline.events_of(section)
        for kind, tag, start, _ in events:
            if kind != OPEN:
                continue
            if tag.name == "template" or ("hidden" in tag.raw_attrs and "hidden" in tag.attrs):
                label(events)  # passes over the element
            elif tag.name in _RANKS and (title := label(events)):
                above = [rank for rank in above if rank < _RANKS[tag.name]] + [_RANKS[tag.name]]
                yield Entry(title, len(above), Spot(number, start))
