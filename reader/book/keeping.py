"""Keeping an open book's place, bookmarks and settings in a store."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from itertools import compress
from typing import Any

from reader.book import finding
from reader.book.cursor import Cursor
from reader.book.page import Page
from reader.book.position import read_position
from reader.book.press import Press
from reader.book.recognising import quote_at, recognise
from reader.book.references import Bookmark
from reader.errors import ReaderError, SettingsError
from reader.layout.galley import START
from reader.layout.placed_page import Spot
from reader.settings import FONTS, Settings
from reader.state import identity
from reader.state.schema import SavedBook, SavedBookmark, SavedPlace
from reader.state.store import Store
from reader.text.faces import user_faces

_OF_THE_SCREEN = frozenset(("width", "height", "depth", "prefetch"))
_OF_THE_READER = frozenset(("night", "weight"))  # saved only as defaults
_SAVED = frozenset(field.name for field in fields(Settings)) - _OF_THE_SCREEN
_LABEL_CHARACTERS = 80


class Keeper:
    """With no store, it keeps bookmarks until the book is closed."""

    def __init__(self, press: Press, store: Store | None, settings: Settings) -> None:
        self._press = press
        self._owns_store = store is None
        self._store = store or Store(None)
        self._database = self._store.database
        self._given = settings
        with press.held():
            self._book = recognise(self._database, press.document, lambda: press.head.title)
        self._resumed: SavedPlace | None = None
        """Kept until a move: each new layout's line starts earlier, so the place would creep."""
        self._own = _own_settings(self._book)
        self._unsaved: Page | None = None
        self.saves_at_once = True

    def close(self) -> None:
        if self._owns_store:
            self._store.close()
        else:
            self._database.flush(back_up=True)

    # The place.

    def resume(self, cursor: Cursor) -> None:
        """At the saved position or, if that will not open, as far through the book."""
        if (place := self._database.get(SavedPlace, self._book.key)) is None:
            cursor.jump((START, None))
            return
        try:
            cursor.jump(finding.at_position(cursor.edition, place.position))
            cursor.anchor_at(_spot(place.position))
            self._resumed = place._replace(time=time.time())
        except ReaderError:
            cursor.jump(finding.at_fraction(cursor.edition, min(max(place.progress, 0), 1)))

    def watch(self, cursor: Cursor) -> None:
        """Only now that it has shown a page does a book become the last that was opened."""
        with self._press.held():
            probes = self._book.probes or identity.probes_of(self._press.document)
        [(last,)] = self._database.query("SELECT coalesce(max(opened), 0) FROM books")
        self._book = self._book._replace(probes=probes, opened=last + 1)
        self._database.put(self._book, self._resumed or self._place_of(cursor.page))
        cursor.on_move = self._note_place

    def _note_place(self, page: Page) -> None:
        self._unsaved = page
        if self.saves_at_once:
            self.save_place()

    def save_place(self) -> None:
        page, self._unsaved = self._unsaved, None
        if page:
            with suppress(ReaderError):  # the page is there, even if the store has gone
                self._database.put(self._place_of(page))

    def _place_of(self, page: Page) -> SavedPlace:
        quote = ""
        with self._press.held(), suppress(ReaderError):  # a place outlives its file
            quote = quote_at(self._press.document, _spot(page.position))
        return SavedPlace(self._book.key, page.position, quote, page.progress, time.time())

    # Settings.

    def settings(self, screen: Settings) -> Settings:
        """Those given, under the reader's defaults, under the book's own. The screen's stay."""
        given = {name: getattr(self._given, name) for name in _SAVED}
        settings = screen
        for saved in (given, dict(self._store.defaults), self._own):
            for name in sorted(_SAVED & saved.keys()):
                if saved[name] != getattr(settings, name):
                    with suppress(SettingsError):  # it may have been chosen for a larger screen
                        settings = _changed(settings, name, saved[name])
        return settings

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        if new := {name: changes[name] for name in changes.keys() & _SAVED - _OF_THE_READER}:
            self._save_own(lambda own: own | new)

    def forget_settings(self, now: Settings) -> Settings:
        self._save_own(lambda _: {})
        return replace(self.settings(now), **{name: getattr(now, name) for name in _OF_THE_READER})

    def _save_own(self, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        """To the record as it is now, since another program may have the same book open."""
        self._own = change(self._own)
        with suppress(ReaderError):
            book = self._database.get(SavedBook, self._book.key) or self._book
            if (own := change(_own_settings(book))) != _own_settings(book):
                self._database.put(book._replace(settings=json.dumps(own)))

    # Bookmarks.

    def bookmarks(self) -> list[Bookmark]:
        rows = self._database.select(SavedBookmark, "WHERE key = ?", self._book.key)
        return sorted(map(_bookmark, rows), key=lambda mark: _spot(mark.position))

    def bookmarks_on(self, cursor: Cursor) -> list[Bookmark]:
        placed = cursor.painted.placed
        ranges = [each for row in placed.rows for each in row.piece.source_ranges()] or [(0, 0)]
        section, first, last = placed.spot().section, min(ranges)[0], max(b for _, b in ranges)
        near = [
            mark
            for mark in self.bookmarks()
            if (section, first) <= _spot(mark.position)[:2] <= (section, last)
        ]
        # The cells of a row that crosses pages have offsets on both sides of the page's own.
        places = (
            cursor.edition.find(_spot(each.position, cursor.edition.settings)) for each in near
        )
        is_here = [not placed.rows or placed.start <= place < placed.end for place in places]
        return list(compress(near, is_here))

    def add_bookmark(self, page: Page, label: str | None) -> Bookmark:
        from reader.book.outline import tidy

        label = tidy(page.text)[:_LABEL_CHARACTERS] if label is None else tidy(label)
        row = SavedBookmark(
            *self._place_of(page), label.encode(errors="replace").decode(), page.chapter
        )
        self._database.put(row)
        self._database.flush()
        return _bookmark(row)

    def remove_bookmark(self, bookmark: Bookmark) -> None:
        clause = "WHERE key = ? AND position = ?"
        self._database.remove(
            *self._database.select(SavedBookmark, clause, self._book.key, bookmark.position)
        )
        self._database.flush()


def _own_settings(book: SavedBook) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(book.settings))
    return {}


def _changed(settings: Settings, name: str, value: Any) -> Settings:
    """Raises `SettingsError`, also for a font or a package that is no longer installed."""
    settings = replace(settings, **{name: value})
    if name == "font" and value not in (None, *FONTS):
        user_faces(value)
    if name == "article" and value:
        from reader.web.extras import is_installed

        if not is_installed("article"):
            raise SettingsError("article view is not installed")
    return settings


def _spot(position: str, settings: Settings | None = None) -> Spot:
    return read_position(position, settings) or Spot(0, 0)


def _bookmark(row: SavedBookmark) -> Bookmark:
    return Bookmark(row.position, row.label, row.chapter, row.progress, row.time)
