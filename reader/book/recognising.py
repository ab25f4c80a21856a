"""Finding a document in the store, and carrying its state over from an earlier edition."""

import os
from collections.abc import Callable, Iterator
from typing import TypeVar

from reader.book.position import read_position, write_spot
from reader.errors import ReaderError
from reader.layout.placed_page import Spot
from reader.source.document import Document
from reader.source.section import Section
from reader.state import identity
from reader.state.database import Database
from reader.state.schema import SavedBook, SavedBookmark, SavedPlace

Placed = TypeVar("Placed", SavedPlace, SavedBookmark)

_QUOTE, _SHORT_QUOTE = 64, 20  # characters
# One that was opened but not read, such as half a download, has nothing to hand on.
_RELATIVES = """
    WHERE family = ? AND length(probes)
    ORDER BY
        EXISTS (SELECT 1 FROM places WHERE key = books.key AND progress > 0)
        OR EXISTS (SELECT 1 FROM bookmarks WHERE key = books.key) DESC,
        opened DESC
    LIMIT 8
"""


def recognise(database: Database, document: Document, title: Callable[[], str]) -> SavedBook:
    """Its record, which is in the store only if it or an earlier edition has been opened."""
    file = document.file
    try:
        key = identity.key_of(file) if file else ""
    except OSError as error:
        raise ReaderError(f"{document.name}: cannot be read: {error.strerror}") from error
    path, size = (os.fsencode(file.path), file.seek(0, 2)) if file else (b"", 0)
    known = database.get(SavedBook, key)
    if known and known.probes:
        return known._replace(path=path)
    family = identity.family_of(document, title())
    book = known or SavedBook(key, family, b"", path, size, 0, "{}")
    for earlier in database.select(SavedBook, _RELATIVES, family):
        if identity.continues(document, earlier.probes):
            book = book._replace(path=path, opened=earlier.opened, settings=earlier.settings)
            _inherit(database, document, earlier.key, book)
            break
    return book._replace(path=path)


def quote_at(document: Document, spot: Spot, length: int = _QUOTE) -> str:
    quote = ""
    if spot.section < len(document.sections):
        for chunk in document.sections[spot.section].read(spot.offset):
            if len(quote := quote + chunk[:length]) >= length:
                break
    return quote[:length]


def _inherit(database: Database, document: Document, key: str, heir: SavedBook) -> None:
    """By copying, so that the earlier file keeps its own, and a wrong guess loses nothing."""
    places = database.select(SavedPlace, "WHERE key = ?", key)
    marks = database.select(SavedBookmark, "WHERE key = ?", key)
    database.put(
        heir,
        *(_moved(place, document, heir.key) for place in places),
        *(_moved(mark, document, heir.key) for mark in marks),
    )


def _moved(row: Placed, document: Document, key: str) -> Placed:
    """To where its text now is: a longer list of contents may have pushed it along."""
    old = read_position(row.position) or Spot(0, 0)
    spots = (_nearest(document, old, quote) for quote in (row.quote, row.quote[:_SHORT_QUOTE]))
    new = next(filter(None, spots), None)
    if new is None:
        new = old if document.holds(*old[:2]) else Spot(*document.offset_at(row.progress))
    position = row.position if new == old else write_spot(new)
    quote = quote_at(document, new)
    progress = row.progress and document.fraction_at(new.section, new.offset)
    return row._replace(key=key, position=position, quote=quote, progress=progress)


def _nearest(document: Document, old: Spot, quote: str) -> Spot | None:
    if quote_at(document, old, len(quote)) == quote:
        return old if quote else None
    for number in sorted(range(len(document.sections)), key=lambda n: abs(n - old.section - 0.1)):
        offsets = _occurrences(document.sections[number], quote)
        if (at := min(offsets, key=lambda at: abs(at - old.offset), default=None)) is not None:
            return Spot(number, at)
    return None


def _occurrences(section: Section, quote: str) -> Iterator[int]:
    window, base = "", 0
    for chunk in section.read(0):
        window, found = window + chunk, -1
        while (found := window.find(quote, found + 1)) >= 0:
            yield base + found
        passed = max(len(window) - len(quote) + 1, 0)
        window, base = window[passed:], base + passed
