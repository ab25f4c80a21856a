"""What is kept, and when that is worth a write. The other modules wait until there is one."""

import os
import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

from reader.book.page_index import PageIndex
from reader.layout.skim import Skim
from reader.settings import Settings

if TYPE_CHECKING:
    from reader.book.press import Press

_WORTH_WRITING_CHECKPOINTS = 16
_WORTH_WRITING_PAGES, _LEAST_PAGES = 200, 8


class Entry:
    """Something in memory that a file can add to. Hold the press's lock to use it."""

    def __init__(self, press: "Press", kind: str, subject: object) -> None:
        self.press = press
        file = press.document.file
        self.subject = ascii((file and str(file.path), press.document.encoding, subject))
        # A file that has gone stale has the same name as its successor, which replaces it.
        text = self.subject.encode()
        self.name = f"layout/{zlib.crc32(text):08x}{zlib.adler32(text):08x}.{kind}"
        self.is_recalled = file is None
        self._on_disk = 0

    def recall(self) -> None:
        if not (self.is_recalled or self.press.closed):
            folder = self.press.cache_folder.path
            if folder and os.path.isfile(folder / self.name):  # noqa: PTH113, never raises
                from reader.book.disk_cache import files

                files.load(self)
        self.is_recalled = True

    def keep(self) -> None:
        """It never writes less than the file has already."""
        press = self.press
        if (
            press.document.file
            and not press.closed
            and self._has_grown()
            and press.cache_folder.path
        ):
            self.recall()
            if self._has_grown():
                from reader.book.disk_cache import files

                files.save(self)
                self._on_disk = self._size()

    def stamp_of_type(self) -> int | None:
        return 0

    def encode(self) -> bytes:
        raise NotImplementedError

    def decode(self, contents: bytes) -> None:
        raise NotImplementedError

    def _size(self) -> int:
        raise NotImplementedError

    def _has_grown(self) -> bool:
        raise NotImplementedError


class CheckpointEntry(Entry):
    def __init__(self, press: "Press", skim: Skim, view: int) -> None:
        super().__init__(press, "checkpoints", (skim.options, view))
        self.view = view
        self.skim = skim

    def encode(self) -> bytes:
        from reader.book.disk_cache.checkpoints import encode

        return encode(self.skim, self.press.document)

    def decode(self, contents: bytes) -> None:
        from reader.book.disk_cache.checkpoints import decode

        self._on_disk = decode(contents, self.skim, self.press.document)

    def _size(self) -> int:
        return self.skim.checkpoint_count

    def _has_grown(self) -> bool:
        return self._size() >= self._on_disk + _WORTH_WRITING_CHECKPOINTS


class IndexEntry(Entry):
    def __init__(self, press: "Press", pages: PageIndex, settings: Settings, view: int) -> None:
        layout = replace(settings, prefetch=0, night=False, weight=0)
        super().__init__(press, "pages", (layout, view))
        self.pages = pages
        self._font = settings.font

    def recalled(self) -> PageIndex:
        """This alone takes the lock itself, and only the first time."""
        if not self.is_recalled:
            with self.press.lock:
                self.recall()
        return self.pages

    def stamp_of_type(self) -> int | None:
        from reader.book.disk_cache import stamps

        return stamps.of_type(self._font)

    def encode(self) -> bytes:
        return self.pages.starts.to_bytes()

    def decode(self, contents: bytes) -> None:
        self._on_disk = self.pages.adopt(contents)

    def _size(self) -> int:
        return len(self.pages.starts)

    def _has_grown(self) -> bool:
        if self.pages.total is None:
            return self._size() >= self._on_disk + _WORTH_WRITING_PAGES
        return self._size() > max(self._on_disk, _LEAST_PAGES)
