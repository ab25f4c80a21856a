"""A folder's books, most recently read first. Only those that are looked at are opened."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, overload

from reader.book.outline import read_head, tidy
from reader.book.recognising import recognise
from reader.errors import ReaderError
from reader.source.book_file import stamp_of
from reader.source.document import Document
from reader.state.schema import SavedBook, SavedPlace, Search, SeenFile
from reader.state.store import Store
from reader.stats import Stats

_SUFFIXES = (".epub", ".kepub", ".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt")
_NOT_FOR_READING = ("_files", ".files", "__macosx", "$recycle.bin", "system volume information")


def is_book(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def is_passed_over(name: str) -> bool:
    """Whether a file or folder is hidden, or holds a saved page's parts or the system's."""
    return name.startswith(".") or name.lower().endswith(_NOT_FOR_READING)


class LibraryEntry(NamedTuple):
    path: Path
    title: str
    author: str = ""
    progress: float | None = None
    """`None` if it has never been opened, as is `last_read`."""
    last_read: float | None = None
    """In seconds since 1970."""
    problem: str = ""
    """Why it cannot be opened, if it cannot."""


class Library(Sequence[LibraryEntry]):
    """Books that have been opened come first, and then the rest by their paths.

    The order stays as it is until `refresh`. `len` has to list every subfolder; a slice does not.
    """

    def __init__(self, folder: str | os.PathLike[str], store: Store) -> None:
        self.folder = Path(folder).absolute()
        if not os.path.isdir(self.folder):  # noqa: PTH112, never raises
            raise ReaderError(f"{str(folder)!r}: this is not a folder")
        self._inside = str(self.folder).rstrip(os.sep) + os.sep
        self._database = store.database
        self._start()

    def refresh(self) -> bool:
        """Notice new, changed and removed files, and reading. Says whether anything has changed."""
        listings, paths, shown = self._listings, self._paths, self._shown
        self._start()
        self._reach(len(paths))
        return (
            self._paths != paths
            or any(self._listing(folder) != names for folder, names in listings.items())
            or any(self[index] != entry for index, entry in shown.items())
        )

    @property
    def folders(self) -> list[Path]:
        """Those that have been listed so far, which are the ones to watch for changes."""
        return list(map(Path, self._listings))

    def index_of(self, path: Path) -> int | None:
        """Like `len`, it lists every subfolder and opens nothing new."""
        self._reach(None)
        return self._paths.index(str(path)) if str(path) in self._paths else None

    def __len__(self) -> int:
        return self._reach(None)

    def __bool__(self) -> bool:
        return self._reach(1) > 0

    @overload
    def __getitem__(self, index: int) -> LibraryEntry: ...
    @overload
    def __getitem__(self, index: slice) -> list[LibraryEntry]: ...
    def __getitem__(self, index: int | slice) -> LibraryEntry | list[LibraryEntry]:
        if isinstance(index, slice):
            from_start = min(index.start or 0, index.stop or 0, index.step or 0) >= 0
            return [self[n] for n in range(self._reach(index.stop if from_start else None))[index]]
        index = range(self._reach(index + 1 if index >= 0 else None))[index]
        if index not in self._shown:
            self._shown[index] = self._entry(self._paths[index])
        return self._shown[index]

    def _start(self) -> None:
        self._listings: dict[str, list[str]] = {}
        self._paths: list[str] = []
        self._shown: dict[int, LibraryEntry] = {}
        self._by_size: dict[int, list[str]] = {}
        self._unlisted = self._in_order()

    def _reach(self, count: int | None) -> int:
        """Learn the order as far as this, and return how far it is known."""
        wanted = None if count is None else max(count - len(self._paths), 0)
        self._paths += islice(self._unlisted, wanted)
        return len(self._paths)

    # The order.

    def _in_order(self) -> Iterator[str]:
        recent = set()
        for path in self._recent():
            if path not in recent:
                recent.add(path)
                yield path
        yield from (path for path in self._files(str(self.folder), set()) if path not in recent)

    def _recent(self) -> Iterator[str]:
        sql = "SELECT key, path, size FROM books ORDER BY opened DESC"
        for key, saved, size in self._database.query(sql):
            if self._is_at(path := os.fsdecode(saved), key):
                yield path
            elif moved := self._find_moved(key, saved, size):
                yield moved

    def _is_at(self, path: str, key: str) -> bool:
        """Whether that book, or a later edition that has its place, is at a path in the folder."""
        try:
            found = self._identify(path).key if path.startswith(self._inside) else ""
        except ReaderError:
            return False
        if found == key:
            return True
        heir = self._database.get(SavedBook, found)
        return bool(heir and not heir.probes)

    def _find_moved(self, key: str, old_path: bytes, size: int) -> str | None:
        """Among the files of its size. If it is not there, not again until the folder changes."""
        names = os.fsencode("/".join(self._listing(str(self.folder))))
        search = Search(os.fsencode(self._inside + key), zlib.crc32(names + old_path))
        if self._database.get(Search, search.subject) == search:
            return None
        if not self._by_size:
            for path in self._files(str(self.folder), set()):
                with suppress(OSError):
                    self._by_size.setdefault(os.path.getsize(path), []).append(path)  # noqa: PTH202
        for path in self._by_size.get(size, ()):
            if self._is_at(path, key) and (book := self._database.get(SavedBook, key)):
                self._database.put(book._replace(path=os.fsencode(path)))
                return path
        self._database.put(search)
        return None

    def _files(self, folder: str, above: set[str]) -> Iterator[str]:
        """A name that is a book's is taken on trust, which saves asking about each file."""
        for name in self._listing(folder):
            path = f"{folder.rstrip(os.sep)}{os.sep}{name}"
            if is_passed_over(name):
                continue
            if is_book(name):
                yield path
            elif os.path.isdir(path) and (real := os.path.realpath(path)) not in above:  # noqa: PTH112
                yield from self._files(path, above | {real, os.path.realpath(folder)})

    def _listing(self, folder: str) -> list[str]:
        if folder not in self._listings:
            try:
                names = os.listdir(folder)  # noqa: PTH208, a tenth of the time
            except OSError:
                names = []
            self._listings[folder] = sorted(names, key=str.lower)
        return self._listings[folder]

    # The entries.

    def _entry(self, path: str) -> LibraryEntry:
        file = Path(path)
        name = tidy(os.fsencode(file.stem).decode(errors="replace"))
        try:
            seen = self._identify(path)
        except ReaderError as error:
            return LibraryEntry(file, name, problem=str(error).removeprefix(f"{file}: "))
        place = self._database.get(SavedPlace, seen.key)
        progress, time = (place.progress, place.time) if place else (None, None)
        return LibraryEntry(file, seen.title or name, seen.author, progress, time)

    def _identify(self, path: str) -> SeenFile:
        seen, stamp = self._database.get(SeenFile, os.fsencode(path)), stamp_of(path)
        if seen is None or seen.stamp != stamp:
            try:
                with closing(Document.from_file(path, Stats())) as document:
                    head = read_head(document)
                    key = recognise(self._database, document, lambda: head.title).key
            except ReaderError:
                raise
            except Exception as error:  # no one file may take the whole list down
                raise ReaderError(f"{path}: cannot be read: {error!r}") from error
            seen = SeenFile(os.fsencode(path), stamp, key, head.title, head.author)
            self._database.put(seen)
        return seen
