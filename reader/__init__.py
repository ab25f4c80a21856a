"""Inkleaf: turns an HTML or EPUB book into pages, at the cost of one page."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reader.importing import deferred, uncollected

# Our libraries import these for what no page needs. They would add a fifth to the time to start.
_UNUSED = ("PIL.ExifTags", "PIL.TiffTags", "inspect", "ipaddress", "logging", "tempfile")

with uncollected(), deferred(*_UNUSED):
    from reader.book.book import Book
    from reader.book.page import Page
    from reader.book.references import Bookmark, Hit, Link, Note, TocEntry
    from reader.errors import ReaderError
    from reader.layout.marks import Word
    from reader.settings import Settings

if TYPE_CHECKING:
    from reader.book.library import Library, LibraryEntry
    from reader.state.store import Store

__all__ = [
    "Book",
    "Bookmark",
    "Hit",
    "Library",
    "LibraryEntry",
    "Link",
    "Note",
    "Page",
    "ReaderError",
    "Settings",
    "Store",
    "TocEntry",
    "Word",
]

_LATE = {"Library": "book.library", "LibraryEntry": "book.library", "Store": "state.store"}


def __getattr__(name: str) -> Any:
    """These need SQLite, which a first page does not."""
    if name not in _LATE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATE[name]}"), name)
