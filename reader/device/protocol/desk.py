"""What one client has in front of it: a folder, an open book, and how it wants pages."""

from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from reader.book.book import Book
from reader.device.protocol.wire import RefusalError
from reader.errors import SettingsError
from reader.paint.packing import Packing
from reader.settings import FONTS, Settings
from reader.source.resources import is_within

if TYPE_CHECKING:
    from reader.state.store import Store

PAGE_PIXELS = 8_000_000


@dataclass
class Desk:
    """What one client has open, and how it wants its pages."""

    folder: Path
    settings: Settings
    packing: Packing
    encoding: str | None = None
    cache_dir: Path | None = None
    store: "Store | None" = None
    band: int = 0
    """The most bytes of a body that one reply carries. With 0, it carries all of them."""
    body: bytes = b""
    """The latest, kept so that any band of it can be asked for again."""
    opened: Book | None = None

    def __post_init__(self) -> None:
        # Any other font is a file, or is looked for among files, that the client has no right to.
        self._fonts = (*FONTS, None, self.settings.font)

    @property
    def book(self) -> Book:
        if self.opened is None:
            raise RefusalError("no-book", "no book is open")
        return self.opened

    @property
    def in_force(self) -> Settings:
        """A book that was saved has settings of its own."""
        return self.opened.settings if self.opened else self.settings

    def offers(self, name: str) -> bool:
        path = PurePath(name)
        hidden = any(part.startswith(".") for part in path.parts)  # so is `..`
        return not hidden and not path.anchor and is_within(self.folder / path, self.folder)

    def find(self, name: str) -> Path:
        """The answer does not tell a client whether something outside the folder exists."""
        if not self.offers(name):
            raise RefusalError("not-found", f"there is no {name!r} in the folder")
        return self.folder / name

    def open(self, name: str, position: str | None, encoding: str | None) -> None:
        if (path := self.find(name)).is_dir():
            raise RefusalError("failed", f"{name!r} is a folder")
        book = Book.open(
            path,
            self.settings,
            position=position,
            encoding=encoding or self.encoding,
            cache_dir=self.cache_dir,
            within=self.folder,
            store=self.store,
        )
        self.close()
        self.opened = book

    def configure(self, **changes: Any) -> None:
        if changes.get("font") not in (*self._fonts, self.in_force.font):
            raise RefusalError("usage", f"font must be {', '.join(FONTS)} or the server's own")
        settings = replace(self.settings, **changes)
        is_resized = changes.keys() & {"width", "height"}
        if is_resized and settings.width * settings.height > PAGE_PIXELS:
            raise SettingsError(f"a page is at most {PAGE_PIXELS} pixels")
        if self.opened:
            self.opened.configure(**changes)
        self.settings = settings

    def close(self) -> None:
        book, self.opened = self.opened, None
        if book:
            book.close()
